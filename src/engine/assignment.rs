//! An assigned pack, such as homework: everyone gets the same puzzles, and every attempt is saved.

use std::fmt;

use super::{Address, GameCommand, PackId, stable_hash};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Assignment {
    pub id: PackId,
    /// The id that hand-in codes carry. It is made from the puzzles alone, so that correcting a
    /// title or a name spoils no code.
    pub code_id: PackId,
    pub file: PackFile,
}

/// A puzzle's position in an assigned pack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub pack: PackId,
    /// The puzzles are counted from 1.
    pub number: usize,
    /// The run's seed, if the pack is a run of ten.
    pub run: Option<u64>,
}

/// The contents of a pack file, which `Display` writes in that format.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackFile {
    pub title: String,
    /// What the teacher tells the players, such as where to send the code. It may be empty.
    pub note: String,
    pub allows_help: bool,
    /// The run's seed, if the pack is a run of ten.
    pub run: Option<u64>,
    pub lines: Vec<PackLine>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackLine {
    /// The chapter and the name are empty if the file gives none.
    pub chapter: String,
    pub name: String,
    pub command: GameCommand,
}

impl PackFile {
    pub const MAX_PUZZLES: usize = 200;
    pub const MAX_NOTE_CHARS: usize = 300;

    pub fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            note: String::new(),
            allows_help: true,
            run: None,
            lines: Vec::new(),
        }
    }

    /// Returns the title from a text that `Display` wrote.
    pub fn title_in(text: &str) -> Option<&str> {
        text.lines().next()?.strip_prefix("Title: ")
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
        if !self.note.is_empty() {
            writeln!(f, "Note: {}", self.note)?;
        }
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
