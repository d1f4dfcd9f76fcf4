//! `--suggest`: the best targets for a start, its buttons and a number of presses.

use std::cmp::Reverse;

use super::Options;
use super::data::DataOutput;
use crate::engine::Report;
use crate::error::{Error, Result};
use crate::pages::estimator::rating::Rating;
use crate::pages::estimator::text::ways;
use crate::rules::Grade;
use crate::rules::calculator::taste::{Charm, appeal};
use crate::rules::calculator::{Keypad, Level, Solver, fair_targets};
use crate::rules::formula::Goal;
use crate::text::levels::Entry;
use crate::text::numbers::{counted, joined, two_decimals};
use crate::text::table::{Column, optional_cell};
use crate::ui::plain::{Console, report_error};

const MAX_SUGGESTIONS: usize = 20;

/// The target of `goal` plays no part.
pub fn suggest(goal: Goal, keypad: &Keypad, args: &Options, console: &Console) -> Result<()> {
    let level = Level::new(goal, keypad.clone()).map_err(Error::bad_input)?;
    let (start, mut solver) = (level.start().display(), Solver::default());
    let progress = console.progress(1);
    progress.show();
    let mut targets = fair_targets(&level, &mut solver).map_err(|_| {
        Error::Failed("too many positions lie within that many presses; try fewer ops".to_owned())
    })?;
    targets
        .sort_by_cached_key(|&target| (Reverse(appeal(start, target)), target.abs(), target < 0));
    let mut best = Vec::new();
    for &target in targets.iter().take(MAX_SUGGESTIONS) {
        let entry = Entry::unnamed(Goal { target: target.into(), ..goal }, Some(keypad.clone()))?;
        best.push(Rating::new(entry, args.lint, &mut solver)?);
    }
    drop(progress);

    let presses = counted(goal.ops, "press");
    let mut summary = match targets.len() {
        0 => format!(
            "No target takes exactly {presses} and needs every button; try more ops, or fewer buttons."
        ),
        1 => format!("1 target takes exactly {presses} and needs every button."),
        count => format!("{count} targets take exactly {presses} and need every button."),
    };
    if targets.len() > MAX_SUGGESTIONS {
        summary += &format!(" These are the {MAX_SUGGESTIONS} most striking.");
    }
    let Some(mut data) = DataOutput::new(args, None)? else {
        return Ok(console.report(&report(start, &best, summary))?);
    };
    if best.is_empty() {
        report_error(summary);
    }
    best.iter().try_for_each(|rating| data.push(rating, None))?;
    Ok(data.records.finish()?)
}

fn report(start: i32, best: &[Rating], summary: String) -> Report {
    let row = |rating: &Rating| {
        let (target, solution) = (rating.entry.goal.target, rating.solution());
        [
            target.to_string(),
            optional_cell(solution.map(|solution| ways(solution.ways()))),
            optional_cell(rating.bits().map(two_decimals)),
            optional_cell(rating.grade().map(Grade::name)),
            joined(Charm::of(start, target as i32).map(Charm::name), ", "),
        ]
    };
    let columns = [
        Column::number("target"),
        Column::number("ways").optional(1),
        Column::number("bits").optional(0),
        Column::text("grade"),
        Column::name("what stands out"),
    ];
    let mut out = Report::default();
    out.heading(summary);
    if !best.is_empty() {
        out.gap();
        out.table(columns, best.iter().map(row));
    }
    out
}
