//! Level files on disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::error::{Error, Result};
use crate::text::levels::LevelFile;

const MAX_MIB: u64 = 128;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The path in a form that finds the file again from any folder.
pub fn lasting_path(path: &Path) -> Option<String> {
    let path = path::absolute(path).ok().filter(|path| path.is_file())?;
    path.into_os_string().into_string().ok()
}

/// `-` is stdin.
pub fn open_levels(path: &Path) -> Result<LevelFile> {
    let label = if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() };
    match read(path) {
        Ok(text) => LevelFile::from_text(label, text),
        Err(cause) => Err(Error::BadInput(format!("cannot read {label}: {cause}"))),
    }
}

fn read(path: &Path) -> io::Result<String> {
    let input: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let max_bytes = MAX_MIB << 20;
    let mut bytes = Vec::new();
    if input.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes {
        return Err(io::Error::other(format!(
            "a level file can be at most {MAX_MIB} MiB; split the pack"
        )));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    Ok(detector.guess(None, Utf8Detection::Allow).decode(&bytes).0.into_owned())
}
