//! Rates hands of the 24 game and Countdown's rounds, and puts the ratings into words.

mod hand;
mod phrases;
mod rating;
mod round;
mod table;

pub use self::rating::{NumbersRating, cell, fields};
pub(super) use self::table::NumbersTable;
