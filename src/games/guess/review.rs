//! After a guessing game: what could be known at each guess, and the trick.

use super::number_line;
use crate::rules::range::{Mode, Round, Span};
use crate::text::numbers::counted;
use crate::ui::plain::Printer;

/// A long game shows this many guesses from each end.
const GUESSES_SHOWN: usize = 4;

pub fn write(round: &Round, out: &mut Printer) {
    let played = round.turns().len();
    let skipped = GUESSES_SHOWN..played.saturating_sub(GUESSES_SHOWN);
    for index in 0..played {
        if !skipped.contains(&index) {
            out.item(describe_guess(round, index));
        } else if index == skipped.start {
            let wasted = skipped.clone().filter_map(|index| ruled_out_by(round, index)).count();
            out.item(format!(
                "... {}, {wasted} of them already ruled out ...",
                counted(skipped.len(), "more guess")
            ));
        }
    }
    out.draw(|width| number_line::with_the_secret(round, width));
    out.say(match round.rules().mode {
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
    });
}

fn describe_guess(round: &Round, index: usize) -> String {
    let guess = round.turns()[index].guess;
    let possible = round.possible_after(index);
    let Span { low, high } = possible.span;
    let known = match possible.count() {
        1 => format!("Only {} was possible.", possible.median()),
        count => format!("{count} numbers were possible, {low} to {high}."),
    };
    let verdict = match ruled_out_by(round, index) {
        Some(cause) => format!("was already ruled out by {cause}"),
        None if guess == round.secret() => "was right".to_owned(),
        None if guess == possible.median() => "was the best try".to_owned(),
        None => "was one of them".to_owned(),
    };
    format!("{}. {known} Your {guess} {verdict}.", index + 1)
}

/// The earlier clue that excluded a guess. One that did so outright comes before one that leaned.
fn ruled_out_by(round: &Round, index: usize) -> Option<String> {
    let guess = round.turns()[index].guess;
    let earlier = round.turns()[..index]
        .iter()
        .zip(1..)
        .filter_map(|(turn, number)| Some((turn, turn.clue?, number)));
    let (turn, clue, number) = earlier
        .filter(|(_, clue, _)| !clue.implied.contains(guess))
        .min_by_key(|(_, clue, _)| clue.told.contains(guess))?;
    let range = format!("range {number} ({} to {})", clue.told.low, clue.told.high);
    Some(if !round.rules().mode.gives_ranges() {
        format!("the clue for {}", turn.guess)
    } else if clue.told.contains(guess) {
        format!("the lean of {range}")
    } else {
        range
    })
}
