//! The calculator, as a board or in words.

use super::Calc;
use crate::engine::{Action, Display, Game, Key, Meter, Outcome, Overlay, Part, Role, Shape, Tile};
use crate::rules::calculator::{Button, Position, Step};
use crate::text::numbers::{counted, joined};

/// The most presses that a log holds, so that a view of a very long game stays small.
const MAX_LOGGED: usize = 100;

impl Calc {
    pub(super) fn calculator(&self, overlay: Overlay<Button>) -> Part {
        let (position, keypad) = (self.position(), self.level.keypad());
        let display = Display {
            value: position.display(),
            role: match self.outcome() {
                Some(Outcome::Won) => Role::Answer,
                Some(_) => Role::Miss,
                None => Role::Plain,
            },
            goal: format!("Target {}", self.level.target()),
            captions: self.extras().collect(),
            arrow: keypad.portal().map(|portal| (portal.entry(), portal.exit())),
        };
        let (left, total) = (self.presses_left(), self.level.ops());
        let meter = Meter { label: format!("{} left", counted(left, "press")), left, total };
        let begun = self.labels_from(overlay.typed);
        let tile = |(&key, letter)| {
            let label = position.label(key).to_string();
            let role = if !overlay.typed.is_empty() && begun.contains(&label) {
                Role::Yours
            } else if overlay.played == Some(key) {
                Role::Played
            } else if overlay.hinted == Some(key) {
                Role::Hinted
            } else {
                Role::Open
            };
            Tile {
                is_current: role != Role::Open,
                key: Some(letter),
                action: Some(Action::Line(label.clone())),
                ..Tile::new(label, role)
            }
        };
        let keys = Part::grid(Shape::Keys, keypad.keys().iter().zip(self.letters()).map(tile));
        Part::Case(vec![Part::Display(display), Part::Meter(meter), keys])
    }

    /// Returns the letters for the keys. None begins a label, so that each can act at once.
    fn letters(&self) -> impl Iterator<Item = char> {
        let labels = self.level.keypad().keys().iter().map(|key| key.to_string().to_lowercase());
        let initials: String = labels.filter_map(|label| label.chars().next()).collect();
        // An x begins a product, and a y answers a question.
        Key::free_letters()
            .filter(move |&letter| !initials.contains(letter) && !"xy".contains(letter))
    }

    /// Lists the start, and each press with the display that it gave.
    pub(super) fn log(&self) -> Part {
        let start = ("start".to_owned(), self.level.start().display().to_string());
        let entry = |step: &Step| (step.label.to_string(), step.after.display().to_string());
        let skipped = self.steps.len().saturating_sub(MAX_LOGGED);
        let start = (skipped == 0).then_some(start);
        Part::Log(start.into_iter().chain(self.steps[skipped..].iter().map(entry)).collect())
    }

    /// Describes the memory and the portal, where the level has them.
    fn extras(&self) -> impl Iterator<Item = String> {
        let keypad = self.level.keypad();
        let stored = self.position().memory().map_or("empty".to_owned(), |it| it.to_string());
        let memory = keypad.keys().contains(&Button::Store).then(|| format!("Memory {stored}"));
        memory.into_iter().chain(keypad.portal().map(|portal| format!("Portal {portal}")))
    }

    pub(super) fn in_words(&self) -> String {
        let state = format!(
            "Display {}. Target {}. {} left",
            self.position().display(),
            self.level.target(),
            counted(self.presses_left(), "press")
        );
        let keys = format!("Keys {}", self.list_keys(self.position()));
        joined([state].into_iter().chain(self.extras()).chain([keys]), ". ")
    }

    /// Lists the keys for plain lines, where no letter is a command, as a, b, c and so on.
    pub(super) fn list_keys(&self, position: Position) -> String {
        let keys = ('a'..).zip(self.level.keypad().keys());
        joined(keys.map(|(letter, &key)| format!("{letter}: {}", position.label(key))), ", ")
    }
}
