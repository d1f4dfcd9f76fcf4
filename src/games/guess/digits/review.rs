//! The review of Bulls and Cows: what each guess could be expected to do, and what luck made of it.

use super::Digits;
use crate::engine::{Report, Review, ReviewedMove, Suggestion, Verdict};
use crate::text::numbers::counted;

const TRICK: &str = "The trick: make each guess one that could be the secret, by checking it \
                     against every clue so far. Then each clue cuts what is left to about a sixth.";

/// A guess that tells at most this many bits less than the best guess is as good as it.
const AS_GOOD: f64 = 0.15;
/// A guess that tells this many bits less than the best is a mistake, unless it could be the
/// secret.
const MISTAKE: f64 = 0.9;

/// It is luck if the clues leave this many times more or fewer secrets than is typical.
const LUCK: f64 = 1.5;

pub fn review(game: &Digits) -> Review {
    let moves: Vec<_> = (0..game.guesses.len()).map(|index| judge(game, index)).collect();
    let count = |verdict| moves.iter().filter(|it| it.verdict == verdict).count();
    let mut conclusion = Report::default();
    if !moves.is_empty() {
        let (best, mistakes) = (count(Verdict::Best), counted(count(Verdict::Mistake), "mistake"));
        conclusion.heading(format!(
            "Skill: {best} of {} as good as the best, and {mistakes}.",
            counted(moves.len(), "guess")
        ));
        conclusion.heading(luck(game));
    }
    Review::in_full(TRICK.to_owned(), moves, conclusion)
}

fn luck(game: &Digits) -> String {
    let mut luck = 1.0;
    for (&guess, known) in game.guesses.iter().zip(game.known.windows(2)) {
        luck *= known[0].typically_left(guess) / known[1].possible.len() as f64;
    }
    if luck >= LUCK {
        format!("Luck: good. The clues narrowed it down {luck:.1} times as far as is typical.")
    } else if luck <= 1.0 / LUCK {
        format!(
            "Luck: bad. Typical clues would have narrowed it down {:.1} times as far.",
            1.0 / luck
        )
    } else {
        "Luck: about even.".to_owned()
    }
}

/// Returns the index of the first earlier guess whose clue rules this guess out.
fn contradicted(game: &Digits, index: usize) -> Option<usize> {
    let guess = game.guesses[index];
    game.guesses[..index].iter().position(|it| it.clue(guess) != it.clue(game.secret))
}

pub fn verdict(game: &Digits, index: usize) -> Verdict {
    let compare = |bits| game.known[index].compare_lag(game.guesses[index], bits);
    match contradicted(game, index) {
        // Any four digits tell as much as any others at first.
        _ if index == 0 => Verdict::Best,
        clue if index + 1 == game.allowed => clue.map_or(Verdict::Best, |_| Verdict::Mistake),
        _ if compare(AS_GOOD).is_le() => Verdict::Best,
        Some(_) if compare(MISTAKE).is_ge() => Verdict::Mistake,
        _ => Verdict::Fair,
    }
}

fn judge(game: &Digits, index: usize) -> ReviewedMove {
    let (guess, known) = (game.guesses[index], &game.known[index]);
    let best = game.best_guess(known, index);
    let (before, after) = (known.possible.len(), game.known[index + 1].possible.len());
    let [typical, at_best] = [guess, best].map(|it| known.typically_left(it));

    let (verdict, contradicted) = (verdict(game, index), contradicted(game, index));
    let is_last = index + 1 == game.allowed;
    let mut text = match (guess == game.secret, before) {
        (true, 1) => format!("{guess} was the only secret left."),
        (true, _) => format!("{guess} was right, at a chance of 1 in {before}."),
        (false, 1) => format!("{guess} told nothing, since only one secret was left."),
        // No guess follows that could use the clue.
        (false, _) if is_last => format!("{guess} missed, with {before} secrets to choose from."),
        (false, _) => format!(
            "{guess} cut {before} secrets to {after}. With average luck it would have left \
             {typical:.0}, and the best guess {at_best:.0}."
        ),
    };
    if contradicted.is_some() && verdict == Verdict::Best {
        text += " It could not be the secret, but it was as good a question as any.";
    } else if let Some(earlier) = contradicted {
        text += &format!(
            " It contradicts clue {}, which {} earned.",
            earlier + 1,
            game.guesses[earlier]
        );
    }
    let better = (verdict != Verdict::Best && guess != game.secret).then_some(best);
    if better.is_some_and(|best| !known.possible.contains(&best)) {
        text += &format!(
            " The best guess, {best}, breaks the trick's rule for once: it could not be the secret, \
             but it tells more than any that could."
        );
    }
    ReviewedMove { verdict, text, better: better.map(Suggestion::new) }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::engine::{Game, Hint, Move};
    use crate::rules::digits::Knowledge;
    use crate::rules::{Limits, seeded_rng};

    #[test]
    fn a_guess_that_follows_the_trick_is_no_mistake_and_advice_against_it_gives_its_reason() {
        let (mut far_behind, mut explained) = (0, 0);
        for seed in 0..60 {
            let (mut rng, all) = (seeded_rng(seed), Knowledge::default());
            let secret = *all.possible.choose(&mut rng).unwrap();
            let mut game = Digits { allowed: 8, secret, guesses: Vec::new(), known: vec![all] };
            while game.outcome().is_none() {
                let known = game.knowledge().clone();
                let Hint::Try { best, reason } = game.hint(&Limits::default()) else { panic!() };
                let best = crate::games::guess::digits::read(&best.word).unwrap();
                let is_possible = known.possible.contains(&best);
                assert_eq!(reason.contains("cannot be the secret, but"), !is_possible);

                let guess = *known.possible.choose(&mut rng).unwrap();
                game.play(&Move::new(guess)).unwrap();
                let ReviewedMove { verdict, text, better } = judge(&game, game.guesses.len() - 1);
                assert_ne!(verdict, Verdict::Mistake, "seed {seed}: {text}");
                assert!(guess != secret || better.is_none(), "seed {seed}: {text}");
                let has_reason = text.contains(&format!("{best}, breaks the trick's rule"));
                assert_eq!(has_reason, better.is_some() && !is_possible, "seed {seed}: {text}");
                if has_reason {
                    let left = |guess| known.typically_left(guess);
                    assert!(known.possible.iter().all(|&other| left(best) < left(other)));
                }
                far_behind += usize::from(known.compare_lag(guess, MISTAKE).is_ge());
                explained += usize::from(has_reason);
            }
        }
        assert!(far_behind > 0 && explained > 0, "the games must hold both cases");
    }
}
