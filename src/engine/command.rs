//! The words that every game understands. `quit` works at any question, so `Console` reads it.

use super::game::Rewind;
use crate::text::numbers;

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Hint,
    Undo(usize),
    Restart,
}

impl Command {
    pub fn read(answer: &str) -> Option<Self> {
        let answer = answer.to_lowercase();
        match answer.split_whitespace().collect::<Vec<_>>()[..] {
            ["help" | "?"] => Some(Self::Help),
            ["hint"] => Some(Self::Hint),
            ["undo"] => Some(Self::Undo(1)),
            ["undo", count] => numbers::parse(count, 1..=usize::MAX).ok().map(Self::Undo),
            ["restart"] => Some(Self::Restart),
            _ => None,
        }
    }
}

pub fn names(rewind: Rewind) -> &'static str {
    match rewind {
        Rewind::Never => "hint, help or quit",
        Rewind::Undo => "hint, undo, help or quit",
        Rewind::UndoAndRestart => "hint, undo, restart, help or quit",
    }
}

pub fn explanations(rewind: Rewind) -> impl Iterator<Item = &'static str> {
    let all = [
        (Rewind::Never, "hint gives the best move, and why."),
        (Rewind::Undo, "undo takes back your last move; undo 3 takes back three."),
        (Rewind::UndoAndRestart, "restart takes them all back."),
        (Rewind::Never, "quit leaves the game."),
    ];
    all.into_iter().filter(move |(needs, _)| *needs <= rewind).map(|(_, text)| text)
}
