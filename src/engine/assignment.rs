//! A pack that someone has set: the same puzzles for everyone, with every try at them kept.

use std::fmt;
use std::hash::Hasher;
use std::str::FromStr;

use fnv::FnvHasher;

use super::{Address, GameCommand};
use crate::error::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Assignment {
    pub id: PackId,
    /// The id that hand-in codes carry. It is made from the puzzles alone, so that correcting a
    /// title or a name spoils no code.
    pub code_id: PackId,
    pub file: PackFile,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackId(pub u32);

/// It prints as a pack file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackFile {
    pub title: String,
    pub allows_help: bool,
    /// The seed, if it is a run of ten.
    pub run: Option<u64>,
    pub lines: Vec<PackLine>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackLine {
    /// These two may be empty.
    pub chapter: String,
    pub name: String,
    pub command: GameCommand,
}

/// The same in every version and on every machine, since ids, seeds and codes are made with it.
pub fn stable_hash(bytes: &[u8]) -> u32 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish() as u32
}

impl PackId {
    /// What stands in a launch in place of a game's name.
    pub const GAME: &str = "pack";

    /// The same puzzles under another title, or without hints, are a pack of their own. Stored
    /// attempts carry this id, so it must never change.
    pub fn new(code_id: Self, title: &str, allows_help: bool) -> Self {
        Self(stable_hash(format!("{code_id} {allows_help} {title}").as_bytes()))
    }

    pub fn command(self) -> GameCommand {
        GameCommand::bare(Self::GAME).with("id", self)
    }

    pub fn map(self) -> Address {
        Address::Map(self.command())
    }
}

impl fmt::Display for PackId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

impl FromStr for PackId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        u32::from_str_radix(text, 16).map(Self).map_err(|_| Error::NotFound("pack"))
    }
}

impl PackFile {
    pub const MAX_PUZZLES: usize = 200;

    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), allows_help: true, run: None, lines: Vec::new() }
    }

    /// Returns an address that holds the whole pack, and so opens it for anyone.
    ///
    /// The checksum comes before the text, so that no cut can take it and leave a part of the pack.
    /// The text keeps its last line break, since mail leaves a final full stop out of a link.
    pub fn link(&self) -> Address {
        let text = self.to_string().replace("\nnumgames ", "\n");
        let check = stable_hash(text.as_bytes());
        Address::Map(GameCommand::bare(PackId::GAME).with("check", check).with("text", text))
    }
}

impl fmt::Display for PackFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Title: {}", self.title)?;
        if !self.allows_help {
            writeln!(f, "No hints")?;
        }
        if let Some(seed) = self.run {
            writeln!(f, "Run: {seed}")?;
        }
        let mut chapter = "";
        for line in &self.lines {
            if line.chapter != chapter {
                chapter = &line.chapter;
                writeln!(f, "\nChapter: {chapter}")?;
            }
            match &*line.name {
                "" => writeln!(f, "{:#}", line.command)?,
                name => writeln!(f, "{:#} # {name}", line.command)?,
            }
        }
        Ok(())
    }
}
