//! The typed words that every game understands. `quit` works at any question, so the front end
//! reads it.

use super::{Action, Illegal, Key, Message, Rewind, Tone};
use crate::text::numbers;

/// How a refusal points to the help.
pub const TYPE_HELP: &str = "type help";

/// A board has a key for the help, and typing the word there would press others.
pub fn for_board(refusal: Illegal) -> Illegal {
    Illegal(refusal.0.replace(TYPE_HELP, &format!("press {}", Key::HELP)))
}

/// `None` if the line is no command, and so must be a move.
pub fn parse(line: &str, rewind: Rewind) -> Option<Result<Action, Illegal>> {
    let line = line.to_lowercase();
    let not_here = || Err(Illegal(format!("Not in this game. You can type {}.", names(rewind))));
    Some(match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["help" | "?"] => Ok(Action::Help),
        ["hint"] => Ok(Action::Hint),
        ["undo", ..] if rewind < Rewind::Undo => not_here(),
        ["undo"] => Ok(Action::Undo(1)),
        ["undo", ref count @ ..] => {
            numbers::parse(&count.join(" "), 1..=usize::MAX).map(Action::Undo).map_err(|_| {
                Illegal("Nothing was taken back: undo counts from 1, as in undo 2.".to_owned())
            })
        }
        ["restart"] if rewind < Rewind::UndoAndRestart => not_here(),
        ["restart"] => Ok(Action::Restart),
        ["give", "up"] | ["giveup" | "give-up"] => Ok(Action::GiveUp),
        _ => return None,
    })
}

/// What a line stands for, if it is a command in any game.
pub fn typed_command(line: &str) -> Option<Action> {
    parse(line, Rewind::UndoAndRestart)?.ok()
}

pub fn names(rewind: Rewind) -> &'static str {
    match rewind {
        Rewind::Never => "hint, help or quit",
        Rewind::Undo => "hint, undo, help or quit",
        Rewind::UndoAndRestart => "hint, undo, restart, help or quit",
    }
}

pub fn explanations(rewind: Rewind) -> impl Iterator<Item = Message> {
    let all = [
        (Rewind::Never, "hint gives the best move, and why."),
        (Rewind::Undo, "undo takes back your last move; undo 3 takes back three."),
        (Rewind::UndoAndRestart, "restart takes them all back."),
        (Rewind::Never, "quit leaves the game."),
    ];
    all.into_iter()
        .filter(move |(needs, _)| *needs <= rewind)
        .map(|(_, text)| Tone::Item.message(text))
}
