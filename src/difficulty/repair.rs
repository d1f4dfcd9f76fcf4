//! Repairs a level file where there is one right answer, and reports what else is wrong with it.

use std::num::NonZeroU64;

use super::draft::{Draft, Note};
use super::level::{ALREADY_SOLVED, Duplicates, LevelRating, STORE_COSTS_A_PRESS};
use super::row::{RowRating, rate_row};
use crate::error::{Result, Status};
use crate::levels::{ColumnKind, Edit, Entry, LevelFile, Row, RowError};
use crate::rules::calculator::generator::taste::sort_by_appeal;
use crate::rules::calculator::{
    DISPLAYS, Level, MAX_OPS, Piece, Solution, Solver, TooLarge, fair_targets,
};
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, joined, listed};

/// Stands in for an empty target or empty ops until the value is found.
const PLACEHOLDER: Goal =
    Goal { start: 0, target: 0, ops: NonZeroU64::new(MAX_OPS as u64).unwrap() };

/// A new value for one cell of a row.
struct Correction {
    column: ColumnKind,
    value: i64,
    /// Says what was done and why.
    reason: String,
    /// The row's goal with the new value.
    goal: Goal,
}

/// Returns the draft with only the repaired numbers changed, and reports to `on_note`.
pub fn repair<'a>(draft: Draft<'a>, on_note: &mut dyn FnMut(Note)) -> Result<Draft<'a>> {
    let (file, solver) = (&draft.file, &mut Solver::default());
    let mut edits = Vec::new();
    let mut mended = Vec::new();
    let mut duplicates = Duplicates::default();
    for row in file.rows() {
        on_note(Note::progress(&row, file));
        row.warnings().for_each(|warning| on_note(Note::Warning(warning)));
        let (mut rating, correction) = match rate_as_repaired(file, &row, solver) {
            Ok(repaired) => repaired,
            Err(error) => {
                on_note(Note::Fault(row.locate(&error), error.status));
                continue;
            }
        };
        if let Some(Correction { column, value, reason, goal }) = correction {
            if let Some(doubt) = row.doubt(column).or_else(|| needed_decoy(&rating)) {
                let cause =
                    format!("left as it is, since {doubt}; as it is read, it would be {value}");
                let text = row.locate(&RowError::in_column(column, cause));
                on_note(Note::Fault(text, Status::Failure));
                continue;
            }
            if let Some(skipped) = skipped_buttons(&rating).filter(|_| !row.lacks(column)) {
                let cause = format!(
                    "left as it is, since {} would do without {skipped}; close that shortcut, or list \
                     what is meant to be unneeded under decoys",
                    counted(value, "press")
                );
                on_note(Note::Doubt(row.locate(&RowError::in_column(column, cause))));
                rating.mark_duplicate(&row, &mut duplicates);
                continue;
            }
            if edits.is_empty() {
                draft.check_writable()?;
            }
            on_note(Note::Change(row.locate(&RowError::in_column(column, reason))));
            edits.push(Edit::new(&row, column, value));
            mended.push((row.number, goal));
        }
        rating.mark_duplicate(&row, &mut duplicates);
        if let Some(note) = remaining_faults(&row, &rating) {
            on_note(note);
        }
    }
    if edits.is_empty() {
        return Ok(draft);
    }
    draft.revised(file.edited(&draft.text, &edits), |file| holds(file, &mended))
}

/// Returns a reason not to lower a level's ops, if that would make a decoy its solution.
fn needed_decoy(rating: &RowRating) -> Option<String> {
    let RowRating::Level(rating) = rating else { return None };
    let decoy = rating.lint.as_ref()?.needed_decoys.first()?;
    Some(format!("its shortest solution needs the decoy {decoy}"))
}

/// Names what a level can be solved without, other than its decoys.
fn skipped_buttons(rating: &RowRating) -> Option<String> {
    let RowRating::Level(rating) = rating else { return None };
    let unneeded = rating.lint.as_ref()?.excess.unneeded.iter();
    let name = |piece: &Piece| match piece {
        Piece::Portal => "the portal".to_owned(),
        button => button.to_string(),
    };
    Some(listed(unneeded.map(name), "or")).filter(|names| !names.is_empty())
}

/// Returns a note on what is still wrong with a row after any repair.
pub(super) fn remaining_faults(row: &Row, rating: &RowRating) -> Option<Note> {
    let rating = match rating {
        RowRating::Level(rating) => rating,
        RowRating::Numbers(rating) => {
            return rating.fault().map(|fault| Note::Fault(row.lead() + &fault, Status::Failure));
        }
    };
    let mut sentences = rating.findings_in_list();
    if rating.is_already_solved() && rating.lint.is_none() {
        sentences.push(ALREADY_SOLVED.to_owned());
    }
    if sentences.is_empty() {
        return None;
    }
    if rating.is_unsolvable_with_store() {
        sentences.push(format!("Note that {STORE_COSTS_A_PRESS}."));
    }
    let text = row.lead() + &joined(sentences, " ");
    let is_playable = !rating.is_unsolvable() && !rating.is_already_solved();
    Some(if is_playable { Note::Doubt(text) } else { Note::Fault(text, Status::Failure) })
}

