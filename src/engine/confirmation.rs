//! When a player may take back, give up or drop an attempt, and what they are asked first.

use super::{Confirmation, Policy, Session};
use crate::error::{Error, Result};
use crate::text::numbers::counted;

impl Session {
    pub fn allows(&self, confirmation: Confirmation) -> bool {
        self.check_allows(confirmation).is_ok()
    }

    /// Fails with the reason if the player may not do this now.
    pub(super) fn check_allows(&self, confirmation: Confirmation) -> Result<()> {
        let puzzle = &self.attempt.puzzle;
        let undo_is_help = puzzle.info().genre.undo_is_help();
        let is_program = self.policy == Policy::Program;
        // In an assigned pack, an attempt that has ended stays as it is.
        let is_final =
            puzzle.is_assigned() && self.is_over() || !puzzle.allows_help() && undo_is_help;
        let refusal = match confirmation {
            Confirmation::Undo(_) if is_program && puzzle.has_secret() => {
                return Err(Error::NotOffered);
            }
            Confirmation::Restart if is_program && undo_is_help => {
                return Err(Error::NotOffered);
            }
            Confirmation::Undo(_) | Confirmation::Restart if is_final => {
                "In this pack, that cannot be taken back."
            }
            Confirmation::Undo(0) => "Nothing was taken back: undo counts from 1, as in undo 2.",
            Confirmation::GiveUp if self.game.answer().is_none() => {
                "Nobody gives up in this game. Play on, or quit."
            }
            Confirmation::GiveUp if !puzzle.allows_help() => "There is no giving up in this pack.",
            _ => return Ok(()),
        };
        Err(Error::illegal(refusal))
    }

    /// Returns what to ask before the player goes through with this.
    pub fn question(&self, confirmation: Confirmation) -> String {
        let moves = counted(self.standing.len(), self.attempt.puzzle.info().move_noun);
        let question = match confirmation {
            Confirmation::GiveUp => "Give up, and see the answer?".to_owned(),
            Confirmation::Afresh => format!("Drop this try, with {moves}, and start afresh?"),
            Confirmation::Undo(_) => "Undo?".to_owned(),
            Confirmation::Restart => format!("Restart, and take back {moves}?"),
            Confirmation::Dismiss => format!("Dismiss this try, with {moves}, for good?"),
        };
        let cost = match confirmation {
            Confirmation::Undo(_) | Confirmation::Restart if self.attempt.puzzle.is_assigned() => {
                " That counts as help."
            }
            Confirmation::Undo(_) | Confirmation::Restart => {
                " Then this game is just for fun, and sets no best."
            }
            Confirmation::Afresh | Confirmation::Dismiss
                if self.is_first_attempt() && self.is_begun() =>
            {
                " It is your first, and no other will count."
            }
            _ => "",
        };
        question + cost
    }

    /// Returns what to tell a player who has just resumed. `how` says how to start afresh.
    pub fn welcome_back(&self, how: &str) -> String {
        let cost = if self.is_first_attempt() { " and give up your first try" } else { "" };
        format!("This is where you stopped. To start afresh{cost}, {how}.")
    }

    fn is_first_attempt(&self) -> bool {
        self.only_first_counts() && !self.attempt.past.is_repeat
    }
}
