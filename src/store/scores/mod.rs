//! The score file: every finished game, in SQLite. It is open only while it is being used.

mod connection;
mod played;

use std::path::{Path, PathBuf};
use std::{env, io};

use etcetera::BaseStrategy;
use rusqlite::{ErrorCode, Row, Transaction, params};

pub use self::played::{Outcome, Played, Score, Stored};

const MATCHES_FILTER: &str = "(?1 IS NULL OR game = ?1) AND (?2 IS NULL OR player = ?2)";

/// Keeps the cost of `setups` from growing with the file.
const MAX_SETUPS: u32 = 2000;

pub struct ScoreFile(PathBuf);

#[derive(Debug, thiserror::Error)]
pub enum ScoreError {
    #[error("there is no home folder to keep scores in; set NUMGAMES_DATA_DIR")]
    NoFolder,
    #[error("cannot use the score file {}: {cause}", path.display())]
    File { path: PathBuf, cause: Cause },
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("it was written by a newer numgames; upgrade to use it")]
    Newer,
    #[error("it is damaged, or not a score file; move it away to start afresh")]
    Foreign,
    #[error("it is read-only, or its folder is")]
    ReadOnly,
    #[error("it could not be written ({0}); the disk may be full")]
    Full(rusqlite::Error),
    #[error(transparent)]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Self {
        let write_failed = error
            .sqlite_error()
            .is_some_and(|error| error.extended_code == rusqlite::ffi::SQLITE_IOERR_WRITE);
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::Foreign,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            code if write_failed || code == Some(ErrorCode::DiskFull) => Self::Full(error),
            _ => Self::Sqlite(error),
        }
    }
}

/// Which games to list or delete. `None` matches all.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub game: Option<&'a str>,
    pub player: Option<&'a str>,
}

impl ScoreFile {
    pub fn locate() -> Result<Self, ScoreError> {
        let folder = match env::var_os("NUMGAMES_DATA_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => PathBuf::from(folder),
            None => etcetera::base_strategy::choose_native_strategy()
                .map_err(|_| ScoreError::NoFolder)?
                .data_dir()
                .join("numgames"),
        };
        Ok(Self::in_folder(&folder))
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.join("scores.db"))
    }

    /// Stores a game, and tells whether it is a personal best.
    ///
    /// A game whose player has met its seed before, such as a daily game again, is not ranked.
    pub fn add(&self, played: &Played) -> Result<bool, ScoreError> {
        self.write(|games| {
            let is_repeat: bool = games.query_row(
                "SELECT EXISTS (SELECT 1 FROM games WHERE player = ? AND game = ? AND seed = ?)",
                params![played.player, played.game, played.seed],
                |row| row.get(0),
            )?;
            let best: Option<i64> = games.query_row(
                "SELECT max(merit) FROM games WHERE player = ? AND board = ? AND ranked = 1",
                params![played.player, played.board],
                |row| row.get(0),
            )?;
            let ranked = played.ranked && !is_repeat;
            insert(games, played, ranked)?;
            Ok(ranked && played.score > best.map(Score))
        })
    }

    /// Oldest first. Read in one go, so that a pager left open cannot lock other games out.
    pub fn games(&self, filter: Filter) -> Result<Vec<Stored>, ScoreError> {
        self.read(|games| {
            let mut query = games
                .prepare(&format!("SELECT * FROM games WHERE {MATCHES_FILTER} ORDER BY id"))?;
            query.query_map(params![filter.game, filter.player], stored)?.collect()
        })
    }

    pub fn delete(&self, filter: Filter) -> Result<usize, ScoreError> {
        self.write(|games| {
            games.execute(
                &format!("DELETE FROM games WHERE {MATCHES_FILTER}"),
                params![filter.game, filter.player],
            )
        })
    }

    /// The lowest level on the board `ladder` that the player has never won, with help or without.
    pub fn first_unsolved_level(&self, player: &str, ladder: &str) -> Result<u32, ScoreError> {
        let solved: Vec<u32> = self.read(|games| {
            let mut query = games.prepare(
                "SELECT DISTINCT merit FROM games
                 WHERE player = ? AND board = ? AND merit > 0 ORDER BY merit",
            )?;
            query.query_map([player, ladder], |row| row.get(0))?.collect()
        })?;
        Ok(solved.into_iter().fold(1, |next, level| next + u32::from(level == next)))
    }

    /// Each board on which the player has won, and whether ever without a hint or an undo.
    pub fn boards_won(&self, player: &str) -> Result<Vec<(String, bool)>, ScoreError> {
        self.read(|games| {
            let mut query = games.prepare(
                "SELECT board, max(NOT used_hint AND NOT used_undo) FROM games
                 WHERE player = ? AND outcome = 'won' GROUP BY board",
            )?;
            query.query_map([player], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
        })
    }

    /// The commands of one player's games of one kind, or of as many as `MAX_SETUPS`.
    pub fn setups(&self, player: &str, game: &str) -> Result<Vec<String>, ScoreError> {
        self.read(|games| {
            let mut query =
                games.prepare("SELECT setup FROM games WHERE player = ? AND game = ? LIMIT ?")?;
            query.query_map(params![player, game, MAX_SETUPS], |row| row.get(0))?.collect()
        })
    }

    fn read<T: Default>(
        &self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, ScoreError> {
        connection::read(&self.0, work).map_err(|cause| self.error(cause))
    }

    fn write<T>(
        &self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, ScoreError> {
        connection::write(&self.0, work).map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: Cause) -> ScoreError {
        ScoreError::File { path: self.0.clone(), cause }
    }
}

/// Whose games these are when nobody is named.
pub fn default_player() -> String {
    let chosen = env::var("NUMGAMES_PLAYER").ok().filter(|name| !name.trim().is_empty());
    chosen.or_else(|| whoami::username().ok()).unwrap_or_else(|| "player".to_owned())
}

fn insert(games: &Transaction, played: &Played, ranked: bool) -> rusqlite::Result<usize> {
    games.execute(
        "INSERT INTO games (game, player, time, setup, seed, moves, outcome,
                            used_hint, used_undo, board, ranked, merit)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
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
            ranked,
            played.score.map(|score| score.0),
        ],
    )
}

fn stored(row: &Row) -> rusqlite::Result<Stored> {
    let is_won = row.get::<_, String>("outcome")? == Outcome::Won.name();
    let played = Played {
        game: row.get("game")?,
        player: row.get("player")?,
        time: row.get("time")?,
        setup: row.get("setup")?,
        seed: row.get("seed")?,
        moves: row.get("moves")?,
        outcome: if is_won { Outcome::Won } else { Outcome::Lost },
        used_hint: row.get("used_hint")?,
        used_undo: row.get("used_undo")?,
        ranked: row.get("ranked")?,
        board: row.get("board")?,
        score: row.get::<_, Option<i64>>("merit")?.map(Score),
    };
    Ok(Stored { id: row.get("id")?, played })
}
