//! Why the score file cannot be used, in words that say what to do.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use rusqlite::ErrorCode;

#[derive(Debug, thiserror::Error)]
pub enum ScoreError {
    #[error("there is no home folder to keep scores in; set NUMGAMES_DATA_DIR")]
    NoFolder,
    #[error("cannot use the score file {}: {cause}", path.display())]
    File { path: PathBuf, cause: Arc<Cause> },
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("it was written by a newer numgames; upgrade to use it")]
    Newer,
    #[error("it is damaged, or not a score file; move it away to start afresh")]
    Foreign,
    #[error("it is read-only, or its folder is")]
    ReadOnly,
    #[error("it could not be written ({0}); the disk may be full")]
    Full(rusqlite::Error),
    #[error(transparent)]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Self {
        let write_failed = error
            .sqlite_error()
            .is_some_and(|error| error.extended_code == rusqlite::ffi::SQLITE_IOERR_WRITE);
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::Foreign,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            code if write_failed || code == Some(ErrorCode::DiskFull) => Self::Full(error),
            _ => Self::Sqlite(error),
        }
    }
}
