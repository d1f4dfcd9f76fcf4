//! Homework and classes: pack files, hand-in codes, results, mark books and worksheets.
//!
//! A teacher assigns a pack (see [`packs`]), and each player sends back a [`HandIn`] as a code. An
//! [`Inbox`] finds the codes in any file, and a [`CodeChecker`] replays their moves. A pack's
//! [`Submissions`] make a [`Row`] for each pupil of a [`class_list`]. The checker then gives the
//! [`Results`] to show, or the [`ResultRow`]s to export with some [`ResultFields`].

pub mod class_list;
mod code_checker;
mod codes;
mod comparison;
pub mod filing;
mod hand_in;
mod inbox;
pub mod mark_book;
pub mod packs;
mod result_fields;
mod result_row;
mod results;
pub mod rounds;
mod shelves;
pub mod spreadsheet;
mod submissions;
mod worksheet;

pub use self::code_checker::CodeChecker;
pub use self::comparison::{ORDER_OF_PLACES, places_table, rank};
pub use self::hand_in::{Code, HandIn};
pub use self::inbox::Inbox;
pub use self::packs::choose;
pub use self::result_fields::ResultFields;
pub use self::result_row::ResultRow;
pub use self::results::{NOT_HANDED_IN, Results};
pub use self::shelves::{Shelves, UnstoredCodes, check_saving};
pub use self::submissions::{Row, Submissions};
pub use self::worksheet::{Filter, Worksheet};
