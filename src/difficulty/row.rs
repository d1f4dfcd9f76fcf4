//! Rates the rows of a level file, whatever they hold.

use super::level::{Duplicates, LevelRating};
use super::numbers::NumbersRating;
use crate::levels::{Content, Row, RowError};
use crate::rules::calculator::Solver;

pub enum RowRating {
    Level(LevelRating),
    Numbers(NumbersRating),
}

impl RowRating {
    /// Notes in a level's lint whether it repeats a row that `seen` has been shown before.
    pub(super) fn mark_duplicate(&mut self, row: &Row, seen: &mut Duplicates) {
        if let Self::Level(rating) = self {
            seen.mark(row, rating);
        }
    }
}

/// Reads one row and rates it. If `lints`, a level is also searched for faults.
pub fn rate_row(row: &Row, lints: bool, solver: &mut Solver) -> Result<RowRating, RowError> {
    Ok(match row.content()? {
        Content::Level(entry) => RowRating::Level(LevelRating::new(entry, lints, solver)?),
        Content::Numbers(numbers) => RowRating::Numbers(NumbersRating::new(numbers)),
    })
}

/// Rates and lints a file's rows one at a time, on this thread.
pub fn rate_rows<'a>(
    rows: impl Iterator<Item = Row<'a>>,
    mut solver: Solver,
) -> impl Iterator<Item = (Row<'a>, Result<RowRating, RowError>)> {
    let mut seen = Duplicates::default();
    rows.map(move |row| {
        let mut rating = rate_row(&row, true, &mut solver);
        if let Ok(rating) = &mut rating {
            rating.mark_duplicate(&row, &mut seen);
        }
        (row, rating)
    })
}
