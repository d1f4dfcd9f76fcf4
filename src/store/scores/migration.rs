//! Brings a score file of any earlier version up to date. No other code knows an older schema.

use std::cell::RefCell;
use std::collections::HashMap;

use rusqlite::functions::{Context as Call, FunctionFlags};
use rusqlite::{Connection, ToSql, Transaction};

use super::FileError;
use super::attempts::{read_events, read_outcome};
use crate::engine::{Attempt, AttemptId, Event, Game, GameCommand, PackId, Past, Puzzle, Seed};
use crate::rules::Limits;
use crate::text::names::player_key;

/// The mark of a score file in SQLite's header, which spells "NumG".
const APPLICATION_ID: i32 = 0x4e75_6d47;

/// Entry `n` takes version `n` to version `n + 1`. An empty file is version 0.
const MIGRATIONS: [&[&str]; 7] = [
    &[include_str!("v1.sql")],
    &[VERSION_1_GAMES, include_str!("v2.sql")],
    &[include_str!("v3.sql")],
    &[include_str!("v4.sql")],
    &[include_str!("v5.sql")],
    &[include_str!("v6.sql")],
    &[include_str!("v7.sql")],
];

pub const LATEST: usize = MIGRATIONS.len();

/// Version 1 did not mark daily games, but a daily game's seed is a date within a day of its time.
const VERSION_1_GAMES: &str = "
    CREATE TEMP VIEW version_1_games AS SELECT *,
        player_key(player) AS player_key,
        (SELECT day FROM (SELECT date(format('%.4s-%.2s-%s', seed, substr(seed, 5), substr(seed, 7))) AS day)
         WHERE (game = 'guess' OR board = 'numgames calc --daily') AND length(seed) = 8
           AND abs(julianday(day) - julianday(date(time))) <= 1) AS day,
        0 AS is_retry,
        0 AS saw_answer
    FROM main.games";

/// The most positions that may be searched to replay one stored game.
const MAX_POSITIONS: usize = 500_000;

/// Returns the file's schema version. Refuses another program's file, and one from a newer version.
pub fn version(file: &Connection) -> Result<usize, FileError> {
    let pragma = |name| file.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    match (pragma("application_id")?, usize::try_from(pragma("user_version")?)) {
        (0, Ok(0)) if pragma("schema_version")? == 0 => Ok(0),
        (APPLICATION_ID, Ok(version)) if version > LATEST => Err(FileError::Newer),
        (APPLICATION_ID, Ok(version @ 1..)) => Ok(version),
        _ => Err(FileError::NotAScoreFile),
    }
}

pub fn migrate(file: &Transaction, from: usize) -> rusqlite::Result<()> {
    add_functions(file)?;
    for sql in MIGRATIONS[from..].concat() {
        file.execute_batch(sql)?;
    }
    file.pragma_update(None, "application_id", APPLICATION_ID)?;
    file.pragma_update(None, "user_version", LATEST as u32)
}

/// Gives the migrations the functions that SQLite lacks.
fn add_functions(file: &Connection) -> rusqlite::Result<()> {
    fn add<T: ToSql + 'static>(
        file: &Connection,
        name: &str,
        function: impl Fn(&Call) -> rusqlite::Result<T> + Send + 'static,
    ) -> rusqlite::Result<()> {
        file.create_scalar_function(name, -1, FunctionFlags::default(), function)
    }
    add(file, "player_key", |call| Ok(player_key(&call.get::<String>(0)?)))?;
    add(file, "pack_id", |call| {
        Ok(PackId::new(PackId(call.get(0)?), &call.get::<String>(1)?, call.get(2)?).0)
    })?;
    add(file, "run_seed", |call| {
        let text: String = call.get(0)?;
        Ok(text.lines().find_map(|line| line.strip_prefix("Run: ")).map(str::to_owned))
    })?;
    add(file, "late_day", |call| Ok(flag(call.get(0)?, "date")))?;
    add(file, "seed_kind", |call| Ok(seed_kind(call.get(0)?, call.get(1)?, call.get(2)?)))?;
    let replayer = Replayer::default();
    add(file, "stops_short", move |call| {
        let seed = call.get::<Option<String>>(1)?.and_then(|seed| seed.parse().ok());
        let replayed = replayer.replay(call.get(0)?, seed, &read_events(&call.get::<String>(2)?));
        Ok(replayed.is_some_and(|(_, game)| game.outcome().is_none()))
    })?;
    let replayer = Replayer::default();
    add(file, "run_points", move |call| {
        let events = read_events(&call.get::<String>(1)?);
        let outcome = read_outcome(&call.get::<String>(2)?);
        let past = Past { saw_answer: call.get(3)?, ..Past::default() };
        Ok(replayer.replay(call.get(0)?, None, &events).and_then(|(puzzle, game)| {
            let (id, player) = (AttemptId(0), String::new());
            Attempt { id, player, puzzle, events, seconds: 0, outcome, past }.run_points(&*game)
        }))
    })
}

/// Returns the value of a flag in a stored command.
fn flag(command: Option<String>, name: &str) -> Option<String> {
    command?.parse::<GameCommand>().ok()?.flags.take(name)
}

fn seed_kind(
    seed: Option<String>,
    day: Option<String>,
    command: Option<String>,
) -> Option<&'static str> {
    let command = command.and_then(|command| command.parse::<GameCommand>().ok());
    let has = |name| command.as_ref().is_some_and(|command| command.flags.get(name).is_some());
    seed.map(|_| match day {
        Some(_) => "daily",
        None if has("date") => "late",
        None if has("seed") || has("puzzle") => "chosen",
        None => "random",
    })
}

/// Plays stored games again. It reads each setup only once, since a file has many of each.
#[derive(Default)]
struct Replayer(RefCell<HashMap<String, Option<Puzzle>>>);

impl Replayer {
    /// Returns the puzzle and the game after these events, or `None` for a game that is damaged or
    /// that this version does not have.
    fn replay(
        &self,
        setup: String,
        seed: Option<u64>,
        events: &[Event],
    ) -> Option<(Puzzle, Box<dyn Game>)> {
        let mut puzzles = self.0.borrow_mut();
        let puzzle = puzzles.entry(setup).or_insert_with_key(|setup| setup.parse().ok()).clone()?;
        let start =
            puzzle.params.start(seed.map(Seed::Chosen), &Limits::new(MAX_POSITIONS)).ok()?;
        Some((puzzle, start.after(&Event::standing(events)).ok()?))
    }
}
