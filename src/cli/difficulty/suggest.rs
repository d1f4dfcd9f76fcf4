//! `--suggest`: the best targets for some buttons, or the best keypads for a target.

use std::ops::ControlFlow;

use foldhash::HashSet;

use super::Options;
use super::data::DataOutput;
use crate::difficulty::level::rating::LevelRating;
use crate::difficulty::level::verdict::{no_keypad, ways};
use crate::engine::Report;
use crate::error::{Error, Result, Status};
use crate::levels::Entry;
use crate::rules::Grade;
use crate::rules::calculator::generator::taste::{Charm, sort_by_appeal};
use crate::rules::calculator::{Button, Keypad, Level, Solver, fair_targets, generator};
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, joined, two_decimals};
use crate::text::table::{Column, optional_cell};
use crate::ui::plain::{Console, report_error};

const MAX_SUGGESTIONS: usize = 20;

/// The target of `goal` plays no part.
pub fn targets(goal: Goal, keypad: &Keypad, args: &Options, console: &Console) -> Result<()> {
    let level = Level::new(goal, keypad.clone()).map_err(Error::bad_input)?;
    let (start, mut solver) = (level.start().display(), Solver::default());
    let progress = console.progress(1);
    progress.show();
    let mut targets = fair_targets(&level, &mut solver).map_err(|_| {
        Error::Failed("too many positions lie within that many presses; try fewer ops".to_owned())
    })?;
    sort_by_appeal(start, &mut targets);
    let mut best = Vec::new();
    for &target in targets.iter().take(MAX_SUGGESTIONS) {
        let entry = Entry::unnamed(Goal { target: target.into(), ..goal }, Some(keypad.clone()))?;
        best.push(LevelRating::new(entry, args.lint, &mut solver)?);
    }
    drop(progress);

    let presses = counted(goal.ops, "press");
    let mut summary = match targets.len() {
        0 => format!(
            "No target takes exactly {presses} and needs every button; {}.",
            advice(&level, &mut solver)?
        ),
        1 => format!("1 target takes exactly {presses} and needs every button."),
        count => format!("{count} targets take exactly {presses} and need every button."),
    };
    if targets.len() > MAX_SUGGESTIONS {
        summary += &format!(" These are the {MAX_SUGGESTIONS} most striking.");
    }
    let columns = [Column::number("target"), Column::name("what stands out")];
    print(&best, summary, columns, args, console, |rating| {
        let target = rating.entry.goal.target;
        [target.to_string(), joined(Charm::of(start, target as i32).map(Charm::name), ", ")]
    })
}

fn advice(level: &Level, solver: &mut Solver) -> Result<String> {
    let (mut seen, mut farthest) = (HashSet::default(), 0);
    solver.explore(level, |display, presses| {
        if seen.insert(display) {
            farthest = presses;
        }
        ControlFlow::Continue(())
    })?;
    Ok(match farthest {
        0 => "no press changes the display, so try other buttons".to_owned(),
        _ if farthest < level.ops() => format!("none takes more than {farthest}, so try fewer ops"),
        _ => "try more ops, or fewer buttons".to_owned(),
    })
}

pub fn keypads(goal: Goal, args: &Options, console: &Console) -> Result<()> {
    // Any button serves to check that the three numbers suit a calculator.
    let any = Keypad::new(vec![Button::Add(1)], None).and_then(|keypad| Level::new(goal, keypad));
    any.map_err(Error::bad_input)?;
    let mut best = Vec::new();
    for (level, solution) in generator::keypads(goal, MAX_SUGGESTIONS) {
        let entry = Entry::unnamed(goal, Some(level.keypad().clone()))?;
        best.push(LevelRating::known(entry, Some(solution), args.lint, &mut Solver::default()));
    }
    let summary = match best.len() {
        0 => no_keypad(goal),
        count => format!(
            "{} with which {} takes exactly {} and needs every button.",
            counted(count, "keypad"),
            goal.target,
            counted(goal.ops, "press")
        ),
    };
    let columns = [Column::text("buttons"), Column::name("a solution")];
    print(&best, summary, columns, args, console, |rating| {
        let buttons = rating.entry.level.iter().flat_map(|level| level.keypad().buttons());
        [joined(buttons, " "), joined(rating.solution().into_iter().flat_map(|it| it.keys()), " ")]
    })
}

/// As text, each row has its figures between the two `cells`.
fn print(
    best: &[LevelRating],
    summary: String,
    [first, last]: [Column; 2],
    args: &Options,
    console: &Console,
    cells: impl Fn(&LevelRating) -> [String; 2],
) -> Result<()> {
    let status = if args.check && best.is_empty() { Status::Failure } else { Status::Success };
    let Some(mut data) = DataOutput::new(args, None)? else {
        let row = |rating: &LevelRating| {
            let [first, last] = cells(rating);
            let ways = optional_cell(rating.solution().map(|solution| ways(solution.ways())));
            let bits = optional_cell(rating.bits().map(two_decimals));
            [first, ways, bits, optional_cell(rating.grade().map(Grade::name)), last]
        };
        let (ways, bits) = (Column::number("ways").optional(1), Column::number("bits").optional(0));
        let mut out = Report::default();
        out.heading(summary);
        if !best.is_empty() {
            out.gap();
            out.table([first, ways, bits, Column::text("grade"), last], best.iter().map(row));
        }
        console.report(&out)?;
        return status.into_result();
    };
    if best.is_empty() {
        report_error(summary);
    }
    best.iter().try_for_each(|rating| data.push(rating, None))?;
    data.records.finish()?;
    status.into_result()
}
