//! Reads the files that a command line names. The path `-` stands for stdin.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::formats::is_hidden;
use crate::levels::{ImportOptions, LevelFile};

const MAX_MIB: u64 = 128;
const MAX_FILES: usize = 10_000;

pub fn open_levels(path: &Path, options: &ImportOptions) -> Result<LevelFile> {
    let (label, bytes) = read_bytes(path)?;
    LevelFile::from_bytes(label, bytes, options)
}

/// Returns the files in a folder and in the folders inside it, in order, or else the path itself.
pub fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if is_stdin(path) || !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let cannot_read =
        |cause: &dyn Display| Error::BadInput(format!("cannot read {}: {cause}", path.display()));
    let (mut files, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).map_err(|it| cannot_read(&it))? {
            let entry = entry.map_err(|it| cannot_read(&it))?;
            if is_hidden(&entry.file_name().to_string_lossy()) {
                continue;
            }
            // A link to a folder could lead in a circle, and reading a pipe could wait for ever.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            } else if entry.path().is_file() {
                files.push(entry.path());
            }
        }
        if files.len() + folders.len() > MAX_FILES {
            return Err(cannot_read(&format!("a folder can hold at most {MAX_FILES} files")));
        }
    }
    if files.is_empty() {
        return Err(cannot_read(&"the folder holds no file"));
    }
    files.sort();
    Ok(files)
}

/// Returns a label for the file, to use in messages, and its bytes.
pub fn read_bytes(path: &Path) -> Result<(String, Vec<u8>)> {
    let label = if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() };
    match read(path) {
        Ok(bytes) => Ok((label, bytes)),
        Err(cause) => Err(Error::BadInput(format!("cannot read {label}: {cause}"))),
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let max_bytes = MAX_MIB << 20;
    let mut bytes = Vec::new();
    if input.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes {
        return Err(io::Error::other(format!("a file can be at most {MAX_MIB} MiB; split it")));
    }
    Ok(bytes)
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}
