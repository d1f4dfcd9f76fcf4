//! What every page shares: the player, the way to the store, and the messages of this action.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;

use rand::RngExt;

use super::setup::command_line;
use super::{Message, Outcome, Seed, Settings, Standing, Tone};
use crate::error::{Error, Result, Status};
use crate::rules::{Cancel, SeededRng};
use crate::store::levels::LevelFile;
use crate::store::scores::{self, Played, ScoreError, ScoreFile};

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
    pub(super) medium: Medium,
    pub(super) cancel: Cancel,
    /// What the action in hand has said so far.
    pub(super) messages: Vec<Message>,
    /// The exit status that the warnings so far call for.
    pub(super) status: Status,
    score_file: Option<ScoreFile>,
    has_warned_of_scores: bool,
    /// The player, board and standing of each win since the start, which may not have been stored.
    wins: Vec<(String, String, Standing)>,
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
            medium,
            cancel: Cancel::default(),
            messages: Vec::new(),
            status: Status::Success,
            score_file,
            seeds,
            has_warned_of_scores: false,
            wins: Vec::new(),
        }
    }

    pub fn player(&self) -> String {
        self.settings.player.name.clone().unwrap_or_else(scores::default_player)
    }

    /// The seed that `--seed` and `--daily` ask for.
    pub fn seed(&mut self, chosen: Option<u64>, is_daily: bool) -> Seed {
        match chosen {
            Some(number) => Seed::Chosen(number),
            None if is_daily => Seed::today(),
            None => self.random_seed(),
        }
    }

    pub fn random_seed(&mut self) -> Seed {
        // 32 bits, so that it is short enough to read out to a class.
        Seed::Random(self.seeds.random::<u32>().into())
    }

    /// For a search to watch.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// A search that was cancelled looks like one that gave up, so ask before trusting one.
    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel.is_set() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn say(&mut self, messages: impl IntoIterator<Item = Message>) {
        self.messages.extend(messages);
    }

    /// Reports trouble that stops nothing, but may show in the exit status.
    pub fn warn(&mut self, text: impl Display, status: Status) {
        self.messages.push(Tone::Warning.message(text));
        self.status = self.status.max(status);
    }

    pub fn open_levels(&self, path: &Path) -> Result<LevelFile> {
        LevelFile::open(path)
    }

    pub fn score_file(&self) -> Result<&ScoreFile, ScoreError> {
        self.score_file.as_ref().ok_or(ScoreError::NoFolder)
    }

    /// Stores a game, and tells whether it is a personal best.
    pub(super) fn store(&mut self, played: &Played) -> bool {
        if played.outcome == Outcome::Won {
            let standing = standing_of(!played.used_hint && !played.used_undo);
            self.wins.push((played.player.clone(), played.board.clone(), standing));
        }
        !self.settings.player.no_save && self.or_warn(|file| file.add(played)).unwrap_or(false)
    }

    /// The lowest level of a game's ladder that the player has never won.
    pub fn first_unsolved_level(&mut self, game: &str) -> u32 {
        let (player, ladder) = (self.player(), command_line(game, &[]));
        self.or_warn(|file| file.first_unsolved_level(&player, &ladder)).unwrap_or(1)
    }

    /// Tells the best that the player has done at the game with any flags.
    pub fn standings(&mut self, game: &str) -> impl Fn(&[String]) -> Standing + use<> {
        let (player, game) = (self.player(), game.to_owned());
        let stored = self.or_warn(|file| file.boards_won(&player)).unwrap_or_default();
        let mut best: HashMap<_, _> = stored
            .into_iter()
            .map(|(board, is_unaided)| (board, standing_of(is_unaided)))
            .collect();
        for (_, board, standing) in self.wins.iter().filter(|(winner, ..)| *winner == player) {
            let entry = best.entry(board.clone()).or_insert(*standing);
            *entry = (*entry).max(*standing);
        }
        move |flags| best.get(&command_line(&game, flags)).copied().unwrap_or(Standing::Open)
    }

    /// Whether a person is there, who expects to go on where they stopped.
    pub fn is_attended(&self) -> bool {
        self.medium != Medium::Pipe
    }

    /// The commands of games that the player has finished. Only a board makes use of them.
    pub fn past_setups(&self, game: &str) -> Vec<String> {
        let file = self.score_file.as_ref().filter(|_| self.medium == Medium::Board);
        // A file that cannot be read gets its warning when the game is stored.
        file.and_then(|file| file.setups(&self.player(), game).ok()).unwrap_or_default()
    }

    /// Trouble with the score file never stops a game, and is told once.
    fn or_warn<T>(&mut self, work: impl FnOnce(&ScoreFile) -> Result<T, ScoreError>) -> Option<T> {
        let result = self.score_file().and_then(work);
        if let Err(error) = &result
            && !std::mem::replace(&mut self.has_warned_of_scores, true)
        {
            self.warn(format!("warning: scores are not being kept: {error}"), Status::Success);
        }
        result.ok()
    }
}

fn standing_of(is_unaided: bool) -> Standing {
    if is_unaided { Standing::Solved } else { Standing::SolvedWithHelp }
}
