//! Opens the score database for one transaction, and migrates it first if it is of an older version.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::migration::{self, LATEST};
use super::{FileError, backend};

/// How long to wait for other games to finish writing.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// Runs `work` in one transaction that may write, making the file if need be.
pub(super) fn write<T>(
    path: &Path,
    work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
) -> Result<T, FileError> {
    backend::make_folder_for(path)?;
    let connection = open(path, OpenFlags::SQLITE_OPEN_CREATE, BUSY_TIMEOUT)?;
    // The lock comes first, so that of many programs only one makes or migrates the tables.
    let begin = || Ok(Transaction::new_unchecked(&connection, TransactionBehavior::Immediate)?);
    let transaction = retry_during_migration(path, begin)?;
    // A name that is deleted or corrected must not stay readable in a free page.
    transaction.pragma_update(None, "secure_delete", true)?;
    let version = migration::version(&transaction)?;
    let _announcement = (1..LATEST).contains(&version).then(|| backend::announce_migration(path));
    if version < LATEST {
        migration::migrate(&transaction, version)?;
    }
    let value = work(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

/// Reads the file, and remembers what went wrong so that the next read does not wait for it again.
#[derive(Default)]
pub(super) struct Reader {
    was_locked: AtomicBool,
    /// A migrated copy in memory, which stands in for an older file that cannot be written.
    copy: Mutex<Option<Connection>>,
    /// The connection that `try_read` reuses. Opening the file for each move would double the time
    /// that a move takes.
    idle_connection: Mutex<Option<Connection>>,
}

impl Reader {
    /// Whether the last read gave up waiting for another program.
    pub fn was_locked(&self) -> bool {
        self.was_locked.load(Ordering::Relaxed)
    }

    /// Runs `work` on what is stored. If nothing is, it returns the default and makes no file.
    pub fn read<T: Default>(
        &self,
        path: &Path,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, FileError> {
        if !backend::exists(path)? {
            return Ok(T::default());
        }
        let timeout = if self.was_locked() { Duration::ZERO } else { BUSY_TIMEOUT };
        let connection = open(path, OpenFlags::empty(), timeout)?;
        let transaction = connection.unchecked_transaction()?;
        let version = retry_during_migration(path, || migration::version(&transaction));
        self.was_locked.store(matches!(version, Err(FileError::Locked)), Ordering::Relaxed);
        match version? {
            0 => return Ok(T::default()),
            LATEST => return Ok(work(&transaction)?),
            _ => drop(transaction),
        }
        let mut copy = self.copy.lock().unwrap_or_else(PoisonError::into_inner);
        if copy.is_none() && write(path, |_| Ok(())).is_err() {
            *copy = Some(migrated_copy(&connection)?);
        }
        Ok(work(&copy.as_ref().unwrap_or(&connection).unchecked_transaction()?)?)
    }

    /// Runs `work` without waiting. Returns `None` if the file is locked, missing or not yet
    /// migrated.
    pub fn try_read<T>(
        &self,
        path: &Path,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Option<T> {
        let open_if_up_to_date = || {
            let connection = open(path, OpenFlags::empty(), Duration::ZERO).ok()?;
            (migration::version(&connection).ok()? == LATEST).then_some(connection)
        };
        let connection = self.idle_connection.lock().ok()?.take().or_else(open_if_up_to_date)?;
        let value = work(&connection).ok();
        // Only Unix keeps the connection, since on other systems an open file cannot be moved or
        // replaced.
        *self.idle_connection.lock().ok()? = cfg!(unix).then_some(connection);
        value
    }
}

/// Writes the file anew, so that nothing that an earlier version deleted can still be read in it.
pub(super) fn compact(path: &Path) -> Result<(), FileError> {
    Ok(open(path, OpenFlags::empty(), BUSY_TIMEOUT)?.execute_batch("VACUUM")?)
}

fn migrated_copy(original: &Connection) -> Result<Connection, FileError> {
    // The name lets two connections of this process reach one database in memory.
    let name = format!("file:copy-{:p}?mode=memory&cache=shared", original);
    let mut copy = Connection::open(&name)?;
    original.execute("VACUUM INTO ?", [&name])?;
    let transaction = copy.transaction()?;
    migration::migrate(&transaction, migration::version(&transaction)?)?;
    transaction.commit()?;
    Ok(copy)
}

/// Tries again for as long as the file is locked by a migration, which may outlast any timeout.
fn retry_during_migration<T>(
    path: &Path,
    attempt: impl Fn() -> Result<T, FileError>,
) -> Result<T, FileError> {
    loop {
        // A migration may end just after the attempt has given up waiting for it.
        let was_migrating = backend::is_migrating(path);
        match attempt() {
            Err(FileError::Locked) if was_migrating || backend::is_migrating(path) => {}
            result => return result,
        }
    }
}

/// Opens the database. Even a reader asks to write, so that it can roll back what a killed game
/// left half done. SQLite opens the file read-only if it must.
fn open(path: &Path, may_create: OpenFlags, timeout: Duration) -> Result<Connection, FileError> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX | may_create;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(timeout)?;
    Ok(connection)
}
