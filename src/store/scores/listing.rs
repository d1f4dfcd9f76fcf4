//! Reads stored games, in memory that does not grow with their number.

use std::str::FromStr;

use jiff::civil::Date;
use rusqlite::{Row, ToSql, Transaction, params};
use serde::Serialize;

use super::ScoreFile;
use crate::engine::{
    Address, Event, Help, Launch, Outcome, Past, Puzzle, Score, Seed, Try, TryId, Win,
};
use crate::error::Result;
use crate::games;
use crate::rules::Limits;
use crate::text::names::player_key;

/// Older saved games stay in the file, but are not looked at.
const MAX_SAVED: u32 = 200;

/// Keeps the cost of `wins_with_moves` from growing with the file.
const MAX_WINS: u32 = 2000;

/// For playing an older row again, only to see whether it was given up.
const MAX_POSITIONS: usize = 500_000;

/// Left to itself, SQLite would find the rows by an index and then sort them all.
const IN_ORDER: &str = "NOT INDEXED";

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
    pub is_won: bool,
    pub ranked: bool,
    pub score: Option<Score>,
}

/// A row of the history. Unlike a `Try`, it may be of a game that this version does not have.
#[derive(Clone, Serialize)]
pub struct Played {
    pub id: i64,
    pub game: String,
    pub player: String,
    pub time: String,
    pub setup: String,
    /// Text, because JSON readers round numbers past 2^53.
    pub seed: Option<String>,
    pub moves: String,
    pub outcome: String,
    pub used_hint: bool,
    pub used_undo: bool,
    pub ranked: bool,
    #[serde(skip)]
    pub help: Option<Help>,
}

/// A try that can be resumed. Its `Puzzle` is made only then, since that may take a search.
pub struct Saved {
    pub id: TryId,
    pub launch: Launch,
    pub setup: Launch,
    pub day: Option<Date>,
}

impl Saved {
    pub fn address(&self) -> Address {
        Address::Play { launch: self.launch.clone(), id: Some(self.id), pending: None }
    }
}

