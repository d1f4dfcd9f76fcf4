//! Live classes in the score file. Their changes are queued, and retried until they are written.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Row, Transaction, params};

use super::attempts::parsed;
use super::{BookId, Filed, ScoreFile, Work, backup};
use crate::error::Result;
use crate::text::names::player_key;
use crate::text::numbers::joined;

const MAX_IDLE: SignedDuration = SignedDuration::from_hours(12);

/// A class's register: how to reach the class, and who has joined it. Its rounds are stored apart.
#[derive(Clone)]
pub struct StoredClass {
    pub id: u32,
    /// The short code in the pupils' link.
    pub code: String,
    /// The cookie value that a browser gets for the code. It is too long to guess, so a wrong one
    /// need not be slowed.
    pub pass: String,
    /// The secret in the teacher's link.
    pub secret: String,
    pub port: u16,
    pub began: Timestamp,
    pub last_active: Timestamp,
    /// Whether the teacher has ended the class.
    pub was_ended: bool,
    /// The pupils, in the order in which they joined.
    pub pupils: Vec<Pupil>,
    /// The mark book that had its rounds when the class was read. Saving the class leaves that alone.
    pub book: Option<BookId>,
}

#[derive(Clone)]
pub struct Pupil {
    pub token: String,
    pub name: String,
    /// How many rounds were over when the pupil joined.
    pub rounds_missed: u32,
    pub is_removed: bool,
    /// Whose work this was in the mark book when the class was read. Saving leaves that alone too.
    pub filed: Filed,
}

pub struct StoredRound {
    /// The round's pack, in the format of a pack file.
    pub pack: String,
    /// The numbers of the puzzles whose tricks were shown.
    pub tricks: Vec<usize>,
}

impl StoredClass {
    /// Returns the name on a pupil's attempts. The code keeps them apart from everyone else's.
    pub fn player(&self, name: &str) -> String {
        format!("{name} (class {})", self.code)
    }

    pub fn has_ended(&self, now: Timestamp) -> bool {
        self.was_ended || now.duration_since(self.last_active) >= MAX_IDLE
    }

    /// Returns the pupils who were there for the round with this number, and are still in the class.
    pub fn present_in(&self, round: u32) -> impl Iterator<Item = &Pupil> {
        self.pupils.iter().filter(move |pupil| !pupil.is_removed && pupil.rounds_missed < round)
    }
}

impl Pupil {
    /// Returns the pupil's part in the class, with no puzzle solved.
    pub fn work(&self) -> Work {
        Work {
            key: self.token.clone(),
            name: self.name.clone(),
            filed: self.filed,
            solved: Vec::new(),
        }
    }
}

impl ScoreFile {
    /// Returns every class, the most recently active first.
    pub fn classes(&self) -> Result<Vec<StoredClass>> {
        self.read(|file| {
            let mut classes = file.prepare("SELECT * FROM classes ORDER BY last_active DESC")?;
            classes.query_map([], |row| stored(file, row))?.collect()
        })
    }

    pub fn rounds(&self, class: u32) -> Result<Vec<StoredRound>> {
        let read = |row: &Row| {
            let tricks = row.get_ref("tricks")?.as_str()?.split(' ').flat_map(str::parse).collect();
            Ok(StoredRound { pack: row.get("pack")?, tricks })
        };
        let sql = "SELECT * FROM rounds WHERE class = ? ORDER BY number";
        self.read(|file| file.prepare(sql)?.query_map([class], read)?.collect())
    }

    /// Queues a write of the class and its pupils. `Store::flush` reports any failure.
    pub fn save_class(&self, stored: &StoredClass) {
        let stored = stored.clone();
        let _ = self.queue_work(move |file| save(file, &stored));
    }

    /// Queues a write of a round. A stored one gets only its tricks updated. `Store::flush` reports
    /// any failure.
    pub fn save_round(&self, class: u32, number: u32, round: StoredRound, out_of: usize) {
        let sql = "INSERT INTO rounds VALUES (?1, ?2, ?3, ?4, strftime('%FT%R:%fZ'), ?5)
                   ON CONFLICT DO UPDATE SET tricks = ?4";
        let tricks = joined(&round.tricks, " ");
        let _ = self.queue_work(move |file| {
            file.execute(sql, params![class, number, round.pack, tricks, out_of as u32])?;
            backup::outdate(file)
        });
    }
}

fn save(file: &Transaction, stored: &StoredClass) -> rusqlite::Result<()> {
    let StoredClass { id, code, pass, secret, port, was_ended, .. } = stored;
    let [began, last_active] = [stored.began, stored.last_active].map(|time| format!("{time:.0}"));
    file.execute(
        "INSERT INTO classes VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL)
         ON CONFLICT DO UPDATE SET port = ?5, last_active = ?7, was_ended = ?8",
        params![id, code, pass, secret, port, began, last_active, was_ended],
    )?;
    let mut save = file.prepare(
        "INSERT INTO pupils VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL)
         ON CONFLICT DO UPDATE SET name = ?2, player_key = ?3, is_removed = ?6",
    )?;
    for Pupil { token, name, rounds_missed, is_removed, .. } in &stored.pupils {
        let key = player_key(&stored.player(name));
        save.execute(params![id, name, key, token, rounds_missed, is_removed])?;
    }
    Ok(())
}

pub(super) fn stored(file: &Transaction, row: &Row) -> rusqlite::Result<StoredClass> {
    let id = row.get("id")?;
    let pupil = |row: &Row| {
        Ok(Pupil {
            token: row.get("token")?,
            name: row.get("name")?,
            rounds_missed: row.get("rounds_missed")?,
            is_removed: row.get("is_removed")?,
            filed: row.get("pupil")?,
        })
    };
    let mut pupils = file.prepare("SELECT * FROM pupils WHERE class = ? ORDER BY rowid")?;
    Ok(StoredClass {
        id,
        code: row.get("code")?,
        pass: row.get("pass")?,
        secret: row.get("secret")?,
        port: row.get("port")?,
        began: parsed(row, "began").unwrap_or_default(),
        last_active: parsed(row, "last_active").unwrap_or_default(),
        was_ended: row.get("was_ended")?,
        book: row.get::<_, Option<i64>>("list")?.map(BookId),
        pupils: pupils.query_map([id], pupil)?.collect::<Result<_, _>>()?,
    })
}
