//! The review of a counting game: the turn that decided it, and the trick.

use super::race::{PASS, Race, Side, Turn};
use super::{in_words, pattern, remainder, span};
use crate::engine::{Report, Review, ReviewedMove, Suggestion, Verdict, excerpt};
use crate::text::numbers::counted;

const TURNS_IN_DIGEST: usize = 6;

pub fn review(race: &Race) -> Review {
    let (terms, rules) = (race.terms, race.terms.rules);
    let is_slip = |turn: &&Turn| best_take(race, **turn).is_some_and(|best| best != turn.take);
    // The last slip is always the loser's, and the win never changes hands after it.
    let deciding_slip = race.turns().iter().rfind(is_slip).copied();
    let turns = race.turns().iter().filter(|turn| !terms.is_computer(turn.side));
    let moves: Vec<_> = turns.clone().map(|&turn| judge(race, turn)).collect();
    let has_pattern = terms.takes.is_some() && rules.goal() > 0;
    let trick = if has_pattern { pattern::trick(race) } else { remainder::trick(rules) };

    let mut conclusion = Report::default();
    conclusion.heading(what_decided(race, deciding_slip));
    conclusion.say(who_should_start(race));
    if has_pattern {
        conclusion.blocks.extend(pattern::working(race).blocks);
    }

    let mut digest = Report::default();
    digest.say(&trick);
    let focus =
        turns.filter(|turn| deciding_slip.is_some_and(|slip| turn.from < slip.from)).count();
    for index in excerpt(moves.len(), focus, TURNS_IN_DIGEST) {
        digest.item(format!("{}. {}", index + 1, moves[index].text));
    }
    if moves.len() > TURNS_IN_DIGEST {
        let hidden = counted(moves.len() - TURNS_IN_DIGEST, "other turn");
        digest.say(format!("({hidden} not shown.)"));
    }
    digest.gap();
    digest.blocks.extend(conclusion.blocks.clone());
    Review { trick, moves, conclusion, digest, without_trick: None }
}

/// Returns a take that would have won at this turn, or `None` if there was none.
fn best_take(race: &Race, turn: Turn) -> Option<u32> {
    // With a list of takes, more than one may stop on a key number.
    if race.keys.contains(turn.to()) {
        return Some(turn.take);
    }
    let could_pass = race.terms.trial.is_some() && race.turns().first() == Some(&turn);
    race.keys.winning_take(turn.from).or(could_pass.then_some(PASS))
}

fn judge(race: &Race, turn: Turn) -> ReviewedMove {
    let best = best_take(race, turn);
    let (verdict, remark) = match best {
        Some(PASS) if turn.take == PASS => {
            (Verdict::Best, "no key number was in its reach".to_owned())
        }
        Some(PASS) => (Verdict::Mistake, "no key number was in reach of the starter".to_owned()),
        None => (Verdict::Hopeless, "no key number was in reach".to_owned()),
        Some(best) if best == turn.take => (Verdict::Best, "stopped on a key number".to_owned()),
        Some(best) => (Verdict::Mistake, format!("missed key number {}", turn.from + best)),
    };
    let better = best.filter(|_| verdict == Verdict::Mistake);
    let deed = match turn.take {
        PASS => "let the computer start".to_owned(),
        _ => format!("took {}", span(turn.numbers())),
    };
    let word = |take| {
        if take == PASS { "go second".to_owned() } else { format!("take {}", in_words(take)) }
    };
    ReviewedMove {
        verdict,
        text: format!("{} {deed}: {remark}.", race.terms.name(turn.side)),
        better: better.map(|take| Suggestion { word: word(take), ..Suggestion::new(take) }),
    }
}

fn what_decided(race: &Race, deciding_slip: Option<Turn>) -> String {
    let terms = race.terms;
    if race.winner().is_none()
        && (race.may_pass() || race.keys.winning_take(race.count()).is_some())
    {
        return "You left the race while you could still win.".to_owned();
    }
    match (deciding_slip, race.winner().unwrap_or(Side::Rival)) {
        (Some(turn), _) if turn.take == PASS => {
            "You threw the win away by going second.".to_owned()
        }
        (Some(turn), _) if best_take(race, turn) == Some(PASS) => {
            "You threw the win away by going first.".to_owned()
        }
        (Some(turn), _) => {
            let who =
                if terms.is_computer(turn.side) { "The computer" } else { terms.name(turn.side) };
            let key = turn.from + race.keys.winning_take(turn.from).unwrap_or(0);
            format!("{who} threw the win away by stopping on {} instead of {key}.", turn.to())
        }
        (None, winner) if terms.is_between_friends() => {
            format!("{} had lost before the game began.", terms.name(winner.other()))
        }
        (None, Side::Player) => {
            "You had the winning side from the start, and never let go.".to_owned()
        }
        (None, Side::Rival) => {
            "The game was lost before it began. No move of yours could have won it.".to_owned()
        }
    }
}

pub fn who_should_start(race: &Race) -> String {
    match race.terms.takes {
        Some(_) => pattern::who_should_start(race),
        None => remainder::who_should_start(race.terms.rules),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::lame::race::RaceRules;
    use crate::rules::counting::{Ending, Rules};
    use crate::rules::seeded_rng;
    use crate::rules::takes::Takes;

    #[test]
    fn every_take_that_stops_on_a_key_number_is_a_best_one() {
        // The key numbers are 1, 3, 8 and 10.
        let rules = Rules { limit: 10, max_take: 4, ending: Ending::LastWins };
        let terms = RaceRules::new(rules, Some(Takes::new(&[1, 3, 4])));
        for (take, verdict) in [(1, Verdict::Best), (3, Verdict::Best), (4, Verdict::Mistake)] {
            let mut race = Race::start(terms, seeded_rng(0));
            race.take(take);
            assert_eq!(review(&race).moves[0].verdict, verdict, "take {take}");
        }
    }
}
