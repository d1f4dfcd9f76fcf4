//! A hint, as a game gives it and as the player reads it.

use std::fmt::Display;

use super::{Info, Message, Move, Tone};
use crate::text::numbers::counted;

pub enum Hint {
    Try {
        best: Suggestion,
        reason: String,
    },
    NoMoveWins {
        reason: String,
    },
    /// No move wins, but one did this many moves ago.
    TakeBack {
        moves: usize,
        reason: Option<String>,
    },
    Unknown,
}

#[derive(Clone)]
pub struct Suggestion {
    pub chosen: Move,
    /// What the player would type or pick to make the move.
    pub word: String,
    /// The move in words, for a board on which `word` could be taken for a tile.
    pub gloss: Option<String>,
}

impl Suggestion {
    pub fn new(chosen: impl Display) -> Self {
        Self { word: chosen.to_string(), chosen: Move::new(chosen), gloss: None }
    }
}

impl Hint {
    pub fn on_board(mut self, game: &Info) -> Message {
        if let Self::Try { best, reason } = &mut self
            && let Some(gloss) = &best.gloss
        {
            *reason = format!("{gloss}; {reason}");
        }
        self.message(game, |_| String::new())
    }

    /// Words the hint. `how_to_undo` is given the number of moves to take back, and ends that
    /// advice.
    pub fn message(&self, game: &Info, how_to_undo: fn(usize) -> String) -> Message {
        Tone::Hint.message(match self {
            Self::Try { best, reason } => format!("Try {}: {reason}", best.word),
            Self::NoMoveWins { reason } => format!("No move wins {reason}"),
            Self::TakeBack { moves, reason } => format!(
                "No move wins from here.{} Take back {} to be in with a chance{}.",
                reason.as_ref().map(|reason| format!(" {reason}")).unwrap_or_default(),
                counted(moves, game.move_noun),
                how_to_undo(*moves)
            ),
            Self::Unknown => "Try undo: there are too many positions to search from here.".into(),
        })
    }
}
