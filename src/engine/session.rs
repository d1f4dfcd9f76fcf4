//! A try in play: its moves, hints and undos, and its way into the store.

use std::mem::take;

use jiff::{SignedDuration, Timestamp};

use super::{
    Change, Context, Event, Game, Hint, Key, Message, Move, Outcome, Past, Puzzle, Review, Seed,
    Source, Tone, Try, Typing,
};
use crate::error::{Error, Result};
use crate::text::numbers::counted;

/// A longer pause counts as this much playing time.
const MAX_PAUSE_SECONDS: i64 = 300;

/// A daily game that is in play at midnight still counts for so long.
const GRACE: SignedDuration = SignedDuration::from_hours(1);

pub struct Session {
    pub attempt: Try,
    pub game: Box<dyn Game>,
    /// Until the next move.
    pub hinted: Option<Move>,
    /// Whether the store holds it as unfinished.
    pub is_saved: bool,
    /// It was won, or ended on a clock, and then taken back. Nothing more is stored.
    pub is_practice: bool,
    /// Where nothing is hidden, a dead end is no loss unless this is set.
    pub ends_at_dead_end: bool,
    is_changed: bool,
    is_personal_best: bool,
    /// Kept once it is made, since it may take a long search.
    review: Option<Review>,
    clock_started: Timestamp,
}

/// What to store of a try that is not over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeping {
    All,
    /// Only that it was begun, and only where first tries are compared.
    FirstTry,
}

impl Session {
    pub fn start(puzzle: Puzzle, context: &mut Context) -> Result<Self> {
        let game = puzzle.params.start(puzzle.seed, &context.limits);
        context.check_cancelled()?;
        let game = game.map_err(|error| match &puzzle.source {
            Source::Pack(_, item) => item.report(error, context),
            _ => error,
        })?;
        let attempt = Try {
            id: context.new_id(),
            player: context.player().to_owned(),
            puzzle,
            events: Vec::new(),
            seconds: 0,
            outcome: game.outcome(),
            past: Past::default(),
        };
        Ok(Self { is_changed: attempt.outcome.is_some(), ..Self::new(attempt, game, context) })
    }

    /// Takes up a try from the store.
    pub fn resume(attempt: Try, context: &mut Context) -> Result<Self> {
        let game = attempt.replay(&context.limits);
        context.check_cancelled()?;
        let mut session = Self::new(attempt, game?, context);
        session.is_saved = !session.is_over();
        session.note_lateness(context);
        if session.is_saved && session.outcome().is_some() {
            // It was saved before the computer's reply, which ends it.
            session.moved();
        }
        Ok(session)
    }

