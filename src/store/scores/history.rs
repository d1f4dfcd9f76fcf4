//! The score file as the store behind the engine's history.

use std::time::Duration;

use rusqlite::{Transaction, params};

use super::{ScoreFile, attempts, packs};
use crate::engine::{
    Attempt, AttemptRow, Change, GameCommand, GameResult, PackId, Query, Store, Take,
};
use crate::error::Result;
use crate::text::names::player_key;

/// When two names become one, a puzzle that was finished under both counts only the first time.
const UNRANK_REPEATS: &str = "
    UPDATE attempts AS later SET is_ranked = FALSE, is_retry = seed NOT NULL, is_repeat = seed NOT NULL
    WHERE player_key = ?1 AND is_ranked AND EXISTS (SELECT 1 FROM attempts
        WHERE player_key = ?1 AND setup = later.setup AND seed IS later.seed
            AND position < later.position AND (outcome = 'won' OR outcome NOT NULL AND seed NOT NULL))";

/// The query steps from one key to the next in an index, so it takes no longer with more games.
const PLAYERS: &str = "
    WITH RECURSIVE keys (key) AS (
        SELECT min(player_key) FROM attempts
        UNION ALL
        SELECT (SELECT min(player_key) FROM attempts WHERE player_key > key) FROM keys WHERE key NOT NULL)
    SELECT (SELECT player FROM attempts WHERE player_key = key AND class IS NULL LIMIT 1) AS name
    FROM keys WHERE name NOT NULL";

impl Store for ScoreFile {
    fn queue(&self, change: Change) -> Result<()> {
        self.queue_work(move |file| apply(file, &change))
    }

    fn flush(&self, timeout: Duration) -> Result<bool> {
        self.with_path(|_| self.writer.wait(timeout))
    }

    fn rows(&self, query: Query, take: Take) -> Result<Vec<AttemptRow>> {
        self.read(|file| attempts::rows(file, query, take))
    }

    fn row_ahead_of(&self, attempt: &Attempt) -> Option<AttemptRow> {
        let read = |file: &_| attempts::row_ahead_of(file, attempt.id, &attempt.events);
        self.reader.try_read(self.path.as_ref()?, read)?
    }

    fn each_result(&self, query: Query, visit: &mut dyn FnMut(GameResult)) -> Result<()> {
        self.read(|file| attempts::each_result(file, query, visit))
    }

    fn answers_seen(&self, player: &str) -> Result<Vec<String>> {
        let sql = "SELECT puzzle FROM answers_seen WHERE player_key = ?";
        self.read(|file| {
            file.prepare(sql)?.query_map([player_key(player)], |row| row.get(0))?.collect()
        })
    }

    fn won_among(&self, player: &str, setups: &[GameCommand]) -> Result<Vec<GameCommand>> {
        let sql = "SELECT 1 FROM attempts INDEXED BY attempts_by_setup
                   WHERE player_key = ? AND setup = ? AND outcome = 'won'";
        self.read(|file| {
            let (mut is_won, key, mut won) = (file.prepare(sql)?, player_key(player), Vec::new());
            for setup in setups {
                won.extend(is_won.exists([&key, &setup.to_string()])?.then(|| setup.clone()));
            }
            Ok(won)
        })
    }

    fn players(&self) -> Result<Vec<String>> {
        self.read(|file| file.prepare(PLAYERS)?.query_map([], |row| row.get(0))?.collect())
    }

    fn pack(&self, id: PackId) -> Result<Option<(PackId, String)>> {
        self.read(|file| packs::find(file, id))
    }
}

fn apply(file: &Transaction, change: &Change) -> rusqlite::Result<()> {
    match change {
        Change::Attempt(row) => attempts::save(file, row),
        Change::Time { id, seconds } => {
            let sql =
                "UPDATE attempts SET seconds = max(seconds, ?) WHERE id = ? AND outcome IS NULL";
            file.execute(sql, params![seconds, id.0]).map(drop)
        }
        Change::Difficulty { id, difficulty } => {
            let sql = "UPDATE attempts SET difficulty = ? WHERE id = ?";
            file.execute(sql, params![difficulty, id.0]).map(drop)
        }
        Change::Pack(assignment) => packs::save(file, assignment),
        Change::AnswerSeen { player, game, answer } => {
            let sql = "INSERT OR IGNORE INTO answers_seen VALUES (?, ?, ?)";
            file.execute(sql, params![player_key(player), game, answer]).map(drop)
        }
        Change::Rename { from, to } => {
            let (old_key, new_key) = (player_key(from), player_key(to));
            let sql = "UPDATE attempts SET player = ?, player_key = ? WHERE player_key = ?";
            file.execute(sql, [to, &new_key, &old_key])?;
            file.execute(UNRANK_REPEATS, [&new_key])?;
            let sql = "UPDATE attempts SET is_first = 0 WHERE player_key = ?1 AND is_first AND position NOT IN (
                SELECT min(position) FROM attempts WHERE player_key = ?1 AND is_first GROUP BY setup)";
            file.execute(sql, [&new_key])?;
            let sql = "UPDATE OR REPLACE answers_seen SET player_key = ? WHERE player_key = ?";
            file.execute(sql, [new_key, old_key]).map(drop)
        }
    }
}
