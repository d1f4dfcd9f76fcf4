//! Assigned packs in the score file: their texts, and the codes that were handed in.

use rusqlite::{OptionalExtension, Row, Transaction, params};

use super::ScoreFile;
use crate::engine::{Assignment, PackId};
use crate::error::Result;
use crate::text::names::player_key;

pub(super) fn save(file: &Transaction, pack: &Assignment) -> rusqlite::Result<()> {
    let Assignment { id, code_id, file: text } = pack;
    file.execute(
        "REPLACE INTO packs VALUES (NULL, ?1, ?2, ?3, ?4,
             (SELECT iif(count(*), added, strftime('%FT%TZ')) FROM packs WHERE id = ?1), ?5)",
        params![id.0, code_id.0, text.title, text.run.map(|it| it.to_string()), text.to_string()],
    )?;
    // The migration to version 5 left the attempts at a removed pack under its code id, since it
    // could not know the pack's own id.
    let adopt = "UPDATE attempts SET pack = ? WHERE pack = ? AND class IS NULL";
    file.execute(adopt, [id.0, code_id.0]).map(drop)
}

/// Returns the id and the text of the pack with this id, or else with this code id. Of several with
/// the code id, it prefers one that has codes handed in, and then the latest.
pub(super) fn find(file: &Transaction, id: PackId) -> rusqlite::Result<Option<(PackId, String)>> {
    let sql = "SELECT id, text FROM packs WHERE ?1 IN (id, code_id)
               ORDER BY id = ?1 DESC, id IN (SELECT pack FROM hand_ins) DESC, position DESC";
    file.query_row(sql, [id.0], |row| Ok((PackId(row.get(0)?), row.get(1)?))).optional()
}

impl ScoreFile {
    /// Returns the id and the title of each pack, the latest first. Runs of ten are left out.
    pub fn packs(&self) -> Result<Vec<(PackId, String)>> {
        let sql = "SELECT id, title FROM packs WHERE run IS NULL ORDER BY position DESC";
        let read = |row: &Row| Ok((PackId(row.get(0)?), row.get(1)?));
        self.read(|file| file.prepare(sql)?.query_map([], read)?.collect())
    }

    /// Returns the codes that were handed in for a pack, in the order of their arrival.
    pub fn codes(&self, pack: PackId) -> Result<Vec<String>> {
        let sql = "SELECT code FROM hand_ins WHERE pack = ? ORDER BY rowid";
        self.read(|file| file.prepare(sql)?.query_map([pack.0], |row| row.get(0))?.collect())
    }

    /// Replaces a pack's codes with these, each of which comes with its player's name.
    pub fn save_codes(&self, pack: PackId, codes: &[(&str, String)]) -> Result<()> {
        let rows: Vec<_> =
            codes.iter().map(|(player, code)| (player_key(player), code.clone())).collect();
        let work = move |file: &Transaction| {
            file.execute("DELETE FROM hand_ins WHERE pack = ?", [pack.0])?;
            for (key, code) in &rows {
                file.execute(
                    "INSERT INTO hand_ins VALUES (?, ?, ?, NULL)",
                    params![pack.0, key, code],
                )?;
            }
            Ok(())
        };
        self.with_path(|path| self.writer.run(path, work))
    }

    /// Deletes a pack and the codes that were handed in for it. The attempts at it stay.
    pub fn delete_pack(&self, pack: PackId) -> Result<()> {
        let work = move |file: &Transaction| {
            file.execute("DELETE FROM hand_ins WHERE pack = ?", [pack.0])?;
            file.execute("DELETE FROM packs WHERE id = ?", [pack.0]).map(drop)
        };
        self.with_path(|path| self.writer.run(path, work))
    }
}
