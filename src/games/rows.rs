//! The rows of a level file or a file of hands, as puzzles.

use std::sync::Arc;

use super::{countdown, make24};
use crate::engine::{Context, Params};
use crate::error::{Result, Status};
use crate::levels::{Content, LevelFile, Row, RowError};
use crate::text::cards::Numbers;
use crate::text::numbers::counted;

/// Warnings are held until the first level opens, so a file of junk must not make millions.
const MAX_ROWS_NAMED: usize = 1000;

/// Returns the parameters of the game that the row holds. A level without buttons has none.
pub fn params(row: &Row) -> Result<Option<Arc<dyn Params>>, RowError> {
    match row.content()? {
        Content::Level(entry) => Ok(entry.level.map(|level| Arc::new(level) as _)),
        Content::Numbers(Numbers::Hand(hand)) => Ok(Some(Arc::new(make24::given(hand)))),
        Content::Numbers(Numbers::Round(round)) => Ok(Some(Arc::new(countdown::given(round)))),
        Content::Numbers(Numbers::Selection(_)) => {
            Err(RowError::new("six numbers need a target to be played"))
        }
    }
}

/// Warns of the rows that cannot be played or may be misread, and returns how many rows the file
/// has.
pub fn check_rows(file: &LevelFile, context: &mut Context) -> usize {
    for warning in file.warnings() {
        context.warn(warning, Status::Success);
    }
    let (mut last, mut troubles, mut status) = (0, 0, Status::Success);
    for row in file.rows() {
        last = row.number;
        let fault = params(&row).err().map(|error| (row.locate(&error), error.status));
        let warning = || Some((row.warnings().last()?, Status::Success));
        if let Some((text, severity)) = fault.or_else(warning) {
            troubles += 1;
            status = status.max(severity);
            if troubles <= MAX_ROWS_NAMED {
                context.warn(text, severity);
            }
        }
    }
    if troubles > MAX_ROWS_NAMED {
        let more = counted(troubles - MAX_ROWS_NAMED, "more row");
        context.warn(format!("{}: trouble in {more}", file.label()), status);
    }
    last
}
