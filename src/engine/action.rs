//! What a player can ask of the engine, and the keys that ask for it.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// A typed line, or the word that a tile stands for.
    Line(String),
    Hint,
    /// Takes back this many moves.
    Undo(usize),
    Restart,
    /// Drops a game that was resumed, for a new try.
    Afresh,
    GiveUp,
    /// Lets the computer answer the player's move.
    Reply,
    Review,
    /// In a review, shows the board after this many moves. In a list, turns to this page.
    Step(usize),
    /// Starts one of the games that may follow a finished one.
    NextGame(usize),
    Preset {
        game: usize,
        preset: usize,
    },
    /// Opens a page that the home screen lists, or a tab of a page.
    Open(usize),
    /// Picks a row of a menu, or one of the several tiles that make a move.
    Pick(usize),
    /// Returns to the game in progress.
    Resume,
    /// Resumes a saved game that the home screen lists.
    Continue(usize),
    SetField {
        index: usize,
        value: String,
    },
    Submit,
    Help,
    Back,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Enter,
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
    pub const HELP: Self = Self::Char('?');
    pub const QUIT: Self = Self::Char('q');

    /// The letters that a game may give to its tiles, in order.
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
    pub label: &'static str,
    pub action: Action,
}

impl Control {
    pub fn new(key: Key, label: &'static str, action: Action) -> Self {
        Self { key, label, action }
    }
}
