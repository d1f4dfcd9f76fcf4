//! Repairs a level file where there is one right answer, and tells what else is wrong with it.

use std::num::NonZeroU64;

use super::level::rating::LevelRating;
use super::level::verdict::{Duplicates, STORE_COSTS_A_PRESS, headline};
use super::numbers::rating::NumbersRating;
use crate::error::{Error, Result, Status};
use crate::levels::{
    ColumnKind, Edit, Entry, ImportOptions, LevelFile, Row, RowError, decode_as_saved,
};
use crate::rules::calculator::generator::taste::sort_by_appeal;
use crate::rules::calculator::{Level, MAX_OPS, Solver, TooLarge, fair_targets};
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, joined};

/// For an empty cell, until its value is found.
const PLACEHOLDER: Goal =
    Goal { start: 0, target: 0, ops: NonZeroU64::new(MAX_OPS as u64).unwrap() };

pub enum Note {
    Change(String),
    /// About a level that can be played as it is.
    Doubt(String),
    /// About a row that stays as it is.
    Fault(String, Status),
    Warning(String),
}

/// A field's new value, and why it has it.
type Correction = (ColumnKind, i64, String);

/// Gives the file as it was saved, but for the repairs.
pub fn repair(
    label: &str,
    bytes: &[u8],
    options: &ImportOptions,
    solver: &mut Solver,
    mut on_note: impl FnMut(Note),
) -> Result<Vec<u8>> {
    let (text, encode) = decode_as_saved(bytes);
    let file = LevelFile::from_text(label.to_owned(), text.clone(), options)?;
    for warning in file.warnings() {
        on_note(Note::Warning(warning));
    }
    let mut edits = Vec::new();
    let mut mended = Vec::new();
    let mut duplicates = Duplicates::default();
    for row in file.rows() {
        let locate = |cause: &RowError| file.locate(&row, cause);
        if file.has_hands() {
            match file.hand(&row).map(|(_, hand)| NumbersRating::new(hand).fault()) {
                Ok(None) => {}
                Ok(Some(it)) => {
                    on_note(Note::Fault(locate(&RowError::of_row(it)), Status::Failure))
                }
                Err(fault) => on_note(Note::Fault(locate(&fault), Status::BadInput)),
            }
            continue;
        }
        if let Some(warning) = file.row_warning(&row) {
            on_note(Note::Warning(warning));
        }
        let (mut rating, change) = match mend(&file, &row, solver) {
            Ok(mended) => mended,
            Err((fault, status)) => {
                on_note(Note::Fault(locate(&fault), status));
                continue;
            }
        };
        if let Some((kind, number, why)) = change {
            if let Some(doubt) = file.doubt(&row, kind).or_else(|| shortcut(&rating)) {
                let cause =
                    format!("left as it is, since {doubt}; as it is read, it would be {number}");
                on_note(Note::Fault(locate(&RowError::of(kind, cause)), Status::Failure));
                continue;
            }
            if edits.is_empty() && encode(&text) != bytes {
                return Err(unwritable(label));
            }
            on_note(Note::Change(locate(&RowError::of(kind, why))));
            edits.push(Edit::new(&row, kind, number));
            mended.push((row.number, rating.entry.goal));
        }
        duplicates.mark(row.number, &mut rating);
        let findings = rating.findings(&mut Solver::quick());
        if !findings.is_empty() {
            let headline = rating.is_unsolvable().then(|| headline(&rating));
            let store = rating
                .is_unsolvable_with_store()
                .then(|| format!("Note that {STORE_COSTS_A_PRESS}."));
            let sentences = headline.into_iter().chain(findings).chain(store);
            let text = locate(&RowError::of_row(joined(sentences, " ")));
            let is_playable = !rating.is_unsolvable() && !rating.is_already_solved();
            on_note(if is_playable {
                Note::Doubt(text)
            } else {
                Note::Fault(text, Status::Failure)
            });
        }
    }
    if edits.is_empty() {
        return Ok(bytes.to_vec());
    }
    let edited = file.edited(&text, &edits).filter(|it| holds(it, options, &mended));
    edited.map(|text| encode(&text)).ok_or_else(|| unwritable(label))
}

