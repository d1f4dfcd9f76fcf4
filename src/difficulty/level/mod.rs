//! Rates calculator levels, and puts the ratings into words.

mod curve;
mod duplicates;
mod explain;
mod findings;
pub(super) mod lessons;
mod lint;
mod parameter;
mod phrases;
mod range;
mod rating;
mod suggest;
mod table;
mod verdict;

pub(super) use self::curve::LevelTable;
pub(super) use self::duplicates::Duplicates;
pub use self::explain::{Explanation, explain, reasons};
pub use self::parameter::{Parameter, curve, neighbours};
pub(super) use self::phrases::{ALREADY_SOLVED, STORE_COSTS_A_PRESS};
pub use self::phrases::{BITS, no_keypad, score};
pub use self::range::{Range, RangeReport};
pub use self::rating::{LevelRating, solve};
pub use self::suggest::{Suggestions, offered_levels};
pub use self::verdict::{full_report, verdict};
