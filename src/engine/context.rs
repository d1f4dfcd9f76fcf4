//! What every page shares: the player, the date, the seeds, and the messages of this action.

use std::fmt::Display;
use std::path::Path;

use jiff::ZonedDateTime;
use jiff::civil::Date;
use rand::RngExt;

use super::records::Records;
use super::{Message, Seed, Settings, Tone};
use crate::error::{Error, Result, Status};
use crate::rules::{Limits, SeededRng};
use crate::store::scores::{self, ScoreFile};
use crate::text::levels::LevelFile;

/// What the player is using.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// Lines, with a program at the other end: nothing can be asked but moves.
    Pipe,
    /// Lines, with a person at the other end.
    Lines,
    /// A front end that draws views.
    Board,
}

pub struct Context {
    pub settings: Settings,
    /// Gives the local date.
    pub today: fn() -> Date,
    pub(super) medium: Medium,
    /// For a search to keep within.
    pub limits: Limits,
    /// Whether the player is at a browser, from which no file may be named.
    pub is_remote: bool,
    /// What the action in hand has said so far.
    pub(super) messages: Vec<Message>,
    /// The exit status that the warnings so far call for.
    pub(super) status: Status,
    pub(super) records: Records,
    /// The line to share of each daily game finished since the start.
    pub(super) daily_lines: Vec<String>,
    /// Takes the place of a new seed while a stored game is made again.
    pub(super) pinned_seed: Option<Seed>,
    /// Where the seeds of new games come from.
    seeds: SeededRng,
}

impl Context {
    pub fn new(
        settings: Settings,
        medium: Medium,
        score_file: Option<ScoreFile>,
        seeds: SeededRng,
    ) -> Self {
        Self {
            settings,
            today: || ZonedDateTime::now().date(),
            medium,
            limits: Limits::default(),
            is_remote: false,
            messages: Vec::new(),
            status: Status::Success,
            records: Records::new(score_file),
            daily_lines: Vec::new(),
            pinned_seed: None,
            seeds,
        }
    }

    pub fn player(&self) -> String {
        self.settings.player.name.clone().unwrap_or_else(scores::default_player)
    }

    /// The seed that `--seed` and `--daily` ask for.
    pub fn seed(&mut self, chosen: Option<u64>, is_daily: bool) -> Seed {
        match (chosen, self.pinned_seed) {
            (Some(number), _) => Seed::Chosen(number),
            (None, Some(seed)) => seed,
            (None, None) if is_daily => Seed::Daily((self.today)()),
            (None, None) => self.random_seed(),
        }
    }

    pub fn random_seed(&mut self) -> Seed {
        // 32 bits, so that it is short enough to read out to a class.
        Seed::Random(self.seeds.random::<u32>().into())
    }

    /// A search that was cancelled looks like one that gave up, so ask before trusting one.
    pub fn check_cancelled(&self) -> Result<()> {
        if self.limits.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn say(&mut self, messages: impl IntoIterator<Item = Message>) {
        self.messages.extend(messages);
    }

    /// What has been said since the last time, and the exit status that the warnings call for.
    pub fn take_messages(&mut self) -> (Vec<Message>, Status) {
        (std::mem::take(&mut self.messages), self.status)
    }

    /// Reports trouble that stops nothing, but may show in the exit status.
    pub fn warn(&mut self, text: impl Display, status: Status) {
        self.messages.push(Tone::Warning.message(text));
        self.status = self.status.max(status);
    }

    pub fn open_levels(&self, path: &Path) -> Result<LevelFile> {
        if self.is_remote {
            return Err(Error::bad_input("level files are played at the terminal"));
        }
        crate::store::files::open_levels(path)
    }

    /// Whether a person is there, who expects to go on where they stopped.
    pub fn is_attended(&self) -> bool {
        self.medium != Medium::Pipe
    }
}
