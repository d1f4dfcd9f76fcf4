//! Lists the finished games for `scores --history`, in memory that does not grow with their number.

use rusqlite::Row;
use serde::Serialize;

use super::ScoreFile;
use super::attempts::{read_events, select};
use crate::engine::{Event, Help, Only, Past, Query};
use crate::error::Result;
use crate::games;

/// A finished game as it is exported. Its `game` may be one that this version does not have.
#[derive(Clone, Serialize)]
pub struct ExportedGame {
    pub id: i64,
    pub game: String,
    pub player: String,
    pub time: String,
    pub setup: String,
    /// The seed as text, because JSON readers round numbers past 2^53.
    pub seed: Option<String>,
    pub moves: String,
    pub outcome: &'static str,
    pub used_hint: bool,
    pub used_undo: bool,
    pub ranked: bool,
    /// The help that the player had, or `None` if the game is unknown.
    #[serde(skip)]
    pub help: Option<Help>,
    /// The row's position in the file, after which the next batch starts.
    #[serde(skip)]
    pub position: i64,
}

impl ScoreFile {
    /// Returns up to `count` games after this position, oldest first.
    pub fn games_after(
        &self,
        query: Query,
        position: i64,
        count: usize,
    ) -> Result<Vec<ExportedGame>> {
        // With an index, SQLite would sort all the matching rows again for each batch.
        let sql = format!(
            "SELECT number, game, player, time, setup, seed, events, outcome = 'won', is_ranked,
                 saw_answer, position
             FROM attempts NOT INDEXED
             WHERE {{matches}} AND number NOT NULL AND position > {position}
             ORDER BY position LIMIT {count}"
        );
        self.read(|file| {
            let mut games = Vec::new();
            let add = |row: &Row| read_game(row).map(|game| games.push(game));
            select(file, &sql, query.only(Only::Finished), add)?;
            Ok(games)
        })
    }
}

fn read_game(row: &Row) -> rusqlite::Result<ExportedGame> {
    let game: String = row.get(1)?;
    let events = read_events(row.get_ref(6)?.as_str()?);
    let past = Past { saw_answer: row.get(9)?, ..Past::default() };
    Ok(ExportedGame {
        id: row.get(0)?,
        help: games::info(&game).ok().map(|it| Help::of(it, &events, past)),
        game,
        player: row.get(2)?,
        time: row.get(3)?,
        setup: row.get(4)?,
        seed: row.get(5)?,
        moves: Event::written_moves(&events),
        outcome: if row.get(7)? { "won" } else { "lost" },
        used_hint: events.contains(&Event::Hint),
        used_undo: events.iter().any(Event::is_rewind),
        ranked: row.get(8)?,
        position: row.get(10)?,
    })
}
