//! Calculator puzzles: what the buttons do, and the search for shortest solutions.

mod backwards;
mod button;
mod digits;
pub mod generator;
mod index;
mod keypad;
mod label;
mod level;
mod lint;
mod list;
mod portal;
mod position;
mod proof;
mod remainders;
mod search;
mod solution;
mod solver;
mod spelling;
pub mod taste;

pub use self::button::{Button, PressError};
pub use self::digits::Digits;
pub use self::keypad::Keypad;
pub use self::label::LabelError;
pub use self::level::{Level, LevelError, Step};
pub use self::lint::{Excess, Piece, Repair, fair_targets};
pub use self::list::{split_list, thousands_warning};
pub use self::portal::Portal;
pub use self::position::Position;
pub use self::proof::Proof;
pub use self::solution::{Solution, Ways};
pub use self::solver::{Solver, TooLarge};
pub use self::spelling::resembling;

/// The largest size of a number on the display or on a button.
pub const MAX_NUMBER: i32 = 999_999;

pub fn fits_display(number: impl Into<i64>) -> bool {
    number.into().unsigned_abs() <= MAX_NUMBER as u64
}
