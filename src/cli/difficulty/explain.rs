//! Three numbers, explained to a person at a terminal, and made into a level.

use crate::difficulty::level::verdict::{BITS, grade, no_keypad};
use crate::engine::{GameCommand, Params, Report};
use crate::error::Result;
use crate::games::calc;
use crate::pages::estimator::{best_level, offered_levels};
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, decimal, joined};
use crate::ui::plain::Console;

/// Each band is two powers of ten long. The scale ends at a million.
const SCALE: [&str; 3] = [
    "     easy       medium       hard",
    "├───────────┼───────────┼───────────┤",
    "1          100        10,000",
];
const COLUMNS_PER_POWER: f64 = 6.0;

pub fn explain(goal: Goal, console: &Console) -> Result<()> {
    let mut head = Report::default();
    head.heading(format!("Score: {}", score(goal)));
    console.report(&head)?;
    let mark = (goal.score().max(1.0).log10().min(6.0) * COLUMNS_PER_POWER) as usize;
    let line = SCALE[1].chars().enumerate().map(|(column, c)| if column == mark { '●' } else { c });
    for row in [SCALE[0], &line.collect::<String>(), SCALE[2]] {
        console.line(row)?;
    }

    let mut out = Report::default();
    out.gap();
    factors(goal, &mut out);
    out.gap();
    changes(goal, &mut out);
    out.gap();
    let levels = offered_levels(goal);
    let Some((level, solution)) = best_level(&levels) else {
        out.say(no_keypad(goal));
        return Ok(console.report(&out)?);
    };
    out.heading(format!(
        "A level for these numbers: the buttons {}",
        joined(level.keypad().buttons(), " ")
    ));
    out.say(format!("The score ignores buttons. With these, the grade is {}.", grade(solution)));
    out.aside(BITS);
    out.say("Add --suggest for other keypads. To play this one:");
    console.report(&out)?;
    Ok(console.line(&format!("{:#}", GameCommand::new(calc::INFO.name, level.flags())))?)
}

fn score(goal: Goal) -> String {
    format!("{} ({})", decimal(goal.score()), goal.band().name())
}

fn factors(goal: Goal, out: &mut Report) {
    let (gap, ops) = (goal.gap(), counted(goal.ops, "operation"));
    let start = if goal.start < 1 { "1, which stands in for a start below 1" } else { "the start" };
    out.say("The score is pace x stretch.");
    out.item(format!(
        "Pace: {}. That is how far each step must go, to cross a gap of {gap} in {ops}.",
        decimal(goal.pace())
    ));
    out.item(format!(
        "Stretch: {}. The gap is {} times {start}, and the stretch is 1 more.",
        decimal(goal.stretch()),
        decimal(goal.stretch() - 1.0)
    ));
}

fn changes(goal: Goal, out: &mut Report) {
    let effect = |other: Goal| {
        if decimal(other.score()) == decimal(goal.score()) {
            "leave the score as it is".to_owned()
        } else if other.score() < goal.score() {
            format!("lower the score to {}", score(other))
        } else {
            format!("raise the score to {}", score(other))
        }
    };
    if let Some(ops) = goal.ops.checked_add(1) {
        out.say(format!("One more operation would {}.", effect(Goal { ops, ..goal })));
    }
    // Twice the start, or less if that would go past halfway to the target.
    let doubled = goal.start.max(5).saturating_mul(2);
    let halfway = goal.start.midpoint(goal.target);
    let start = if halfway > goal.start { doubled.min(halfway) } else { doubled };
    if start > goal.start {
        out.say(format!("A larger start, {start}, would {}.", effect(Goal { start, ..goal })));
    }
}
