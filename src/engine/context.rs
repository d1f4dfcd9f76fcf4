//! The engine's way to the outside: the player, the clock, randomness, files and the store.
//! Trouble with the store never stops a game, and is told once.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rand::RngExt;

use super::{
    Assignment, Help, Info, Launch, Message, Outcome, Pack, PackId, Past, Puzzle, Run, RunScore,
    Seed, Tone, Try, TryId,
};
use crate::error::{Error, Result, Status};
use crate::rules::{Limits, SeededRng, seeded_rng};
use crate::text::levels::{LevelFile, Reading};
use crate::text::names::{player_key, player_name};

// The flags that all games share. clap would put a doc comment into the help.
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

/// What the machine provides. The default has no store, no files and a clock that stands still.
pub struct Host {
    /// Whose games these are when nobody is named.
    pub login: String,
    pub now: fn() -> Timestamp,
    pub zone: fn() -> TimeZone,
    pub random: SeededRng,
    pub is_browser: bool,
    /// `None` for a server's player, who may name no file.
    pub open_levels: Option<OpenLevels>,
    pub store: Option<Box<dyn Store>>,
}

/// Gives the file, and the path that finds it again from any folder, if there is one.
type OpenLevels = fn(&Path, &Reading) -> Result<(LevelFile, Option<String>)>;

/// Where tries are kept.
pub trait Store: Send {
    /// Does not wait for the disk. An error may be that of an earlier change.
    fn queue(&self, change: Change) -> Result<()>;

    /// Waits for the queued changes, but for no longer than this.
    fn flush(&self, timeout: Duration) -> Result<()>;

    /// Returns when the finished try is stored, with its `Past` as it was at that moment.
    fn finish(&self, attempt: Try, time: Timestamp) -> Result<Receipt>;

    fn past(&self, attempt: &Try) -> Result<Past>;

    /// The board and the help of each of the player's wins.
    fn wins(&self, player: &str, game: &Info) -> Result<Vec<(Launch, Help)>>;

    /// The lowest level of the game's ladder that the player has never won.
    fn first_unsolved_level(&self, player: &str, game: &Info) -> Result<u32>;

    /// Of a set pack, as a pack file.
    fn pack_text(&self, id: PackId) -> Result<Option<String>>;

    /// Oldest first.
    fn tries_at(&self, pack: &Arc<Pack>, player: &str) -> Result<Vec<Try>>;

    /// The seed of each of the player's runs of ten, oldest first, and its score if it is over.
    fn runs(&self, player: &str, game: &Info) -> Result<Vec<(u64, Option<RunScore>)>>;
}

pub enum Change {
    /// The try counts, but cannot be resumed.
    Begin(Try),
    Save(Try),
    Forget(TryId),
    Pack(Assignment),
    /// It has been begun, or is over. Its first score stands.
    Run {
        player: String,
        run: Run,
        score: Option<RunScore>,
    },
    /// With the player. `is_only_looking` if nothing is being played, so that no older file may be
    /// upgraded for it.
    SeeAnswer {
        player: String,
        puzzle: Puzzle,
        is_only_looking: bool,
    },
}

pub struct Receipt {
    pub past: Past,
    pub is_personal_best: bool,
}

/// For each board with a win, whether one was unaided.
pub type Wins = HashMap<Launch, bool>;

#[derive(Default)]
pub struct Context {
    pub settings: Settings,
    pub host: Host,
    /// For a search to keep within.
    pub limits: Limits,
    /// What has been said since the front end last looked.
    pub messages: Vec<Message>,
    pub warnings: Vec<Message>,
    /// The exit status that the warnings so far call for.
    pub status: Status,
    pub has_store_failed: bool,
    /// Since the start, stored or not.
    pub finished: Vec<Try>,
    /// The set packs that have been opened, and the tries at them that are known, stored or not.
    pub packs: Vec<Arc<Pack>>,
    pub pack_tries: Vec<Try>,
    /// Since the start, stored or not: each player's key, and the puzzle's `answer_key`.
    seen: HashSet<(String, String)>,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            login: "player".to_owned(),
            now: Timestamp::default,
            zone: || TimeZone::UTC,
            random: seeded_rng(0),
            is_browser: false,
            open_levels: None,
            store: None,
        }
    }
}

impl Context {
    pub fn new(settings: Settings, host: Host) -> Self {
        Self { settings, host, ..Self::default() }
    }

    pub fn player(&self) -> &str {
        self.settings.player.name.as_ref().unwrap_or(&self.host.login)
    }

    pub fn is_own(&self, attempt: &Try) -> bool {
        player_key(&attempt.player) == player_key(self.player())
    }

    pub fn open_levels(
        &self,
        path: &Path,
        reading: &Reading,
    ) -> Result<(LevelFile, Option<String>)> {
        let refusal = "level files are played at the terminal, or in the offline page";
        self.host.open_levels.ok_or_else(|| Error::bad_input(refusal))?(path, reading)
    }

