//! Explains the score of three numbers to a person at a terminal, and makes a level of them.

use super::phrases::{no_keypad, score};
use super::suggest::offered_levels;
use crate::engine::{GameCommand, Params, Report};
use crate::games::calc;
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, decimal};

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

    let offered = offered_levels(goal);
    let command = offered.first().map(|level| GameCommand::new(calc::INFO.name, level.flags()));
    let mut body = Report::default();
    body.gap();
    for reason in reasons(goal) {
        body.say(reason);
    }
    body.gap();
    match command {
        Some(_) => body.say("To play a level with these numbers:"),
        None => body.say(no_keypad(goal)),
    }
    Explanation { heading, scale, body, command }
}

/// Says where the score comes from, in a sentence for the pace and one for the stretch.
pub fn reasons(goal: Goal) -> [String; 2] {
    let (gap, steps, pace) = (goal.gap(), counted(goal.ops, "step"), decimal(goal.pace()));
    let ratio = decimal(goal.stretch() - 1.0);
    let start = if goal.start < 1 { "the start (counted as 1)" } else { "the start" };
    [
        format!("Crossing a gap of {gap} in {steps} takes a pace of {pace} a step."),
        format!("The gap is {ratio} times {start}, so the score is ({ratio} + 1) x {pace}."),
    ]
}
