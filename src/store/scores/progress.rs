//! How far one player has got.

use rusqlite::params;

use super::{ScoreError, ScoreFile, player_key};

/// Keeps the cost of `setups` from growing with the file.
const MAX_SETUPS: u32 = 2000;

impl ScoreFile {
    /// The lowest level on the board `ladder` that the player has never won, with help or without.
    pub fn first_unsolved_level(&self, player: &str, ladder: &str) -> Result<u32, ScoreError> {
        let solved: Vec<u32> = self.read(|file| {
            let mut query = file.prepare(
                "SELECT DISTINCT merit FROM games
                 WHERE player_key = ? AND board = ? AND merit > 0 ORDER BY merit",
            )?;
            query.query_map([&player_key(player), ladder], |row| row.get(0))?.collect()
        })?;
        Ok(solved.into_iter().fold(1, |next, level| next + u32::from(level == next)))
    }

    /// Each board on which the player has won, and whether ever without a hint or an undo.
    pub fn boards_won(&self, player: &str) -> Result<Vec<(String, bool)>, ScoreError> {
        self.read(|file| {
            let mut query = file.prepare(
                "SELECT board, max(NOT used_hint AND NOT used_undo) FROM games
                 WHERE player_key = ? AND outcome = 'won' GROUP BY board",
            )?;
            query.query_map([player_key(player)], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
        })
    }

    /// The commands of one player's games of one kind, or of as many as `MAX_SETUPS`.
    pub fn setups(&self, player: &str, game: &str) -> Result<Vec<String>, ScoreError> {
        self.read(|file| {
            let mut query =
                file.prepare("SELECT setup FROM games WHERE player_key = ? AND game = ? LIMIT ?")?;
            let values = params![player_key(player), game, MAX_SETUPS];
            query.query_map(values, |row| row.get(0))?.collect()
        })
    }

    /// The date and the game of each daily game that the player has finished.
    pub fn dailies(&self, player: &str) -> Result<Vec<(String, String)>, ScoreError> {
        self.read(|file| {
            let mut query = file.prepare(
                "SELECT DISTINCT day, game FROM games WHERE player_key = ? AND day IS NOT NULL",
            )?;
            query.query_map([player_key(player)], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
        })
    }
}
