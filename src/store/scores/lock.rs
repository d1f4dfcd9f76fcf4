//! Locks beside the score file, by which one numgames tells others what it is doing.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Connection;

use super::{FileError, ScoreFile, backend};

const MIGRATION_LOCK: &str = "migration.lock";

/// How long to wait for a lock. Another program may hold it for a moment, only to see whether it is
/// free.
const TIMEOUT: Duration = Duration::from_millis(100);

/// A lock between processes, which holds until it is dropped or its process ends, even by a kill.
pub struct Lock {
    /// SQLite does the locking, on an empty database, since it can do so on every system.
    database: Option<Connection>,
    path: PathBuf,
}

impl Lock {
    /// Takes the lock, or returns `None` if another program holds it.
    fn take(path: PathBuf) -> Option<Self> {
        // Where no lock can be made, nothing can be stored either, and that has its own warning.
        let _ = backend::make_folder_for(&path);
        let database = Connection::open(&path).and_then(|database| {
            database.busy_timeout(TIMEOUT)?;
            database.execute_batch("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")?;
            Ok(database)
        });
        match database.map_err(FileError::from) {
            Err(FileError::Locked) => None,
            database => Some(Self { database: database.ok(), path }),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        drop(self.database.take());
        let _ = fs::remove_file(&self.path);
    }
}

impl ScoreFile {
    /// Marks the class with this id as served by this program. Returns `None` if another serves it.
    pub fn claim_class(&self, id: u32) -> Option<Lock> {
        Lock::take(self.path.as_ref()?.with_file_name(format!("class-{id}.lock")))
    }
}

/// Tells other programs that the score file at this path is being migrated.
pub fn announce_migration(path: &Path) -> Option<Lock> {
    Lock::take(path.with_file_name(MIGRATION_LOCK))
}

pub fn is_migrating(path: &Path) -> bool {
    path.with_file_name(MIGRATION_LOCK).exists() && announce_migration(path).is_none()
}