    pub fn today(&self) -> Date {
        self.date_at((self.host.now)())
    }

    pub fn date_at(&self, time: Timestamp) -> Date {
        (self.host.zone)().to_datetime(time).date()
    }

    /// The seed of the daily games of a date.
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

    /// The seed that `--seed` and `--daily` ask for.
    pub fn seed(&mut self, chosen: Option<u64>, is_daily: bool) -> Seed {
        match chosen {
            Some(number) => Seed::Chosen(number),
            None if is_daily => Seed::Daily(self.today()),
            None => self.random_seed(),
        }
    }

    pub fn random_seed(&mut self) -> Seed {
        // 32 bits, so that it is short enough to read out to a class.
        Seed::Random(self.host.random.random::<u32>().into())
    }

    pub fn new_id(&mut self) -> TryId {
        TryId(self.host.random.random())
    }

    /// A search that was cancelled looks like one that gave up, so ask before trusting one.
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

    pub fn keep(&mut self, change: Change) {
        if !self.settings.player.no_save {
            self.ask_store(|store| store.queue(change));
        }
    }

    pub fn flush(&mut self, timeout: Duration) {
        self.ask_store(|store| store.flush(timeout));
    }

    /// Stores a finished try, and tells whether it is a personal best.
    pub(super) fn finish(&mut self, attempt: &mut Try) -> bool {
        attempt.past.saw_answer |= self.has_seen(&attempt.puzzle);
        let time = (self.host.now)();
        let receipt = if self.settings.player.no_save {
            None
        } else {
            self.ask_store(|store| store.finish(attempt.clone(), time))
        };
        if let Some(receipt) = &receipt {
            attempt.past = receipt.past;
        }
        // No stored row will tell that this secret is out, if saving is turned on again.
        if receipt.is_none() && attempt.puzzle.info().has_secret {
            self.seen.insert((player_key(&attempt.player), attempt.puzzle.answer_key()));
        }
        self.finished.retain(|earlier| earlier.id != attempt.id);
        self.finished.push(attempt.clone());
        self.note(attempt);
        receipt.is_some_and(|receipt| receipt.is_personal_best)
    }

    /// A store that cannot be read gets its warning when a game is stored.
    pub(super) fn past(&self, attempt: &Try) -> Past {
        let stored = self.host.store.as_ref().and_then(|store| store.past(attempt).ok());
        let past = stored.unwrap_or_default();
        Past { saw_answer: past.saw_answer || self.has_seen(&attempt.puzzle), ..past }
    }

    /// From now on, this puzzle earns the player no best or streak.
    pub fn see_answer(&mut self, puzzle: &Puzzle, is_only_looking: bool) {
        let player = self.player().to_owned();
        if self.seen.insert((player_key(&player), puzzle.answer_key())) {
            self.keep(Change::SeeAnswer { player, puzzle: puzzle.clone(), is_only_looking });
        }
    }

    fn has_seen(&self, puzzle: &Puzzle) -> bool {
        self.seen.contains(&(player_key(self.player()), puzzle.answer_key()))
    }

    pub fn first_unsolved_level(&mut self, game: &Info) -> u32 {
        let player = self.player().to_owned();
        self.ask_store(|store| store.first_unsolved_level(&player, game)).unwrap_or(1)
    }

    /// A store that cannot be read gets its warning when a game is stored.
    pub fn runs(&self, game: &Info) -> Vec<(u64, Option<RunScore>)> {
        let store = self.host.store.as_ref().filter(|_| !self.settings.player.no_save);
        store.and_then(|store| store.runs(self.player(), game).ok()).unwrap_or_default()
    }

    pub fn wins(&mut self, game: &Info) -> Wins {
        let player = self.player().to_owned();
        let stored = self.ask_store(|store| store.wins(&player, game)).unwrap_or_default();
        let own = self.finished.iter().filter(|attempt| self.is_own(attempt));
        let recent = own.filter(|attempt| attempt.outcome == Some(Outcome::Won));
        let recent = recent.map(|attempt| (attempt.puzzle.board(), attempt.help()));
        let mut wins = Wins::new();
        for (board, help) in stored.into_iter().chain(recent) {
            *wins.entry(board).or_default() |= help.is_none();
        }
        wins
    }

    fn ask_store<T>(&mut self, work: impl FnOnce(&dyn Store) -> Result<T>) -> Option<T> {
        let result = work(self.host.store.as_deref()?);
        if let Err(error) = &result
            && !self.has_store_failed
        {
            self.has_store_failed = true;
            self.warn(format!("warning: scores are not being kept: {error}"), Status::Success);
        }
        result.ok()
    }
}

impl PlayerArgs {
    pub fn or(&self, other: Self) -> Self {
        Self { name: self.name.clone().or(other.name), no_save: self.no_save || other.no_save }
    }
}
