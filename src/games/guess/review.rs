//! The review of a guessing game: what could be known at each guess, and the trick.

use super::clues;
use crate::engine::{Report, Review, ReviewedMove, Suggestion, Verdict};
use crate::rules::range::{Clue, Hunt, Mode, Possible, Span};
use crate::text::numbers::counted;

/// The digest of a long game shows this many guesses from each end.
const GUESSES_IN_DIGEST: usize = 4;

pub fn review(hunt: &Hunt) -> Review {
    let played = hunt.turns().len();
    let moves: Vec<_> = (0..played).map(|index| judge(hunt, index)).collect();
    let mut trick = trick(hunt.rules().mode).to_owned();
    if let Some(cut) = cut(hunt) {
        trick += &format!(" {cut}");
    }

    let mut digest = Report::default();
    let skipped = GUESSES_IN_DIGEST..played.saturating_sub(GUESSES_IN_DIGEST);
    for (index, reviewed) in moves.iter().enumerate() {
        if !skipped.contains(&index) {
            digest.item(format!("{}. {}", index + 1, reviewed.text));
        } else if index == skipped.start {
            let wasted = skipped.clone().filter_map(|index| ruled_out_by(hunt, index)).count();
            digest.item(format!(
                "... {}, {wasted} of them already ruled out ...",
                counted(skipped.len(), "more guess")
            ));
        }
    }
    digest.say(&trick);
    if let Some(Clue { told, implied }) = clues(hunt).find(|clue| clue.implied != clue.told) {
        let Span { low, high } = told;
        trick += &format!(" Here, \"between {low} and {high}\" meant {} at most.", implied.high);
    }
    let without_trick =
        (hunt.rules().mode == Mode::Range).then(|| Box::new(without_trick(hunt, &moves)));
    Review { trick, moves, conclusion: Report::default(), digest, without_trick }
}

/// Explains the first range that was cut off at the top of the board, which would make the trick
/// seem false.
fn cut(hunt: &Hunt) -> Option<String> {
    let rules = hunt.rules();
    if rules.mode != Mode::Range {
        return None;
    }
    let is_cut = |(earlier, clue): &(usize, Clue)| {
        clue.told.high == rules.max && clue.told.count() <= rules.width(*earlier)
    };
    let (earlier, Clue { told, implied }) = clues(hunt).enumerate().find(is_cut)?;
    let Span { low, high } = told;
    Some(format!(
        "A range is cut off at the ends of the board: \"between {low} and {high}\" was {} wide \
         before it was cut at {high}, so the secret could be as high as {}.",
        rules.width(earlier),
        implied.high
    ))
}

/// Returns a review with the same verdicts, in words that leave the player to discover that the
/// ranges lean.
fn without_trick(hunt: &Hunt, moves: &[ReviewedMove]) -> Review {
    let judge = |(index, told): (usize, &ReviewedMove)| {
        let (guess, shown) = (hunt.turns()[index].guess, hunt.told_after(index));
        let remark = match (ruled_out_by(hunt, index), told.verdict) {
            (Some(cause), _) => format!("was already ruled out by {cause}"),
            _ if guess == hunt.secret() => "was right".to_owned(),
            (None, Verdict::Best) => "was as good a try as any".to_owned(),
            (None, _) => "was one of them, but there was a better try".to_owned(),
        };
        let text = format!("{} Your {guess} {remark}.", known(&shown));
        ReviewedMove { verdict: told.verdict, text, better: None }
    };
    let mut conclusion = Report::default();
    let secret = hunt.secret();
    let ranges = clues(hunt).take(GUESSES_IN_DIGEST);
    for Span { low, high } in ranges.map(|clue| clue.told) {
        let (above, below) = (secret - low, high - secret);
        conclusion.item(format!(
            "{low} to {high}: {secret} was {above} from the bottom, and {below} from the top."
        ));
    }
    Review {
        trick: "The ranges give away more than they say. Where in them does the number tend to \
                lie? Play a few games and see, or ask for the trick."
            .to_owned(),
        moves: moves.iter().enumerate().map(judge).collect(),
        conclusion,
        digest: Report::default(),
        without_trick: None,
    }
}

fn known(possible: &Possible) -> String {
    let Span { low, high } = possible.ends();
    match possible.count() {
        1 => format!("Only {low} was possible."),
        count => format!("{count} numbers were possible, {low} to {high}."),
    }
}

