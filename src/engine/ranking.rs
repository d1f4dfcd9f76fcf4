//! What decides whether an attempt counts, and how good a win was.

use std::fmt;

use super::{Event, Info};
use crate::text::numbers::{counted, joined};

/// What the player's other attempts mean for this one.
#[derive(Debug, Clone, Copy, Default)]
pub struct Past {
    /// The player had met this seed, under any rules.
    pub is_repeat: bool,
    /// The player had met this seed under these very rules.
    pub is_retry: bool,
    /// The player had seen the answer, or had found it before.
    pub saw_answer: bool,
    /// The puzzle is above the player's first unsolved level on the ladder.
    pub has_jumped: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Help {
    pub hint: bool,
    pub undo: bool,
    pub seen: bool,
    /// The player needed another attempt. Only a `Record` of several can have this.
    pub retry: bool,
}

/// Why an attempt earns no best and no streak.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unranked {
    Late,
    Repeat,
    Hint,
    Seen,
    Undo,
    NoMoves,
    Jumped,
    ChosenSeed,
}

/// How good a win was, on the scale of its board: a ladder level, or minus the moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i64);

impl Unranked {
    /// Returns the reason for a person, unless they need not be told.
    pub fn explain(self) -> Option<String> {
        let reason = match self {
            Self::Late => "You played it after its day",
            Self::Repeat => "You had tried this game before",
            Self::Hint => "You took a hint",
            Self::Seen => "You have seen this answer before",
            Self::Undo => "You took a move back",
            Self::Jumped => "You have skipped levels below it",
            Self::NoMoves | Self::ChosenSeed => return None,
        };
        Some(format!("{reason}, so this one stays off the score boards."))
    }
}

impl Help {
    /// Works out which of these count as help in this game.
    pub fn new(game: &Info, used_hint: bool, used_undo: bool, saw_answer: bool) -> Self {
        let undo = used_undo && game.genre.undo_is_help();
        Self { hint: used_hint, undo, seen: saw_answer && !used_hint, retry: false }
    }

    pub fn of(game: &Info, events: &[Event], past: Past) -> Self {
        let used_undo = events.iter().any(Event::is_rewind);
        Self::new(game, events.contains(&Event::Hint), used_undo, past.saw_answer)
    }

    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}

/// Lists the kinds of help, as in "hint, undo". With none it writes nothing.
impl fmt::Display for Help {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kinds =
            [(self.hint, "hint"), (self.undo, "undo"), (self.seen, "seen"), (self.retry, "retry")];
        f.write_str(&joined(kinds.iter().filter(|kind| kind.0).map(|kind| kind.1), ", "))
    }
}

impl Score {
    pub const WORST: Self = Self(i64::MIN);

    pub fn moves(self) -> Option<u64> {
        (self.0 <= 0).then(|| self.0.unsigned_abs())
    }

    /// Words the score, as in "3 guesses" or "level 12".
    pub fn describe(self, move_noun: &str) -> String {
        self.moves().map_or_else(|| format!("level {}", self.0), |count| counted(count, move_noun))
    }
}
