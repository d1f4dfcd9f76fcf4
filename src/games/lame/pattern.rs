//! The hints and the trick for a game with a list of allowed takes, whose key numbers are worked
//! out backwards from the end.

use super::race::{PASS, Race};
use super::{in_digits, suggestion};
use crate::engine::{Hint, Report};
use crate::rules::takes::Cycle;
use crate::text::numbers::{joined, listed};

const KEYS_SHOWN: usize = 8;
const MORE: &str = " and so on";

/// The review works out this many numbers, one by one.
const NUMBERS_WORKED_OUT: usize = 9;

/// Lists the first few key numbers from the end, going no lower than `lowest`.
fn keys_back(race: &Race, lowest: u32) -> String {
    let mut keys = (lowest..=race.terms.rules.goal()).rev().filter(|&it| race.keys.contains(it));
    let shown = joined(keys.by_ref().take(KEYS_SHOWN), ", ");
    if keys.next().is_some() { format!("{shown}{MORE}") } else { shown }
}

pub fn hint(race: &Race) -> Hint {
    let count = race.count();
    let ahead = keys_back(race, count.max(1));
    let mut keys = format!("From the end, they are {ahead}.");
    if ahead.ends_with(MORE) {
        keys += &format!(" {}", repetition(race));
    }
    match race.keys.winning_take(count) {
        Some(take) => Hint::Try {
            best: suggestion(take),
            reason: format!("that stops on {}, a key number. {keys}", count + take),
        },
        None if race.may_pass() => Hint::Try {
            best: suggestion(PASS),
            reason: format!("the starter can reach no key number. {keys}"),
        },
        None => Hint::NoMoveWins {
            reason: format!("against perfect play: no take stops on a key number. {keys}"),
        },
    }
}

fn repetition(race: &Race) -> String {
    let goal = race.terms.rules.goal();
    match race.keys.cycle() {
        Some(Cycle { start: 0, period }) => format!("The pattern repeats every {period} numbers."),
        Some(Cycle { start, period }) if start < goal => {
            format!("From {} down, the pattern repeats every {period} numbers.", goal - start)
        }
        _ => "This race is too short for the pattern to repeat.".to_owned(),
    }
}

pub fn trick(race: &Race) -> String {
    let goal = race.terms.rules.goal();
    format!(
        "The trick: work back from {goal}. A number is a key if no take leads from it to a key. \
         That gives {}. {}",
        keys_back(race, 1),
        repetition(race)
    )
}

/// Explains for each of the last few numbers why it is a key number or not.
pub fn working(race: &Race) -> Report {
    let rules = race.terms.rules;
    let mut report = Report::default();
    report.say("Backwards from the end:");
    for number in (1..=rules.goal()).rev().take(NUMBERS_WORKED_OUT) {
        let takes = race.terms.takes_within(rules.limit - number);
        report.item(match race.keys.winning_take(number) {
            Some(take) => {
                format!("{number}: not a key, since taking {take} reaches {}.", number + take)
            }
            None if number == rules.limit => format!("{number}: a key, since it wins."),
            None if number == rules.goal() => {
                format!("{number}: a key, since it leaves only {}.", rules.limit)
            }
            None => {
                let reached = listed(takes.iter().map(|take| (number + take).to_string()), "or");
                format!(
                    "{number}: a key, since taking {} reaches only {reached}.",
                    in_digits(&takes)
                )
            }
        });
    }
    report
}

pub fn who_should_start(race: &Race) -> String {
    match race.keys.winning_take(0) {
        Some(take) => format!("{take} is a key number, so to win, go first and take {take}."),
        None => "The starter can reach no key number, so to win, go second.".to_owned(),
    }
}
