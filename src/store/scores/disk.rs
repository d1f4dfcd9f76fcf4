//! The score file as a file on this machine.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};
use std::{env, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use rusqlite::MAIN_DB;

use super::ScoreFile;
pub use super::background::Writer;
pub use super::lock::{announce_migration, is_migrating};
use crate::error::Result;

impl ScoreFile {
    /// Finds the file in `NUMGAMES_DATA_DIR`, or else in the user's data folder.
    pub fn locate() -> Self {
        let chosen = env::var_os("NUMGAMES_DATA_DIR").filter(|folder| !folder.is_empty());
        let usual = || Some(choose_native_strategy().ok()?.data_dir().join("numgames"));
        Self::in_folder(chosen.map(PathBuf::from).or_else(usual).as_deref())
    }

    pub fn in_folder(folder: Option<&Path>) -> Self {
        Self::at(folder.map(|folder| folder.join("scores.db")))
    }
}

pub fn exists(path: &Path) -> io::Result<bool> {
    path.try_exists()
}

pub fn make_folder_for(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    path.parent().map_or(Ok(()), |folder| builder.recursive(true).create(folder))
}

pub fn copy_of(file: &ScoreFile) -> Result<Vec<u8>> {
    file.read(|file| Ok(file.serialize(MAIN_DB)?.to_vec()))
}
