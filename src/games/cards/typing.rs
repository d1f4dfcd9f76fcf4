//! A sum that is being typed on the board. Picking a tile types its letter or its sign.

use super::{Cards, parse};
use crate::engine::{Key, Message, Move, Tone, Typing};
use crate::error::Error;
use crate::rules::arithmetic::{Number, Operation, operand};

/// The letter that picks the card in each place.
pub const LETTERS: [char; 6] = ['a', 'b', 'c', 'd', 'e', 'f'];

/// The mark at the end of a sum that was refused. The sum can be edited, but a number starts a new
/// one.
const REFUSED: char = '?';

impl Cards {
    fn place_of(&self, letter: char) -> Option<(usize, Number)> {
        let place = LETTERS.iter().position(|&it| it == letter)?;
        Some((place, (*self.values().get(place)?)?))
    }

    /// Returns the place of the picked card and any picked operation, if nothing more has been
    /// typed. A sign with no number before it applies to the last result.
    pub(super) fn picked(&self, typed: &str) -> Option<(usize, Option<Operation>)> {
        match typed.chars().collect::<Vec<_>>()[..] {
            // A minus after another sign replaces that sign, until a digit makes it the start of a
            // negative number.
            [.., sign, '-'] if parse::operation(sign).is_some() => {
                Some((self.picked(&typed[..typed.len() - 1])?.0, Some(Operation::Subtract)))
            }
            [sign] if parse::operation(sign).is_some() => {
                Some((self.latest?, parse::operation(sign)))
            }
            [letter] => Some((self.place_of(letter)?.0, None)),
            [letter, sign] => Some((self.place_of(letter)?.0, Some(parse::operation(sign)?))),
            _ => None,
        }
    }

    /// Returns the typed text with each card's letter replaced by its number.
    pub(super) fn spelled(&self, typed: &str) -> String {
        let starts_with = |number: Number| {
            let rest = typed.strip_prefix(&number.to_string());
            rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        // A minus may also be the sign of one of the numbers.
        let goes_on = typed.chars().next().and_then(parse::operation).is_some()
            && !self.numbers().into_iter().any(starts_with);
        let latest = self.latest.filter(|_| goes_on).map(|place| LETTERS[place]);
        let mut text = String::new();
        for c in latest.into_iter().chain(typed.chars()) {
            match self.place_of(c) {
                // The spaces keep a card's number apart from typed digits.
                Some((_, number)) => text += &format!(" {} ", operand(number)),
                None => text.push(c),
            }
        }
        text.trim_start().to_owned()
    }

    pub fn type_sum(&self, typed: &str, key: Key) -> Typing {
        let was_refused = typed.ends_with(REFUSED);
        let mut text = typed.trim_end_matches(REFUSED).to_owned();
        match key {
            Key::Backspace => _ = text.pop(),
            Key::Enter if !text.is_empty() => {
                return match self.parse(&self.spelled(&text)) {
                    Ok(moves) => Typing::Whole(moves),
                    Err(error) => Typing::Refused(error, format!("{text}{REFUSED}")),
                };
            }
            Key::Char(' ') if text.is_empty() || self.picked(&text).is_some() => {}
            Key::Char(c) => {
                let starts_a_sum =
                    c.is_ascii_digit() || c == '(' || LETTERS[..self.places.len()].contains(&c);
                return self.type_char(if was_refused && starts_a_sum { "" } else { &text }, c);
            }
            _ => {}
        }
        Typing::Incomplete(text)
    }

    /// Adds a character to the typed text. Picking a tile a second time lets go of it.
    fn type_char(&self, typed: &str, c: char) -> Typing {
        let (tile, sign) = (self.place_of(c), parse::operation(c));
        let Some((first, operation)) = self.picked(typed) else {
            if typed.is_empty() && sign.is_some() && self.latest.is_none() {
                return Typing::Refused(Error::illegal("Pick a number first."), String::new());
            }
            let text = format!("{typed}{c}");
            // A tile ends a step at once, also one that was begun with digits.
            return match tile.and_then(|_| self.parse(&self.spelled(&text)).ok()) {
                Some(moves) if moves.len() == 1 => Typing::Whole(moves),
                _ => Typing::Incomplete(text),
            };
        };
        let letter = LETTERS[first];
        let has_one_sign = typed.chars().filter_map(parse::operation).count() == 1;
        let may_be_negative =
            c == '-' && has_one_sign && self.numbers().iter().any(|it| *it < Number::ZERO);
        Typing::Incomplete(match (tile, operation) {
            (Some((second, _)), _) if second == first => String::new(),
            (Some((second, right)), Some(operation)) => {
                let left = self.values()[first].unwrap_or_default();
                return match parse::step(left, operation, right, self.allowed) {
                    Ok(step) => {
                        Typing::Whole(vec![Move { tiles: vec![first, second], ..Move::new(step) }])
                    }
                    Err(error) => Typing::Refused(error, typed.to_owned()),
                };
            }
            (None, _) if may_be_negative => format!("{typed}{c}"),
            (None, _) if sign.is_some() && sign == operation => letter.to_string(),
            (None, _) if sign.is_some() => format!("{letter}{c}"),
            (None, Some(_)) => format!("{typed}{c}"),
            (_, None) => c.to_string(),
        })
    }

    pub(super) fn invitation(&self, typed: &str) -> Message {
        let picked = self.picked(typed).and_then(|(place, it)| Some((self.values()[place]?, it)));
        let steps = "Pick a number, a sign and a number";
        match picked {
            Some((left, None)) => Tone::Aside.message(format!("{left} ... now pick + - x or /.")),
            Some((left, Some(it))) => {
                Tone::Aside.message(format!("{left} {} ... now pick another number.", it.symbol()))
            }
            None if typed.is_empty() => Tone::Aside
                .message(format!("{steps}, or type a sum."))
                .on_touch(format!("{steps}.")),
            None => Tone::Aside.message("Enter works it out. Backspace mends.").keyboard_only(),
        }
    }
}
