//! Prints the answer for a level that is given as flags: its rating, a range, or suggestions.

use super::Options;
use super::data::{DataOutput, print_level};
use crate::cli::export::Format;
use crate::difficulty::level::{
    Explanation, LevelRating, Range, RangeReport, Suggestions, explain, full_report, solve,
};
use crate::error::{Result, Status};
use crate::levels::Entry;
use crate::rules::calculator::{Keypad, Solver};
use crate::rules::formula::Goal;
use crate::ui::plain::{Console, report_error};

pub fn rate(entry: Entry, args: &Options, console: &Console) -> Result<()> {
    let lints = args.lint || args.format == Format::Text;
    // A lint that was not asked for must not make a long search several times as long.
    let mut lint_solver = if args.lint { Solver::default() } else { Solver::quick() };
    let progress = console.spinner();
    let solution = solve(&entry, &mut Solver::default())?;
    let rating = LevelRating::from_solution(entry, solution, lints, &mut lint_solver);
    let text = (args.format == Format::Text).then(|| full_report(&rating, &mut lint_solver));
    drop(progress);
    if let Some(mut text) = text {
        text.extend(args.describe_chance(|skills| skills.chance_at_level(&rating)));
        if args.lint {
            rating.remarks().into_iter().for_each(|(_, sentence)| text.say(sentence));
        }
        if !args.lint && !rating.is_complete() {
            text.aside("With --lint, the search for faults goes further.");
        } else if args.lint && rating.is_complete() && rating.problems().is_empty() {
            text.heading("No problems found.");
        }
        console.report(&text)?;
    } else if args.format == Format::Json {
        print_level(&rating, args)?;
    } else if let Some(mut data) = DataOutput::for_levels(args, None)? {
        data.push_level(&rating, None)?;
        data.finish()?;
    }
    args.judge(&rating, report_error).into_result()
}

pub fn print_explanation(goal: Goal, console: &Console) -> Result<()> {
    let Explanation { heading, scale, body, command } = explain(goal);
    console.report(&heading)?;
    scale.iter().try_for_each(|line| console.line(line))?;
    console.report(&body)?;
    if let Some(command) = command {
        console.line(&format!("{command:#}"))?;
    }
    Ok(())
}

/// Rates the level at each value of the range, which starts at the goal `first`.
pub fn rate_range(
    range: Range,
    first: Goal,
    keypad: Option<&Keypad>,
    args: &Options,
    console: &Console,
) -> Result<()> {
    let entries = range.entries(first, keypad)?;
    let mut data = DataOutput::for_levels(args, None)?;
    let mut report = RangeReport::new(range.parameter, keypad.is_some(), args.skills);
    let mut status = Status::Success;
    let progress = console.progress(entries.len());
    for ((value, rating), done) in range.rate(entries, args.lint).zip(1..) {
        progress.set(done);
        let name = range.parameter.name();
        let complain = |cause| report_error(format!("{name} {value}: {cause}"));
        let rating = match rating {
            Ok(rating) => rating,
            Err(too_large) => {
                // The next values would take as long to give up, and there may be thousands.
                complain(format!("{too_large}; the range ends here"));
                status = Status::Failure;
                break;
            }
        };
        status = status.max(args.judge(&rating, complain));
        match &mut data {
            Some(data) => data.push_level(&rating, None)?,
            None => report.push(value, &rating),
        }
    }
    drop(progress);
    if let Some(data) = data {
        data.finish()?;
    } else if let Some(report) = report.finish() {
        console.report(&report)?;
    }
    status.into_result()
}

/// Lists targets for the keypad, or with no keypad lists keypads for the goal.
pub fn suggest(
    goal: Goal,
    keypad: Option<&Keypad>,
    args: &Options,
    console: &Console,
) -> Result<()> {
    let suggestions = match keypad {
        Some(keypad) => {
            let _spinner = console.spinner();
            Suggestions::targets(goal, keypad, args.lint)?
        }
        None => Suggestions::keypads(goal, args.lint)?,
    };
    let is_empty = suggestions.ratings.is_empty();
    if let Some(mut data) = DataOutput::for_levels(args, None)? {
        if is_empty {
            report_error(&suggestions.summary);
        }
        suggestions.ratings.iter().try_for_each(|rating| data.push_level(rating, None))?;
        data.finish()?;
    } else {
        console.report(&suggestions.into_report())?;
    }
    if args.check && is_empty { Status::Failure } else { Status::Success }.into_result()
}
