//! Mark books in the score file: a class list, and the homework and the live rounds that belong to it.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::{OptionalExtension, Row, Transaction, params};

use super::ScoreFile;
use super::attempts::parsed;
use super::classes::{self, StoredClass};
use super::work::{self, BookId, PupilId, Work};
use crate::engine::{PackFile, PackId, RoundId};
use crate::error::{Error, Result};

#[derive(Clone)]
pub struct ListedPupil {
    pub id: PupilId,
    pub name: String,
}

pub struct StoredBook {
    pub id: BookId,
    pub name: String,
    pub pupils: Vec<ListedPupil>,
    /// The typed names that the teacher has matched to a pupil.
    pub remembered: Vec<(String, PupilId)>,
    /// The homework and the rounds, in the order in which they were set.
    pub tasks: Vec<Task>,
    /// The live classes whose rounds are here.
    pub lessons: Vec<StoredClass>,
}

/// A column of a mark book.
pub struct Task {
    pub id: TaskId,
    pub title: String,
    /// When it was set, unless that was before the score file recorded it.
    pub set: Option<Timestamp>,
    /// How many of its puzzles can be won, unless it is an older round.
    pub out_of: Option<usize>,
    pub works: Vec<Work>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TaskId {
    Homework(PackId),
    Round(RoundId),
}

impl Task {
    pub fn is_homework(&self) -> bool {
        matches!(self.id, TaskId::Homework(_))
    }
}

impl ScoreFile {
    /// Returns the id and the name of each mark book, the oldest first.
    pub fn books(&self) -> Result<Vec<(BookId, String)>> {
        let sql = "SELECT id, name FROM class_lists ORDER BY id";
        self.read(|file| file.prepare(sql)?.query_map([], id_and_name)?.collect())
    }

    /// Returns the id and the name of the mark book that has the rounds of a live class.
    pub fn book_with_lesson(&self, class: u32) -> Result<Option<(BookId, String)>> {
        let sql = "SELECT list, name FROM classes JOIN class_lists ON list = class_lists.id WHERE classes.id = ?";
        self.read(|file| file.query_row(sql, [class], id_and_name).optional())
    }

    pub fn book(&self, id: BookId) -> Result<StoredBook> {
        self.read(|file| book(file, id))?.ok_or(Error::NotFound("class"))
    }
}

fn id_and_name(row: &Row) -> rusqlite::Result<(BookId, String)> {
    Ok((BookId(row.get(0)?), row.get(1)?))
}

fn book(file: &Transaction, id: BookId) -> rusqlite::Result<Option<StoredBook>> {
    let sql = "SELECT name FROM class_lists WHERE id = ?";
    let Some(name) = file.query_row(sql, [id.0], |row| row.get(0)).optional()? else {
        return Ok(None);
    };
    let pupil = |row: &Row| Ok(ListedPupil { id: PupilId(row.get(0)?), name: row.get(1)? });
    let pupils =
        of_book(file, "SELECT id, name FROM listed_pupils WHERE list = ? ORDER BY id", id, pupil)?;
    let matched = |row: &Row| Ok((row.get(0)?, PupilId(row.get(1)?)));
    let remembered =
        of_book(file, "SELECT name, pupil FROM matched_names WHERE list = ?", id, matched)?;
    let sql = "SELECT * FROM classes WHERE list = ? ORDER BY began";
    let lessons = of_book(file, sql, id, |row| classes::stored(file, row))?;

    let sql = "SELECT pack, title, listed_packs.added, out_of
               FROM listed_packs JOIN packs ON id = pack WHERE list = ? ORDER BY position";
    let homework = |row: &Row| {
        let pack = PackId(row.get("pack")?);
        Ok(Task {
            id: TaskId::Homework(pack),
            title: row.get("title")?,
            set: parsed(row, "added"),
            out_of: Some(row.get::<_, u32>("out_of")? as usize),
            works: work::codes(file, pack, Some(id))?,
        })
    };
    let mut tasks = of_book(file, sql, id, homework)?;
    for lesson in &lessons {
        tasks.extend(rounds(file, lesson)?);
    }
    tasks.sort_by_key(|task| task.set);
    Ok(Some(StoredBook { id, name, pupils, remembered, tasks, lessons }))
}

fn of_book<T>(
    file: &Transaction,
    sql: &str,
    id: BookId,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    file.prepare(sql)?.query_map([id.0], read)?.collect()
}

fn rounds(file: &Transaction, lesson: &StoredClass) -> rusqlite::Result<Vec<Task>> {
    let sql =
        "SELECT DISTINCT token, round, place FROM attempts JOIN pupils USING (class, player_key)
               WHERE class = ? AND outcome = 'won'";
    let mut solved: HashMap<(String, u32), Vec<usize>> = HashMap::new();
    let mut statement = file.prepare(sql)?;
    let mut wins = statement.query([lesson.id])?;
    while let Some(win) = wins.next()? {
        solved.entry((win.get(0)?, win.get(1)?)).or_default().push(win.get::<_, u32>(2)? as usize);
    }
    let task = |row: &Row| {
        let number = row.get("number")?;
        let work = |pupil: &classes::Pupil| Work {
            solved: solved.remove(&(pupil.token.clone(), number)).unwrap_or_default(),
            ..pupil.work()
        };
        Ok(Task {
            id: TaskId::Round(RoundId { class: lesson.id, number }),
            title: PackFile::title_in(row.get_ref("pack")?.as_str()?)
                .unwrap_or_default()
                .to_owned(),
            set: Some(parsed(row, "began").unwrap_or(lesson.began)),
            out_of: row.get::<_, Option<u32>>("out_of")?.map(|count| count as usize),
            works: lesson.present_in(number).map(work).collect(),
        })
    };
    let sql = "SELECT * FROM rounds WHERE class = ? ORDER BY number";
    file.prepare(sql)?.query_map(params![lesson.id], task)?.collect()
}
