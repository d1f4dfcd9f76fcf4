//! After a guessing game: what could be known at each guess, and the trick.

use crate::engine::{Report, Review, ReviewedMove, Suggestion, Verdict};
use crate::rules::range::{Clue, Hunt, Mode, Span};
use crate::text::numbers::counted;

/// The digest of a long game shows this many guesses from each end.
const GUESSES_IN_DIGEST: usize = 4;

pub fn review(hunt: &Hunt) -> Review {
    let played = hunt.turns().len();
    let moves: Vec<_> = (0..played).map(|index| judge(hunt, index)).collect();
    let trick = trick(hunt.rules().mode).to_owned();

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
    let clues = hunt.turns().iter().filter_map(|turn| turn.clue);
    let mut example =
        clues.filter(|clue| clue.implied != clue.told).map(|Clue { told, implied }| {
            let (low, high, highest) = (told.low, told.high, implied.high);
            format!("{trick} Here, \"between {low} and {high}\" meant {highest} at most.")
        });
    let trick = example.next().unwrap_or_else(|| trick.clone());
    Review { trick, moves, conclusion: Report::default(), digest }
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
    let (Span { low, high }, median) = (possible.span, possible.median());
    let known = match possible.count() {
        1 => format!("Only {median} was possible."),
        count => format!("{count} numbers were possible, {low} to {high}."),
    };
    let reviewed = |verdict, remark: &str| ReviewedMove {
        verdict,
        text: format!("{known} Your {guess} {remark}."),
        better: (verdict != Verdict::Best && guess != hunt.secret())
            .then(|| Suggestion::new(median)),
    };
    if let Some(cause) = ruled_out_by(hunt, index) {
        return reviewed(Verdict::Mistake, &format!("was already ruled out by {cause}"));
    }

    let (below, above) = possible.split_at(guess);
    let is_middle = below.abs_diff(above) <= 1;
    // With no clue to follow, each possible number has the same chance.
    let is_last_word = mode == Mode::Blind || index + 1 == hunt.rules().guesses;
    let remark = match guess {
        _ if guess == hunt.secret() => "was right",
        _ if guess == median => "was the best try",
        _ => "was one of them",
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
    reviewed(if is_lopsided { Verdict::Mistake } else { Verdict::Fair }, &remark)
}

/// The earlier clue that excluded a guess. One that did so outright comes before one that leaned.
fn ruled_out_by(hunt: &Hunt, index: usize) -> Option<String> {
    let guess = hunt.turns()[index].guess;
    let earlier = hunt.turns()[..index]
        .iter()
        .zip(1..)
        .filter_map(|(turn, number)| Some((turn, turn.clue?, number)));
    let (turn, clue, number) = earlier
        .filter(|(_, clue, _)| !clue.implied.contains(guess))
        .min_by_key(|(_, clue, _)| clue.told.contains(guess))?;
    let range = format!("range {number} ({} to {})", clue.told.low, clue.told.high);
    Some(if !hunt.rules().mode.gives_ranges() {
        format!("the clue for {}", turn.guess)
    } else if clue.told.contains(guess) {
        format!("the lean of {range}")
    } else {
        range
    })
}
