//! Handed-in codes that wait for the teacher to say where they go.

use rusqlite::{Row, params};

use super::{ScoreFile, Shelf, backup};
use crate::error::Result;
use crate::text::names::player_key;
use crate::text::numbers::joined;

pub struct UnfiledCode {
    pub code: String,
    /// The name as it was typed.
    pub name: String,
    /// What tells the code from a namesake's: how much it solves, and where it was found.
    pub description: String,
    /// The shelves that it fits. Some may have been deleted since.
    pub choices: Vec<Shelf>,
}

impl ScoreFile {
    /// Returns the codes in the order of their arrival.
    pub fn unfiled_codes(&self) -> Result<Vec<UnfiledCode>> {
        let code = |row: &Row| {
            let choices = row.get_ref(3)?.as_str()?.split(' ').flat_map(str::parse).collect();
            Ok(UnfiledCode {
                code: row.get(0)?,
                name: row.get(1)?,
                description: row.get(2)?,
                choices,
            })
        };
        let sql = "SELECT code, name, description, choices FROM unfiled_codes ORDER BY rowid";
        self.read(|file| file.prepare(sql)?.query_map([], code)?.collect())
    }

    pub fn add_unfiled(&self, codes: Vec<UnfiledCode>) -> Result<()> {
        self.run(move |file| {
            let mut insert = file.prepare("REPLACE INTO unfiled_codes VALUES (?, ?, ?, ?, ?)")?;
            for UnfiledCode { code, name, description, choices } in &codes {
                let choices = joined(choices, " ");
                insert.execute(params![code, player_key(name), name, description, choices])?;
            }
            backup::outdate(file)
        })
    }

    /// Removes those of the waiting codes that `is_done` accepts.
    pub fn remove_unfiled(&self, is_done: impl Fn(&str) -> bool) -> Result<()> {
        let mut done = self.unfiled_codes().unwrap_or_default();
        done.retain(|it| is_done(&it.code));
        if done.is_empty() {
            return Ok(());
        }
        self.run(move |file| {
            let mut delete = file.prepare("DELETE FROM unfiled_codes WHERE code = ?")?;
            done.iter().try_for_each(|it| delete.execute([&it.code]).map(drop))
        })
    }
}
