//! Calculator puzzles: what the buttons do, and the search for shortest solutions.
//!
//! ```
//! use numgames::rules::calculator::{Level, Solver};
//! use numgames::rules::formula::Goal;
//!
//! let level = Level::parse(Goal { start: 0, target: 20, ops: 5.try_into()? }, "+2 x3", None)?;
//! let solution = Solver::default().solve(&level)?.expect("it can be solved");
//! assert_eq!(solution.labels(), ["+2", "x3", "x3", "+2"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backwards;
mod button;
mod digits;
#[cfg(feature = "app")]
pub(crate) mod generator;
mod keypad;
mod label;
mod level;
mod lint;
mod proof;
mod search;
mod solver;
#[cfg(feature = "app")]
pub(crate) mod taste;

pub(crate) use self::button::{Button, PressError};
pub(crate) use self::digits::Digits;
pub(crate) use self::keypad::{Keypad, Portal, Position};
pub(crate) use self::label::{LabelError, resembling, split_list, thousands_warning};
pub use self::level::{InvalidLevel, Level};
pub(crate) use self::level::{LevelError, MAX_OPS, Step};
pub(crate) use self::lint::{Excess, Piece, Repair, fair_targets};
pub(crate) use self::proof::Proof;
pub use self::solver::{Solution, Solver, TooLarge, Ways};

/// The largest size of a number on the display or on a button.
pub(crate) const MAX_NUMBER: i32 = 999_999;

pub(crate) fn fits_display(number: impl Into<i64>) -> bool {
    number.into().unsigned_abs() <= MAX_NUMBER as u64
}
