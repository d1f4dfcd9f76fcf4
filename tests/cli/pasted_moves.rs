//! Moves as people type and paste them.

use crate::screen::USUAL_SIZE;
use crate::support::pty::{ENTER, Pty};
use crate::support::{Sandbox, output};

const HAND: &str = "make24 --numbers '3 3 8 8'";
const ROUND: &str = "countdown --numbers '75 9 6 4 2 1' --target 679";
const LEVEL: &str = "calc --start 0 --target 30 --ops 2 --buttons '+6 x5'";

#[test]
fn signs_digits_and_several_steps_are_read_as_meant() {
    for (game, line) in [
        (HAND, "٨ ➗ (۳ ➖ ८ ÷ ３)\u{200b}"),
        (HAND, "8/3 = 2,67, 3 - (8/3) = 1/3; 8 / (1/3) = 24."),
        (ROUND, "\u{200f}75х9=675,675➕4=679."),
        (ROUND, "75x9=675. 675+4=679!"),
        (ROUND, "75x9, +4"),
        (ROUND, "75 ✖\u{fe0f} 9; 675 + 4;"),
        (LEVEL, "➕6\u{fe0f}\u{20e3} \u{200b} ✖\u{fe0f}٥."),
        ("guess --seed 7", "\u{202a}१५\u{202c}"),
        ("lame --limit 2 --first you", "١،٢"),
    ] {
        assert!(output(game, line).contains("You win"), "{line}");
    }
    assert!(output(HAND, "hint\u{200b}").contains("\nTry "));
}

#[test]
fn if_one_step_on_a_line_is_wrong_none_is_made() {
    for line in ["75x9=675, 675+5=680", "75x9; 675+4=678", "75x9, 4", "7,5x9"] {
        let played = output(ROUND, format!("{line}\n75x9+4"));
        assert_eq!(played.matches("75 x 9 = 675.").count(), 1, "{played}");
        assert!(played.contains("You win"), "{played}");
    }
}

#[test]
fn several_steps_can_be_pasted_on_the_full_screen() {
    let mut pty = Pty::open(&Sandbox::new(), USUAL_SIZE, &format!("{ROUND} --no-save"));
    pty.see("679")
        .send("\x1b[200~75 ✖\u{fe0f} ٩ = 675, 675 + 4.\x1b[201~")
        .send(ENTER)
        .see("You win");
}
