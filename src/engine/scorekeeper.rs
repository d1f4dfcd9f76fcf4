//! Keeps one player's scores, and never lets trouble with them stop a game.

use std::env;

use super::Setup;
use crate::store::scores::{Played, ScoreError, ScoreFile};
use crate::ui::plain::report_error;

pub struct Scorekeeper {
    /// The name given with `--player` or at the menu.
    pub chosen_player: Option<String>,
    no_save: bool,
    has_warned: bool,
}

impl Scorekeeper {
    pub fn new(chosen_player: Option<String>, no_save: bool) -> Self {
        Self { chosen_player, no_save, has_warned: false }
    }

    pub fn player(&self) -> String {
        let variables = ["NUMGAMES_PLAYER", "USER", "LOGNAME"].into_iter().filter_map(env::var_os);
        let mut names = variables.map(|name| name.to_string_lossy().into_owned());
        let name =
            self.chosen_player.clone().or_else(|| names.find(|name| !name.trim().is_empty()));
        name.or_else(|| whoami::username().ok()).unwrap_or_else(|| "player".to_owned())
    }

    /// Stores a game, and tells whether it is a personal best.
    pub(super) fn keep(&mut self, played: &Played) -> bool {
        !self.no_save && self.or_warn(|file| file.add(played)).unwrap_or(false)
    }

    pub fn first_unsolved_level(&mut self, ladder: &Setup) -> u32 {
        let player = self.player();
        self.or_warn(|file| file.first_unsolved_level(&player, &ladder.command())).unwrap_or(1)
    }

    fn or_warn<T>(&mut self, work: impl FnOnce(ScoreFile) -> Result<T, ScoreError>) -> Option<T> {
        let result = ScoreFile::locate().and_then(work);
        if let Err(error) = &result
            && !std::mem::replace(&mut self.has_warned, true)
        {
            report_error(format!("warning: scores are not being kept: {error}"));
        }
        result.ok()
    }
}
