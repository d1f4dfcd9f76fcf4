//! Opens the puzzles of a pack, and reports those that cannot be played.

use std::sync::Arc;

use super::{Context, Item, Pack, Puzzle};
use crate::error::{Error, Result, Status};

impl Pack {
    pub fn puzzle(self: &Arc<Self>, number: usize, context: &mut Context) -> Result<Puzzle> {
        // A row that cannot be read was reported when the file was opened.
        let item = self.within(number..=number).next().ok_or(Error::Reported(Status::BadInput))?;
        self.deal(item, context)
    }

    pub(super) fn deal(self: &Arc<Self>, item: Item, context: &mut Context) -> Result<Puzzle> {
        let Some(mut puzzle) = self.puzzle_of_item(item.clone()) else {
            return Err(item.report(Error::bad_input(Item::NO_LEVEL), context));
        };
        if puzzle.seed.is_none() && puzzle.info().genre.needs_seed() && !puzzle.is_assigned() {
            puzzle.seed = Some(context.random_seed());
        }
        Ok(puzzle)
    }
}

impl Item {
    /// Reports a fault in a file as a warning with its line, so that it stops no other level.
    pub(super) fn report(&self, error: Error, context: &mut Context) -> Error {
        match &self.line {
            Some(line) if !context.limits.is_cancelled() => {
                context.warn(format!("{line}{error}"), error.status());
                Error::Reported(error.status())
            }
            _ => error,
        }
    }
}
