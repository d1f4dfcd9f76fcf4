//! Opens the score database, and brings it up to date without ever writing over a stranger's file.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::Cause;

/// "NumG", in the file's header.
const APPLICATION_ID: i32 = 0x4e75_6d47;

/// Entry `n` takes version `n` to version `n + 1`. An empty file is version 0.
const MIGRATIONS: [&str; 1] = [include_str!("v1.sql")];

/// How long to wait for other games to finish writing.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// Runs `work` in one transaction that may write, making the file if need be.
pub fn write<T>(
    path: &Path,
    work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
) -> Result<T, Cause> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut connection = open(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    // The lock comes first, so that of many new games only one makes the tables.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (migration, version) in MIGRATIONS.iter().zip(1..).skip(version(&transaction)?) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    let value = work(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

/// Runs `work` on the stored games. Without any, it gives the default and makes no file.
pub fn read<T: Default>(
    path: &Path,
    work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
) -> Result<T, Cause> {
    if !path.try_exists()? {
        return Ok(T::default());
    }
    let mut connection = open(path, OpenFlags::empty())?;
    let transaction = connection.transaction()?;
    if version(&transaction)? == 0 { Ok(T::default()) } else { Ok(work(&transaction)?) }
}

/// Even a reader asks to write, so that it can roll back what a killed game left half done. SQLite
/// opens the file read-only if it must.
fn open(path: &Path, may_create: OpenFlags) -> Result<Connection, Cause> {
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | may_create)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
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
