//! A named list of puzzles of any games, perhaps in chapters.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Assignment, GameCommand, Message, PackId, Params, Seed, Tone};
use crate::error::{Error, Result};

const LEVELS_PER_MAP: usize = 200;

/// The boards on which a player has won, and for each whether one of the wins was unaided.
pub type Wins = HashMap<GameCommand, bool>;

pub struct Pack {
    pub title: String,
    /// A puzzle's title is "`heading`, `noun` 3 of `len`". Without one, its game's title stands there.
    pub heading: Option<&'static str>,
    pub noun: &'static str,
    pub len: usize,
    pub kind: PackKind,
    /// What to tell a player who wins the last puzzle.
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
    /// The puzzles are counted from 1.
    pub number: usize,
    /// The chapter, the name and `about` are empty if the pack gives none.
    pub chapter: String,
    pub name: String,
    pub about: String,
    /// The command that starts the puzzle as a part of its pack.
    pub command: GameCommand,
    /// The exact level, if the item has one.
    pub params: Option<Arc<dyn Params>>,
    /// The seed, if it is the same for everyone.
    pub seed: Option<Seed>,
    /// The start of a message that points to the item's line, if it comes from a file.
    pub line: Option<String>,
}

/// The items of a pack. A file may have millions of rows, so they are read as they are needed.
pub trait Items: Send + Sync {
    /// Returns the items from this number on, without any that cannot be read.
    fn starting_at(&self, first: usize) -> Box<dyn Iterator<Item = Item> + '_>;
}

impl Items for Vec<Item> {
    fn starting_at(&self, first: usize) -> Box<dyn Iterator<Item = Item> + '_> {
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

    /// Returns the item's name, or else what it is about.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.about } else { &self.name }
    }

    pub fn can_be_won(&self) -> bool {
        self.params.as_ref().is_some_and(|params| params.can_be_won())
    }

    /// Returns the command under which wins at this puzzle are stored.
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

    /// Returns the assignment, or fails if the pack is of another kind.
    pub fn assignment(&self) -> Result<&Assignment> {
        if let PackKind::Assigned(it) = &self.kind { Ok(it) } else { Err(Error::NotFound("pack")) }
    }

    /// Returns the pack's id, if it is assigned.
    pub fn id(&self) -> Option<PackId> {
        self.assignment().ok().map(|assignment| assignment.id)
    }

    /// Returns what the teacher tells the players, if the pack has a note.
    pub fn note(&self) -> Option<Message> {
        let note = &self.assignment().ok()?.file.note;
        (!note.is_empty()).then(|| Tone::Hint.message(format!("Note: {note}")))
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.items.starting_at(1)
    }

    /// Counts the puzzles that can be won, which is what a player's result is out of.
    pub fn out_of(&self) -> usize {
        self.items().filter(Item::can_be_won).count()
    }

    pub fn within(&self, numbers: RangeInclusive<usize>) -> impl Iterator<Item = Item> {
        self.items
            .starting_at(*numbers.start())
            .take_while(move |item| numbers.contains(&item.number))
    }

    /// Returns the part of the pack that the map around this level shows.
    pub fn around(&self, number: usize) -> impl Iterator<Item = Item> {
        let before = (number - 1) / LEVELS_PER_MAP * LEVELS_PER_MAP;
        self.within(before + 1..=before + LEVELS_PER_MAP)
    }

    /// Returns the number of the first level that is not won yet, if there is one.
    pub fn first_unsolved(&self, wins: &Wins) -> Option<usize> {
        let is_open = |item: &Item| item.setup().is_some_and(|setup| !wins.contains_key(&setup));
        self.items().find(is_open).map(|item| item.number)
    }
}
