//! Explains the score of three numbers to a person at a terminal, and makes a level of them.

use super::phrases::{BITS, grade, no_keypad, score};
use super::suggest::{best_level, offered_levels};
use crate::engine::{GameCommand, Params, Report};
use crate::games::calc;
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, decimal, joined};

/// Each band is two powers of ten long. The scale ends at a million.
const SCALE: [&str; 3] = [
    "     easy       medium       hard",
    "├───────────┼───────────┼───────────┤",
    "1          100        10,000",
];
const COLUMNS_PER_POWER: f64 = 6.0;

/// The parts of an explanation, in the order in which they are printed.
pub struct Explanation {
    pub heading: Report,
    /// The lines of a scale on which the score is marked. They must not be wrapped.
    pub scale: [String; 3],
    pub body: Report,
    /// The command that plays a level with these numbers, if one was found.
    pub command: Option<GameCommand>,
}

pub fn explain(goal: Goal) -> Explanation {
    let mut heading = Report::default();
    heading.heading(format!("Score: {}", score(goal)));
    let mark = (goal.score().max(1.0).log10().min(6.0) * COLUMNS_PER_POWER) as usize;
    let line = SCALE[1].chars().enumerate().map(|(column, c)| if column == mark { '●' } else { c });
    let scale = [SCALE[0].to_owned(), line.collect(), SCALE[2].to_owned()];

    let mut body = Report::default();
    body.gap();
    describe_factors(goal, &mut body);
    body.gap();
    describe_changes(goal, &mut body);
    body.gap();
    let command = offer_level(goal, &mut body);
    Explanation { heading, scale, body, command }
}

/// Describes the best level for the goal, and returns the command that plays it.
fn offer_level(goal: Goal, out: &mut Report) -> Option<GameCommand> {
    let levels = offered_levels(goal);
    let Some((level, solution)) = best_level(&levels) else {
        out.say(no_keypad(goal));
        return None;
    };
    out.heading(format!(
        "A level for these numbers: the buttons {}",
        joined(level.keypad().buttons(), " ")
    ));
    out.say(format!("The score ignores buttons. With these, the grade is {}.", grade(solution)));
    out.aside(BITS);
    out.say("Add --suggest for other keypads. To play this one:");
    Some(GameCommand::new(calc::INFO.name, level.flags()))
}

fn describe_factors(goal: Goal, out: &mut Report) {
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

fn describe_changes(goal: Goal, out: &mut Report) {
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
    // The example is twice the start, or less if that would go past halfway to the target.
    let doubled = goal.start.max(5).saturating_mul(2);
    let halfway = goal.start.midpoint(goal.target);
    let start = if halfway > goal.start { doubled.min(halfway) } else { doubled };
    if start > goal.start {
        out.say(format!("A larger start, {start}, would {}.", effect(Goal { start, ..goal })));
    }
}
