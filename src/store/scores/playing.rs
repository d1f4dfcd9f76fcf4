//! What the engine asks of the file while games are played. Each lookup has an index.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Transaction, TransactionBehavior, params};

use super::listing::parsed;
use super::{ScoreFile, connection, packs};
use crate::engine::{
    Change, Help, Info, Launch, Outcome, Pack, PackId, Past, Receipt, RunScore, Score, Seed,
    Source, Store, Try,
};
use crate::error::Result;
use crate::text::names::player_key;
use crate::text::numbers::joined;

impl Store for ScoreFile {
    fn queue(&self, change: Change) -> Result<()> {
        if let Change::SeeAnswer { is_only_looking: true, .. } = change {
            // Looking must work on a file that cannot be written, and the context remembers it too.
            let note = |file: &Transaction| apply(file, &change);
            let _ = self.with_path(|path| {
                connection::keeping_version(path, TransactionBehavior::Immediate, note)
            });
            return Ok(());
        }
        self.with_path(|path| self.writer.queue(path, Box::new(move |file| apply(file, &change))))
    }

    fn flush(&self, timeout: Duration) -> Result<()> {
        self.writer.wait(timeout);
        self.writer.take_failure().or_else(|cause| self.with_path(|_| Err(cause)))
    }

    fn finish(&self, attempt: Try, time: Timestamp) -> Result<Receipt> {
        self.with_path(|path| {
            self.writer.run(path, move |file| finish(file, attempt.clone(), time))
        })
    }

    fn past(&self, attempt: &Try) -> Result<Past> {
        self.read(|file| past(file, attempt, Some(attempt.id.0)))
    }

    fn wins(&self, player: &str, game: &Info) -> Result<Vec<(Launch, Help)>> {
        let sql = "SELECT DISTINCT board, used_hint, used_undo, saw_answer FROM games
                   WHERE player_key = ? AND game = ? AND outcome = 'won'";
        self.rows(sql, [&player_key(player), game.name], |row| {
            let help = Help::new(game, row.get(1)?, row.get(2)?, row.get(3)?);
            Ok(parsed(row, "board").zip(Some(help)))
        })
    }

    fn first_unsolved_level(&self, player: &str, game: &Info) -> Result<u32> {
        Ok(self.read(|file| first_unsolved_level(file, player, game))?.max(1))
    }

    fn pack_text(&self, id: PackId) -> Result<Option<String>> {
        self.read_packs(|file| packs::text(file, id))
    }

    fn tries_at(&self, pack: &Arc<Pack>, player: &str) -> Result<Vec<Try>> {
        self.read_packs(|file| packs::tries(file, pack, player, None))
    }

    fn runs(&self, player: &str, game: &Info) -> Result<Vec<(u64, Option<RunScore>)>> {
        self.read_packs(|file| packs::runs(file, player, game))
    }
}

pub(super) fn apply(file: &Transaction, change: &Change) -> rusqlite::Result<()> {
    let put = |attempt: &Try, launch: Option<String>, events: String| {
        let Try { id, player, puzzle, seconds, .. } = attempt;
        let (game, key, setup) = (puzzle.info().name, player_key(player), puzzle.to_string());
        let (seed, day) = seed_and_day(attempt);
        file.execute(
            "REPLACE INTO unfinished
                 (attempt, game, player, player_key, setup, seed, day, launch, events, seconds)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![id.0, game, player, key, setup, seed, day, launch, events, seconds],
        )
    };
    match change {
        Change::Begin(attempt) => put(attempt, None, String::new()),
        Change::Save(attempt) => {
            packs::put_try(file, attempt, None)?;
            put(attempt, Some(attempt.puzzle.launch().to_string()), joined(&attempt.events, " "))
        }
        Change::Pack(assignment) => packs::put(file, assignment),
        Change::Run { player, run, score } => packs::put_run(file, player, *run, *score),
        Change::Forget(id) => file.execute("DELETE FROM unfinished WHERE attempt = ?", [id.0]),
        Change::SeeAnswer { player, puzzle, .. } => file.execute(
            "INSERT OR IGNORE INTO answers_seen VALUES (?, ?, ?)",
            params![player_key(player), puzzle.info().name, puzzle.answer_key()],
        ),
    }
    .map(drop)
}

/// As their columns hold them.
fn seed_and_day(attempt: &Try) -> (Option<String>, Option<String>) {
    let seed = attempt.puzzle.seed.map(|seed| seed.number().to_string());
    // A late game has its date in its launch, and so is no part of any streak.
    match attempt.puzzle.seed {
        Some(Seed::Daily(date)) => (seed, Some(date.to_string())),
        _ => (seed, None),
    }
}

