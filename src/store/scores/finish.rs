//! Stores a finished game, and decides from the player's past whether it is ranked.

use rusqlite::{Transaction, params};

use super::{AttemptId, Change, Played, Score, ScoreError, ScoreFile, Unfinished, player_key};

pub struct Finished {
    /// As far as the game itself can tell. The file may unrank it.
    pub played: Played,
    pub attempt: AttemptId,
    /// Its name among the answers seen. A level's is its setup.
    pub puzzle: Option<String>,
}

#[derive(Default)]
pub struct Receipt {
    pub is_personal_best: bool,
    /// The player had met this seed in another try.
    pub is_repeat: bool,
    pub saw_answer: bool,
}

impl ScoreFile {
    pub fn add(&self, finished: Finished) -> Result<Receipt, ScoreError> {
        let Finished { mut played, attempt, puzzle } = finished;
        self.write(move |file| {
            Change::Forget(attempt).apply(file)?;
            let key = player_key(&played.player);
            let Played { game, setup, seed, .. } = &played;
            let is_repeat = has_tried(file, &key, game, seed, None, attempt)?;
            let is_retry = is_repeat && has_tried(file, &key, game, seed, Some(setup), attempt)?;
            let saw_answer = knows_answer(file, &key, game, &puzzle)?
                // Under other rules a daily game has the same secret.
                || (played.day.is_some() && is_repeat && !is_retry);
            let best: Option<i64> = file.query_row(
                "SELECT max(merit) FROM games WHERE player_key = ? AND board = ? AND ranked = 1",
                params![key, played.board],
                |row| row.get(0),
            )?;
            played.ranked &= !is_repeat && !saw_answer;
            played.saw_answer |= saw_answer;
            insert(file, &played, is_retry)?;
            let is_personal_best = played.ranked && played.score > best.map(Score);
            Ok(Receipt { is_personal_best, is_repeat, saw_answer })
        })
    }

    /// Whether the player has met this seed in another try.
    pub fn is_repeat(&self, begun: &Unfinished) -> Result<bool, ScoreError> {
        let Unfinished { attempt, game, player, seed, .. } = begun;
        self.read(|file| has_tried(file, &player_key(player), game, seed, None, *attempt))
    }
}

/// With no `setup`, under any rules.
fn has_tried(
    file: &Transaction,
    player_key: &str,
    game: &str,
    seed: &Option<String>,
    setup: Option<&str>,
    except: AttemptId,
) -> rusqlite::Result<bool> {
    let same = "player_key = ?1 AND game = ?2 AND seed = ?3 AND (?4 IS NULL OR setup = ?4)";
    file.query_row(
        &format!(
            "SELECT EXISTS (SELECT 1 FROM games WHERE {same})
                 OR EXISTS (SELECT 1 FROM unfinished WHERE {same} AND attempt != ?5)"
        ),
        params![player_key, game, seed, setup, except.0],
        |row| row.get(0),
    )
}

fn knows_answer(
    file: &Transaction,
    player_key: &str,
    game: &str,
    puzzle: &Option<String>,
) -> rusqlite::Result<bool> {
    file.query_row(
        "SELECT EXISTS (SELECT 1 FROM answers_seen WHERE player_key = ?1 AND game = ?2 AND puzzle = ?3)
             OR EXISTS (SELECT 1 FROM games
                        WHERE player_key = ?1 AND setup = ?3 AND (outcome = 'won' OR used_hint))",
        params![player_key, game, puzzle],
        |row| row.get(0),
    )
}

fn insert(file: &Transaction, played: &Played, is_retry: bool) -> rusqlite::Result<usize> {
    file.execute(
        "INSERT INTO games (game, player, time, setup, seed, moves, outcome, used_hint, used_undo,
                            board, ranked, merit, player_key, day, is_retry, saw_answer)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            played.game,
            played.player,
            played.time,
            played.setup,
            played.seed,
            played.moves,
            played.outcome.name(),
            played.used_hint,
            played.used_undo,
            played.board,
            played.ranked,
            played.score.map(|score| score.0),
            player_key(&played.player),
            played.day,
            is_retry,
            played.saw_answer,
        ],
    )
}
