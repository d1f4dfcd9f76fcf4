//! Homework and classes: pack files, hand-in codes, results and worksheets.

mod code_checker;
pub mod codes;
mod comparison;
mod hand_in;
pub mod packs;
mod result_row;
mod results;
pub mod worksheet;

pub use self::code_checker::{CodeChecker, Inbox};
pub use self::comparison::{ORDER_OF_PLACES, places_table, rank};
#[cfg(test)]
pub use self::hand_in::seal;
pub use self::hand_in::{CodeFault, HandIn};
pub use self::packs::choose;
pub use self::result_row::{ResultFields, ResultRow};
pub use self::results::Results;
pub use self::worksheet::Worksheet;
