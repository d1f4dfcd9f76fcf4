//! What a player can ask of the engine, and the keys that ask for it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Address;
use crate::rules::typed::{plain, plain_char};
use crate::text::{is_control, numbers};

/// A request from the player. Unless it names an address, it is meant for the page in view.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Go(Address),
    Back,
    Help,
    /// A typed line, or the word that a tile stands for.
    Line(String),
    /// Keys that spell a move, or a part of one.
    Type(Vec<Key>),
    /// One of the view's `word_keys`, in the case in which it was typed.
    Spell(Key),
    /// Lets the computer answer the player's move.
    Reply,
    Hint,
    /// Takes back this many moves.
    Undo(usize),
    Restart,
    GiveUp,
    /// Drops this attempt, and starts a new one.
    Afresh,
    /// Answers the question that the page asks.
    Confirm(bool),
    /// Starts the puzzle that follows this one.
    Next,
    Review,
    /// In a review, tells a trick that was left to be discovered.
    Reveal,
    /// Puts the page's text to share on the clipboard, which only a front end can do.
    Copy,
    /// In a review, shows the board after this many moves.
    Step(usize),
    SetField {
        name: String,
        value: String,
    },
    /// Moves a dial or a choice one step on from whatever it holds by then.
    Nudge {
        name: String,
        forward: bool,
    },
    /// Puts a word of a field's palette into its list, or takes it out.
    Toggle {
        name: String,
        word: String,
    },
    Submit,
    /// Gives the player the games that were played without a name.
    TakeOver,
}

impl Action {
    /// Reads a typed line. Any line that is not one of the words that all games share is a move.
    pub fn typed(line: &str) -> Self {
        match plain(line).to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["help" | "?"] => Self::Help,
            ["hint"] => Self::Hint,
            ["undo"] => Self::Undo(1),
            // A count that cannot be read is refused as 0 is.
            ["undo", ref count @ ..] => {
                Self::Undo(numbers::parse(&count.join(" "), 0..=usize::MAX).unwrap_or(0))
            }
            ["restart"] => Self::Restart,
            ["afresh"] => Self::Afresh,
            ["give", "up"] | ["giveup" | "give-up"] => Self::GiveUp,
            _ => Self::Line(line.to_owned()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Char(char),
    Enter,
    Backspace,
    Esc,
    Left,
    Right,
}

impl Key {
    pub const HINT: Self = Self::Char('h');
    pub const UNDO: Self = Self::Char('u');
    pub const RESTART: Self = Self::Char('r');
    pub const AFRESH: Self = Self::Char('n');
    pub const GIVE_UP: Self = Self::Char('g');
    pub const REVIEW: Self = Self::Char('v');
    /// This key and the next two are offered only where no tile's letter works.
    pub const COPY: Self = Self::Char('c');
    pub const HAND_IN: Self = Self::Char('i');
    pub const PLAYER: Self = Self::Char('p');
    pub const HELP: Self = Self::Char('?');
    pub const QUIT: Self = Self::Char('q');

    /// Returns the key in its plain form, as it would be with Caps Lock off.
    pub fn normalized(self) -> Self {
        if let Self::Char(c) = self {
            Self::Char(plain_char(c).unwrap_or(c).to_ascii_lowercase())
        } else {
            self
        }
    }

    /// Whether the key can be part of a sum or a label. Other letters stand for commands and tiles.
    pub fn is_for_typing(self) -> bool {
        match self {
            Self::Char(c) => c == 'x' || !(c.is_alphabetic() || is_control(c)),
            Self::Enter | Self::Backspace => true,
            Self::Esc | Self::Left | Self::Right => false,
        }
    }

    /// Returns the letters that a game may give to its tiles, in order.
    pub fn free_letters() -> impl Iterator<Item = char> {
        let taken = [
            Self::HINT,
            Self::UNDO,
            Self::RESTART,
            Self::AFRESH,
            Self::GIVE_UP,
            Self::REVIEW,
            Self::QUIT,
        ];
        ('a'..='z').filter(move |&letter| !taken.contains(&Self::Char(letter)))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(c) => write!(f, "{c}"),
            Self::Enter => f.write_str("Enter"),
            Self::Backspace => f.write_str("Backspace"),
            Self::Esc => f.write_str("Esc"),
            Self::Left => f.write_str("←"),
            Self::Right => f.write_str("→"),
        }
    }
}

/// An entry in the legend of keys.
#[derive(Debug, Clone)]
pub struct Control {
    pub key: Key,
    pub label: String,
    pub action: Action,
    /// Whether it is seldom wanted, and so kept out of sight. Its key works all the same.
    pub is_tucked_away: bool,
}

impl Control {
    pub fn new(key: Key, label: &str, action: Action) -> Self {
        Self { key, label: label.to_owned(), action, is_tucked_away: false }
    }

    pub fn tucked_away(self, is_tucked_away: bool) -> Self {
        Self { is_tucked_away, ..self }
    }
}
