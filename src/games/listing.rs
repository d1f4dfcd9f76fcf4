//! A game's entry on the home screen, and the ways to play that lie behind it.

use crate::engine::{Context, GameCommand, Info};

pub struct Listing {
    pub info: &'static Info,
    /// One line that says what the game is.
    pub about: &'static str,
    /// The first of these is what Play means, unless `progress` says otherwise.
    pub presets: &'static [Preset],
    /// The flags, written as a query, that tell this listing from the game's others.
    pub flags: &'static str,
    pub progress: Option<fn(&Context) -> Progress>,
}

/// How far a player has got in a game.
pub struct Progress {
    /// The command that goes on from there.
    pub next: GameCommand,
    /// The line to show in place of `Listing::about`, once there is something to say.
    pub line: Option<String>,
}

/// A way to play that starts with one press.
pub struct Preset {
    pub label: &'static str,
    pub about: &'static str,
    /// The flags, written as a query.
    pub flags: &'static str,
    pub kind: PresetKind,
}

#[derive(PartialEq, Eq)]
pub enum PresetKind {
    Plain,
    Run,
    Daily,
}

impl Preset {
    /// The daily preset of a game that has grades.
    pub const GRADED_DAILY: Self = Self::daily("Easy on Monday, expert by Sunday.", "daily");

    pub const fn new(label: &'static str, about: &'static str, flags: &'static str) -> Self {
        Self { label, about, flags, kind: PresetKind::Plain }
    }

    pub const fn daily(about: &'static str, flags: &'static str) -> Self {
        Self { label: "Today's", about, flags, kind: PresetKind::Daily }
    }
}

impl Listing {
    /// Returns the command that names this listing in an address.
    pub fn command(&self) -> GameCommand {
        self.info.command(self.flags)
    }

    pub fn progress(&self, context: &Context) -> Progress {
        match self.progress {
            Some(read) => read(context),
            None => Progress { next: self.info.command(self.presets[0].flags), line: None },
        }
    }
}
