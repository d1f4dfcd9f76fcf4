//! What the controller records in the history, and when.

use std::mem::take;
use std::time::Duration;

use super::{Controller, Policy};
use crate::engine::{AttemptRow, Context, Outcome, Puzzle};

/// A result is stored before it is shown, unless the disk takes longer than this.
const MAX_RESULT_WAIT: Duration = Duration::from_secs(3);

impl Controller {
    /// Drops the current attempt. The history keeps it as one that was left unfinished.
    pub(super) fn dismiss(&mut self, context: &mut Context) {
        // An undo in a trial must not be wiped out by leaving it.
        if self.current().attempt.help().undo {
            self.see_current_answer(context);
        }
        if let Some(session) = self.sessions.pop().filter(|session| !session.is_unrecorded) {
            let row = AttemptRow { is_saved: false, ..session.row(context) };
            context.history.record(row, context.is_guest());
        }
    }

    /// Stops counting the time of the current attempt, and saves it with the time so far.
    pub fn leave(&mut self, context: &mut Context) {
        let Some(session) = self.sessions.last_mut().filter(|it| it.is_in_play()) else { return };
        let has_thought = session.pause(context);
        if has_thought && self.policy == Policy::Person {
            if session.is_saved || session.is_begun() {
                // Only the time has changed, and an attempt that has been erased must stay so.
                context.history.record_time(&session.attempt, context.is_guest());
            } else {
                session.is_changed |= session.can_be_saved();
            }
        }
        self.save(context);
    }

    /// Records what has changed in the current attempt. `act` does so by itself, except for a
    /// program's unfinished attempt, so that many moves at once cost only one write.
    pub fn save(&mut self, context: &mut Context) {
        let policy = self.policy;
        let session = self.current_mut();
        // A person's game that ends before their first move costs them nothing.
        let is_void = policy == Policy::Person && session.is_over() && !session.is_begun();
        if !take(&mut session.is_changed) || session.is_unrecorded || is_void {
            return;
        }
        session.count_time(context);
        session.is_saved = session.can_be_saved();
        if !session.is_over() {
            return context.history.record(session.row(context), context.is_guest());
        }
        session.attempt.past = context.history.past(&session.attempt, context);
        let row = session.row(context);
        let is_best = !context.is_guest() && context.history.is_personal_best(&row);
        context.history.record(row, context.is_guest());
        session.is_stored = !context.is_guest() && context.history.flush(MAX_RESULT_WAIT);
        session.is_personal_best = is_best && session.is_stored;
        if context.settings.review || session.attempt.outcome == Some(Outcome::GaveUp) {
            self.see_current_answer(context);
        }
    }

    /// Records that the player has been shown the answer to the current attempt's puzzle.
    pub fn see_current_answer(&self, context: &Context) {
        let session = self.current();
        let puzzle = &session.attempt.puzzle;
        // Outside an assigned pack, no second attempt at a seed is ranked, so nothing need be
        // recorded.
        if (puzzle.params.is_level() || puzzle.is_assigned()) && session.may_show_answer() {
            self.see_answer(puzzle, context);
        }
    }

    /// Records that the player has been shown this puzzle's answer, which makes later wins helped.
    pub fn see_answer(&self, puzzle: &Puzzle, context: &Context) {
        let (game, is_guest) = (puzzle.info().name, context.is_guest());
        let dated = puzzle.params.is_level().then(|| puzzle.answer_key_on(context.today()));
        for answer in [puzzle.answer_key()].into_iter().chain(dated) {
            context.history.see_answer(context.player(), game, answer, is_guest);
        }
    }
}
