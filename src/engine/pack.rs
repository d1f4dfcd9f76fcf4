//! A named list of puzzles of any games, perhaps in chapters.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Assignment, GameCommand, PackId, Params, Seed};
use crate::error::{Error, Result};

const LEVELS_PER_MAP: usize = 200;

/// Tells for each board with a win whether one of them was unaided.
pub type Wins = HashMap<GameCommand, bool>;

pub struct Pack {
    pub title: String,
    /// A puzzle's title is "`heading`, `noun` 3 of `len`". Without one, its game's title stands there.
    pub heading: Option<&'static str>,
    pub noun: &'static str,
    pub len: usize,
    pub kind: PackKind,
    /// For whoever wins its last puzzle.
    pub farewell: Option<&'static str>,
    pub items: Box<dyn Items>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PackKind {
    BuiltIn,
    File,
    /// A file that no command could find again, such as a pipe.
    Stream,
    /// Homework, a playtest or a round.
    Assigned(Assignment),
}

#[derive(Clone)]
pub struct Item {
    /// Counted from 1.
    pub number: usize,
    /// These three may be empty.
    pub chapter: String,
    pub name: String,
    pub about: String,
    /// What starts it in its place.
    pub command: GameCommand,
    /// Its exact level, if it has one.
    pub params: Option<Arc<dyn Params>>,
    /// If it is the same for everyone.
    pub seed: Option<Seed>,
    /// In a file, the start of a message that points to its line.
    pub line: Option<String>,
}

/// A file may have millions of rows, so they are read as they are needed.
pub trait Items: Send + Sync {
    /// Those from this number on, without any that cannot be read.
    fn from(&self, first: usize) -> Box<dyn Iterator<Item = Item> + '_>;
}

impl Items for Vec<Item> {
    fn from(&self, first: usize) -> Box<dyn Iterator<Item = Item> + '_> {
        Box::new(self.iter().skip(first - 1).cloned())
    }
}

impl Item {
    pub const NO_LEVEL: &str = "the level has no buttons, so it cannot be played";

    pub fn new(number: usize, chapter: &str, name: &str, command: GameCommand) -> Self {
        let (chapter, name) = (chapter.to_owned(), name.to_owned());
        let about = String::new();
        Self { number, chapter, name, about, command, params: None, seed: None, line: None }
    }

    /// Its name, or else what it is about.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.about } else { &self.name }
    }

    /// By which its wins are found.
    pub fn setup(&self) -> Option<GameCommand> {
        self.params.as_ref().map(|params| GameCommand::new(params.info().name, params.flags()))
    }
}

impl Pack {
    pub fn new(title: impl ToString, len: usize, items: impl Items + 'static) -> Self {
        Self {
            title: title.to_string(),
            heading: None,
            noun: "level",
            len,
            kind: PackKind::BuiltIn,
            farewell: None,
            items: Box::new(items),
        }
    }

    /// What only a set pack has.
    pub fn assignment(&self) -> Result<&Assignment> {
        if let PackKind::Assigned(it) = &self.kind { Ok(it) } else { Err(Error::NotFound("pack")) }
    }

    /// Of a set pack.
    pub fn id(&self) -> Option<PackId> {
        self.assignment().ok().map(|assignment| assignment.id)
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.items.from(1)
    }

    pub fn within(&self, numbers: RangeInclusive<usize>) -> impl Iterator<Item = Item> {
        self.items.from(*numbers.start()).take_while(move |item| numbers.contains(&item.number))
    }

    /// Returns the part of the pack that the map around this level shows.
    pub fn around(&self, number: usize) -> impl Iterator<Item = Item> {
        let before = (number - 1) / LEVELS_PER_MAP * LEVELS_PER_MAP;
        self.within(before + 1..=before + LEVELS_PER_MAP)
    }

    /// The first that is not won yet, or else the very first.
    pub fn first_unsolved(&self, wins: &Wins) -> usize {
        let is_open = |item: &Item| item.setup().is_some_and(|setup| !wins.contains_key(&setup));
        self.items().find(is_open).map_or(1, |item| item.number)
    }
}
