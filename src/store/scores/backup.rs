//! Copies of the score file for a person to save, and when the last one was made.

use jiff::Timestamp;
use rusqlite::{OptionalExtension, Row, Transaction};

use super::attempts::parsed;
use super::{ScoreFile, backend};
use crate::error::Result;

pub struct Backup {
    pub time: Timestamp,
    /// Whether a mark book, a handed-in code or a live round has changed since.
    pub is_outdated: bool,
}

pub(super) fn outdate(file: &Transaction) -> rusqlite::Result<()> {
    file.execute("REPLACE INTO facts VALUES ('backup_is_outdated', TRUE)", []).map(drop)
}

impl ScoreFile {
    /// Returns a copy of the file, and notes the time in both.
    pub fn back_up(&self, now: Timestamp) -> Result<Vec<u8>> {
        let sql = "REPLACE INTO facts VALUES ('backup_time', ?), ('backup_is_outdated', FALSE)";
        // A file that cannot be written needs its copy all the more.
        let _ = self.run(move |file| file.execute(sql, [now.to_string()]));
        backend::copy_of(self)
    }

    pub fn last_backup(&self) -> Result<Option<Backup>> {
        let sql = "SELECT value, (SELECT value FROM facts WHERE name = 'backup_is_outdated')
                   FROM facts WHERE name = 'backup_time'";
        let read = |row: &Row| {
            Ok(Backup { time: parsed(row, "value").unwrap_or_default(), is_outdated: row.get(1)? })
        };
        self.read(|file| file.query_row(sql, [], read).optional())
    }
}
