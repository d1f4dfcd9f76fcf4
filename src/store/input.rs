//! Reads the files that a command line names. The path `-` stands for stdin.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};
use crate::levels::{ImportOptions, LevelFile, decode};

const MAX_MIB: u64 = 128;

pub fn open_levels(path: &Path, options: &ImportOptions) -> Result<LevelFile> {
    let (label, bytes) = read_bytes(path)?;
    LevelFile::from_bytes(label, bytes, options)
}

/// Returns a label for the file, to use in messages, and its text.
pub fn read_text(path: &Path) -> Result<(String, String)> {
    read_bytes(path).map(|(label, bytes)| (label, decode(&bytes)))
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