impl Filter<'_> {
    pub fn admits_player(self, name: &str) -> bool {
        self.player.is_none_or(|player| player_key(player) == player_key(name))
    }

    /// Runs `sql` with this filter in place of `{filter}`, and gives `visit` each row.
    pub(super) fn query(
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
    pub fn games_after(&self, filter: Filter, last: i64, count: usize) -> Result<Vec<Played>> {
        let sql = format!(
            "SELECT * FROM games {IN_ORDER} WHERE {{filter}} AND id > {last} ORDER BY id LIMIT {count}"
        );
        self.read(|file| {
            let mut games = Vec::new();
            filter.query(file, &sql, |row| played(row).map(|game| games.push(game)))?;
            Ok(games)
        })
    }

    /// Up to `count` games of a player or of all, newest first, leaving out the `skipped` newest.
    /// Each has the name of its board, and its try if that can be read.
    pub fn latest_games(
        &self,
        player: Option<&str>,
        skipped: i64,
        count: u32,
    ) -> Result<Vec<(Played, String, Option<Try>)>> {
        let sql = "SELECT * FROM games WHERE ?1 IS NULL OR player_key = ?1
                   ORDER BY id DESC LIMIT ? OFFSET ?";
        self.rows(sql, params![player.map(player_key), count, skipped], |row| {
            let late = if parsed::<Date>(row, "day").is_some() { "" } else { ", late" };
            let name = match (daily(row), row.get("merit")?) {
                (Some((day, launch)), _) => format!("{}{late}, {day}", games::name_of(&launch)),
                (None, Some(level @ 1_i64..)) => format!("Ladder, level {level}"),
                (None, _) => parsed(row, "board").as_ref().map(games::name_of).unwrap_or_default(),
            };
            Ok(Some((played(row)?, name, finished(row)?)))
        })
    }

    /// Gives `visit` each game, oldest first.
    pub fn each_result(&self, filter: Filter, mut visit: impl FnMut(GameResult)) -> Result<()> {
        let sql = format!(
            "SELECT board, player, outcome, ranked, merit FROM games {IN_ORDER}
             WHERE {{filter}} ORDER BY id"
        );
        self.read(|file| {
            filter.query(file, &sql, |row| {
                visit(GameResult {
                    board: row.get_ref(0)?.as_str()?,
                    player: row.get_ref(1)?.as_str()?,
                    is_won: row.get_ref(2)?.as_str()? == "won",
                    ranked: row.get(3)?,
                    score: row.get::<_, Option<i64>>(4)?.map(Score),
                });
                Ok(())
            })
        })
    }

    /// One for each player and setup. The filter should name a seed. A try that was left, even for
    /// a second one, has no outcome.
    pub fn first_tries(&self, filter: Filter) -> Result<Vec<Try>> {
        let ended = "SELECT * FROM games WHERE id IN
            (SELECT min(id) FROM games WHERE {filter} GROUP BY player_key, setup) ORDER BY id";
        let only_begun = "SELECT * FROM unfinished AS begun
            WHERE {filter} AND NOT EXISTS (SELECT 1 FROM games
                WHERE (seed, game, player_key, setup)
                    = (begun.seed, begun.game, begun.player_key, begun.setup))
            GROUP BY player_key, setup";
        self.read(|file| {
            let mut tries = Vec::new();
            filter.query(file, ended, |row| {
                if row.get("is_retry")? {
                    // The row's events are those of the second try.
                    tries.extend(begun(row)?.map(|it| Try { events: Vec::new(), ..it }));
                } else {
                    tries.extend(finished(row)?);
                }
                Ok(())
            })?;
            filter.query(file, only_begun, |row| begun(row).map(|it| tries.extend(it)))?;
            Ok(tries)
        })
    }

    /// With the command that starts it in its place, if that is known.
    pub fn finished_try(&self, id: TryId) -> Result<Option<(Try, Option<Launch>)>> {
        let sql = "SELECT * FROM games WHERE attempt = ?1 OR (id = ?1 AND attempt IS NULL)";
        let read = |row: &Row| Ok(finished(row)?.map(|it| (it, parsed(row, "launch"))));
        Ok(self.rows(sql, [id.0], read)?.pop())
    }

    pub fn saved_try(&self, id: TryId) -> Result<Option<(Try, Option<Launch>)>> {
        let sql = "SELECT * FROM unfinished WHERE attempt = ? AND launch IS NOT NULL";
        let read = |row: &Row| Ok(begun(row)?.map(|it| (it, parsed(row, "launch"))));
        Ok(self.rows(sql, [id.0], read)?.pop())
    }

    /// The player's saved games, the latest first.
    pub fn saved(&self, player: &str) -> Result<Vec<Saved>> {
        let sql = "SELECT attempt, launch, setup, day FROM unfinished
                   WHERE player_key = ? AND launch IS NOT NULL ORDER BY position DESC LIMIT ?";
        let read = |row: &Row| {
            let (id, day) = (TryId(row.get("attempt")?), date(row));
            let commands = parsed(row, "launch").zip(parsed(row, "setup"));
            Ok(commands.map(|(launch, setup)| Saved { id, launch, setup, day }))
        };
        self.rows(sql, params![player_key(player), MAX_SAVED], read)
    }

    /// The player's wins at one game, or as many as `MAX_WINS`.
    pub fn wins_with_moves(&self, player: &str, game: &str) -> Result<Vec<Win>> {
        let sql = "SELECT setup, moves FROM games
                   WHERE player_key = ? AND game = ? AND outcome = 'won' LIMIT ?";
        self.rows(sql, params![player_key(player), game, MAX_WINS], |row| {
            let moves = row.get("moves")?;
            Ok(parsed(row, "setup").map(|setup| Win { setup, moves }))
        })
    }

    pub fn has_won(&self, player: &str, setup: &Launch) -> Result<bool> {
        let sql =
            "SELECT 1 FROM games WHERE player_key = ? AND setup = ? AND outcome = 'won' LIMIT 1";
        Ok(!self.rows(sql, [player_key(player), setup.to_string()], |_| Ok(Some(())))?.is_empty())
    }

    /// The date and the launch of each daily game that the player has finished on its day.
    pub fn dailies(&self, player: &str) -> Result<Vec<(Date, Launch)>> {
        let sql = "SELECT DISTINCT day, board FROM games WHERE player_key = ? AND day IS NOT NULL";
        self.rows(sql, [player_key(player)], |row| Ok(daily(row)))
    }

    /// The same of those, between two dates, that the player has finished late.
    pub fn late_games(&self, player: &str, first: Date, last: Date) -> Result<Vec<(Date, Launch)>> {
        let sql = "SELECT DISTINCT day, launch FROM games
                   WHERE seed BETWEEN ? AND ? AND +player_key = ? AND launch LIKE '%--date%'";
        let [first, last] = [first, last].map(|it| Seed::Late(it).number().to_string());
        let read = |row: &Row| Ok(date(row).zip(parsed(row, "launch")));
        self.rows(sql, [first, last, player_key(player)], read)
    }

    /// The player's finished tries at the daily games of a date, late ones too, oldest first. Each
    /// has the launch that gave it on its day.
    pub fn daily_tries(&self, player: &str, date: Date) -> Result<Vec<(Launch, Try)>> {
        let sql = "SELECT * FROM games WHERE seed = ? AND +player_key = ? ORDER BY id";
        let values = [Seed::Daily(date).number().to_string(), player_key(player)];
        self.rows(sql, values, |row| Ok(daily(row).map(|(_, launch)| launch).zip(finished(row)?)))
    }
}

