//! Lists and deletes stored games, in memory that does not grow with their number.

use rusqlite::{Row, ToSql, Transaction};

use super::{Outcome, Played, Score, ScoreError, ScoreFile, Stored, connection, player_key};

/// Which games to list or delete. `None` matches all.
#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    pub game: Option<&'a str>,
    pub player: Option<&'a str>,
    pub seed: Option<u64>,
}

/// What a score board needs to know of a game.
pub struct GameResult<'a> {
    pub board: &'a str,
    pub player: &'a str,
    pub outcome: Outcome,
    pub ranked: bool,
    pub score: Option<Score>,
}

/// A player's first try at one setup with one seed.
pub struct FirstTry {
    pub player: String,
    pub setup: String,
    pub is_daily: bool,
    /// `None` if it was left unfinished.
    pub played: Option<Played>,
}

impl Filter<'_> {
    pub fn admits_player(self, name: &str) -> bool {
        self.player.is_none_or(|player| player_key(player) == player_key(name))
    }

    /// Runs `sql` with this filter in place of `{filter}`, and gives `visit` each row.
    fn query(
        self,
        file: &Transaction,
        sql: &str,
        mut visit: impl FnMut(&Row) -> rusqlite::Result<()>,
    ) -> rusqlite::Result<()> {
        let values = [
            ("game", self.game.map(str::to_owned)),
            ("player_key", self.player.map(player_key)),
            ("seed", self.seed.map(|seed| seed.to_string())),
        ];
        let values = values.iter().filter(|(_, value)| value.is_some());
        let tests: String = values.clone().map(|(name, _)| format!(" AND {name} = ?")).collect();
        let values: Vec<_> = values.map(|(_, value)| value as &dyn ToSql).collect();
        let mut query = file.prepare(&sql.replace("{filter}", &format!("TRUE{tests}")))?;
        let mut rows = query.query(&*values)?;
        while let Some(row) = rows.next()? {
            visit(row)?;
        }
        Ok(())
    }
}

impl ScoreFile {
    /// Up to `count` games after the id `last`, oldest first.
    pub fn games_after(
        &self,
        filter: Filter,
        last: i64,
        count: usize,
    ) -> Result<Vec<Stored>, ScoreError> {
        self.games(filter, &format!("id > {last} ORDER BY id LIMIT {count}"))
    }

    /// Up to `count` games, newest first, leaving out the `skipped` newest.
    pub fn latest_games(&self, skipped: usize, count: usize) -> Result<Vec<Stored>, ScoreError> {
        let tail = format!("TRUE ORDER BY id DESC LIMIT {count} OFFSET {skipped}");
        self.games(Filter::default(), &tail)
    }

    fn games(&self, filter: Filter, tail: &str) -> Result<Vec<Stored>, ScoreError> {
        self.read(|file| {
            let sql = format!("SELECT * FROM games {IN_ORDER} WHERE {{filter}} AND {tail}");
            let mut games = Vec::new();
            filter.query(file, &sql, |row| {
                games.push(Stored { id: row.get("id")?, played: played(row)? });
                Ok(())
            })?;
            Ok(games)
        })
    }

    /// Gives `visit` each game, oldest first.
    pub fn each_result(
        &self,
        filter: Filter,
        mut visit: impl FnMut(GameResult),
    ) -> Result<(), ScoreError> {
        let sql = format!(
            "SELECT board, player, outcome, ranked, merit FROM games {IN_ORDER}
             WHERE {{filter}} ORDER BY id"
        );
        self.read(|file| {
            filter.query(file, &sql, |row| {
                visit(GameResult {
                    board: row.get_ref(0)?.as_str()?,
                    player: row.get_ref(1)?.as_str()?,
                    outcome: Outcome::named(row.get_ref(2)?.as_str()?),
                    ranked: row.get(3)?,
                    score: row.get::<_, Option<i64>>(4)?.map(Score),
                });
                Ok(())
            })
        })
    }

    /// One for each player and setup. The filter should name a seed.
    pub fn first_tries(&self, filter: Filter) -> Result<Vec<FirstTry>, ScoreError> {
        let finished = "SELECT * FROM games WHERE id IN
            (SELECT min(id) FROM games WHERE {filter} GROUP BY player_key, setup) ORDER BY id";
        let only_begun = "SELECT player, setup, day FROM unfinished AS begun
            WHERE {filter} AND NOT EXISTS (SELECT 1 FROM games
                WHERE (seed, game, player_key, setup)
                    = (begun.seed, begun.game, begun.player_key, begun.setup))
            GROUP BY player_key, setup";
        self.read(|file| {
            let mut tries = Vec::new();
            let mut add = |row: &Row, played| {
                let (player, setup) = (row.get("player")?, row.get("setup")?);
                let is_daily = row.get::<_, Option<String>>("day")?.is_some();
                tries.push(FirstTry { player, setup, is_daily, played });
                Ok(())
            };
            filter.query(file, finished, |row| {
                let is_retry: bool = row.get("is_retry")?;
                add(row, (!is_retry).then_some(played(row)?))
            })?;
            filter.query(file, only_begun, |row| add(row, None))?;
            Ok(tries)
        })
    }

    /// How many games are finished, and how many are saved.
    pub fn count(&self, filter: Filter) -> Result<[usize; 2], ScoreError> {
        self.read(|file| {
            let mut counts = [0; 2];
            let tables = ["games WHERE", "unfinished WHERE launch IS NOT NULL AND"];
            for (count, table) in counts.iter_mut().zip(tables) {
                let sql = format!("SELECT count(*) FROM {table} {{filter}}");
                filter.query(file, &sql, |row| row.get(0).map(|n: u32| *count = n as usize))?;
            }
            Ok(counts)
        })
    }

    /// Erases all that is kept of these games. The filter must name no seed.
    pub fn erase(&self, filter: Filter) -> Result<(), ScoreError> {
        if !self.path.exists() {
            return Ok(());
        }
        let erased = connection::write(&self.path, |file| {
            // In case the disk has no room to compact the file.
            file.pragma_update(None, "secure_delete", true)?;
            ["games", "unfinished", "answers_seen"].iter().try_for_each(|table| {
                filter.query(file, &format!("DELETE FROM {table} WHERE {{filter}}"), |_| Ok(()))
            })
        });
        erased.and_then(|()| connection::compact(&self.path)).map_err(|cause| self.error(cause))
    }
}

/// Left to itself, SQLite would find the rows by an index and then sort them all.
const IN_ORDER: &str = "NOT INDEXED";

fn played(row: &Row) -> rusqlite::Result<Played> {
    Ok(Played {
        game: row.get("game")?,
        player: row.get("player")?,
        time: row.get("time")?,
        setup: row.get("setup")?,
        seed: row.get("seed")?,
        moves: row.get("moves")?,
        outcome: Outcome::named(row.get_ref("outcome")?.as_str()?),
        used_hint: row.get("used_hint")?,
        used_undo: row.get("used_undo")?,
        ranked: row.get("ranked")?,
        board: row.get("board")?,
        score: row.get::<_, Option<i64>>("merit")?.map(Score),
        day: row.get("day")?,
        saw_answer: row.get("saw_answer")?,
    })
}
