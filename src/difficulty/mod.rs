//! The estimator: it rates, lints and repairs levels, hands and rounds, and does no I/O.
//!
//! `rate_row` rates any row of a level file. Four things are built on it: `rate_rows` rates a file
//! on one thread, `rate_in_parallel` on several, `repair` corrects one and `order` rearranges it. A
//! `FileReport` shows the ratings. `level` and `numbers` rate a single puzzle, and hold the wording.

mod chance;
mod draft;
pub mod level;
pub mod numbers;
mod order;
#[cfg(not(target_family = "wasm"))]
mod parallel;
mod repair;
mod report;
mod row;

pub use self::chance::{Skills, chance_in_percent, describe_chance};
pub use self::draft::{Draft, Note};
pub use self::order::order;
#[cfg(not(target_family = "wasm"))]
pub use self::parallel::rate_in_parallel;
pub use self::repair::repair;
pub use self::report::FileReport;
pub use self::row::{RowRating, rate_rows};

/// The most rows in one table. The largest generated pack has so many.
pub const ROWS_PER_TABLE: usize = 10_000;
