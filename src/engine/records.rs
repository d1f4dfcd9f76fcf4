//! A context's way to the score file. Trouble with the file never stops a game, and is told once.

use std::collections::HashMap;

use super::setup::command_line;
use super::{Context, Days, Medium, Outcome, Standing};
use crate::error::Status;
use crate::store::scores::{
    Change, Finished, Played, Receipt, Saved, ScoreError, ScoreFile, Unfinished, player_key,
};

pub struct Records {
    file: Option<ScoreFile>,
    pub has_failed: bool,
    /// Every game finished since the start, stored or not.
    finished: Vec<Played>,
}

impl Records {
    pub fn new(file: Option<ScoreFile>) -> Self {
        Self { file, has_failed: false, finished: Vec::new() }
    }
}

impl Context {
    pub fn score_file(&self) -> Result<&ScoreFile, ScoreError> {
        self.records.file.as_ref().ok_or(ScoreError::NoFolder)
    }

    pub(super) fn store(&mut self, finished: Finished) -> Receipt {
        self.records.finished.push(finished.played.clone());
        self.write(|file| file.add(finished))
    }

    pub fn first_finished(&self) -> Option<&Played> {
        self.records.finished.first()
    }

    /// Returns at once.
    pub(super) fn keep(&mut self, change: Change) {
        self.write(|file| file.queue(change));
    }

    /// From now on, this puzzle earns the player no best or streak.
    pub fn note_answer_seen(&mut self, game: &'static str, puzzle: String) {
        self.keep(Change::SeeAnswer { player: self.player(), game, puzzle });
    }

    pub(super) fn flush(&mut self) {
        if self.records.file.is_some() {
            self.or_warn(ScoreFile::flush);
        }
    }

    /// The lowest level of a game's ladder that the player has never won.
    pub fn first_unsolved_level(&mut self, game: &str) -> u32 {
        let (player, ladder) = (self.player(), command_line(game, &[]));
        self.or_warn(|file| file.first_unsolved_level(&player, &ladder)).unwrap_or(1)
    }

    /// Tells the best that the player has done at the game with any flags.
    pub fn standings(&mut self, game: &str) -> impl Fn(&[String]) -> Standing + use<> {
        let (player, game) = (player_key(&self.player()), game.to_owned());
        let stored = self.or_warn(|file| file.boards_won(&player)).unwrap_or_default();
        let mut best: HashMap<_, _> = stored
            .into_iter()
            .map(|(board, is_unaided)| (board, standing_of(is_unaided)))
            .collect();
        let is_own_win =
            |it: &&Played| it.outcome == Outcome::Won && player_key(&it.player) == player;
        for win in self.records.finished.iter().filter(is_own_win) {
            let standing = standing_of(!win.used_hint && !win.used_undo);
            let entry = best.entry(win.board.clone()).or_insert(standing);
            *entry = (*entry).max(standing);
        }
        move |flags| best.get(&command_line(&game, flags)).copied().unwrap_or(Standing::Open)
    }

    /// The commands of games that the player has finished. Only a board makes use of them.
    pub fn past_setups(&self, game: &str) -> Vec<String> {
        self.read_if(self.medium == Medium::Board, |file| file.setups(&self.player(), game))
    }

    /// The latest first. Only a board resumes games.
    pub(super) fn saved_games(&self) -> Vec<Saved> {
        let resumes = self.medium == Medium::Board && !self.settings.player.no_save;
        self.read_if(resumes, |file| file.saved_games(&self.player()))
    }

    pub(super) fn is_repeat(&self, begun: &Unfinished) -> bool {
        self.read_if(true, |file| file.is_repeat(begun))
    }

    pub fn days(&self) -> Days {
        Days::new((self.today)(), self.read_if(true, |file| file.dailies(&self.player())))
    }

    /// A file that cannot be read gets its warning when a game is stored.
    fn read_if<T: Default>(
        &self,
        is_wanted: bool,
        work: impl FnOnce(&ScoreFile) -> Result<T, ScoreError>,
    ) -> T {
        let file = self.records.file.as_ref().filter(|_| is_wanted);
        file.and_then(|file| work(file).ok()).unwrap_or_default()
    }

    fn write<T: Default>(&mut self, work: impl FnOnce(&ScoreFile) -> Result<T, ScoreError>) -> T {
        if self.settings.player.no_save {
            return T::default();
        }
        self.or_warn(work).unwrap_or_default()
    }

    fn or_warn<T>(&mut self, work: impl FnOnce(&ScoreFile) -> Result<T, ScoreError>) -> Option<T> {
        let result = self.score_file().and_then(work);
        if let Err(error) = &result
            && !std::mem::replace(&mut self.records.has_failed, true)
        {
            self.warn(format!("warning: scores are not being kept: {error}"), Status::Success);
        }
        result.ok()
    }
}

fn standing_of(is_unaided: bool) -> Standing {
    if is_unaided { Standing::Solved } else { Standing::SolvedWithHelp }
}
