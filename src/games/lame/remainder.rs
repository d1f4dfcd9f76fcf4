//! The hints and the trick for a game that allows every take up to the largest, whose key numbers
//! follow from a remainder.

use super::race::{PASS, Race};
use super::suggestion;
use crate::engine::Hint;
use crate::rules::counting::{Ending, Rules};
use crate::text::numbers::joined;

const KEYS_SHOWN: usize = 8;

pub fn hint(race: &Race) -> Hint {
    let (rules, count) = (race.terms.rules, race.count());
    let (goal, stride) = (rules.goal(), rules.stride());
    if race.may_pass() {
        let aim = match rules.ending {
            Ending::LastWins => String::new(),
            Ending::LastLoses => format!(", and taking {goal} wins"),
        };
        let advice = who_should_start(rules);
        let reason = format!("you can always make a round add up to {stride}{aim}. {advice}");
        return Hint::Try { best: suggestion(rules.winning_take(0).unwrap_or(PASS)), reason };
    }
    let gap = goal - count;
    let Some(take) = rules.winning_take(count) else {
        let reason = format!(
            "against perfect play: the gap to {goal} is {gap}, a multiple of {stride}, and \
             whatever you take, the other side can leave a multiple of {stride} again."
        );
        return Hint::NoMoveWins { reason };
    };
    let reason = format!(
        "that stops on {} and leaves a gap of {} to {goal}, a multiple of {stride}, which you can \
         restore after every reply.",
        count + take,
        gap - take
    );
    Hint::Try { best: suggestion(take), reason }
}

pub fn trick(rules: Rules) -> String {
    let (goal, stride) = (rules.goal(), rules.stride());
    if goal == 0 {
        return "There is no trick with only one number: whoever starts must take it.".to_owned();
    }
    let keys = if rules.key_numbers().count() <= KEYS_SHOWN {
        joined(rules.key_numbers(), ", ")
    } else {
        format!("{}, ... {goal}", joined(rules.key_numbers().take(3), ", "))
    };
    let why_goal = match rules.ending {
        Ending::LastWins => String::new(),
        Ending::LastLoses => {
            format!(" Taking {goal} leaves the other side stuck with {}.", rules.limit)
        }
    };
    format!(
        "The trick: count back from {goal} in steps of {stride} to find the key numbers: {keys}. \
         Stop on one, and you can always reach the next, by making the two turns \
         add up to {stride}.{why_goal}"
    )
}

pub fn who_should_start(rules: Rules) -> String {
    let (goal, stride) = (rules.goal(), rules.stride());
    match rules.winning_take(0) {
        Some(take) => format!(
            "{goal} divided by {stride} leaves remainder {take}, so to win, go first and take \
             {take}."
        ),
        None => format!("{goal} divided by {stride} leaves no remainder, so to win, go second."),
    }
}
