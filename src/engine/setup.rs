//! What tells one game from another: for replaying it, sharing it and ranking it.

use super::Seed;
use crate::text::numbers::joined;

pub struct Setup {
    /// The flags that give these rules, defaults left out. They decide the board too.
    pub flags: Vec<String>,
    pub seed: Option<Seed>,
    /// For a generated level, the flags that give it whatever a later version generates.
    pub level_flags: Option<Vec<String>>,
    /// A shorter way to ask for this very game, if it has one that lasts.
    pub short_flags: Option<Vec<String>>,
    pub measure: Measure,
}

/// What makes one win better than another.
pub enum Measure {
    FewestMoves,
    LadderLevel(u32),
    Nothing,
}

impl Setup {
    pub fn new(flags: impl IntoIterator<Item = String>, seed: Option<Seed>) -> Self {
        Self {
            flags: flags.into_iter().collect(),
            seed,
            level_flags: None,
            short_flags: None,
            measure: Measure::FewestMoves,
        }
    }

    /// The flags that give this very game again.
    pub(super) fn replay_flags(&self) -> Vec<String> {
        self.short_flags.clone().or_else(|| self.level_flags.clone()).unwrap_or_else(|| {
            let seed = self.seed.map(|seed| format!("--seed {}", seed.number()));
            self.flags.iter().cloned().chain(seed).collect()
        })
    }
}

pub(super) fn command_line(game: &str, flags: &[String]) -> String {
    joined(["numgames", game].into_iter().chain(flags.iter().map(String::as_str)), " ")
}
