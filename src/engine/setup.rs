//! What tells one game from another: for replaying it, sharing it and ranking it.

use super::Seed;
use crate::text::numbers::joined;

const DAILY: &str = "--daily";

pub struct Setup {
    /// The flags that give these rules, defaults left out. They decide the board too.
    pub flags: Vec<String>,
    pub seed: Option<Seed>,
    /// For a generated level, the flags that give it whatever a later version generates.
    pub level_flags: Option<Vec<String>>,
    /// For one of a series, the flags that start it in its place there.
    pub place_flags: Option<Vec<String>>,
    pub measure: Measure,
    /// Whether it is the same puzzle whatever the seed, so that its answer can be remembered.
    pub is_level: bool,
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
            place_flags: None,
            measure: Measure::FewestMoves,
            is_level: false,
        }
    }

    /// As it is stored. With the seed, it gives this game in every later version.
    pub(super) fn command(&self, game: &str) -> String {
        command_line(game, self.level_flags.as_ref().unwrap_or(&self.flags))
    }

    /// The name of its answer, if it has a fixed one.
    pub(super) fn puzzle(&self, game: &str) -> Option<String> {
        match self.seed {
            _ if self.is_level => Some(self.command(game)),
            seed => Some(format!("{} --seed {}", self.command(game), seed?.number())),
        }
    }

    /// The flags that the player started it with, in their one spelling.
    pub(super) fn launch_flags(&self) -> Vec<String> {
        let flags = self.place_flags.as_ref().unwrap_or(&self.flags);
        let seed = match self.seed {
            Some(Seed::Chosen(number)) => Some(format!("--seed {number}")),
            Some(Seed::Daily(_)) => Some(DAILY.to_owned()),
            Some(Seed::Random(_)) | None => None,
        };
        flags.iter().filter(|flag| *flag != DAILY).cloned().chain(seed).collect()
    }

    /// The flags that give this very game again.
    pub(super) fn replay_flags(&self) -> Vec<String> {
        self.place_flags.clone().or_else(|| self.level_flags.clone()).unwrap_or_else(|| {
            let seed = self.seed.map(|seed| format!("--seed {}", seed.number()));
            self.flags.iter().cloned().chain(seed).collect()
        })
    }
}

/// To be pasted into any shell. Windows PowerShell would split a list at its bare commas.
pub(super) fn printed_command(game: &str, flags: &[String]) -> String {
    let quoted = |flag: &String| match flag.split_once(' ') {
        Some((name, list)) if list.contains(',') && !list.starts_with(['"', '\'']) => {
            format!("{name} \"{list}\"")
        }
        _ => flag.clone(),
    };
    command_line(game, &flags.iter().map(quoted).collect::<Vec<_>>())
}

/// As it is stored.
pub(super) fn command_line(game: &str, flags: &[String]) -> String {
    joined(["numgames", game].into_iter().chain(flags.iter().map(String::as_str)), " ")
}