    fn new(attempt: Try, game: Box<dyn Game>, context: &Context) -> Self {
        Self {
            attempt,
            game,
            hinted: None,
            is_saved: false,
            is_practice: false,
            ends_at_dead_end: false,
            is_changed: false,
            is_personal_best: false,
            review: None,
            clock_started: (context.host.now)(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.attempt.outcome.is_some()
    }

    /// No move is left, but the try goes on.
    pub fn is_at_dead_end(&self) -> bool {
        !self.is_over() && self.game.outcome().is_some()
    }

    fn outcome(&self) -> Option<Outcome> {
        let explores = self.attempt.puzzle.info().hides_nothing
            && self.game.has_dead_ends()
            && !self.ends_at_dead_end;
        self.game.outcome().filter(|&outcome| !(explores && outcome == Outcome::Lost))
    }

    /// Turns an unfinished daily game into a late one, once its day is over.
    pub fn note_lateness(&mut self, context: &Context) {
        if let Some(Seed::Daily(date)) = self.attempt.puzzle.seed
            && date < context.date_at((context.host.now)() - GRACE)
            && !self.is_over()
        {
            self.attempt.puzzle.seed = Some(Seed::Late(date));
        }
    }

    /// On the game's clock, while it runs. Below 0, the time is up.
    pub fn seconds_left(&self, context: &Context) -> Option<i64> {
        let clock = self.game.clock().filter(|_| !self.is_over() && !self.is_practice)?;
        Some(i64::from(clock.seconds) - i64::from(self.attempt.seconds) - self.uncounted(context))
    }

    /// Ends the game if its time is up, and tells whether it did.
    pub fn check_clock(&mut self, context: &mut Context) -> Result<bool> {
        if let Some(clock) = self.game.clock()
            && self.seconds_left(context).is_some_and(|seconds| seconds < 0)
        {
            self.play(vec![clock.last_move], context)?;
            return Ok(true);
        }
        Ok(false)
    }

    pub fn is_begun(&self) -> bool {
        self.attempt.is_begun()
    }

    /// Where there are no hints, only a win shows the answer, so that nobody can lose to learn it.
    pub fn may_show_answer(&self) -> bool {
        self.attempt.puzzle.allows_help() || self.attempt.outcome == Some(Outcome::Won)
    }

    /// What a player who gives up is told.
    pub fn answer(&self) -> Option<Message> {
        self.game.answer().filter(|_| self.may_show_answer())
    }

    /// Whether moves can be taken back now. In a set pack, a try that has ended stays as it is.
    pub fn may_take_back(&self) -> bool {
        let puzzle = &self.attempt.puzzle;
        let is_closed = puzzle.is_set() && self.is_over();
        !is_closed && (puzzle.allows_help() || puzzle.info().hides_nothing)
    }

    /// Whether only the first try counts, so that one which is left must be remembered.
    pub fn counts_tries(&self) -> bool {
        matches!(self.attempt.puzzle.seed, Some(Seed::Chosen(_) | Seed::Daily(_) | Seed::Late(_)))
    }

    pub fn is_first_try(&self) -> bool {
        self.counts_tries() && !self.attempt.past.is_repeat
    }

    /// Looks up the player's past, and warns if this is not the first try.
    pub fn recall(&mut self, context: &mut Context) {
        self.attempt.past = context.past(&self.attempt);
        if self.attempt.past.is_repeat && !self.attempt.puzzle.is_set() {
            let text = "You have tried this game before, and only your first try counts.";
            context.say([Tone::Normal.message(text)]);
        }
    }

    pub fn play(&mut self, moves: Vec<Move>, context: &mut Context) -> Result<()> {
        for chosen in moves {
            context.say(self.game.play(&chosen)?);
            self.attempt.events.push(Event::Move(chosen));
        }
        self.moved();
        Ok(())
    }

    /// Makes the moves that the keys complete, and gives what is typed after them.
    pub fn type_keys(
        &mut self,
        mut typed: String,
        keys: &[Key],
        context: &mut Context,
    ) -> Result<String> {
        let mut keys = keys.iter().peekable();
        while let Some(&&key) = keys.peek()
            && self.game.outcome().is_none()
        {
            match self.game.type_key(&take(&mut typed), key.plain()) {
                Typing::Part(text) => typed = text,
                Typing::Whole(moves) => self.play(moves, context)?,
                Typing::WholeBefore(moves) => {
                    self.play(moves, context)?;
                    continue;
                }
                Typing::Mark(mark, text) => {
                    self.attempt.events.push(Event::Mark(mark));
                    self.is_changed = true;
                    typed = text;
                }
                Typing::Refused(error, text) => {
                    context.say([Tone::Refusal.message(error)]);
                    return Ok(text);
                }
            }
            keys.next();
        }
        Ok(typed)
    }

    /// Lets the computer move, if it is its turn.
    pub fn reply(&mut self, context: &mut Context) {
        if self.is_over() {
            return;
        }
        let said = self.game.reply();
        if !said.is_empty() && self.game.outcome().is_some() {
            self.moved();
        }
        context.say(said);
    }

    pub fn hint(&mut self, context: &mut Context) -> Result<Hint> {
        if !self.attempt.puzzle.allows_help() {
            return Err(Error::illegal("There are no hints in this pack."));
        }
        let hint = self.game.hint(&context.limits);
        context.check_cancelled()?;
        // The same hint again is no further help.
        if self.attempt.events.last() != Some(&Event::Hint) {
            self.attempt.events.push(Event::Hint);
            self.is_changed = true;
        }
        if let Hint::Try { best, .. } = &hint {
            self.hinted = Some(best.chosen.clone());
        }
        self.show_answer(context);
        Ok(hint)
    }

    /// With no count, it restarts.
    pub fn take_back(&mut self, count: Option<usize>, context: &mut Context) -> Result<()> {
        if !self.may_take_back() {
            return Err(Error::illegal("In this pack, that cannot be taken back."));
        }
        if count == Some(0) {
            return Err(Error::illegal(
                "Nothing was taken back: undo counts from 1, as in undo 2.",
            ));
        }
        // Giving up is the first thing to take back.
        let has_given_up = self.attempt.outcome == Some(Outcome::GaveUp);
        let moves = self.attempt.moves();
        let taken = count.map_or(usize::MAX, |it| it - usize::from(has_given_up)).min(moves.len());
        if taken == 0 && !has_given_up {
            return Err(Error::illegal("There is nothing to take back yet."));
        }
        self.game = self.game.after(&moves[..moves.len() - taken])?;
        let info = self.attempt.puzzle.info();
        if let Some(outcome) = self.attempt.outcome {
            // The finished try keeps its id, and so its result.
            self.attempt.id = context.new_id();
            self.is_practice |= outcome == Outcome::Won || self.game.clock().is_some();
        }
        self.attempt.events.push(count.map_or(Event::Restart, |_| Event::Undo(taken)));
        if taken > 0 {
            let moves = counted(taken, info.move_noun);
            context.say([Tone::Normal.message(format!("Took back {moves}."))]);
        }
        self.moved();
        Ok(())
    }

    pub fn give_up(&mut self) -> Result<()> {
        if self.game.answer().is_none() {
            return Err(Error::illegal("Nobody gives up in this game. Play on, or quit."));
        }
        self.moved();
        self.attempt.outcome = Some(Outcome::GaveUp);
        Ok(())
    }

    fn moved(&mut self) {
        self.attempt.outcome = self.outcome();
        self.is_changed = true;
        self.is_personal_best = false;
        self.hinted = None;
        self.review = None;
    }

    /// Outside a set pack, a game with a seed needs no note: a second try at it is never ranked.
    pub fn show_answer(&self, context: &mut Context) {
        let puzzle = &self.attempt.puzzle;
        if (puzzle.params.is_level() || puzzle.is_set()) && self.may_show_answer() {
            context.see_answer(puzzle, false);
        }
    }

    /// Stores what has changed. Call it before the end is shown, so that whoever has seen the end
    /// can count on it.
    pub fn keep(&mut self, keeping: Keeping, context: &mut Context) {
        if !take(&mut self.is_changed) || self.is_practice {
            return;
        }
        self.count_time(context);
        if !self.is_over() {
            return self.save(keeping, context);
        }
        self.is_saved = false;
        self.is_personal_best = context.finish(&mut self.attempt);
        if context.settings.review || self.attempt.outcome == Some(Outcome::GaveUp) {
            self.show_answer(context);
        }
    }

    /// Adds the time since it was last counted.
    pub fn count_time(&mut self, context: &Context) {
        self.attempt.seconds = self.attempt.seconds.saturating_add(self.uncounted(context) as u32);
        self.clock_started = (context.host.now)();
    }

    fn uncounted(&self, context: &Context) -> i64 {
        let pause = (context.host.now)().as_second() - self.clock_started.as_second();
        pause.clamp(0, MAX_PAUSE_SECONDS)
    }

    /// After a time in which another game was in hand. A game's own clock runs on.
    pub fn take_up(&mut self, context: &Context) {
        if self.game.clock().is_none() {
            self.clock_started = (context.host.now)();
        }
    }

    pub fn save(&mut self, keeping: Keeping, context: &mut Context) {
        context.note(&self.attempt);
        // Or leaving and coming back would stop the clock.
        let is_timed = self.game.clock().is_some() && !self.attempt.puzzle.is_set();
        let keeping = if is_timed { Keeping::FirstTry } else { keeping };
        match keeping {
            Keeping::All => context.keep(Change::Save(self.attempt.clone())),
            Keeping::FirstTry if self.is_saved || !self.counts_tries() => return,
            Keeping::FirstTry => context.keep(Change::Begin(self.attempt.clone())),
        }
        self.is_saved = !context.settings.player.no_save && !is_timed;
    }

    /// Empty until the game is over.
    pub fn conclusion(&self) -> Vec<Message> {
        let Some(outcome) = self.attempt.outcome else { return Vec::new() };
        let mut messages = vec![match outcome {
            Outcome::GaveUp => Tone::Lost.message("You lose: you gave up."),
            Outcome::Won | Outcome::Lost => self.game.conclusion(),
        }];
        if outcome == Outcome::GaveUp || self.attempt.puzzle.info().has_secret {
            messages.extend(self.answer());
        }
        if let Source::Pack(pack, item) = &self.attempt.puzzle.source
            && item.number == pack.len
            && outcome == Outcome::Won
        {
            messages.extend(pack.farewell.map(|words| Tone::Won.message(words)));
        }
        if let Some(score) = self.attempt.score().filter(|_| self.is_personal_best) {
            let score = score.describe(self.attempt.puzzle.info().move_noun);
            messages.push(Tone::Won.message(format!("New personal best: {score}!")));
        }
        messages
    }

    /// Why it does not count, if it does not and scores are kept.
    pub fn why_unranked(&self, context: &Context) -> Option<Message> {
        if self.is_practice {
            let is_timed = self.game.clock().is_some();
            let reason = if is_timed { "that was off the clock" } else { "your first win stands" };
            return Some(Tone::Normal.message(format!("Not stored: {reason}.")));
        }
        let Try { puzzle, outcome, .. } = &self.attempt;
        if puzzle.is_in_run() && *outcome == Some(Outcome::Won) && !self.attempt.help().is_none() {
            return Some(Tone::Normal.message("With help, it counts half."));
        }
        // Whoever plays a set pack cares for its results, and not for the score boards.
        if context.settings.player.no_save || self.attempt.puzzle.is_set() {
            return None;
        }
        Some(Tone::Normal.message(format!("Not ranked: {}.", self.attempt.unranked()?)))
    }

    pub fn review(&mut self, context: &Context) -> Result<&Review> {
        let review = self.review.take().unwrap_or_else(|| self.game.review(&context.limits));
        context.check_cancelled()?;
        Ok(self.review.insert(review))
    }
}
