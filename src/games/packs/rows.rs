//! The rows of a level file or a file of hands, as puzzles.

use std::sync::Arc;

use super::UNTITLED;
use crate::engine::{Context, Exercise, Info, Item, Params, Worksheet, WorksheetOptions};
use crate::error::{Error, Result, Status};
use crate::games::{countdown, make24};
use crate::text::cards::Numbers;
use crate::text::levels::{Entry, LevelFile, Row, RowError};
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

/// The file may be of any size, and its bad rows are passed over.
pub fn worksheet_of(
    file: &LevelFile,
    only: Option<&Info>,
    options: &WorksheetOptions,
    context: &mut Context,
) -> Result<Worksheet> {
    check_rows(file, context);
    let count = options.count.unwrap_or(WorksheetOptions::MAX_COUNT);
    let mut sheet = Worksheet::default();
    for row in file.rows() {
        let Ok((name, params)) = read_row(file, &row) else { continue };
        if only.zip(params.as_ref()).is_some_and(|(game, it)| it.info().name != game.name) {
            continue;
        }
        let params = params.ok_or_else(|| Error::bad_input(Item::NO_LEVEL));
        match params.and_then(|it| Ok((it.info(), it.start(None, &context.limits)?.exercise()))) {
            Ok((game, Some(it))) if options.grade.is_none_or(|grade| it.grade == Some(grade)) => {
                let is_one_game = sheet.exercises.is_empty() || sheet.title == game.title;
                sheet.title = if is_one_game { game.title } else { UNTITLED }.to_owned();
                sheet.exercises.push((sheet.exercises.len() + 1, Exercise { name, ..it }));
            }
            Ok((_, Some(Exercise { grade: None, .. }))) => {
                let cause = RowError::of_row("it has no grade, so --grade leaves it out");
                context.warn(file.locate(&row, &cause), Status::Success);
            }
            Ok(_) => {}
            Err(error) => {
                context.warn(file.locate(&row, &RowError::of_row(&error)), error.status())
            }
        }
        // With no --count, one more shows whether the sheet leaves any out.
        if sheet.exercises.len() == count + usize::from(options.count.is_none()) {
            break;
        }
    }
    if sheet.exercises.len() > count {
        sheet.exercises.truncate(count);
        context
            .warn(format!("warning: a sheet holds only the first {count} levels"), Status::Success);
    }
    if sheet.exercises.is_empty() {
        let grade = options.grade.map(|grade| format!("{} ", grade.name())).unwrap_or_default();
        let noun = only.map_or("level", |game| game.puzzle_noun);
        return Err(Error::BadInput(format!("{} has no {grade}{noun} to play", file.label())));
    }
    Ok(sheet)
}
