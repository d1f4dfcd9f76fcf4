//! What this machine gives the engine: the clock, the login name and level files.

use std::env;
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::decode;
use super::scores::ScoreFile;
use crate::engine::Host;
use crate::error::{Error, Result};
use crate::games::packs::READY;
use crate::rules::seeded_rng;
use crate::text::levels::LevelFile;
use crate::text::names::player_key;

const MAX_MIB: u64 = 128;

pub fn host(scores: &ScoreFile) -> Host {
    let chosen = env::var("NUMGAMES_PLAYER").ok().filter(|name| !player_key(name).is_empty());
    Host {
        login: chosen.or_else(|| whoami::username().ok()).unwrap_or_else(|| "player".to_owned()),
        now: Timestamp::now,
        zone: TimeZone::system,
        random: seeded_rng(rand::random()),
        is_browser: false,
        open_levels: Some(|path| Ok((open_levels(path)?, lasting_path(path)))),
        store: Some(Box::new(scores.clone())),
    }
}

/// The path in a form that finds the file again from any folder.
fn lasting_path(path: &Path) -> Option<String> {
    let path = path::absolute(path).ok().filter(|path| path.is_file())?;
    path.into_os_string().into_string().ok()
}

/// `-` is stdin.
pub fn open_levels(path: &Path) -> Result<LevelFile> {
    let (label, text) = read_text(path)?;
    LevelFile::from_text(label, text)
}

/// What to call the file, and its text. `-` is stdin.
pub fn read_text(path: &Path) -> Result<(String, String)> {
    let label = if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() };
    match read(path) {
        Ok(text) => Ok((label, text)),
        Err(cause) => Err(Error::BadInput(format!("cannot read {label}: {cause}"))),
    }
}

/// The same, or of the ready pack with that name if there is no such file.
pub fn read_pack(path: &Path) -> Result<(String, String)> {
    match READY.iter().find(|ready| path == Path::new(ready.name) && !path.is_file()) {
        Some(ready) => Ok((ready.name.to_owned(), ready.text.to_owned())),
        None => read_text(path),
    }
}

fn read(path: &Path) -> io::Result<String> {
    let input: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let max_bytes = MAX_MIB << 20;
    let mut bytes = Vec::new();
    if input.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes {
        return Err(io::Error::other(format!("a file can be at most {MAX_MIB} MiB; split it")));
    }
    Ok(decode(&bytes))
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}
