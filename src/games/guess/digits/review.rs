//! After Bulls and Cows: what each guess could be expected to do, and what luck made of it.

use super::Digits;
use crate::engine::{Report, Review, ReviewedMove, Suggestion, Verdict};
use crate::rules::digits::Code;

const TRICK: &str = "The trick: make each guess one that could be the secret, by checking it \
                     against every clue so far. Then each clue cuts what is left to about a sixth.";

/// In bits behind the best guess: up to the first it is as good, and from the second a mistake.
const AS_GOOD: f64 = 0.15;
const MISTAKE: f64 = 0.9;

/// From so many times more or fewer secrets than is typical, it is luck.
const LUCK: f64 = 1.5;

/// After so many guesses. The last one must at least be possible.
pub fn best_guess(game: &Digits, made: usize) -> Code {
    let known = &game.known[made];
    if made + 1 == game.allowed { known.possible[0] } else { known.best_guess() }
}

pub fn review(game: &Digits) -> Review {
    let (mut moves, mut bits) = (Vec::new(), Bits::default());
    for index in 0..game.guesses.len() {
        moves.push(judge(game, index, &mut bits));
    }
    let mut conclusion = Report::default();
    if bits.best > 0.0 {
        let skill = (100.0 * bits.expected / bits.best).min(100.0);
        conclusion
            .heading(format!("Skill: your guesses asked {skill:.0}% as much as the best ones."));
        conclusion.heading(match (bits.gained - bits.expected).exp2() {
            luck @ LUCK.. => format!(
                "Luck: good. The clues narrowed it down {luck:.1} times as far as is typical."
            ),
            luck if luck <= 1.0 / LUCK => format!(
                "Luck: bad. Typical clues would have narrowed it down {:.1} times as far.",
                1.0 / luck
            ),
            _ => "Luck: about even.".to_owned(),
        });
    }
    Review::in_full(TRICK.to_owned(), moves, conclusion)
}

/// What the guesses told, what they typically would, and what the best ones typically would.
#[derive(Default)]
struct Bits {
    gained: f64,
    expected: f64,
    best: f64,
}

fn judge(game: &Digits, index: usize, bits: &mut Bits) -> ReviewedMove {
    let (guess, known, best) = (game.guesses[index], &game.known[index], best_guess(game, index));
    let (before, after) = (known.possible.len(), game.known[index + 1].possible.len());
    let [typical, at_best] = [guess, best].map(|it| known.typically_left(it));
    let bits_down_to = |left: f64| (before as f64 / left).log2();
    bits.gained += bits_down_to(after as f64);
    bits.expected += bits_down_to(typical);
    bits.best += bits_down_to(at_best);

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
            "{guess} cut {before} secrets to {after}. Typically it leaves {typical:.0}, and the best guess {at_best:.0}."
        ),
    };
    if let Some(earlier) = contradicted {
        text += &format!(" It contradicts clue {}, to {}.", earlier + 1, game.guesses[earlier]);
    }
    ReviewedMove {
        verdict,
        text,
        better: (verdict != Verdict::Best).then(|| Suggestion::new(best)),
    }
}
