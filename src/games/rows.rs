//! The rows of a level file or a file of hands, as puzzles.

use std::sync::Arc;

use super::{countdown, make24};
use crate::engine::{Context, Params};
use crate::error::{Result, Status};
use crate::levels::{Entry, LevelFile, Row, RowError};
use crate::text::cards::Numbers;
use crate::text::numbers::counted;

/// Warnings are held until the first level opens, so a file of junk must not make millions.
const MAX_ROWS_NAMED: usize = 1000;

/// With its name. A level without buttons has no parameters.
pub fn read_row(
    file: &LevelFile,
    row: &Row,
) -> Result<(String, Option<Arc<dyn Params>>), RowError> {
    if file.has_hands() {
        return match file.hand(row)? {
            (name, Numbers::Hand(hand)) => Ok((name, Some(Arc::new(make24::given(hand))))),
            (name, Numbers::Round(round)) => Ok((name, Some(Arc::new(countdown::given(round))))),
            (_, Numbers::Selection(_)) => {
                Err(RowError::of_row("six numbers need a target to be played"))
            }
        };
    }
    let Entry { name, level, .. } = file.entry(row)?;
    Ok((name, level.map(|level| Arc::new(level) as _)))
}

/// Reports the rows that cannot be read, and gives how many there are in all.
pub fn check_rows(file: &LevelFile, context: &mut Context) -> usize {
    for warning in file.warnings() {
        context.warn(warning, Status::Success);
    }
    let (mut last, mut troubles, mut status) = (0, 0, Status::Success);
    for row in file.rows() {
        last = row.number;
        let fault = read_row(file, &row).err().map(|it| (file.locate(&row, &it), Status::BadInput));
        let warning = || Some((file.row_warning(&row)?, Status::Success));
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
