//! A pack that someone has set: the same puzzles for everyone, with every try at them kept.

use std::fmt;
use std::hash::Hasher;
use std::str::FromStr;
use std::sync::Arc;

use fnv::FnvHasher;

use super::{Address, Change, Context, Launch, Pack, Puzzle, Source, Try, TryId};
use crate::error::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Assignment {
    pub id: PackId,
    pub file: PackFile,
}

/// Made from the puzzles alone, so that correcting a title or a name spoils no hand-in code.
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
    pub launch: Launch,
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

    pub fn launch(self) -> Launch {
        Launch::bare(Self::GAME).with("id", self)
    }

    pub fn map(self) -> Address {
        Address::Map(self.launch())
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
        Address::Map(Launch::bare(PackId::GAME).with("check", check).with("text", text))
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
                "" => writeln!(f, "{:#}", line.launch)?,
                name => writeln!(f, "{:#} # {name}", line.launch)?,
            }
        }
        Ok(())
    }
}

impl Context {
    /// From now on its id is enough to open it.
    pub fn shelve(&mut self, pack: &Arc<Pack>) {
        let Ok(assignment) = pack.set() else { return };
        self.packs.retain(|other| other.id() != pack.id());
        self.packs.push(pack.clone());
        self.keep(Change::Pack(assignment.clone()));
    }

    /// The player's tries at a set pack, stored or not, oldest first.
    pub fn tries_at(&mut self, pack: &Arc<Pack>) -> Vec<Try> {
        let store = self.host.store.as_ref().filter(|_| !self.settings.player.no_save);
        // A store that cannot be read gets its warning when a game is stored.
        let stored = store.and_then(|store| store.tries_at(pack, self.player()).ok());
        let mut tries = stored.unwrap_or_default();
        let is_wanted = |attempt: &Try| {
            self.is_own(attempt) && attempt.puzzle.place_in_set().map(|(id, _)| id) == pack.id()
        };
        let (recent, others) = self.pack_tries.iter().cloned().partition::<Vec<_>, _>(is_wanted);
        // Another window may have got further with a try.
        let progress = |attempt: &Try| (attempt.outcome.is_some(), attempt.events.len());
        for attempt in recent {
            match tries.iter_mut().find(|stored| stored.id == attempt.id) {
                Some(stored) if progress(stored) > progress(&attempt) => {}
                Some(stored) => *stored = attempt,
                None => tries.push(attempt),
            }
        }
        self.pack_tries = [others, tries.clone()].concat();
        tries
    }

    /// At a puzzle of a set pack.
    pub fn latest_try_at(&mut self, puzzle: &Puzzle) -> Option<Try> {
        let Source::Pack(pack, _) = &puzzle.source else { return None };
        let mut tries = self.tries_at(pack).into_iter();
        tries.rfind(|attempt| attempt.puzzle.place_in_set() == puzzle.place_in_set())
    }

    pub fn pack_try(&self, id: TryId) -> Option<&Try> {
        self.pack_tries.iter().find(|attempt| attempt.id == id)
    }

    /// Remembers a try as it stands, if it is at a set pack.
    pub fn note(&mut self, attempt: &Try) {
        if let Some(known) = self.pack_tries.iter_mut().find(|known| known.id == attempt.id) {
            *known = attempt.clone();
        } else if attempt.puzzle.is_set() {
            self.pack_tries.push(attempt.clone());
        }
    }
}
