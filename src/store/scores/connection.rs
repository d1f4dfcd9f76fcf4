//! Opens the score database, and brings it up to date without ever writing over a stranger's file.

use std::path::Path;
use std::time::Duration;

use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::{Cause, medium};
use crate::text::names::player_key;

/// "NumG", in the file's header.
const APPLICATION_ID: i32 = 0x4e75_6d47;

/// Entry `n` takes version `n` to version `n + 1`. An empty file is version 0.
const MIGRATIONS: [&[&str]; 4] = [
    &[include_str!("v1.sql")],
    &[VERSION_1_GAMES, include_str!("v2.sql")],
    &[include_str!("v3.sql")],
    &[include_str!("v4.sql")],
];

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

/// The tables that version 2 added, for a reader of version 1.
const VERSION_2_TABLES: &str = "
    CREATE TEMP TABLE unfinished
        (position, attempt, game, player, player_key, setup, seed, day, launch, events, seconds);
    CREATE TEMP TABLE answers_seen (player_key, game, puzzle)";

const VERSION_3_COLUMNS: &str = "NULL AS attempt, NULL AS launch, NULL AS events, NULL AS seconds,
    NULL AS gave_up, NULL AS is_repeat, NULL AS has_jumped";

/// Only the key of a name that is not ASCII can differ from version 2's.
const VERSION_3_KEY: &str =
    "iif(player_key GLOB '*[^ -~]*', player_key(player), player_key) AS player_key";

const FIRST_VERSION_WITH_PACKS: usize = 4;

/// How long to wait for other games to finish writing.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// Runs `work` in one transaction that may write, making the file if need be.
pub(super) fn write<T>(
    path: &Path,
    work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
) -> Result<T, Cause> {
    medium::make_folder_for(path)?;
    let mut connection = open(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    // The lock comes first, so that of many programs only one makes or migrates the tables.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (migration, version) in MIGRATIONS.iter().zip(1..).skip(version(&transaction)?) {
        migration.iter().try_for_each(|sql| transaction.execute_batch(sql))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    let value = work(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

/// Runs `work` on the stored games. Without any, it gives the default and makes no file.
pub(super) fn read<T: Default>(
    path: &Path,
    work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
) -> Result<T, Cause> {
    keeping_version(path, TransactionBehavior::Deferred, work)
}

pub(super) fn has_packs(file: &Transaction) -> bool {
    matches!(version(file), Ok(FIRST_VERSION_WITH_PACKS..))
}

/// An older file looks like a new one to `work`, and stays in its version. What is written to a
/// table that it lacks is dropped.
pub(super) fn keeping_version<T: Default>(
    path: &Path,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
) -> Result<T, Cause> {
    if !medium::exists(path)? {
        return Ok(T::default());
    }
    let mut connection = open(path, OpenFlags::empty())?;
    let transaction = connection.transaction_with_behavior(behavior)?;
    let games = format!("CREATE TEMP VIEW games AS SELECT *, {VERSION_3_COLUMNS} FROM");
    match version(&transaction)? {
        0 => return Ok(T::default()),
        1 => transaction.execute_batch(&format!(
            "{VERSION_1_GAMES}; {games} version_1_games; {VERSION_2_TABLES}"
        ))?,
        2 => transaction.execute_batch(&format!(
            "{games} (SELECT id, game, player, time, setup, seed, moves, outcome, used_hint,
                 used_undo, board, ranked, merit, {VERSION_3_KEY}, day, is_retry, saw_answer
                 FROM main.games);
             CREATE TEMP VIEW unfinished AS SELECT position, attempt, game, player, {VERSION_3_KEY},
                 setup, seed, day, launch, events, NULL AS seconds FROM main.unfinished"
        ))?,
        _ => {}
    }
    let value = work(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

/// Writes the file anew, so that nothing deleted from it can still be read there.
pub(super) fn compact(path: &Path) -> Result<(), Cause> {
    Ok(open(path, OpenFlags::empty())?.execute_batch("VACUUM")?)
}

/// Even a reader asks to write, so that it can roll back what a killed game left half done. SQLite
/// opens the file read-only if it must.
fn open(path: &Path, may_create: OpenFlags) -> Result<Connection, Cause> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX | may_create;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.create_scalar_function("player_key", 1, FunctionFlags::default(), |call| {
        Ok(player_key(&call.get::<String>(0)?))
    })?;
    Ok(connection)
}

fn version(transaction: &Transaction) -> Result<usize, Cause> {
    let pragma = |name| transaction.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    match (pragma("application_id")?, usize::try_from(pragma("user_version")?)) {
        (0, Ok(0)) if pragma("schema_version")? == 0 => Ok(0),
        (APPLICATION_ID, Ok(version)) if version > MIGRATIONS.len() => Err(Cause::Newer),
        (APPLICATION_ID, Ok(version @ 1..)) => Ok(version),
        _ => Err(Cause::Foreign),
    }
}
