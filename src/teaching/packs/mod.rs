//! The packs that a teacher assigns: how they are parsed, found again, and filled with new puzzles.

mod built_in;
mod draw;
mod find;
mod lines;
mod parse;
#[cfg(test)]
mod tests;

pub use self::built_in::BUILT_IN;
pub use self::draw::{DrawRequest, draw, redraw};
pub use self::find::{choose, find, title_of};
pub use self::lines::{is_level_file, tidy, tidy_note};
pub use self::parse::{
    MAX_POSITIONS, UNTITLED, check_has_move, parse, parse_draft, parse_round, parse_with_options,
    read_document,
};
