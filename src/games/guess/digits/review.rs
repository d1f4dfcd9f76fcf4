//! After Bulls and Cows: what each guess could be expected to do, and what luck made of it.

use super::Digits;
use crate::engine::{Report, Review, ReviewedMove, Suggestion, Verdict};
use crate::text::numbers::counted;

const TRICK: &str = "The trick: make each guess one that could be the secret, by checking it \
                     against every clue so far. Then each clue cuts what is left to about a sixth.";

/// In bits behind the best guess: up to the first it is as good, and from the second a mistake.
const AS_GOOD: f64 = 0.15;
const MISTAKE: f64 = 0.9;

/// From so many times more or fewer secrets than is typical, it is luck.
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

fn judge(game: &Digits, index: usize) -> ReviewedMove {
    let (guess, known) = (game.guesses[index], &game.known[index]);
    let best = game.best_guess(known, index);
    let (before, after) = (known.possible.len(), game.known[index + 1].possible.len());
    let [typical, at_best] = [guess, best].map(|it| known.typically_left(it));

    let contradicted =
        game.guesses[..index].iter().position(|it| it.clue(guess) != it.clue(game.secret));
    let verdict = match known.cost(guess) - known.cost(best) {
        _ if index + 1 == game.allowed => contradicted.map_or(Verdict::Best, |_| Verdict::Mistake),
        ..=AS_GOOD => Verdict::Best,
        MISTAKE.. => Verdict::Mistake,
        _ => Verdict::Fair,
    };
    let mut text = match (guess == game.secret, before) {
        (true, 1) => format!("{guess} was the only secret left."),
        (true, _) => format!("{guess} was right, at a chance of 1 in {before}."),
        (false, 1) => format!("{guess} told nothing, since only one secret was left."),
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
    ReviewedMove {
        verdict,
        text,
        better: (verdict != Verdict::Best).then(|| Suggestion::new(best)),
    }
}
