//! The packs that a teacher assigns: how they are parsed, found again, and filled with new puzzles.

mod draw;
mod find;
mod lines;
mod parse;
mod ready;
#[cfg(test)]
mod tests;

pub use self::draw::{Wish, draw, swap};
pub use self::find::{choose, find};
pub use self::lines::{is_level_file, tidy};
pub use self::parse::{MAX_POSITIONS, UNTITLED, deal, open, open_as, open_draft};
pub use self::ready::READY;
