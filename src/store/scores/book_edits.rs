//! Changes to a mark book.

use jiff::Timestamp;
use rusqlite::{Transaction, params};

use super::work::{self, Filed, PupilId, Shelf, Work};
use super::{BookId, ScoreFile, backup, connection};
use crate::engine::PackId;
use crate::error::Result;
use crate::text::names::player_key;

pub enum BookEdit {
    Rename(String),
    AddPupil(String),
    RenamePupil(PupilId, String),
    /// Takes a pupil off the list, with the names that were matched to them. Their work needs
    /// `EraseWork`.
    ErasePupil(PupilId),
    /// Erases the code with this key, or the live pupil and all that they played.
    EraseWork(String),
    /// Says whose the work with this key is.
    File(String, Filed),
    Remember(String, PupilId),
    Forget(String),
    /// Adds a pack as homework. Without a time, it was set when it was first opened.
    SetPack {
        pack: PackId,
        out_of: usize,
        time: Option<Timestamp>,
    },
    /// Takes a pack out. The codes for it stay with the pack, outside any mark book, and those
    /// whose names did not tell whose they are will be asked about again.
    RemovePack(PackId),
    /// Replaces the codes on a shelf, which may be outside the book.
    Shelve(Shelf, Vec<Work>),
    /// Adds the rounds of the live class with this id, and takes them out of any other book.
    AddLesson(u32),
    RemoveLesson(u32),
    /// Erases the book, its list and its codes. The pupils of its live classes need `EraseWork`.
    Erase,
}

impl ScoreFile {
    pub fn create_book(&self, name: String, pupils: Vec<String>) -> Result<BookId> {
        self.run(move |file| {
            file.execute("INSERT INTO class_lists VALUES (NULL, ?)", [&name])?;
            let id = BookId(file.last_insert_rowid());
            let add = |name: &String| apply(file, id, &BookEdit::AddPupil(name.clone()));
            pupils.iter().try_for_each(add)?;
            backup::outdate(file).map(|()| id)
        })
    }

    /// Makes all of the changes, or none.
    pub fn edit_book(&self, id: BookId, edits: Vec<BookEdit>) -> Result<()> {
        let erases = edits.iter().any(|it| matches!(it, BookEdit::ErasePupil(_) | BookEdit::Erase));
        self.run(move |file| {
            edits.iter().try_for_each(|edit| apply(file, id, edit))?;
            backup::outdate(file)
        })?;
        if erases { self.with_path(connection::compact) } else { Ok(()) }
    }
}

fn apply(file: &Transaction, BookId(book): BookId, edit: &BookEdit) -> rusqlite::Result<()> {
    let run = |statements: &[&str], values: &[&dyn rusqlite::ToSql]| {
        statements.iter().try_for_each(|sql| file.execute(sql, values).map(drop))
    };
    match edit {
        BookEdit::Rename(name) => {
            run(&["UPDATE class_lists SET name = ?2 WHERE id = ?1"], params![book, name])
        }
        BookEdit::AddPupil(name) => run(
            &["INSERT INTO listed_pupils VALUES (NULL, ?, ?, ?)"],
            params![book, name, player_key(name)],
        ),
        BookEdit::RenamePupil(id, name) => run(
            &["UPDATE listed_pupils SET name = ?3, player_key = ?4 WHERE list = ?1 AND id = ?2"],
            params![book, id.0, name, player_key(name)],
        ),
        BookEdit::ErasePupil(id) => run(
            &[
                "DELETE FROM listed_pupils WHERE list = ? AND id = ?",
                "DELETE FROM matched_names WHERE list = ? AND pupil = ?",
            ],
            params![book, id.0],
        ),
        BookEdit::EraseWork(key) => {
            let pupil = "token = ?2 AND class IN (SELECT id FROM classes WHERE list = ?1)";
            let player = format!("player_key IN (SELECT player_key FROM pupils WHERE {pupil})");
            run(
                &[
                    "DELETE FROM hand_ins WHERE list = ?1 AND code = ?2",
                    "DELETE FROM unfiled_codes WHERE code = ?2",
                    &format!("DELETE FROM attempts WHERE {player}"),
                    &format!("DELETE FROM answers_seen WHERE {player}"),
                    &format!("DELETE FROM pupils WHERE {pupil}"),
                ],
                params![book, key],
            )
        }
        BookEdit::File(key, filed) => run(
            &[
                "UPDATE hand_ins SET pupil = ?3 WHERE list = ?1 AND code = ?2",
                "UPDATE pupils SET pupil = ?3
                 WHERE token = ?2 AND class IN (SELECT id FROM classes WHERE list = ?1)",
            ],
            params![book, key, filed],
        ),
        BookEdit::Remember(name, id) => run(
            &["REPLACE INTO matched_names VALUES (?, ?, ?, ?)"],
            params![book, player_key(name), id.0, name],
        ),
        BookEdit::Forget(name) => run(
            &["DELETE FROM matched_names WHERE list = ? AND player_key = ?"],
            params![book, player_key(name)],
        ),
        BookEdit::SetPack { pack, out_of, time } => run(
            &["INSERT OR IGNORE INTO listed_packs
               SELECT ?1, id, coalesce(?4, added, ''), ?3 FROM packs WHERE id = ?2"],
            params![book, pack.0, *out_of as u32, time.map(|it| it.to_string())],
        ),
        BookEdit::RemovePack(pack) => run(
            &[
                "UPDATE hand_ins SET list = NULL, pupil = iif(pupil IS NULL, NULL, 0) WHERE list = ? AND pack = ?",
                "DELETE FROM listed_packs WHERE list = ? AND pack = ?",
            ],
            params![book, pack.0],
        ),
        BookEdit::Shelve(shelf, works) => work::replace_codes(file, *shelf, works),
        BookEdit::AddLesson(class) => run(
            &[
                "UPDATE pupils SET pupil = NULL
                 WHERE class IN (SELECT id FROM classes WHERE id = ?2 AND list IS NOT ?1)",
                "UPDATE classes SET list = ?1 WHERE id = ?2",
            ],
            params![book, class],
        ),
        BookEdit::RemoveLesson(class) => {
            run(&["UPDATE classes SET list = NULL WHERE list = ? AND id = ?"], params![book, class])
        }
        BookEdit::Erase => run(
            &[
                "DELETE FROM class_lists WHERE id = ?",
                "DELETE FROM listed_pupils WHERE list = ?",
                "DELETE FROM matched_names WHERE list = ?",
                "DELETE FROM listed_packs WHERE list = ?",
                "DELETE FROM hand_ins WHERE list = ?",
                "UPDATE classes SET list = NULL WHERE list = ?",
            ],
            params![book],
        ),
    }
}
