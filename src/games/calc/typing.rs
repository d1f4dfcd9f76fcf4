//! Pressing a key on the board by typing a label of digits and signs. The page reads the words.

use super::Calc;
use crate::engine::{Game, Key, Move, Typing};
use crate::error::Error;
use crate::text::numbers::listed;

impl Calc {
    /// Returns the keys' present labels that begin with the typed text.
    pub(super) fn labels_from(&self, typed: &str) -> Vec<String> {
        let labels = self.level.keypad().keys().iter().map(|&key| self.position().label(key));
        let can_be_typed = |label: &str| label.chars().all(|c| Key::Char(c).is_for_typing());
        let labels = labels.map(|label| label.to_string());
        labels.filter(|label| label.starts_with(typed) && can_be_typed(label)).collect()
    }

    pub(super) fn type_label(&self, typed: &str, key: Key) -> Typing {
        let press = |label: &str, whole: fn(Vec<Move>) -> Typing| {
            self.parse(label).map_or_else(|error| Typing::Refused(error, String::new()), whole)
        };
        let begun = self.labels_from(typed);
        let is_whole = begun.iter().any(|label| label == typed);
        let mut text = typed.to_owned();
        match key {
            Key::Backspace => _ = text.pop(),
            Key::Enter | Key::Char(' ') if is_whole => return press(typed, Typing::Whole),
            Key::Enter if !typed.is_empty() && begun.len() == 1 => {
                return press(&begun[0], Typing::Whole);
            }
            Key::Char('*') => text.push('x'),
            Key::Char(':') => text.push('/'),
            Key::Char(c) if c != ' ' => text.push(c),
            _ => {}
        }
        match &self.labels_from(&text)[..] {
            _ if text.is_empty() => Typing::Incomplete(text),
            [only] if *only == text => press(only, Typing::Whole),
            [] if is_whole && !self.labels_from(&text[typed.len()..]).is_empty() => {
                press(typed, Typing::WholeThenNext)
            }
            [] => {
                let refusal = format!("No key starts with {text}, so nothing was pressed.");
                Typing::Refused(Error::Illegal(refusal), String::new())
            }
            _ => Typing::Incomplete(text),
        }
    }

    pub(super) fn invitation(&self, typed: &str) -> String {
        let (whole, longer): (Vec<_>, Vec<_>) =
            self.labels_from(typed).into_iter().partition(|label| label == typed);
        if typed.is_empty() || longer.is_empty() {
            return "Pick a key, or type its label.".to_owned();
        }
        let enter = if whole.is_empty() { "" } else { "Enter presses it; or " };
        format!("{typed} ... {enter}type on, for {}.", listed(longer, "or"))
    }
}
