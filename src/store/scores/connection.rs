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
    survive_file_size_limit();
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut connection = open(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    // The lock comes first, so that of many new games only one makes the tables.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (migration, version) in MIGRATIONS.iter().zip(1..).skip(version(&transaction, path)?) {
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
    if version(&transaction, path)? == 0 { Ok(T::default()) } else { Ok(work(&transaction)?) }
}

fn open(path: &Path, may_create: OpenFlags) -> Result<Connection, Cause> {
    // Checked here because the system lets root write to a file that is marked read-only.
    let is_read_only = fs::metadata(path).is_ok_and(|file| file.permissions().readonly());
    // Even a reader asks to write, so that it can roll back what a killed game left half done.
    let flags = if is_read_only {
        OpenFlags::SQLITE_OPEN_READ_ONLY
    } else {
        OpenFlags::SQLITE_OPEN_READ_WRITE | may_create
    };
    // Absolute, so that SQLite cannot take a folder named "file:..." for a URI.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(connection)
}

fn version(transaction: &Transaction, path: &Path) -> Result<usize, Cause> {
    let pragma = |name| transaction.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let (id, version) = (pragma("application_id")?, pragma("user_version")?);
    match usize::try_from(version) {
        // SQLite takes a file of one byte for an empty one.
        Ok(0) if id == 0 && pragma("schema_version")? == 0 && fs::metadata(path)?.len() != 1 => {
            Ok(0)
        }
        Ok(version) if version > MIGRATIONS.len() => Err(Cause::Newer),
        Ok(version @ 1..) if id == APPLICATION_ID => Ok(version),
        _ => Err(Cause::Foreign),
    }
}

/// Past `ulimit -f`, a write would end the process by a signal. With a handler it only fails.
fn survive_file_size_limit() {
    #[cfg(unix)]
    {
        use std::sync::Once;
        use std::sync::atomic::AtomicBool;

        static HANDLED: Once = Once::new();
        static RAISED: AtomicBool = AtomicBool::new(false);
        HANDLED
            .call_once(|| drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &RAISED)));
    }
}
