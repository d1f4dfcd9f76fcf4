//! Which puzzle follows the current one.

use super::Controller;
use crate::engine::{Context, GameCommand, Puzzle, Source};
use crate::error::{Error, Result};

impl Controller {
    /// Returns the number of the puzzle to go on with, if the current one is in an assigned pack.
    /// In a run that is any other that is still to play, and elsewhere a later one that is
    /// unsolved.
    pub fn next_in_assignment(&self, context: &Context) -> Option<usize> {
        let Source::Pack(pack, item) = &self.current().attempt.puzzle.source else { return None };
        let mut others = context.still_to_play(pack).into_iter().filter(|&it| it != item.number);
        if pack.run().is_some() {
            others.next()
        } else {
            others.filter(|&it| it > item.number).min()
        }
    }

    pub(super) fn open_next(&mut self, context: &mut Context) -> Result<()> {
        let puzzle = self.current().attempt.puzzle.clone();
        let none_left = || Error::illegal("No further level can be played.");
        match &puzzle.source {
            Source::Pack(pack, _) if puzzle.is_assigned() => {
                let next =
                    self.next_in_assignment(context).and_then(|number| pack.fixed_puzzle(number));
                self.open_puzzle(next.ok_or_else(none_left)?, context)
            }
            Source::Pack(pack, item) => {
                match self.open_level(pack, item.number + 1..=pack.len, context) {
                    Err(Error::Reported(_)) => Err(none_left()),
                    opened => opened,
                }
            }
            _ => self.open(&next_command(&puzzle), context).map(drop),
        }
    }
}

/// Returns what follows a puzzle outside a pack.
fn next_command(puzzle: &Puzzle) -> GameCommand {
    let bare = GameCommand::bare(puzzle.info().name);
    match puzzle.source {
        Source::Ladder(number) => bare.with("level", number.saturating_add(1)),
        Source::Dealt(Some(grade)) if puzzle.date().is_some() => bare.with("grade", grade.name()),
        Source::Dealt(_) | Source::Practice => puzzle.board(),
        _ => GameCommand { flags: puzzle.params.next_flags(), ..bare },
    }
}
