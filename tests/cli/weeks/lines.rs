//! Plays in plain lines, through pipes or at a terminal.

use super::players::{Sitting, Step};
use super::puzzles::Puzzle;
use crate::support::Sandbox;
use crate::support::pty::{Pty, TALL};

/// Returns what was printed.
pub fn play_piped(sandbox: &Sandbox, sitting: &Sitting) -> String {
    sandbox.run(&args(sitting), input(sitting, "")).ok()
}

/// Returns what was printed. A yes that was not asked for is refused, and does no harm.
pub fn play_at_terminal(sandbox: &Sandbox, sitting: &Sitting) -> String {
    let mut pty = Pty::open(sandbox, (200, TALL), &format!("{} --plain", args(sitting)));
    pty.see("You can also type").send(&input(sitting, "yes\n")).end_well()
}

fn args(sitting: &Sitting) -> String {
    format!("{} --player {}", sitting.launch, sitting.player)
}

fn input(sitting: &Sitting, yes: &str) -> String {
    let way_in = match sitting.puzzle {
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
    way_in + &sitting.steps.iter().map(line).collect::<String>() + "quit\n"
}
