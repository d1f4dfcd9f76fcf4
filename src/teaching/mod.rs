//! Homework and classes: pack files, hand-in codes, results and worksheets.
//!
//! A teacher assigns a pack (see [`packs`]), and each player sends back a [`HandIn`] as a code. An
//! [`Inbox`] finds the codes in any file, and a [`CodeChecker`] replays their moves. The checker then
//! gives the [`Results`] to show, or the [`ResultRow`]s to export with some [`ResultFields`].

mod code_checker;
mod codes;
mod comparison;
mod hand_in;
mod inbox;
pub mod packs;
mod result_fields;
mod result_row;
mod results;
pub mod rounds;
pub mod spreadsheet;
mod unstored_codes;
mod worksheet;

pub use self::code_checker::CodeChecker;
pub use self::comparison::{ORDER_OF_PLACES, places_table, rank};
pub use self::hand_in::HandIn;
pub use self::inbox::Inbox;
pub use self::packs::choose;
pub use self::result_fields::ResultFields;
pub use self::result_row::ResultRow;
pub use self::results::Results;
pub use self::unstored_codes::UnstoredCodes;
pub use self::worksheet::{Filter, Worksheet};