fn unwritable(label: &str) -> Error {
    Error::BadInput(format!(
        "{label} cannot be written back without other changes, so none was made; save it again as \
         CSV or JSON in UTF-8"
    ))
}

/// Fewer ops would make a decoy the solution.
fn shortcut(rating: &LevelRating) -> Option<String> {
    let decoy = rating.lint.as_ref()?.needed_decoys.first()?;
    Some(format!("its shortest solution needs the decoy {decoy}"))
}

/// Whether the rows with these numbers now have these goals.
fn holds(text: &str, options: &ImportOptions, goals: &[(usize, Goal)]) -> bool {
    let Ok(file) = LevelFile::from_text(String::new(), text.to_owned(), options) else {
        return false;
    };
    let mut rows = file.rows();
    goals.iter().all(|&(number, goal)| {
        let entry = rows.find(|row| row.number == number).map(|row| file.entry(&row));
        entry.is_some_and(|entry| entry.is_ok_and(|entry| entry.goal == goal))
    })
}

/// The row's level as it will be.
fn mend(
    file: &LevelFile,
    row: &Row,
    solver: &mut Solver,
) -> Result<(LevelRating, Option<Correction>), (RowError, Status)> {
    let unreadable = |fault| (fault, Status::BadInput);
    let gave_up = |cause: TooLarge| (RowError::of_row(cause), Status::Failure);
    let unfilled = |kind, cause: &str| {
        unreadable(RowError::of(kind, format!("the cell is empty, and {cause}")))
    };
    let entry = file.entry_with(row, Some(PLACEHOLDER)).map_err(unreadable)?;
    let lacks_target = file.lacks(row, ColumnKind::Target);
    let lacks_ops = file.lacks(row, ColumnKind::Ops);
    let Some(level) = &entry.level else {
        return Ok((
            LevelRating::known(file.entry(row).map_err(unreadable)?, None, true, solver),
            None,
        ));
    };

    let (goal, change) = if lacks_target && lacks_ops {
        return Err(unfilled(ColumnKind::Target, "so is that of the ops; fill in one of them"));
    } else if lacks_target {
        let presses = counted(level.ops(), "press");
        let no_target = format!(
            "no target takes exactly {presses} and needs every button; try other ops, or fewer buttons"
        );
        let target = best_target(&entry, level, solver).map_err(gave_up)?;
        let target = target.ok_or_else(|| unfilled(ColumnKind::Target, &no_target))?.into();
        let why = format!("filled in {target}, which takes exactly {presses}");
        (Goal { target, ..entry.goal }, Some((ColumnKind::Target, target, why)))
    } else {
        let solution = solver.solve(level).map_err(gave_up)?;
        match solution.as_ref().and_then(|it| NonZeroU64::new(it.presses() as u64)) {
            Some(ops) if lacks_ops || ops < entry.goal.ops => {
                let how = if lacks_ops {
                    "filled in".to_owned()
                } else {
                    format!("changed {} to", entry.goal.ops)
                };
                let why = format!("{how} {ops}, the fewest presses");
                (Goal { ops, ..entry.goal }, Some((ColumnKind::Ops, ops.get().cast_signed(), why)))
            }
            None if lacks_ops => {
                let cause = match solution {
                    Some(_) => "the start is the target already",
                    None => "no number of presses would do; change the target or the buttons",
                };
                return Err(unfilled(ColumnKind::Ops, cause));
            }
            _ => return Ok((LevelRating::known(entry, solution, true, solver), None)),
        }
    };
    let level = Level::new(goal, level.keypad().clone()).ok();
    Ok((LevelRating::new(Entry { goal, level, ..entry }, true, solver).map_err(gave_up)?, change))
}

/// The most striking one that needs every button but the decoys, and that those do not shorten.
fn best_target(entry: &Entry, level: &Level, solver: &mut Solver) -> Result<Option<i32>, TooLarge> {
    let mut targets = fair_targets(entry.without_decoys().as_ref().unwrap_or(level), solver)?;
    sort_by_appeal(level.start().display(), &mut targets);
    for target in targets {
        if solver.solve(&level.with_target(target))?.is_some_and(|it| it.presses() == level.ops()) {
            return Ok(Some(target));
        }
    }
    Ok(None)
}
