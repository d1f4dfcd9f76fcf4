//! The score file, which holds the history, the packs, the classes and the mark books in SQLite. It is locked only
//! while it is being used.

mod attempts;
#[cfg(not(target_family = "wasm"))]
mod background;
mod backup;
mod book_edits;
mod books;
mod classes;
mod connection;
mod contents;
#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(not(target_family = "wasm"))]
mod export;
mod history;
#[cfg(not(target_family = "wasm"))]
mod lock;
#[cfg(target_family = "wasm")]
mod memory;
mod migration;
mod packs;
mod unfiled;
mod work;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rusqlite::{ErrorCode, Transaction};

pub use self::backup::Backup;
pub use self::book_edits::BookEdit;
pub use self::books::{ListedPupil, StoredBook, Task, TaskId};
pub use self::classes::{Pupil, StoredClass, StoredRound};
pub use self::contents::Contents;
#[cfg(not(target_family = "wasm"))]
use self::disk as backend;
#[cfg(not(target_family = "wasm"))]
pub use self::export::ExportedGame;
#[cfg(not(target_family = "wasm"))]
pub use self::lock::Lock;
#[cfg(target_family = "wasm")]
use self::memory as backend;
pub use self::packs::StoredPack;
pub use self::unfiled::UnfiledCode;
pub use self::work::{BookId, Filed, PupilId, Shelf, Work};
use crate::error::{Error, Result};

/// A reader waits this long for the changes that are queued, and then reads without them.
const MAX_READER_WAIT: Duration = Duration::from_millis(500);

type Write = Box<dyn Fn(&Transaction) -> rusqlite::Result<()> + Send>;
type WriteResult<T = ()> = Result<T, Arc<FileError>>;

/// A handle to the score file. Clones share one queue of changes.
#[derive(Clone)]
pub struct ScoreFile {
    /// The file's path, or `None` if there is no data folder.
    path: Option<PathBuf>,
    writer: Arc<backend::Writer>,
    reader: Arc<connection::Reader>,
}

impl ScoreFile {
    fn at(path: Option<PathBuf>) -> Self {
        Self { path, writer: Arc::default(), reader: Arc::default() }
    }

    /// Runs `work` with the file's path, and names the file in its error.
    fn with_path<T, E: Into<Arc<FileError>>>(
        &self,
        work: impl FnOnce(&Path) -> Result<T, E>,
    ) -> Result<T> {
        let no_folder = "there is no home folder to keep scores in; set NUMGAMES_DATA_DIR";
        let path = self.path.as_ref().ok_or_else(|| Error::Failed(no_folder.to_owned()))?;
        work(path).map_err(|cause| {
            Error::Failed(format!("cannot use the score file {}: {}", path.display(), cause.into()))
        })
    }

    /// Runs `work` in a transaction that only reads, after a short wait for queued changes.
    fn read<T: Default>(
        &self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T> {
        if !self.reader.was_locked() {
            let _ = self.writer.wait(MAX_READER_WAIT);
        }
        self.with_path(|path| self.reader.read(path, work))
    }

    /// Runs `work` in a transaction, and returns when it is in the file or has failed.
    fn run<T: Send + 'static>(
        &self,
        work: impl Fn(&Transaction) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.with_path(|path| self.writer.run(path, work))
    }

    /// Queues the work and returns at once. The work is retried until it is in the file. An error
    /// is that of the latest transaction.
    fn queue_work(
        &self,
        work: impl Fn(&Transaction) -> rusqlite::Result<()> + Send + 'static,
    ) -> Result<()> {
        self.with_path(|path| self.writer.queue(path, Box::new(work)))
    }
}

/// Why the file cannot be used, in words that say what to do.
#[derive(Debug, thiserror::Error)]
enum FileError {
    #[error("it was written by a newer numgames; upgrade to use it")]
    Newer,
    #[error("it is damaged, or not a score file; move it away to start afresh")]
    NotAScoreFile,
    #[error("another program has locked it")]
    Locked,
    #[error("it is read-only, or its folder is")]
    ReadOnly,
    #[error("it could not be written ({0}); the disk may be full")]
    Full(rusqlite::Error),
    #[error(transparent)]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<rusqlite::Error> for FileError {
    fn from(error: rusqlite::Error) -> Self {
        let write_failed = error
            .sqlite_error()
            .is_some_and(|error| error.extended_code == rusqlite::ffi::SQLITE_IOERR_WRITE);
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::NotAScoreFile,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            code if write_failed || code == Some(ErrorCode::DiskFull) => Self::Full(error),
            _ => Self::Sqlite(error),
        }
    }
}
