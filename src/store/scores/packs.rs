//! Assigned packs in the score file: their texts, and the drafts of new ones.

use rusqlite::{OptionalExtension, Row, Transaction, params};

use super::{BookId, ScoreFile, backup};
use crate::engine::{Assignment, PackId};
use crate::error::Result;

pub(super) fn save(file: &Transaction, pack: &Assignment) -> rusqlite::Result<()> {
    let Assignment { id, code_id, file: text } = pack;
    file.execute(
        "REPLACE INTO packs VALUES (NULL, ?1, ?2, ?3, ?4,
             (SELECT iif(count(*), added, strftime('%FT%R:%fZ')) FROM packs WHERE id = ?1), ?5)",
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

/// What the score file knows of a pack, without reading its puzzles.
pub struct StoredPack {
    pub id: PackId,
    pub code_id: PackId,
    pub title: String,
    /// The mark books that have it as homework.
    pub books: Vec<BookId>,
}

impl StoredPack {
    /// Returns the title, and says so if a later one among `all` has it too.
    pub fn name_among(&self, all: &[Self]) -> String {
        let latest = all.iter().find(|other| other.title == self.title);
        let is_older = latest.is_some_and(|latest| latest.id != self.id);
        format!("{}{}", self.title, if is_older { " (older)" } else { "" })
    }
}

impl ScoreFile {
    /// Returns each pack, the latest first. Runs of ten are left out.
    pub fn packs(&self) -> Result<Vec<StoredPack>> {
        let sql = "SELECT id, code_id, title, group_concat(list, ' ')
                   FROM packs LEFT JOIN listed_packs ON pack = id
                   WHERE run IS NULL GROUP BY position ORDER BY position DESC";
        let read = |row: &Row| {
            let books = row.get_ref(3)?.as_str_or_null()?.unwrap_or_default();
            Ok(StoredPack {
                id: PackId(row.get(0)?),
                code_id: PackId(row.get(1)?),
                title: row.get(2)?,
                books: books.split(' ').flat_map(str::parse).map(BookId).collect(),
            })
        };
        self.read(|file| file.prepare(sql)?.query_map([], read)?.collect())
    }

    /// Deletes a pack and the codes that were handed in for it. The attempts at it stay.
    pub fn delete_pack(&self, pack: PackId) -> Result<()> {
        self.run(move |file| {
            file.execute("DELETE FROM hand_ins WHERE pack = ?", [pack.0])?;
            file.execute("DELETE FROM listed_packs WHERE pack = ?", [pack.0])?;
            file.execute("DELETE FROM packs WHERE id = ?", [pack.0])?;
            backup::outdate(file)
        })
    }

    /// Returns the id and the query of each draft, the latest first.
    pub fn drafts(&self) -> Result<Vec<(String, String)>> {
        let sql = "SELECT id, query FROM drafts ORDER BY rowid DESC";
        self.read(|file| file.prepare(sql)?.query_map([], |row| row.try_into())?.collect())
    }

    /// Queues a write of a draft, or with no query its removal. `Store::flush` reports any failure.
    pub fn save_draft(&self, id: String, query: Option<String>) {
        let _ = self.queue_work(move |file| match &query {
            Some(query) => {
                file.execute("REPLACE INTO drafts VALUES (?, ?)", [&id, query]).map(drop)
            }
            None => file.execute("DELETE FROM drafts WHERE id = ?", [&id]).map(drop),
        });
    }
}
