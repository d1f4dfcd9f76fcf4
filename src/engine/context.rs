//! The engine's way to the outside: the player, the clock, randomness, files and the history.

use std::cmp::Ordering;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use rand::RngExt;

use super::{AttemptId, Change, History, Message, Pack, RoundId, Seed, Tone};
use crate::error::{Error, Result, Status};
use crate::levels::{ImportOptions, LevelFile};
use crate::rules::{Limits, SeededRng, seeded_rng};
use crate::text::names::{player_key, player_name};

// These flags go with every game. A doc comment here would appear in the help.
#[derive(Args, Clone, Default)]
pub struct Settings {
    #[command(flatten)]
    pub player: PlayerArgs,

    /// Print a review after the game
    #[arg(long)]
    pub review: bool,
}

#[derive(Args, Clone, Default, PartialEq, Eq)]
pub struct PlayerArgs {
    /// Whose scores these are [default: $NUMGAMES_PLAYER, or your login name]
    #[arg(long = "player", hide_short_help = true, value_name = "NAME", value_parser = player_name)]
    pub name: Option<String>,

    /// Store no games
    #[arg(long, hide_short_help = true)]
    pub no_save: bool,
}

/// What the machine provides. The default has no files, and a clock that stands still.
pub struct Host {
    /// The player's name when nobody has given one.
    pub login: String,
    /// Whether `login` is a name that the player chose, and so one to call them by.
    pub is_login_chosen: bool,
    pub now: fn() -> Timestamp,
    /// Returns what the local clocks showed at a moment.
    pub local_time: fn(Timestamp) -> DateTime,
    pub random: SeededRng,
    pub is_browser: bool,
    /// Reads a level file. It is `None` for a server's player, who may name no file.
    pub open_levels: Option<OpenLevels>,
}

/// Returns the file, and a path that finds it again from any folder if there is one.
type OpenLevels = fn(&Path, &ImportOptions) -> Result<(LevelFile, Option<String>)>;

/// The name under which games are kept where there is no login, until someone gives their own.
pub const DEFAULT_PLAYER: &str = "player";

#[derive(Default)]
pub struct Context {
    pub settings: Settings,
    pub host: Host,
    pub history: History,
    /// The round that is being played, if the player is a pupil in a live class.
    pub round: Option<RoundId>,
    /// The limits that every search must keep within.
    pub limits: Limits,
    /// What has been said since the front end last looked.
    pub messages: Vec<Message>,
    pub warnings: Vec<Message>,
    /// The exit status that the warnings so far call for.
    pub status: Status,
    /// The assigned packs that have been opened, with the latest last.
    pub packs: Vec<Arc<Pack>>,
    has_warned_of_trouble: bool,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            login: DEFAULT_PLAYER.to_owned(),
            is_login_chosen: false,
            now: Timestamp::default,
            local_time: |time| TimeZone::UTC.to_datetime(time),
            random: seeded_rng(0),
            is_browser: false,
            open_levels: None,
        }
    }
}

impl Context {
    pub fn new(settings: Settings, host: Host, history: History) -> Self {
        Self { settings, host, history, ..Self::default() }
    }

    pub fn player(&self) -> &str {
        self.settings.player.name.as_ref().unwrap_or(&self.host.login)
    }

    /// Returns the player's name, unless they have given none.
    pub fn given_name(&self) -> Option<&str> {
        let login = self.host.is_login_chosen.then_some(&self.host.login);
        self.settings.player.name.as_ref().or(login).map(|name| name.trim())
    }

    /// Whether games under this name were played by someone who gave none.
    pub fn is_unnamed(&self, name: &str) -> bool {
        let is = |other| player_key(name) == player_key(other);
        let is_login = is(&self.host.login) && !self.host.is_login_chosen;
        (is_login || is(DEFAULT_PLAYER)) && !self.given_name().is_some_and(is)
    }

    /// Returns what a page calls the player whose games are stored under this name.
    pub fn display_name(&self, name: &str) -> String {
        match self.is_unnamed(name) {
            true if self.is_own(name) => "You".to_owned(),
            true => "No name".to_owned(),
            false => name.trim().to_owned(),
        }
    }

    pub fn is_own(&self, name: &str) -> bool {
        player_key(name) == player_key(self.player())
    }

    /// Whether the player is a guest, none of whose games are stored.
    pub fn is_guest(&self) -> bool {
        self.settings.player.no_save
    }

    pub fn open_levels(
        &self,
        path: &Path,
        import_options: &ImportOptions,
    ) -> Result<(LevelFile, Option<String>)> {
        let refusal = "level files are played at the terminal, or in the offline page";
        self.host.open_levels.ok_or_else(|| Error::bad_input(refusal))?(path, import_options)
    }

    pub fn today(&self) -> Date {
        self.date_at((self.host.now)())
    }

    pub fn date_at(&self, time: Timestamp) -> Date {
        (self.host.local_time)(time).date()
    }

    /// Returns the seed of a date's daily games. A date in the future is refused.
    pub fn seed_of_day(&self, date: Date) -> Result<Seed> {
        match date.cmp(&self.today()) {
            Ordering::Less => Ok(Seed::Late(date)),
            Ordering::Equal => Ok(Seed::Daily(date)),
            Ordering::Greater => {
                let cause = format!("{date} is in the future: today is {}", self.today());
                Err(Error::bad_value("date", cause))
            }
        }
    }

    pub fn random_seed(&mut self) -> Seed {
        // A seed of 32 bits is short enough to read out to a class.
        Seed::Random(self.host.random.random::<u32>().into())
    }

    pub fn new_id(&mut self) -> AttemptId {
        AttemptId(self.host.random.random())
    }

    /// Fails if the player has cancelled. Call it after a search, since a cancelled search looks
    /// like one that gave up.
    pub fn check_cancelled(&self) -> Result<()> {
        if self.limits.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn say(&mut self, messages: impl IntoIterator<Item = Message>) {
        self.messages.extend(messages);
    }

    /// Reports trouble that stops nothing, but may show in the exit status.
    pub fn warn(&mut self, text: impl Display, status: Status) {
        self.warnings.push(Tone::Warning.message(text));
        self.status = self.status.max(status);
    }

    /// Registers an assigned pack, so that from now on its id is enough to open it.
    pub fn register_pack(&mut self, pack: &Arc<Pack>) {
        let Ok(assignment) = pack.assignment() else { return };
        self.packs.retain(|other| other.id() != pack.id());
        self.packs.push(pack.clone());
        if !self.is_guest() {
            self.history.write(Change::Pack(assignment.clone()));
        }
    }

    /// Waits for what has been played to be stored, but for no longer than this.
    pub fn flush(&mut self, timeout: Duration) {
        self.history.flush(timeout);
        self.warn_of_trouble();
    }

    /// Warns, once, if the store could not be used.
    pub fn warn_of_trouble(&mut self) {
        if let Some(cause) = self.history.trouble().filter(|_| !self.has_warned_of_trouble) {
            self.has_warned_of_trouble = true;
            self.warn(format!("warning: scores are not being kept: {cause}"), Status::Success);
        }
    }
}

impl PlayerArgs {
    pub fn or(&self, other: Self) -> Self {
        Self { name: self.name.clone().or(other.name), no_save: self.no_save || other.no_save }
    }
}