/// Returns whether the rows with these numbers have these goals.
fn holds(file: &LevelFile, goals: &[(usize, Goal)]) -> bool {
    let mut rows = file.rows();
    goals.iter().all(|&(number, goal)| {
        let entry = rows.find(|row| row.number == number).map(|row| row.entry(None));
        entry.is_some_and(|entry| entry.is_ok_and(|entry| entry.goal == goal))
    })
}

/// Finds the row's correction, if it needs one, and rates and lints the row as it would then be.
fn rate_as_repaired(
    file: &LevelFile,
    row: &Row,
    solver: &mut Solver,
) -> Result<(RowRating, Option<Correction>), RowError> {
    let has_gap =
        !file.has_hands() && (row.lacks(ColumnKind::Target) || row.lacks(ColumnKind::Ops));
    let (entry, correction) = if has_gap
        && let entry = row.entry(Some(PLACEHOLDER))?
        && let Some(level) = &entry.level
    {
        let correction = fill_gap(row, &entry, level, solver)?;
        (entry, correction)
    } else {
        // The lint waits until the ops are settled, since spare moves make its searches longer.
        let rating = match rate_row(row, false, solver)? {
            RowRating::Level(rating) => rating,
            numbers => return Ok((numbers, None)),
        };
        let goal = rating.entry.goal;
        let Some(ops) = rating.solution().and_then(fewest_ops).filter(|&ops| ops < goal.ops) else {
            return Ok((RowRating::Level(rating.with_lint(solver)), None));
        };
        (rating.entry, set_ops(goal, ops, &format!("changed {} to", goal.ops)))
    };
    let goal = correction.goal;
    let level = entry.level.and_then(|level| Level::new(goal, level.keypad().clone()).ok());
    let rating = LevelRating::new(Entry { goal, level, ..entry }, true, solver)?;
    Ok((RowRating::Level(rating), Some(correction)))
}

/// Finds the value for a row's empty target or empty ops.
fn fill_gap(
    row: &Row,
    entry: &Entry,
    level: &Level,
    solver: &mut Solver,
) -> Result<Correction, RowError> {
    let unfilled = |kind, cause: &str| {
        Err(RowError::in_column(kind, format!("the cell is empty, and {cause}")))
    };
    if !row.lacks(ColumnKind::Target) {
        let Some(solution) = solver.solve(level)? else {
            let cause = "no number of presses would do; change the target or the buttons";
            return unfilled(ColumnKind::Ops, cause);
        };
        return match fewest_ops(&solution) {
            Some(ops) => Ok(set_ops(entry.goal, ops, "filled in")),
            None => unfilled(ColumnKind::Ops, "the start is the target already"),
        };
    }
    if row.lacks(ColumnKind::Ops) {
        return unfilled(ColumnKind::Target, "so is that of the ops; fill in one of them");
    }
    let presses = counted(level.ops(), "press");
    let Some(target) = best_target(entry, level, solver)?.map(i64::from) else {
        let advice = "try other ops, or fewer buttons";
        let cause = format!("no target takes exactly {presses} and needs every button; {advice}");
        return unfilled(ColumnKind::Target, &cause);
    };
    let reason = format!("filled in {target}, which takes exactly {presses}");
    let goal = Goal { target, ..entry.goal };
    Ok(Correction { column: ColumnKind::Target, value: target, reason, goal })
}

/// Returns the solution's presses as a level's ops, which cannot be 0.
fn fewest_ops(solution: &Solution) -> Option<NonZeroU64> {
    NonZeroU64::new(solution.presses() as u64)
}

fn set_ops(goal: Goal, ops: NonZeroU64, action: &str) -> Correction {
    let (value, reason) = (ops.get().cast_signed(), format!("{action} {ops}, the fewest presses"));
    Correction { column: ColumnKind::Ops, value, reason, goal: Goal { ops, ..goal } }
}

/// Returns the most striking target that needs every button but the decoys, and that no decoy
/// shortens.
fn best_target(entry: &Entry, level: &Level, solver: &mut Solver) -> Result<Option<i32>, TooLarge> {
    let mut targets =
        fair_targets(entry.without_decoys().as_ref().unwrap_or(level), DISPLAYS, solver)?;
    sort_by_appeal(level.start().display(), &mut targets);
    for target in targets {
        if solver.solve(&level.with_target(target))?.is_some_and(|it| it.presses() == level.ops()) {
            return Ok(Some(target));
        }
    }
    Ok(None)
}
