//! Tells a word that is typed on a game's board from the single letters that are keys.
//!
//! A letter acts at once, unless a label on the keypad begins with it. The letters that go on to
//! spell a word do not act. A front end only passes on the keys that the view lists.

use super::Site;
use crate::engine::{Action, Address, Key, Layout, Part, Pending, Phase, Shape, Tile, Tone, View};
use crate::text::numbers::listed;

/// What people type for the commands. Their first letters do the work.
const COMMANDS: [&str; 7] = ["give up", "help", "hint", "quit", "restart", "stop", "undo"];

const MAX_CHARS: usize = 20;

/// The start of a word, as it was typed.
#[derive(Default)]
pub(super) struct Word {
    text: String,
    last_key: LastKey,
    /// The advice to show in place of the page's messages.
    advice: Option<String>,
}

/// What became of a word's last key.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LastKey {
    #[default]
    Acted,
    /// The key has no meaning on this board, so the word is probably no command.
    Ignored,
    /// The key made a move or began one, which is a slip if the word goes on.
    Moved,
    /// The key did not act, so what follows belongs to the word.
    Waits,
}

impl Word {
    pub(super) fn show_in(&self, view: &mut View) {
        view.word_keys = self.keys(view);
        if let Some(advice) = &self.advice {
            view.messages = vec![Tone::Aside.message(advice)];
        }
    }

    /// Returns the keys that may begin a word or go on with this one.
    fn keys(&self, view: &View) -> Vec<Key> {
        if view.layout != Layout::Game {
            return Vec::new();
        }
        let waits = self.last_key == LastKey::Waits;
        let words = known_words(view);
        let is_known = |start: String| words.iter().any(|word| begins(word, &start));
        let is_wanted = |&c: &char| {
            (waits && (view.takes_typing || c.is_alphabetic() || c == ' '))
                || is_known(format!("{}{c}", self.text))
                || is_known(c.to_string())
        };
        let ends = [Key::Enter, Key::Backspace, Key::Esc].into_iter().filter(|_| waits);
        (' '..='~').filter(is_wanted).map(Key::Char).chain(ends).collect()
    }

    /// Returns what the word stands for so far: a key's label, or a command's letter.
    fn meaning(&self, view: &View) -> Option<Action> {
        match keypad(view).find(|tile| tile.label.eq_ignore_ascii_case(&self.text)) {
            Some(tile) => tile.action.clone(),
            None => view.action_of(Key::Char(self.text.parse().ok()?).normalized()),
        }
    }
}

impl Site {
    pub(super) fn spell(&mut self, word: Word, key: Key) {
        if !word.keys(&self.view).contains(&key) {
            return;
        }
        let waits = word.last_key == LastKey::Waits;
        let meaning = word.meaning(&self.view).filter(|_| waits);
        let text = format!("{}{key}", word.text);
        let mut words = known_words(&self.view);
        // The < that waits for <Shift may also go on as <<.
        words.extend(keypad(&self.view).map(|tile| &*tile.label).filter(|_| waits));
        let goes_on = !word.text.is_empty() && words.iter().any(|known| begins(known, &text));
        // A capital is far likelier to begin a misspelt label than to be a command.
        let is_capital = matches!(word.text.as_bytes(), [b'A'..=b'Z']);
        match (key, meaning) {
            (Key::Char(c), _) if goes_on => self.go_on(word, c),
            (Key::Enter | Key::Char(' '), Some(action)) => self.handle(action),
            (Key::Char(c), Some(action)) if !is_capital => {
                self.handle(action);
                self.begin_word(c);
            }
            (Key::Char(c), _) if waits && c.is_alphanumeric() => self.wait(text),
            (Key::Char(c), _) if c != ' ' => self.begin_word(c),
            _ => {}
        }
    }

