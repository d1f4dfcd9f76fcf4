//! What is kept while a game is on: the try itself, and the answers that the player has seen.

use rusqlite::{Row, Transaction, params};

use super::{ScoreError, ScoreFile, player_key};

/// Older saved games stay in the file, but are not looked at.
const MAX_SAVED: u32 = 200;

/// Tells one try at a game from every other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AttemptId(pub(super) i64);

impl AttemptId {
    pub fn random() -> Self {
        Self(rand::random())
    }
}

/// A try that was begun. The fields of `Played` mean the same here.
#[derive(Debug, Clone)]
pub struct Unfinished {
    pub attempt: AttemptId,
    pub game: String,
    pub player: String,
    pub setup: String,
    pub seed: Option<String>,
    pub day: Option<String>,
}

/// A try that can be resumed.
#[derive(Debug, Clone)]
pub struct Saved {
    pub begun: Unfinished,
    /// The command that starts this game in its place, such as on its ladder.
    pub launch: String,
    pub events: String,
}

pub enum Change {
    /// The try counts, but cannot be resumed.
    Begin(Unfinished),
    Save(Saved),
    Forget(AttemptId),
    SeeAnswer {
        player: String,
        game: &'static str,
        puzzle: String,
    },
}

impl Change {
    pub(super) fn apply(&self, file: &Transaction) -> rusqlite::Result<()> {
        let put = |begun: &Unfinished, launch: Option<&str>, events: &str| {
            let Unfinished { attempt, game, player, setup, seed, day } = begun;
            let key = player_key(player);
            file.execute(
                "REPLACE INTO unfinished
                     (attempt, game, player, player_key, setup, seed, day, launch, events)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![attempt.0, game, player, key, setup, seed, day, launch, events],
            )
        };
        match self {
            Self::Begin(begun) => put(begun, None, ""),
            Self::Save(saved) => put(&saved.begun, Some(&saved.launch), &saved.events),
            Self::Forget(attempt) => {
                file.execute("DELETE FROM unfinished WHERE attempt = ?", [attempt.0])
            }
            Self::SeeAnswer { player, game, puzzle } => file.execute(
                "INSERT OR IGNORE INTO answers_seen VALUES (?, ?, ?)",
                params![player_key(player), game, puzzle],
            ),
        }
        .map(drop)
    }
}

impl ScoreFile {
    /// The player's saved games, the latest first.
    pub fn saved_games(&self, player: &str) -> Result<Vec<Saved>, ScoreError> {
        self.read(|file| {
            let mut query = file.prepare(
                "SELECT * FROM unfinished WHERE player_key = ? AND launch IS NOT NULL
                 ORDER BY position DESC LIMIT ?",
            )?;
            let saved = |row: &Row| {
                let (launch, events) = (row.get("launch")?, row.get("events")?);
                Ok(Saved { begun: unfinished(row)?, launch, events })
            };
            query.query_map(params![player_key(player), MAX_SAVED], saved)?.collect()
        })
    }
}

fn unfinished(row: &Row) -> rusqlite::Result<Unfinished> {
    Ok(Unfinished {
        attempt: AttemptId(row.get("attempt")?),
        game: row.get("game")?,
        player: row.get("player")?,
        setup: row.get("setup")?,
        seed: row.get("seed")?,
        day: row.get("day")?,
    })
}
