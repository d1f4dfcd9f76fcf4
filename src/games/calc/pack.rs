//! Levels from a file. Rows that cannot be played are reported and passed over, and show in the
//! exit status.

use std::path::Path;
use std::sync::Arc;

use super::Calc;
use super::origin::Origin;
use crate::engine::Context;
use crate::error::{Error, Result, Status};
use crate::store::levels::{self, LevelFile, RowError};
use crate::text::numbers::counted;

/// Warnings are held until the first level opens, so a file of junk must not make millions.
const MAX_ROWS_NAMED: usize = 1000;

pub struct Pack {
    file: LevelFile,
    /// The number of the last row.
    pub last: usize,
}

/// Starts at `level`, or else at the first level that can be played.
pub fn open(path: &Path, level: Option<u32>, context: &mut Context) -> Result<Calc> {
    if levels::is_stdin(path) {
        return Err(Error::bad_input(
            "calc reads your moves from stdin, so the pack cannot come from there too; save it \
             to a file",
        ));
    }
    let file = context.open_levels(path)?;
    file.warnings().for_each(|warning| context.warn(warning, Status::Success));
    let (mut last, mut troubles, mut status) = (0, 0, Status::Success);
    for row in file.rows() {
        last = row.number;
        let fault =
            file.entry(&row).err().map(|fault| (file.locate(&row, &fault), Status::BadInput));
        let warning = || Some((file.row_warning(&row)?, Status::Success));
        if let Some((text, severity)) = fault.or_else(warning) {
            (troubles, status) = (troubles + 1, status.max(severity));
            if troubles <= MAX_ROWS_NAMED {
                context.warn(text, severity);
            }
        }
    }
    if troubles > MAX_ROWS_NAMED {
        let more = counted(troubles - MAX_ROWS_NAMED, "more row");
        context.warn(format!("{}: trouble in {more}", file.label()), status);
    }
    let first = level.map_or(1, |number| number as usize);
    if first > last {
        return Err(Error::BadInput(format!(
            "there is no level {first}: {} has {}",
            path.display(),
            counted(last, "level")
        )));
    }
    // Whoever asked for this very level does not want the next one.
    let tries = if level.is_some() { 1 } else { last };
    first_playable(&Arc::new(Pack { file, last }), first, tries, context)
}

pub fn first_playable(
    pack: &Arc<Pack>,
    first: usize,
    tries: usize,
    context: &mut Context,
) -> Result<Calc> {
    let mut status = Status::Success;
    for row in pack.file.rows().skip(first - 1).take(tries) {
        // A row that cannot be read was reported when the pack was opened.
        let entry = pack.file.entry(&row).map_err(|_| Error::Reported(Status::BadInput));
        let game = entry.and_then(|entry| {
            let no_buttons =
                || Error::bad_input("the level has no buttons, so it cannot be played");
            let origin = Origin::Pack { pack: pack.clone(), number: row.number, name: entry.name };
            Calc::with_level(entry.level.ok_or_else(no_buttons)?, origin, context)
        });
        let Err(error) = game else { return game };
        context.check_cancelled()?;
        if error.needs_report() {
            context.warn(pack.file.locate(&row, &RowError::of_row(&error)), error.status());
        }
        status = status.max(error.status());
    }
    Err(Error::Reported(status))
}
