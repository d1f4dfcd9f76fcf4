//! Calculator puzzles: what the buttons do, and the search for shortest solutions.

mod backwards;
mod button;
mod digits;
pub mod generator;
mod keypad;
mod label;
mod level;
mod lint;
mod list;
mod proof;
mod search;
mod solver;
pub mod taste;

pub use self::button::{Button, PressError};
pub use self::digits::Digits;
pub use self::keypad::{Keypad, Portal, Position};
pub use self::label::{LabelError, resembling};
pub use self::level::{Level, LevelError, Step};
pub use self::lint::{Excess, Piece, Repair, fair_targets};
pub use self::list::{split_list, thousands_warning};
pub use self::proof::Proof;
pub use self::solver::{Solution, Solver, TooLarge, Ways};

/// The largest size of a number on the display or on a button.
pub const MAX_NUMBER: i32 = 999_999;

pub fn fits_display(number: impl Into<i64>) -> bool {
    number.into().unsigned_abs() <= MAX_NUMBER as u64
}
