//! Set packs in the file: their texts, the tries at them, and the codes that were handed in.

use std::sync::Arc;

use rusqlite::{OptionalExtension, Row, Transaction, params};

use super::ScoreFile;
use super::listing::parsed;
use crate::engine::{
    Assignment, Event, HandIn, Info, Outcome, Pack, PackId, Past, Run, RunScore, Try, TryId,
};
use crate::error::Result;
use crate::text::names::player_key;
use crate::text::numbers::joined;

pub(super) fn put(file: &Transaction, pack: &Assignment) -> rusqlite::Result<usize> {
    let sql = "REPLACE INTO packs (id, title, text) VALUES (?, ?, ?)";
    file.execute(sql, params![pack.id.0, pack.file.title, pack.file.to_string()])
}

pub(super) fn text(file: &Transaction, id: PackId) -> rusqlite::Result<Option<String>> {
    file.query_row("SELECT text FROM packs WHERE id = ?", [id.0], |row| row.get(0)).optional()
}

/// Does nothing for a try outside a set pack, or for one that has ended in another window.
pub(super) fn put_try(
    file: &Transaction,
    attempt: &Try,
    round: Option<u32>,
) -> rusqlite::Result<()> {
    let Try { id, player, puzzle, events, seconds, outcome, past } = attempt;
    let Some((pack, place)) = puzzle.place_in_set() else { return Ok(()) };
    file.execute(
        "INSERT INTO pack_tries
             (attempt, game, player_key, pack, place, round, events, seconds, outcome, saw_answer)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
         ON CONFLICT (attempt) DO UPDATE SET events = ?7, seconds = ?8, outcome = ?9, saw_answer = ?10
             WHERE outcome IS NULL",
        params![
            id.0,
            puzzle.info().name,
            player_key(player),
            pack.0,
            place as u32,
            round,
            joined(events, " "),
            seconds,
            outcome.map(Outcome::name),
            past.saw_answer,
        ],
    )?;
    Ok(())
}

/// Oldest first.
pub(super) fn tries(
    file: &Transaction,
    pack: &Arc<Pack>,
    player: &str,
    round: Option<u32>,
) -> rusqlite::Result<Vec<Try>> {
    let read = |row: &Row| {
        let Some(puzzle) = pack.fixed_puzzle(row.get::<_, u32>("place")? as usize) else {
            return Ok(None);
        };
        let outcome: Option<String> = row.get("outcome")?;
        let outcomes = [Outcome::Won, Outcome::Lost, Outcome::GaveUp];
        Ok(Some(Try {
            id: TryId(row.get("attempt")?),
            player: player.to_owned(),
            puzzle,
            events: row.get_ref("events")?.as_str()?.split_whitespace().map(Event::read).collect(),
            seconds: row.get("seconds")?,
            outcome: outcomes.into_iter().find(|it| Some(it.name()) == outcome.as_deref()),
            past: Past { saw_answer: row.get("saw_answer")?, ..Past::default() },
        }))
    };
    let sql = "SELECT * FROM pack_tries WHERE player_key = ? AND pack = ? AND round IS ?
               ORDER BY position";
    let values = params![player_key(player), pack.id().map(|id| id.0), round];
    file.prepare(sql)?.query_map(values, read)?.filter_map(Result::transpose).collect()
}

pub(super) fn put_run(
    file: &Transaction,
    player: &str,
    run: Run,
    score: Option<RunScore>,
) -> rusqlite::Result<usize> {
    let (points, seconds) = score.map(|score| (score.points, score.seconds)).unzip();
    file.execute(
        "REPLACE INTO runs (player_key, game, seed, points, seconds) SELECT ?1, ?2, ?3, ?4, ?5
         WHERE NOT EXISTS (SELECT 1 FROM runs
             WHERE player_key = ?1 AND game = ?2 AND seed = ?3 AND points IS NOT NULL)",
        params![player_key(player), run.game.name, run.seed.to_string(), points, seconds],
    )
}

pub(super) fn runs(
    file: &Transaction,
    player: &str,
    game: &Info,
) -> rusqlite::Result<Vec<(u64, Option<RunScore>)>> {
    let read = |row: &Row| {
        let score = Option::zip(row.get("points")?, row.get("seconds")?);
        let score = score.map(|(points, seconds)| RunScore { points, seconds });
        Ok((parsed(row, "seed").unwrap_or_default(), score))
    };
    let sql = "SELECT * FROM runs WHERE player_key = ? AND game = ? ORDER BY position";
    file.prepare(sql)?.query_map([&player_key(player), game.name], read)?.collect()
}

impl ScoreFile {
    /// With their titles, the latest first, and without the runs of ten.
    pub fn packs(&self) -> Result<Vec<(PackId, String)>> {
        let sql = "SELECT id, title FROM packs WHERE NOT instr(text, char(10) || 'Run: ')
                   ORDER BY position DESC";
        let read = |row: &Row| Ok((PackId(row.get(0)?), row.get(1)?));
        self.read_packs(|file| file.prepare(sql)?.query_map([], read)?.collect())
    }

    /// Returns the game, the player's key and the score of every run that is over.
    pub fn finished_runs(&self) -> Result<Vec<(String, String, RunScore)>> {
        let sql = "SELECT game, player_key, points, seconds FROM runs WHERE points IS NOT NULL";
        let read = |row: &Row| {
            Ok((row.get(0)?, row.get(1)?, RunScore { points: row.get(2)?, seconds: row.get(3)? }))
        };
        self.read_packs(|file| file.prepare(sql)?.query_map([], read)?.collect())
    }

    /// In the order of their arrival.
    pub fn codes(&self, pack: PackId) -> Result<Vec<String>> {
        let sql = "SELECT code FROM hand_ins WHERE pack = ? ORDER BY rowid";
        self.read_packs(|file| file.prepare(sql)?.query_map([pack.0], |row| row.get(0))?.collect())
    }

    /// In place of the pack's earlier ones.
    pub fn keep_codes(&self, pack: PackId, hand_ins: &[HandIn]) -> Result<()> {
        let rows: Vec<_> =
            hand_ins.iter().map(|it| (player_key(&it.player), it.code(pack))).collect();
        let work = move |file: &Transaction| {
            file.execute("DELETE FROM hand_ins WHERE pack = ?", [pack.0])?;
            for (key, code) in &rows {
                file.execute("INSERT INTO hand_ins VALUES (?, ?, ?)", params![pack.0, key, code])?;
            }
            Ok(())
        };
        self.with_path(|path| self.writer.run(path, work))
    }

    /// With the codes that were handed in for it. The tries at it stay.
    pub fn forget_pack(&self, pack: PackId) -> Result<()> {
        let work = move |file: &Transaction| {
            file.pragma_update(None, "secure_delete", true)?;
            file.execute("DELETE FROM hand_ins WHERE pack = ?", [pack.0])?;
            file.execute("DELETE FROM packs WHERE id = ?", [pack.0]).map(drop)
        };
        self.with_path(|path| self.writer.run(path, work))
    }
}