pub(super) fn finish(
    file: &Transaction,
    mut attempt: Try,
    time: Timestamp,
) -> rusqlite::Result<Receipt> {
    apply(file, &Change::Forget(attempt.id))?;
    let events = joined(&attempt.events, " ");
    // If it has ended already, in another window, this is a new try.
    let sql = "SELECT EXISTS (SELECT 1 FROM games WHERE attempt = ?)";
    let is_taken: bool = file.query_row(sql, [attempt.id.0], |row| row.get(0))?;
    let id = (!is_taken).then_some(attempt.id.0);
    attempt.past = past(file, &attempt, id)?;
    packs::put_try(file, &attempt, None)?;

    let Try { player, puzzle, past, .. } = &attempt;
    let (key, board) = (player_key(player), puzzle.board().to_string());
    let (seed, day) = seed_and_day(&attempt);
    let best: Option<i64> = file.query_row(
        "SELECT max(merit) FROM games WHERE player_key = ? AND board = ? AND ranked = 1",
        [&key, &board],
        |row| row.get(0),
    )?;
    let is_ranked = attempt.unranked().is_none();
    file.execute(
        "INSERT INTO games (attempt, game, player, player_key, time, setup, seed, day, board,
             launch, events, moves, seconds, outcome, gave_up, used_hint, used_undo, ranked, merit,
             is_repeat, is_retry, saw_answer, has_jumped)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?,
             ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            id,
            puzzle.info().name,
            player,
            key,
            format!("{time:.0}"),
            puzzle.to_string(),
            seed,
            day,
            board,
            puzzle.launch().to_string(),
            events,
            attempt.written_moves(),
            attempt.seconds,
            if attempt.outcome == Some(Outcome::Won) { "won" } else { "lost" },
            attempt.outcome == Some(Outcome::GaveUp),
            attempt.used_hint(),
            attempt.used_undo(),
            is_ranked,
            attempt.score().map(|score| score.0),
            past.is_repeat,
            past.is_retry,
            past.saw_answer,
            past.has_jumped,
        ],
    )?;
    let is_better = best.is_some_and(|best| attempt.score() > Some(Score(best)));
    Ok(Receipt { past: *past, is_personal_best: is_ranked && is_better })
}

/// What the player's tries say of `attempt`, leaving out any rows with the id `own`.
fn past(file: &Transaction, attempt: &Try, own: Option<i64>) -> rusqlite::Result<Past> {
    let Try { player, puzzle, .. } = attempt;
    let game = puzzle.info();
    let (seed, _) = seed_and_day(attempt);
    let (key, setup, answer) = (player_key(player), puzzle.to_string(), puzzle.answer_key());
    let values = params![key, game.name, seed, setup, answer, own];
    let others = "player_key = ?1 AND game = ?2 AND (attempt = ?6) IS NOT TRUE";
    let has = |table: &str, test: &str| {
        let sql = format!("SELECT EXISTS (SELECT 1 FROM {table} WHERE {others} AND {test})");
        file.query_row(&sql, values, |row| row.get::<_, bool>(0))
    };
    let mut with_seed = file.prepare(&format!(
        "SELECT setup FROM games WHERE {others} AND seed = ?3
         UNION ALL SELECT setup FROM unfinished WHERE {others} AND seed = ?3"
    ))?;
    let setups: HashSet<String> =
        with_seed.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?;
    let is_other_deal = |setup: &str| setup.parse().is_ok_and(|it| game.is_other_deal(&it));
    let is_repeat = setups.iter().any(|earlier| is_other_deal(earlier) == is_other_deal(&setup));
    let is_retry = setups.contains(&setup);
    // Where something is hidden, any end gives it away.
    let has_found = match (game.hides_nothing, puzzle.params.is_level()) {
        (true, _) => has("games", "setup = ?4 AND (outcome = 'won' OR used_hint)")?,
        (false, true) => has("games", "board = ?4")?,
        // But a set race is meant to be lost until its trick is found.
        (false, false) if puzzle.is_set() && !game.has_secret => false,
        (false, false) => is_retry && has("games", "seed = ?3 AND setup = ?4")?,
    };
    let was_shown = has("(SELECT *, NULL AS attempt FROM answers_seen)", "puzzle = ?5")?;
    // Under other rules a daily game has the same secret.
    let is_spoiled = puzzle.date().is_some() && is_repeat && !is_retry;
    let has_jumped = match puzzle.source {
        Source::Ladder(number) => number > first_unsolved_level(file, player, game)?,
        _ => false,
    };
    let saw_answer = attempt.past.saw_answer || has_found || was_shown || is_spoiled;
    Ok(Past { is_repeat, is_retry, saw_answer, has_jumped })
}

fn first_unsolved_level(file: &Transaction, player: &str, game: &Info) -> rusqlite::Result<u32> {
    let mut query = file.prepare(
        "SELECT DISTINCT merit FROM games
         WHERE player_key = ? AND board = ? AND merit > 0 ORDER BY merit",
    )?;
    let ladder = Launch::bare(game.name).to_string();
    let mut solved = query.query_map([player_key(player), ladder], |row| row.get::<_, u32>(0))?;
    solved.try_fold(1, |next, level| Ok(next + u32::from(level? == next)))
}
