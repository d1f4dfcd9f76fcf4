//! The ids of attempts, assigned packs and rounds.

use std::fmt;
use std::hash::Hasher;
use std::str::FromStr;

use fnv::FnvHasher;

use super::GameCommand;
use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AttemptId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackId(pub u32);

/// A round of a live class.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RoundId {
    pub class: u32,
    /// The rounds are counted from 1.
    pub number: u32,
}

/// Returns a hash that is the same in every version and on every machine, for ids, seeds and codes.
pub fn stable_hash(bytes: &[u8]) -> u32 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish() as u32
}

impl fmt::Display for AttemptId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:x}", self.0)
    }
}

impl FromStr for AttemptId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let id = u64::from_str_radix(text, 16).map_err(|_| Error::NotFound("try"))?;
        Ok(Self(id.cast_signed()))
    }
}

impl PackId {
    /// The word that stands for a game's name in a command that opens an assigned pack.
    pub const GAME: &str = "pack";

    /// Makes a pack's id. The same puzzles under another title, or without hints, get another.
    /// Stored attempts carry this id, so the way it is made must never change.
    pub fn new(code_id: Self, title: &str, allows_help: bool) -> Self {
        Self(stable_hash(format!("{code_id} {allows_help} {title}").as_bytes()))
    }

    pub fn command(self) -> GameCommand {
        GameCommand::bare(Self::GAME).with("id", self)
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
