//! The score file in the offline page: the same bytes, in SQLite's file system in memory.

#![warn(dead_code, unused_imports)]

use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rusqlite::Transaction;
use sqlite_wasm_rs::{MemVfsUtil, WasmOsCallback};

use super::{Contents, FileError, ScoreFile, Write, WriteResult, connection, contents};
use crate::engine::Query;
use crate::error::{Error, Result};

const NAME: &str = "scores.db";

/// The name under which an uploaded file is examined, before it may replace the score file.
const CANDIDATE: &str = "candidate.db";

fn files() -> MemVfsUtil<WasmOsCallback> {
    MemVfsUtil::new()
}

impl ScoreFile {
    pub fn in_memory() -> Self {
        Self::at(Some(NAME.into()))
    }

    /// Returns the file's bytes, which are empty until something is stored.
    pub fn export(&self) -> Vec<u8> {
        files().export_db(NAME).unwrap_or_default()
    }

    /// Replaces the file with bytes that `export` gave, or that `examine` has passed.
    pub fn replace(&self, bytes: &[u8]) {
        files().delete_db(NAME);
        // Importing no bytes fails, which rightly leaves no file.
        let _ = files().import_db(NAME, bytes);
    }

    /// Counts what these bytes hold, if they are a sound score file.
    pub fn examine(bytes: &[u8]) -> Result<Contents> {
        let count = |file: &Transaction| {
            let verdict: String = file.query_row("PRAGMA integrity_check", [], |row| row.get(0))?;
            let count = contents::count(file, Query::default())?;
            Ok((verdict == "ok").then_some(count))
        };
        let imported = files().import_db(CANDIDATE, bytes).map_err(|_| FileError::NotAScoreFile);
        let counted =
            imported.and_then(|()| connection::Reader::default().read(Path::new(CANDIDATE), count));
        files().delete_db(CANDIDATE);
        match counted {
            Ok(Some(count)) => Ok(count),
            Err(newer @ FileError::Newer) => Err(Error::bad_input(newer)),
            Ok(None) | Err(_) => Err(Error::bad_input("it is damaged, or not a score file")),
        }
    }
}

/// Returns the bytes as they are, so that a damaged file can be saved too.
pub fn copy_of(file: &ScoreFile) -> Result<Vec<u8>> {
    Ok(file.export())
}

pub fn exists(path: &Path) -> io::Result<bool> {
    Ok(files().exists(&path.to_string_lossy()))
}

pub fn make_folder_for(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Does nothing, since no other program can reach the file.
pub fn announce_migration(_: &Path) {}

pub fn is_migrating(_: &Path) -> bool {
    false
}

/// A writer that makes each change at once, since there are no threads and no disk to wait for.
#[derive(Default)]
pub struct Writer {
    /// Why a queued change was not made. The change is never retried.
    failure: OnceLock<Arc<FileError>>,
}

impl Writer {
    pub(super) fn queue(&self, path: &Path, work: Write) -> WriteResult {
        self.run(path, work).inspect_err(|cause| _ = self.failure.set(cause.clone()))
    }

    pub(super) fn run<T>(
        &self,
        path: &Path,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, Arc<FileError>> {
        connection::write(path, work).map_err(Arc::new)
    }

    pub(super) fn wait(&self, _: Duration) -> WriteResult<bool> {
        self.failure.get().cloned().map_or(Ok(true), Err)
    }
}
