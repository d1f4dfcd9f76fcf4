//! The estimator: it rates, lints and repairs levels, hands and rounds, and does no I/O.
//!
//! `rate_row` rates any row of a level file. Three things are built on it: `rate_rows` rates a
//! file on one thread, `rate_in_parallel` on several, and `repair` corrects one. A `FileReport`
//! shows the ratings. `level` and `numbers` rate a single puzzle, and hold the wording.

mod chance;
pub mod level;
pub mod numbers;
#[cfg(not(target_family = "wasm"))]
mod parallel;
mod repair;
mod report;
mod row;

pub use self::chance::{Skills, chance_in_percent, describe_chance};
#[cfg(not(target_family = "wasm"))]
pub use self::parallel::rate_in_parallel;
pub use self::repair::{Note, repair};
pub use self::report::FileReport;
pub use self::row::{RowRating, rate_rows};

/// The most rows in one table. The largest generated pack has so many.
pub const ROWS_PER_TABLE: usize = 10_000;
