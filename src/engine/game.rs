//! What a game must provide. It holds rules, words and drawings, and never reads input.

use std::fmt;

use super::Setup;
use crate::store::scores::Outcome;
use crate::ui::plain::Printer;

/// A game is its setup and its moves: replaying the moves on `afresh` must give the same game.
pub trait Game: Sized {
    type Move: Copy + fmt::Display;

    const REWIND: Rewind;

    /// The same game before the first move.
    fn afresh(&self) -> Self;

    /// Turns a typed line into legal moves, none past the end of the game, or says why not.
    fn interpret(&self, answer: &str) -> Result<Vec<Self::Move>, String>;

    /// Makes a move from `interpret`, and the computer's reply if there is one.
    fn apply(&mut self, chosen: Self::Move);

    fn outcome(&self) -> Option<Outcome>;

    fn hint(&self) -> Hint;

    fn setup(&self) -> Setup;

    /// The rules in two or three lines, and any move made before the player's first.
    fn introduce(&self, out: &mut Printer);

    /// The answer to `help`.
    fn explain(&self, out: &mut Printer);

    /// What the latest `apply` did.
    fn narrate(&self, out: &mut Printer);

    /// Where things stand.
    fn draw(&self, out: &mut Printer);

    fn question(&self) -> String;

    /// The last words of a game, finished or not.
    fn conclude(&self, out: &mut Printer);

    fn review(&self, out: &mut Printer);

    /// What a person may do after the game.
    fn offers(&self, reviewed: bool) -> Vec<(&'static str, Offer)>;
}

/// How far a game lets its player go back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rewind {
    Never,
    Undo,
    UndoAndRestart,
}

pub enum Hint {
    Try { answer: String, reason: String },
    NoMoveWins { reason: String },
    Unknown,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Try { answer, reason } => write!(f, "Try {answer}: {reason}"),
            Self::NoMoveWins { reason } => write!(f, "No move wins {reason}"),
            Self::Unknown => {
                write!(f, "Try undo: there are too many positions to search from here.")
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Review,
    Undo,
    Restart,
    NextGame(NextGame),
    Leave,
}

/// A further game that the player asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NextGame {
    Another,
    Rematch,
}
