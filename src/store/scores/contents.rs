//! Counts what the file holds, so that a person can be told before it goes, and erases it.

use std::fmt;

use rusqlite::Transaction;

use super::{Filter, ScoreFile, connection};
use crate::error::Result;
use crate::text::numbers::{counted, listed};

/// It prints as a list in words, such as "3 games, 1 pack and 30 handed-in codes".
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Contents {
    pub finished: u32,
    pub unfinished: u32,
    pub runs: u32,
    pub packs: u32,
    pub codes: u32,
    pub classes: u32,
    pub pupils: u32,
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
        ];
        let present = kinds.into_iter().filter(|(count, _)| *count > 0);
        f.write_str(&listed(present.map(|(count, noun)| counted(count, noun)), "and"))
    }
}

/// The tables that lose rows when what the filter matches is erased.
fn tables(filter: Filter) -> Vec<&'static str> {
    let mut tables = vec!["games", "unfinished", "answers_seen", "pack_tries", "runs"];
    match (filter.game, filter.player) {
        (None, None) => tables.extend(["hand_ins", "packs", "pupils", "rounds", "classes"]),
        (None, Some(_)) => tables.push("hand_ins"),
        (Some(_), _) => {}
    }
    tables
}

/// Counts what `ScoreFile::erase` would delete.
pub(super) fn count(file: &Transaction, filter: Filter) -> rusqlite::Result<Contents> {
    let rows = |table: &str, test: &str| {
        let is_there = ["games", "unfinished"].contains(&table) || connection::has_packs(file);
        let mut count = 0;
        if is_there && tables(filter).contains(&table) {
            let sql = format!("SELECT count(*) FROM {table} WHERE {{filter}} AND {test}");
            filter.query(file, &sql, |row| row.get(0).map(|rows| count = rows))?;
        }
        Ok::<_, rusqlite::Error>(count)
    };
    Ok(Contents {
        finished: rows("games", "TRUE")?,
        unfinished: rows("unfinished", "TRUE")?,
        runs: rows("runs", "TRUE")?,
        packs: rows("packs", "NOT instr(text, char(10) || 'Run: ')")?,
        codes: rows("hand_ins", "TRUE")?,
        classes: rows("classes", "TRUE")?,
        pupils: rows("pupils", "TRUE")?,
    })
}

impl ScoreFile {
    /// Counts what `erase` would delete.
    pub fn contents(&self, filter: Filter) -> Result<Contents> {
        self.read(|file| count(file, filter))
    }

    /// Erases all that the filter matches, and returns what went. The filter must name no seed.
    pub fn erase(&self, filter: Filter) -> Result<Contents> {
        self.with_path(|path| {
            if !path.exists() {
                return Ok(Contents::default());
            }
            let erased = connection::write(path, |file| {
                // The disk may have no room to compact the file afterwards.
                file.pragma_update(None, "secure_delete", true)?;
                let erased = count(file, filter)?;
                for table in tables(filter) {
                    let sql = format!("DELETE FROM {table} WHERE {{filter}}");
                    filter.query(file, &sql, |_| Ok(()))?;
                }
                Ok(erased)
            })?;
            connection::compact(path).map(|()| erased)
        })
    }
}
