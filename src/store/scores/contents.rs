//! Counts what the file holds, so that a person can be told before it goes, and erases it.

use std::fmt;

use rusqlite::Transaction;

use super::attempts::select;
use super::{ScoreFile, connection};
use crate::engine::Query;
use crate::error::Result;
use crate::text::numbers::{counted, listed};

/// Counts of what a score file holds. They print as a list in words, such as "3 games, 1 pack and
/// 30 handed-in codes".
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Contents {
    pub finished: u32,
    pub unfinished: u32,
    pub runs: u32,
    pub packs: u32,
    pub codes: u32,
    pub classes: u32,
    pub pupils: u32,
    pub books: u32,
    pub listed_pupils: u32,
    pub drafts: u32,
}

impl Contents {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("0 games");
        }
        let kinds = [
            (self.finished, "game"),
            (self.unfinished, "unfinished game"),
            (self.runs, "run"),
            (self.packs, "pack"),
            (self.codes, "handed-in code"),
            (self.classes, "class"),
            (self.pupils, "pupil"),
            (self.books, "mark book"),
            (self.listed_pupils, "listed pupil"),
            (self.drafts, "draft"),
        ];
        let present = kinds.into_iter().filter(|(count, _)| *count > 0);
        f.write_str(&listed(present.map(|(count, noun)| counted(count, noun)), "and"))
    }
}

/// Returns the tables that lose rows when what the query matches is erased.
fn tables(query: Query) -> Vec<&'static str> {
    let mut tables = vec!["attempts", "answers_seen"];
    if query.game.is_none() {
        tables.extend(["hand_ins", "unfiled_codes", "pupils", "listed_pupils", "matched_names"]);
        if query.player.is_none() {
            tables.extend(["packs", "rounds", "classes"]);
            tables.extend(["class_lists", "listed_packs", "drafts"]);
        }
    }
    tables
}

/// Counts what `ScoreFile::erase` would delete.
pub(super) fn count(file: &Transaction, query: Query) -> rusqlite::Result<Contents> {
    let count = |what: &str, table: &str, condition: &str| {
        let mut count = 0;
        if tables(query).contains(&table) {
            let sql =
                format!("SELECT count({what}) FROM {table} WHERE {{matches}} AND {condition}");
            select(file, &sql, query, |row| row.get(0).map(|rows| count = rows))?;
        }
        Ok::<_, rusqlite::Error>(count)
    };
    Ok(Contents {
        finished: count("*", "attempts", "outcome NOT NULL")?,
        unfinished: count("*", "attempts", "outcome IS NULL AND is_begun")?,
        runs: count("DISTINCT game || ' ' || run || ' ' || player_key", "attempts", "is_begun")?,
        packs: count("*", "packs", "run IS NULL")?,
        codes: count("*", "hand_ins", "TRUE")? + count("*", "unfiled_codes", "TRUE")?,
        classes: count("*", "classes", "TRUE")?,
        pupils: count("*", "pupils", "TRUE")?,
        books: count("*", "class_lists", "TRUE")?,
        listed_pupils: count("*", "listed_pupils", "TRUE")?,
        drafts: count("*", "drafts", "TRUE")?,
    })
}

impl ScoreFile {
    /// Counts what `erase` would delete.
    pub fn contents(&self, query: Query) -> Result<Contents> {
        self.read(|file| count(file, query))
    }

    /// Erases all that the query matches, and returns what went. The query may name only a game and
    /// a player.
    pub fn erase(&self, query: Query) -> Result<Contents> {
        self.with_path(|path| {
            if !path.exists() {
                return Ok(Contents::default());
            }
            let erased = connection::write(path, |file| {
                let erased = count(file, query)?;
                for table in tables(query) {
                    let sql = format!("DELETE FROM {table} WHERE {{matches}}");
                    select(file, &sql, query, |_| Ok(()))?;
                }
                Ok(erased)
            })?;
            connection::compact(path).map(|()| erased)
        })
    }
}
