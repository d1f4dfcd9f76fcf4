//! A finished game, as it is stored.

use serde::Serialize;

use crate::text::numbers::{counted, joined};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
}

impl Outcome {
    pub(super) fn named(name: &str) -> Self {
        if name == Self::Won.name() { Self::Won } else { Self::Lost }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// How good a win was, on the scale of its board. Higher is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) i64);

impl Score {
    pub fn of_moves(count: usize) -> Self {
        Self(-(count as i64))
    }

    pub fn of_ladder_level(number: u32) -> Self {
        Self(number.into())
    }

    pub fn moves(self) -> Option<u64> {
        (self.0 <= 0).then(|| self.0.unsigned_abs())
    }

    /// "3 guesses" or "level 12".
    pub fn describe(self, move_noun: &str) -> String {
        self.moves().map_or_else(|| format!("level {}", self.0), |count| counted(count, move_noun))
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Played {
    pub game: String,
    pub player: String,
    pub time: String,
    pub setup: String,
    /// Text, because JSON readers round numbers past 2^53.
    pub seed: Option<String>,
    pub moves: String,
    pub outcome: Outcome,
    pub used_hint: bool,
    pub used_undo: bool,
    pub ranked: bool,
    #[serde(skip)]
    pub board: String,
    #[serde(skip)]
    pub score: Option<Score>,
    /// Of a daily game, its date.
    #[serde(skip)]
    pub day: Option<String>,
    /// The player had seen the answer, or found it in another game.
    #[serde(skip)]
    pub saw_answer: bool,
}

impl Played {
    pub fn move_count(&self) -> usize {
        self.moves.split_whitespace().count()
    }

    /// "hint, undo", or nothing.
    pub fn help(&self) -> String {
        let kinds = [
            self.used_hint.then_some("hint"),
            self.used_undo.then_some("undo"),
            (self.saw_answer && !self.used_hint).then_some("seen"),
        ];
        joined(kinds.into_iter().flatten(), ", ")
    }
}

#[derive(Debug, Serialize)]
pub struct Stored {
    pub id: i64,
    #[serde(flatten)]
    pub played: Played,
}
