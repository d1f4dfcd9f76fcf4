//! A whole file's ratings, for people to read.

use super::Skills;
use super::level::LevelTable;
use super::numbers::NumbersTable;
use super::row::RowRating;
use crate::engine::Report;
use crate::levels::{LevelFile, Row};

pub struct FileReport {
    has_hands: bool,
    levels: LevelTable,
    numbers: NumbersTable,
}

impl FileReport {
    pub fn new(file: &LevelFile, skills: Option<Skills>) -> Self {
        Self {
            has_hands: file.has_hands(),
            levels: LevelTable::new(skills),
            numbers: NumbersTable::new(skills),
        }
    }

    /// Adds a row. If the table was full, returns it to be printed, and starts another.
    pub fn push(&mut self, row: &Row, rating: &RowRating) -> Option<Report> {
        match rating {
            RowRating::Level(rating) => self.levels.push(row, rating),
            RowRating::Numbers(rating) => self.numbers.push(row.number, row.name(), rating),
        }
    }

    /// Counts a row that could not be rated.
    pub fn skip_row(&mut self) {
        self.levels.left_out += 1;
    }

    /// Returns the last table, and the summary of the whole file.
    pub fn finish(self) -> Report {
        if self.has_hands { self.numbers.finish() } else { self.levels.finish() }
    }
}
