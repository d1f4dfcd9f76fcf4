//! Wording that several reports on levels share.

use crate::engine::{Message, Tone};
use crate::rules::calculator::{Solution, Ways, fits_display};
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, decimal};

pub const STORE_COSTS_A_PRESS: &str =
    "storing costs a press here, though some editions of the game make it free";

pub const BITS: &str = "Bits say how rare a solution is: each one halves the chance that random \
                        presses find it.";

pub fn about_store(lead: &str) -> Message {
    let text = format!("{lead} {STORE_COSTS_A_PRESS}");
    Tone::Normal.message(format!("{text}; for those, add --free-store.")).in_browser(text + ".")
}

pub fn no_keypad(goal: Goal) -> String {
    if goal.start == goal.target {
        "The start is the target already, so there is no level to make of them.".to_owned()
    } else if !(fits_display(goal.start) && fits_display(goal.target)) {
        "A calculator has six digits, so there is no level with these numbers.".to_owned()
    } else {
        let presses = counted(goal.ops, "press");
        format!("A quick search found no keypad that takes exactly {presses}; try more or fewer.")
    }
}

/// Formats the score with its band, as in "66.67 (easy)".
pub fn score(goal: Goal) -> String {
    format!("{} ({})", decimal(goal.score()), goal.band().name())
}

pub fn grade(solution: &Solution) -> String {
    match solution.grade().zip(solution.bits()) {
        Some((grade, bits)) => format!("{} ({bits:.2} bits)", grade.name()),
        None => "none, with so many ways".to_owned(),
    }
}

pub fn ways(ways: Ways) -> String {
    format!("{}{}", if ways.is_capped() { "at least " } else { "" }, ways.count())
}

pub const ALREADY_SOLVED: &str = "The start is the target already.";