    fn begin_word(&mut self, c: char) {
        // Where no key can be pressed, a small letter is a command, and need not wait.
        let may_be_label = self.view.takes_typing || !c.is_lowercase();
        let is_begun = |tile: &Tile| is_word(&tile.label) && begins(&tile.label, &c.to_string());
        // A capital may also begin a label that this keypad lacks.
        let is_other_label = c.is_uppercase() && self.view.words.iter().any(|it| it.starts_with(c));
        if is_other_label || may_be_label && keypad(&self.view).any(is_begun) {
            return self.wait(c.to_string());
        }
        let key = Key::Char(c).normalized();
        let typing =
            (self.view.takes_typing && key.is_for_typing()).then(|| Action::Type(vec![key]));
        let action = self.view.action_of(key).or(typing);
        let last_key = if action.is_some() { LastKey::Acted } else { LastKey::Ignored };
        if let Some(action) = action {
            self.handle(action);
        }
        self.word = Word { text: c.to_string(), last_key, advice: None };
    }

    /// Takes a letter that continues a known word. It may still be meant as a key, as an e is after
    /// a restart, so it acts, and is taken back if the word goes on.
    fn go_on(&mut self, word: Word, c: char) {
        let (key, text) = (Key::Char(c).normalized(), format!("{}{c}", word.text));
        let is_tile = self.view.tiles().any(|tile| tile.key.map(Key::Char) == Some(key));
        let is_asked = matches!(self.pending(), Some(Pending::Asked(_)));
        let may_act = if is_tile { !is_asked } else { word.text.len() == 1 };
        let may_act = may_act && matches!(word.last_key, LastKey::Acted | LastKey::Moved);
        if let Some(action) = self.view.action_of(key).filter(|_| may_act) {
            let moves = self.moves_made();
            self.handle(action);
            let has_moved =
                self.moves_made() > moves || matches!(self.pending(), Some(Pending::Typed(_)));
            let last_key = if is_tile && has_moved { LastKey::Moved } else { LastKey::Acted };
            self.word = Word { text, last_key, advice: None };
            return;
        }
        if word.last_key == LastKey::Moved && self.view.phase != Phase::GameOver {
            self.handle(Action::Undo(1));
        }
        self.wait(text);
    }

    fn moves_made(&self) -> usize {
        self.session().map_or(0, |session| session.attempt.moves().len())
    }

    fn pending(&self) -> Option<&Pending> {
        if let Address::Play { pending, .. } = self.address() { pending.as_ref() } else { None }
    }

    /// Presses the key that the text names, or else keeps it for what follows.
    fn wait(&mut self, mut text: String) {
        text.truncate(text.char_indices().nth(MAX_CHARS).map_or(text.len(), |(end, _)| end));
        let word = Word { text, last_key: LastKey::Waits, advice: None };
        let (view, text) = (&self.view, &word.text);
        let is_longer = |label: &String| begins(label, text) && label.len() > text.len();
        let open = keypad(view).filter(|tile| tile.action.is_some());
        let longer: Vec<_> = open.map(|tile| tile.label.clone()).filter(is_longer).collect();
        let advice = match (word.meaning(view), &longer[..]) {
            (Some(action), []) if text.len() > 1 => return self.handle(action),
            (Some(action), _) => {
                let control = view.controls.iter().find(|control| control.action == action);
                let what = control.map_or(text, |control| &control.label);
                let or = if longer.is_empty() { "" } else { "; or type on, for " };
                Some(format!("{text} ... press Enter for {what}{or}{}.", listed(longer, "or")))
            }
            (None, [_, ..]) => Some(format!("{text} ... type on, for {}.", listed(longer, "or"))),
            (None, []) if known_words(view).iter().any(|known| begins(known, text)) => None,
            (None, []) => Some(format!("There is no key {text}. Backspace clears it.")),
        };
        if advice.is_some() || !known_words(view).iter().any(|it| it.eq_ignore_ascii_case(text)) {
            self.word = Word { advice, ..word };
        }
    }
}

fn keypad(view: &View) -> impl Iterator<Item = &Tile> {
    view.parts().flat_map(|part| match part {
        Part::Grid(grid) if matches!(grid.shape, Shape::Keys) => &grid.tiles[..],
        _ => &[],
    })
}

fn known_words(view: &View) -> Vec<&str> {
    let labels = keypad(view).map(|tile| &*tile.label).filter(|label| is_word(label));
    labels.chain(view.words.iter().copied()).chain(COMMANDS).collect()
}

/// Whether a label has letters. The game itself reads one that is only digits and signs.
fn is_word(label: &str) -> bool {
    !label.chars().all(|c| Key::Char(c).is_for_typing())
}

fn begins(word: &str, start: &str) -> bool {
    word.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}
