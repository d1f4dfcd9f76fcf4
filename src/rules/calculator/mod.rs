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
mod dullness;
mod effort;
mod error;
#[cfg(feature = "app")]
pub(crate) mod generator;
mod keypad;
mod label;
mod label_list;
mod level;
mod lint;
mod portal;
mod proof;
mod repair;
mod search;
mod solution;
mod solver;

use std::ops::RangeInclusive;

pub(crate) use self::button::{Button, PressError};
pub(crate) use self::digits::Digits;
pub(crate) use self::dullness::{Dullness, Pattern};
pub(crate) use self::effort::effort_for;
pub use self::error::InvalidLevel;
pub(crate) use self::error::LevelError;
pub(crate) use self::keypad::{Keypad, Position};
pub(crate) use self::label::{LabelError, resembling};
pub(crate) use self::label_list::{split_list, thousands_warning};
pub use self::level::Level;
pub(crate) use self::level::Step;
pub(crate) use self::lint::{Excess, Piece, fair_targets};
pub(crate) use self::portal::Portal;
pub(crate) use self::proof::Proof;
pub(crate) use self::repair::Repair;
pub use self::search::TooLarge;
pub use self::solution::{Solution, Ways};
pub use self::solver::Solver;

/// The largest absolute value of a number on the display or on a button.
pub(crate) const MAX_NUMBER: i32 = 999_999;
/// All the numbers that the display can show.
pub(crate) const DISPLAYS: RangeInclusive<i32> = -MAX_NUMBER..=MAX_NUMBER;
/// The most buttons that a keypad may have.
pub(crate) const MAX_BUTTONS: usize = 12;
/// The most presses that a level may allow.
pub(crate) const MAX_OPS: u32 = 1_000_000;

pub(crate) fn fits_display(number: impl Into<i64>) -> bool {
    number.into().unsigned_abs() <= MAX_NUMBER as u64
}
