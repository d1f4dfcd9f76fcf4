//! Plays in plain lines, through pipes or at a terminal.

use super::players::{Session, Step};
use super::puzzles::Puzzle;
use crate::support::Sandbox;
use crate::support::pty::{Pty, TALL};

/// Plays a session through pipes, and returns what was printed.
pub fn play_piped(sandbox: &Sandbox, session: &Session) -> String {
    sandbox.run(&args(session), input(session, "")).ok()
}

/// Plays a session at a terminal, and returns what was printed. A yes that was not asked for is
/// refused, and does no harm.
pub fn play_at_terminal(sandbox: &Sandbox, session: &Session) -> String {
    let mut pty = Pty::open(sandbox, (200, TALL), &format!("{} --plain", args(session)));
    pty.see("You can also type").send(&input(session, "yes\n")).expect_success()
}

fn args(session: &Session) -> String {
    format!("{} --player {}", session.command, session.player)
}

fn input(session: &Session, yes: &str) -> String {
    let way_in = match session.puzzle {
        Puzzle::InPack(_, number) => format!("puzzle {number}\n"),
        _ => String::new(),
    };
    let line = |step: &Step| match step {
        Step::Move(word) => format!("{word}\n"),
        Step::Hint => "hint\n".to_owned(),
        Step::Undo => format!("undo\n{yes}"),
        Step::Restart => "restart\n".to_owned(),
        Step::GiveUp => format!("give up\n{yes}"),
    };
    way_in + &session.steps.iter().map(line).collect::<String>() + "quit\n"
}
