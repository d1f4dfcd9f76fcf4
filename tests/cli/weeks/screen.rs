//! Plays on the full screen, and reads its pages.

use super::model::Player;
use super::players::{Session, Step};
use super::puzzles::Puzzle;
use crate::support::Sandbox;
use crate::support::pty::{ENTER, ESC, Pty, RIGHT};

/// The tile with the focus shows this in place of its mark.
pub const FOCUS: char = '▸';

pub fn open(sandbox: &Sandbox, player: Player, args: &str) -> Pty {
    let mut pty = Pty::open(sandbox, (140, 70), &format!("{args} --player {player}"));
    pty.see("q quit");
    pty
}

/// Plays a session, and returns the screen after its last step.
pub fn play(sandbox: &Sandbox, session: &Session) -> String {
    let mut pty = open(sandbox, session.player, &session.command);
    if let Puzzle::InPack(_, number) = session.puzzle {
        let focus = marks(&pty.screen(), number).chars().position(|mark| mark == FOCUS).unwrap();
        pty.send(&(RIGHT.repeat(number - 1 - focus) + ENTER)).see(&format!("puzzle {number} of"));
        if pty.screen().contains("try again") {
            let is_afresh = |pty: &mut Pty| (!pty.screen().contains("try again")).then_some(());
            pty.click("try again").wait_until("a new try", is_afresh);
            pty.see("q quit");
        }
    }
    let is_one_key = ["calc", "lame"].contains(&&*session.puzzle.game());
    // A y that answers no question does no harm.
    let keys = |step: &Step| match step {
        Step::Move(key) if is_one_key => key.clone(),
        Step::Move(typed) => format!("{typed}{ENTER}"),
        Step::Hint => "h".to_owned(),
        Step::Undo => "uy".to_owned(),
        Step::Restart => "r".to_owned(),
        Step::GiveUp => "gy".to_owned(),
    };
    // The keys go in one burst, since one that came while the game was thinking would be lost.
    let keys: String = session.steps.iter().map(keys).collect();
    match session.outcome {
        Some(outcome) => pty.send(&keys).see(outcome.announcement()),
        None => pty.send(&(keys + "?")).see("Help:"),
    };
    leave(pty)
}

/// Quits, and returns the screen as it was just before.
pub fn leave(mut pty: Pty) -> String {
    let screen = pty.screen();
    pty.send("q").expect_success();
    screen
}

/// Returns the screen of the map that a command leads to.
pub fn map(sandbox: &Sandbox, player: Player, command: &str) -> String {
    let mut pty = open(sandbox, player, command);
    if pty.screen().contains("Esc map") {
        pty.send(ESC).see("Esc home");
    }
    leave(pty)
}

/// Returns the marks of a map's first tiles, with a dot for a tile that has none.
pub fn marks(screen: &str, count: usize) -> String {
    let mark = |number| {
        let is_shown = |mark: &char| screen.contains(&format!("{mark}{number} "));
        ['★', '☆', '×', FOCUS].into_iter().find(is_shown).unwrap_or('·')
    };
    (1..=count).map(mark).collect()
}
