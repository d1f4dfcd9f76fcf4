//! What tells one game from another: for replaying it, sharing it and ranking it.

use super::Seed;
use crate::cli::{GameName, value_name};
use crate::text::numbers::joined;

pub struct Setup {
    pub game: GameName,
    /// The flags that give these rules, defaults left out. They decide the board too.
    pub flags: Vec<String>,
    pub seed: Option<Seed>,
    /// For a generated level, the flags that give it whatever a later version generates.
    pub level_flags: Option<Vec<String>>,
    pub measure: Measure,
}

/// What makes one win better than another.
pub enum Measure {
    FewestMoves,
    LadderLevel(u32),
    Nothing,
}

impl Setup {
    pub fn new(
        game: GameName,
        flags: impl IntoIterator<Item = String>,
        seed: Option<Seed>,
    ) -> Self {
        Self {
            game,
            flags: flags.into_iter().collect(),
            seed,
            level_flags: None,
            measure: Measure::FewestMoves,
        }
    }

    pub fn command(&self) -> String {
        self.command_with(&self.flags)
    }

    pub fn level_command(&self) -> Option<String> {
        self.level_flags.as_ref().map(|flags| self.command_with(flags))
    }

    fn command_with(&self, flags: &[String]) -> String {
        joined([format!("numgames {}", value_name(self.game))].iter().chain(flags), " ")
    }
}