fn played(row: &Row) -> rusqlite::Result<Played> {
    let game: String = row.get("game")?;
    let (used_hint, used_undo) = (row.get("used_hint")?, row.get("used_undo")?);
    let saw_answer = row.get("saw_answer")?;
    Ok(Played {
        id: row.get("id")?,
        help: games::named(&game).ok().map(|it| Help::new(it, used_hint, used_undo, saw_answer)),
        game,
        player: row.get("player")?,
        time: row.get("time")?,
        setup: row.get("setup")?,
        seed: row.get("seed")?,
        moves: row.get("moves")?,
        outcome: row.get("outcome")?,
        used_hint,
        used_undo,
        ranked: row.get("ranked")?,
    })
}

/// `None` if the column is empty, or cannot be read.
pub(super) fn parsed<T: FromStr>(row: &Row, column: &str) -> Option<T> {
    row.get_ref(column).ok()?.as_str().ok()?.parse().ok()
}

/// Of a daily game, late or not.
fn date(row: &Row) -> Option<Date> {
    let late = || parsed::<Launch>(row, "launch")?.flags.get("date")?.parse().ok();
    parsed(row, "day").or_else(late)
}

fn daily(row: &Row) -> Option<(Date, Launch)> {
    Some((date(row)?, parsed::<Launch>(row, "board")?.with("daily", "")))
}

/// What a row of either table tells of a try, without its end. `None` if this version does not
/// have its puzzle.
fn begun(row: &Row) -> rusqlite::Result<Option<Try>> {
    let Some(puzzle) = parsed(row, "setup") else { return Ok(None) };
    let is_chosen = parsed(row, "launch").is_some_and(|it: Launch| it.flags.get("seed").is_some());
    let number = parsed(row, "seed").map(if is_chosen { Seed::Chosen } else { Seed::Random });
    let seed = parsed(row, "day").map(Seed::Daily).or(date(row).map(Seed::Late)).or(number);
    let events: String = parsed(row, "events").unwrap_or_default();
    Ok(Some(Try {
        id: TryId(row.get("attempt").or_else(|_| row.get("id"))?),
        player: row.get("player")?,
        puzzle: Puzzle { seed, ..puzzle },
        events: events.split_whitespace().map(Event::read).collect(),
        seconds: row.get::<_, Option<u32>>("seconds")?.unwrap_or(0),
        outcome: None,
        past: Past::default(),
    }))
}

fn finished(row: &Row) -> rusqlite::Result<Option<Try>> {
    let Some(mut attempt) = begun(row)? else { return Ok(None) };
    let is = |column| row.get::<_, Option<bool>>(column).map(Option::unwrap_or_default);
    attempt.past = Past {
        is_repeat: is("is_repeat")?,
        is_retry: is("is_retry")?,
        saw_answer: is("saw_answer")?,
        has_jumped: is("has_jumped")?,
    };
    // Before version 3 a row held only the moves that stood, and not whether it was given up.
    let gave_up: Option<bool> = row.get("gave_up")?;
    if gave_up.is_none() {
        attempt.events.extend(row.get_ref("moves")?.as_str()?.split_whitespace().map(Event::read));
        attempt.events.extend(is("used_hint")?.then_some(Event::Hint));
        attempt.events.extend(is("used_undo")?.then_some(Event::Undo(0)));
    }
    let stops_short =
        || attempt.replay(&Limits::new(MAX_POSITIONS)).is_ok_and(|it| it.outcome().is_none());
    let outcome = match row.get_ref("outcome")?.as_str()? {
        "won" => Outcome::Won,
        _ if gave_up.unwrap_or_else(stops_short) => Outcome::GaveUp,
        _ => Outcome::Lost,
    };
    Ok(Some(Try { outcome: Some(outcome), ..attempt }))
}
