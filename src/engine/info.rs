//! The few facts about a game that the engine needs.

use super::{Flags, GameCommand};

#[derive(Debug)]
pub struct Info {
    /// The game's subcommand, which is also its name in addresses and in the score file.
    pub name: &'static str,
    pub title: &'static str,
    /// What follows the title above a board, if anything.
    pub subtitle: &'static str,
    pub picture: Picture,
    pub move_noun: &'static str,
    pub puzzle_noun: &'static str,
    pub genre: Genre,
}

#[derive(Debug, Clone, Copy)]
pub struct Picture {
    /// The name under which the style sheet has its colours.
    pub theme: &'static str,
    pub svg: &'static str,
}

/// What a game hides from its player, which decides what counts as help.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Genre {
    /// The whole puzzle is in view from the start.
    Open,
    /// The player must find a secret.
    Secret,
    /// The player cannot know how an opponent will reply.
    Duel,
}

impl Info {
    /// Returns the game's command with the flags of a query, such as `grade=easy`.
    pub fn command(&self, query: &str) -> GameCommand {
        GameCommand::new(self.name, Flags::from_query(query))
    }
}

impl Genre {
    /// Whether taking a move back can tell the player something, and so counts as help.
    pub fn undo_is_help(self) -> bool {
        self != Self::Open
    }

    /// Whether the same parameters give another game under another seed.
    pub fn needs_seed(self) -> bool {
        self != Self::Open
    }

    /// Whether leaving before the first move and starting again could give an easier puzzle.
    pub fn is_saved_when_opened(self) -> bool {
        self != Self::Duel
    }
}
