//! The score file: every finished game and every saved one, in SQLite. It is open only while it is
//! being used.

mod background;
mod connection;
mod error;
mod finish;
mod listing;
mod played;
mod progress;
mod unfinished;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use etcetera::BaseStrategy;
use rusqlite::Transaction;

use self::background::Writer;
use self::error::Cause;
pub use self::error::ScoreError;
pub use self::finish::{Finished, Receipt};
pub use self::listing::{Filter, FirstTry, GameResult};
pub use self::played::{Outcome, Played, Score, Stored};
pub use self::unfinished::{AttemptId, Change, Saved, Unfinished};
use crate::text::numbers::joined;

/// A reader waits this long for the changes that are queued, and then reads without them.
const MAX_READER_WAIT: Duration = Duration::from_millis(500);

/// Clones share one queue of changes.
#[derive(Clone)]
pub struct ScoreFile {
    path: PathBuf,
    writer: Arc<Writer>,
}

impl ScoreFile {
    pub fn locate() -> Result<Self, ScoreError> {
        let folder = match env::var_os("NUMGAMES_DATA_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => PathBuf::from(folder),
            None => etcetera::base_strategy::choose_native_strategy()
                .map_err(|_| ScoreError::NoFolder)?
                .data_dir()
                .join("numgames"),
        };
        Ok(Self::in_folder(&folder))
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self { path: folder.join("scores.db"), writer: Arc::default() }
    }

    /// Returns at once. An error is that of an earlier change.
    pub fn queue(&self, change: Change) -> Result<(), ScoreError> {
        let work = Box::new(move |file: &Transaction| change.apply(file));
        self.writer.queue(&self.path, work).map_err(|cause| self.error(cause))
    }

    /// Waits for the queued changes, but for no longer than this.
    pub fn wait(&self, timeout: Duration) {
        self.writer.wait(timeout);
    }

    /// Waits until every queued change is in the file.
    pub fn flush(&self) -> Result<(), ScoreError> {
        self.wait(Duration::MAX);
        self.writer.take_failure().map_err(|cause| self.error(cause))
    }

    fn read<T: Default>(
        &self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, ScoreError> {
        self.wait(MAX_READER_WAIT);
        connection::read(&self.path, work).map_err(|cause| self.error(cause))
    }

    fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, ScoreError> {
        let (sender, value) = mpsc::channel();
        let work = Box::new(move |file: &Transaction| work(file).map(|it| _ = sender.send(it)));
        self.writer.run(&self.path, work).map_err(|cause| self.error(cause))?;
        Ok(value.recv().expect("work that succeeded has sent its value"))
    }

    fn error(&self, cause: impl Into<Arc<Cause>>) -> ScoreError {
        ScoreError::File { path: self.path.clone(), cause: cause.into() }
    }
}

/// Whose games these are when nobody is named.
pub fn default_player() -> String {
    let chosen = env::var("NUMGAMES_PLAYER").ok().filter(|name| !name.trim().is_empty());
    chosen.or_else(|| whoami::username().ok()).unwrap_or_else(|| "player".to_owned())
}

/// The same for every way of typing one name. It is stored, so a change needs a migration.
pub fn player_key(name: &str) -> String {
    joined(name.split_whitespace(), " ").to_lowercase()
}
