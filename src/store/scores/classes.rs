//! Classes in the file. Their changes are queued, and tried until they are in it.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, Row, Transaction, params};

use super::listing::parsed;
use super::{Cause, ScoreFile, medium, packs, playing};
use crate::engine::{Change, Pack, Try};
use crate::error::Result;
use crate::text::numbers::joined;

/// A class, without its rounds.
#[derive(Clone)]
pub struct Roll {
    pub id: u32,
    /// In the pupils' link.
    pub code: String,
    /// What the code is traded for. It is too long to guess, so a wrong one need not be slowed.
    pub pass: String,
    /// In the teacher's link.
    pub secret: String,
    pub port: u16,
    pub began: Timestamp,
    pub last_active: Timestamp,
    /// By the teacher.
    pub was_ended: bool,
    /// In the order of joining.
    pub pupils: Vec<Pupil>,
}

#[derive(Clone)]
pub struct Pupil {
    pub token: String,
    pub name: String,
    /// The name on the pupil's tries, which stays when `name` is corrected.
    pub player: String,
    /// How many rounds were over when the pupil joined.
    pub rounds_missed: u32,
    pub is_removed: bool,
}

pub struct StoredRound {
    /// As a pack file.
    pub pack: String,
    /// The numbers of the puzzles whose tricks were shown.
    pub tricks: Vec<usize>,
}

/// Tells other programs, for as long as it lives, that this one serves a class on a port.
pub struct PortClaim {
    /// The lock on this empty database is the claim. It ends with the process, even after a kill.
    lock: Option<Connection>,
    path: PathBuf,
}

impl Drop for PortClaim {
    fn drop(&mut self) {
        drop(self.lock.take());
        let _ = fs::remove_file(&self.path);
    }
}

impl ScoreFile {
    /// Returns `None` if another numgames has claimed the port.
    pub fn claim_port(&self, port: u16) -> Option<PortClaim> {
        let path = self.path.as_ref()?.with_file_name(format!("port-{port}.lock"));
        // Where no lock can be made, no class can be kept either, and that has its own warning.
        let _ = medium::make_folder_for(&path);
        let lock = Connection::open(&path).and_then(|lock| {
            lock.busy_timeout(Duration::ZERO)?;
            lock.execute_batch("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE").map(|()| lock)
        });
        match lock.map_err(Cause::from) {
            Err(Cause::Locked) => None,
            lock => Some(PortClaim { lock: lock.ok(), path }),
        }
    }

    /// The latest first.
    pub fn rolls(&self) -> Result<Vec<Roll>> {
        self.read_packs(|file| {
            let mut classes = file.prepare("SELECT * FROM classes ORDER BY last_active DESC")?;
            classes.query_map([], |row| roll(file, row))?.collect()
        })
    }

    pub fn rounds(&self, class: u32) -> Result<Vec<StoredRound>> {
        let read = |row: &Row| {
            let tricks = row.get_ref("tricks")?.as_str()?.split(' ').flat_map(str::parse).collect();
            Ok(StoredRound { pack: row.get("pack")?, tricks })
        };
        let sql = "SELECT * FROM rounds WHERE class = ? ORDER BY number";
        self.read_packs(|file| file.prepare(sql)?.query_map([class], read)?.collect())
    }

    /// Each pupil's oldest first.
    pub fn round_tries(&self, roll: &Roll, number: u32, pack: &Arc<Pack>) -> Result<Vec<Try>> {
        self.read_packs(|file| {
            let mut tries = Vec::new();
            for pupil in &roll.pupils {
                tries.extend(packs::tries(file, pack, &pupil.player, Some(number))?);
            }
            Ok(tries)
        })
    }

    pub fn keep_roll(&self, roll: &Roll) {
        let Roll { id, code, pass, secret, port, began, last_active, was_ended, pupils } =
            roll.clone();
        self.insist(move |file| {
            let [began, last_active] = [began, last_active].map(|time| format!("{time:.0}"));
            file.execute(
                "REPLACE INTO classes VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                params![id, code, pass, secret, port, began, last_active, was_ended],
            )?;
            let mut put = file.prepare("REPLACE INTO pupils VALUES (?, ?, ?, ?, ?, ?)")?;
            for Pupil { token, name, player, rounds_missed, is_removed } in &pupils {
                put.execute(params![id, name, player, token, rounds_missed, is_removed])?;
            }
            Ok(())
        });
    }

    pub fn keep_round(&self, class: u32, number: u32, round: StoredRound) {
        self.insist(move |file| {
            let values = params![class, number, round.pack, joined(&round.tricks, " ")];
            file.execute("REPLACE INTO rounds VALUES (?, ?, ?, ?)", values).map(drop)
        });
    }

    pub fn keep_round_try(&self, class: u32, number: u32, attempt: Try, time: Timestamp) {
        self.insist(move |file| {
            packs::put_try(file, &attempt, Some(number))?;
            if attempt.outcome.is_some() {
                playing::finish(file, attempt.clone(), time)?;
            } else {
                playing::apply(file, &Change::Save(attempt.clone()))?;
            }
            let sql = "UPDATE classes SET last_active = ? WHERE id = ?";
            file.execute(sql, params![format!("{time:.0}"), class]).map(drop)
        });
    }

    /// Of the latest try at writing.
    pub fn latest_outcome(&self) -> Result<()> {
        self.with_path(|_| self.writer.latest_outcome())
    }

    /// `latest_outcome` tells of any failure.
    fn insist(&self, work: impl Fn(&Transaction) -> rusqlite::Result<()> + Send + 'static) {
        let _ = self.with_path(|path| self.writer.insist(path, Box::new(work)));
    }
}

fn roll(file: &Transaction, row: &Row) -> rusqlite::Result<Roll> {
    let id = row.get("id")?;
    let pupil = |row: &Row| {
        Ok(Pupil {
            token: row.get("token")?,
            name: row.get("name")?,
            player: row.get("player")?,
            rounds_missed: row.get("rounds_missed")?,
            is_removed: row.get("is_removed")?,
        })
    };
    let mut pupils = file.prepare("SELECT * FROM pupils WHERE class = ? ORDER BY rowid")?;
    Ok(Roll {
        id,
        code: row.get("code")?,
        pass: row.get("pass")?,
        secret: row.get("secret")?,
        port: row.get("port")?,
        began: parsed(row, "began").unwrap_or_default(),
        last_active: parsed(row, "last_active").unwrap_or_default(),
        was_ended: row.get("was_ended")?,
        pupils: pupils.query_map([id], pupil)?.collect::<Result<_, _>>()?,
    })
}