fn trick(mode: Mode) -> &'static str {
    match mode {
        Mode::Range => {
            "The trick: the range finder leans. The secret is never more than half \
            the width, rounded up, above the low end of a range. So drop the top part of each \
            range, see what overlaps, and guess the middle of that."
        }
        Mode::Fair => {
            "The trick: the secret is in every range at once, so only their overlap \
            matters. These ranges do not lean, so guess the middle of the overlap and hope for \
            a little luck."
        }
        Mode::HighLow => {
            "The trick: guess the middle of what is left, so that each miss throws \
            half of it away. One guess can cover 1 number, two cover 3, three cover 7, then 15, \
            then 31."
        }
        Mode::Blind => {
            "There is no trick: with no clues, each number that you have not tried \
            is as good as any other."
        }
    }
}

fn judge(hunt: &Hunt, index: usize) -> ReviewedMove {
    let (guess, mode) = (hunt.turns()[index].guess, hunt.rules().mode);
    let possible = hunt.possible_after(index);
    let median = possible.median();
    let reviewed = |verdict, remark: &str| ReviewedMove {
        verdict,
        text: format!("{} Your {guess} {remark}.", known(&possible)),
        better: (verdict != Verdict::Best && guess != hunt.secret())
            .then(|| Suggestion::new(median)),
    };
    if let Some(cause) = ruled_out_by(hunt, index) {
        return reviewed(Verdict::Mistake, &format!("was already ruled out by {cause}"));
    }
    if !possible.span.contains(guess) {
        return reviewed(Verdict::Fair, "was in every range, but the lean rules it out");
    }

    let (below, above) = possible.split_at(guess);
    let is_middle = below.abs_diff(above) <= 1;
    // With no clue to follow, each possible number has the same chance.
    let is_last_word = mode == Mode::Blind || index + 1 == hunt.rules().guesses;
    let remark = if guess == hunt.secret() {
        "was right"
    } else if guess == median {
        "was the best try"
    } else {
        "was one of them"
    };
    if is_middle || is_last_word {
        return reviewed(Verdict::Best, remark);
    }
    if mode != Mode::HighLow {
        return reviewed(Verdict::Fair, remark);
    }
    // In high-low the guess decides the clue, so one near an end wastes most of it.
    let worst = below.max(above);
    let is_lopsided = u64::from(worst) * 4 > u64::from(possible.count()) * 3;
    let remark = format!(
        "{remark}, but a miss could leave {worst} of them, where {median} leaves at most {}",
        possible.count() / 2
    );
    let is_mistake = is_lopsided && guess != hunt.secret();
    reviewed(if is_mistake { Verdict::Mistake } else { Verdict::Fair }, &remark)
}

/// Names the earlier clue that visibly ruled out the guess at this index, if one did.
fn ruled_out_by(hunt: &Hunt, index: usize) -> Option<String> {
    let guess = hunt.turns()[index].guess;
    hunt.turns()[..index].iter().zip(1..).find_map(|(turn, number)| {
        let Span { low, high } =
            turn.clue.map(|clue| clue.told).filter(|it| !it.contains(guess))?;
        if hunt.rules().mode.gives_ranges() {
            Some(format!("range {number} ({low} to {high})"))
        } else {
            Some(format!("the clue for {}", turn.guess))
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::range::Rules;
    use crate::rules::seeded_rng;

    #[test]
    fn the_tricks_guess_is_best_and_a_guess_that_wins_is_never_a_mistake() {
        for mode in [Mode::Range, Mode::Fair, Mode::HighLow, Mode::Blind] {
            for seed in 0..200 {
                let mut hunt =
                    Hunt::deal(Rules { mode, ..Rules::default() }, &mut seeded_rng(seed));
                while !hunt.is_over() {
                    let mut lucky = hunt.clone();
                    lucky.guess(hunt.secret());
                    let won = review(&lucky).moves.pop().unwrap();
                    assert!(
                        won.verdict != Verdict::Mistake && won.better.is_none(),
                        "{}",
                        won.text
                    );
                    hunt.guess(hunt.possible().median());
                }
                assert!(review(&hunt).moves.iter().all(|it| it.verdict == Verdict::Best));
            }
        }
    }
}
