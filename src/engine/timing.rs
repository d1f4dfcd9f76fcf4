//! The time of an attempt in play: the player's own, a game's clock, and the end of a daily's day.

use jiff::{SignedDuration, Timestamp};

use super::{Context, Seed, Session};
use crate::error::Result;

/// A longer pause counts as this much playing time.
const MAX_PAUSE_SECONDS: i64 = 300;

/// A daily game that is in play at midnight still counts for this long.
const GRACE: SignedDuration = SignedDuration::from_hours(1);

impl Session {
    /// Turns an unfinished daily game into a late one, once its day is over.
    pub(super) fn mark_if_late(&mut self, context: &Context) {
        if let Some(Seed::Daily(date)) = self.attempt.puzzle.seed
            && date < context.date_at((context.host.now)() - GRACE)
            && !self.is_over()
        {
            self.attempt.puzzle.seed = Some(Seed::Late(date));
        }
    }

    /// Returns the seconds left on the game's clock, while it runs. Below 0, the time is up.
    pub fn seconds_left(&self, context: &Context) -> Option<i64> {
        let clock = self.game.clock().filter(|_| !self.is_over() && !self.is_unrecorded)?;
        Some(i64::from(clock.seconds) - i64::from(self.attempt.seconds) - self.uncounted(context))
    }

    /// Ends the game if its time is up, and returns whether it did.
    pub(super) fn check_clock(&mut self, context: &mut Context) -> Result<bool> {
        if let Some(clock) = self.game.clock()
            && self.seconds_left(context).is_some_and(|seconds| seconds < 0)
        {
            self.play(vec![clock.last_move], context)?;
            return Ok(true);
        }
        Ok(false)
    }

    /// Adds the time since it was last counted.
    pub(super) fn count_time(&mut self, context: &Context) {
        self.attempt.seconds = self.attempt.seconds.saturating_add(self.uncounted(context) as u32);
        self.clock_started = self.clock_started.map(|_| (context.host.now)());
    }

    fn uncounted(&self, context: &Context) -> i64 {
        let since = |start: Timestamp| (context.host.now)().as_second() - start.as_second();
        self.clock_started.map_or(0, since).clamp(0, MAX_PAUSE_SECONDS)
    }

    /// Stops counting the time, and returns whether there was any to count. A game's own clock
    /// runs on.
    pub(super) fn pause(&mut self, context: &Context) -> bool {
        let has_passed = self.uncounted(context) > 0;
        self.count_time(context);
        self.clock_started = self.clock_started.filter(|_| self.game.clock().is_some());
        has_passed
    }

    /// Counts the time again, after `pause`.
    pub(super) fn unpause(&mut self, context: &Context) {
        self.clock_started.get_or_insert_with(context.host.now);
        self.mark_if_late(context);
    }
}
