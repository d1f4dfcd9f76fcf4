//! After a counting game: the turn that decided it, and the remainder rule.

use super::race::{Race, Side, Turn};
use super::track;
use crate::engine::excerpt;
use crate::rules::counting::{Ending, Rules};
use crate::text::numbers::{counted, joined};
use crate::ui::plain::Printer;

const TURNS_SHOWN: usize = 6;
const KEY_NUMBERS_SHOWN: usize = 8;

pub fn write(race: &Race, out: &mut Printer) {
    let Some(winner) = race.winner() else { return };
    let (terms, rules) = (race.terms, race.terms.rules);
    let is_slip = |turn: &Turn| rules.winning_take(turn.from).is_some_and(|best| best != turn.take);
    // The last slip is always the loser's, and the win never changes hands after it.
    let deciding_slip = race.turns().iter().rposition(is_slip);

    out.say(the_trick(rules));
    let deciding_count = deciding_slip.map_or(0, |index| race.turns()[index].from);
    let deciding_key = rules.key_numbers().find(|&key| key > deciding_count).unwrap_or(0);
    out.draw(|width| track::with_key_numbers(race, deciding_key, width));
    list_turns(race, deciding_slip.unwrap_or(0), out);
    out.gap();
    out.heading(match deciding_slip.map(|index| race.turns()[index]) {
        Some(turn) => {
            let who =
                if terms.is_computer(turn.side) { "The computer" } else { terms.name(turn.side) };

            let stop = turn.to();
            format!("{who} threw the win away by stopping on {stop} instead of {deciding_key}.")
        }
        None if terms.is_between_friends() => {
            format!("{} had lost before the game began.", terms.name(winner.other()))
        }
        None if winner == Side::Player => {
            "You had the winning side from the start, and never let go.".to_owned()
        }
        None => "The game was lost before it began. No move of yours could have won it.".to_owned(),
    });
    out.say(who_should_start(rules));
}

fn the_trick(rules: Rules) -> String {
    let (goal, stride) = (rules.goal(), rules.stride());
    if goal == 0 {
        return "There is no trick with only one number: whoever starts must take it.".to_owned();
    }
    let keys = if rules.key_numbers().count() <= KEY_NUMBERS_SHOWN {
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

fn who_should_start(rules: Rules) -> String {
    let (goal, stride) = (rules.goal(), rules.stride());
    match rules.winning_take(0) {
        Some(take) => format!(
            "{goal} divided by {stride} leaves remainder {take}, so to win, go first and take \
             {take}."
        ),
        None => format!("{goal} divided by {stride} leaves no remainder, so to win, go second."),
    }
}

/// The people's turns, or in a long game those around the one that decided it.
fn list_turns(race: &Race, deciding: usize, out: &mut Printer) {
    let (terms, rules) = (race.terms, race.terms.rules);
    let is_persons = |(_, turn): &(usize, &Turn)| !terms.is_computer(turn.side);
    let turns: Vec<_> = race.turns().iter().enumerate().filter(is_persons).collect();
    let focus = turns.partition_point(|(index, _)| *index < deciding);
    for index in excerpt(turns.len(), focus, TURNS_SHOWN) {
        let (number, (_, turn)) = (index + 1, turns[index]);
        let verdict = match rules.winning_take(turn.from) {
            None => "no key number was in reach".to_owned(),
            Some(best) if best == turn.take => "stopped on a key number".to_owned(),
            Some(best) => format!("missed key number {}", turn.from + best),
        };
        out.item(format!(
            "{number}. {} took {}: {verdict}.",
            terms.name(turn.side),
            track::span(turn.numbers())
        ));
    }
    if turns.len() > TURNS_SHOWN {
        out.say(format!("({} not shown.)", counted(turns.len() - TURNS_SHOWN, "other turn")));
    }
}
