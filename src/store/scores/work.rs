//! What pupils have sent or played, and whose the teacher has said that it is.

use std::fmt;
use std::str::FromStr;

use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, Value, ValueRef};
use rusqlite::{Row, ToSql, Transaction, params};

use super::{ScoreFile, backup};
use crate::engine::PackId;
use crate::error::{Error, Result};
use crate::text::names::player_key;
use crate::text::numbers::joined;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BookId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PupilId(pub i64);

/// One hand-in code, or one pupil's part in a live round.
#[derive(Clone, Default)]
pub struct Work {
    /// The code, or else the pupil's token in the live class.
    pub key: String,
    /// The name as it was typed.
    pub name: String,
    pub filed: Filed,
    /// The numbers of the puzzles that it solves.
    pub solved: Vec<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Filed {
    #[default]
    ByName,
    /// The work is this pupil's, whatever name it bears.
    Under(PupilId),
    /// The name does not tell whose the work is.
    Aside,
}

/// Where codes are kept: under a pack, and in a mark book or outside any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shelf {
    pub pack: PackId,
    pub book: Option<BookId>,
}

impl fmt::Display for Shelf {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.pack, self.book.map_or(0, |book| book.0))
    }
}

impl FromStr for Shelf {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (pack, book) = text.split_once('-').unwrap_or((text, ""));
        let book: i64 = book.parse().map_err(|_| Error::NotFound("class"))?;
        Ok(Self { pack: pack.parse()?, book: (book != 0).then_some(BookId(book)) })
    }
}

impl Work {
    #[cfg(test)]
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

impl ToSql for Filed {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Owned(match *self {
            Self::ByName => Value::Null,
            Self::Under(PupilId(id)) => Value::Integer(id),
            Self::Aside => Value::Integer(0),
        }))
    }
}

impl FromSql for Filed {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Ok(match value.as_i64_or_null()? {
            None => Self::ByName,
            Some(0) => Self::Aside,
            Some(id) => Self::Under(PupilId(id)),
        })
    }
}

pub(super) fn codes(
    file: &Transaction,
    pack: PackId,
    book: Option<BookId>,
) -> rusqlite::Result<Vec<Work>> {
    let work = |row: &Row| {
        let solved = row.get_ref(3)?.as_str_or_null()?.unwrap_or_default();
        let solved = solved.split(' ').flat_map(str::parse).collect();
        Ok(Work { key: row.get(0)?, name: row.get(1)?, filed: row.get(2)?, solved })
    };
    let sql = "SELECT code, coalesce(name, player_key), pupil, solved FROM hand_ins
               WHERE pack = ? AND list IS ? ORDER BY rowid";
    file.prepare(sql)?.query_map(params![pack.0, book.map(|it| it.0)], work)?.collect()
}

pub(super) fn replace_codes(
    file: &Transaction,
    shelf: Shelf,
    works: &[Work],
) -> rusqlite::Result<()> {
    let (pack, book) = (shelf.pack.0, shelf.book.map(|it| it.0));
    file.execute("DELETE FROM hand_ins WHERE pack = ? AND list IS ?", params![pack, book])?;
    let mut insert = file.prepare("INSERT INTO hand_ins VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    for Work { key, name, filed, solved } in works {
        insert.execute(params![
            pack,
            player_key(name),
            key,
            book,
            name,
            joined(solved, " "),
            filed
        ])?;
    }
    Ok(())
}

impl ScoreFile {
    /// Returns the codes on a shelf, in the order of their arrival.
    pub fn codes(&self, Shelf { pack, book }: Shelf) -> Result<Vec<Work>> {
        self.read(|file| codes(file, pack, book))
    }

    /// Replaces the codes on a shelf.
    pub fn save_codes(&self, shelf: Shelf, works: Vec<Work>) -> Result<()> {
        self.run(move |file| {
            replace_codes(file, shelf, &works).and_then(|()| backup::outdate(file))
        })
    }
}
