//! An attempt in play: its moves, hints and undos. The `Controller` records it.

use std::mem::take;

use jiff::Timestamp;

use super::{
    Attempt, AttemptRow, Context, Event, Game, Hint, Key, Message, Move, Outcome, Past, Puzzle,
    Review, Seed, Source, Tone, Typing, Unranked,
};
use crate::error::{Error, Result};
use crate::text::numbers::counted;

/// Says who is at the other end. It decides all that pipes do differently.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Policy {
    #[default]
    Person,
    /// A program is asked no question, and loses at a dead end. Outside an assigned pack it always
    /// starts afresh. It cannot undo in a game with a secret, and can restart only an open puzzle.
    Program,
}

pub struct Session {
    pub attempt: Attempt,
    pub game: Box<dyn Game>,
    /// The move that the last hint advised, until the next move is made.
    pub hinted: Option<Move>,
    /// Explanations of what is new to the player in this puzzle.
    pub notes: Vec<Message>,
    /// Whether the attempt has been resumed midway, and nothing has happened in it since.
    pub is_just_resumed: bool,
    /// Whether the history holds the attempt as a saved game.
    pub is_saved: bool,
    /// Whether the attempt has ended, and the store holds its result.
    pub is_stored: bool,
    /// Whether a win or a timed game has been taken back, after which nothing more is recorded.
    pub is_unrecorded: bool,
    pub(super) policy: Policy,
    /// Whether the attempt counts as begun even before its first move.
    pub(super) counts_as_begun: bool,
    /// Whether the history has yet to record the attempt as it stands.
    pub(super) is_changed: bool,
    pub is_personal_best: bool,
    /// The moves that stand, so that an undo need not go through all the events.
    pub(super) standing: Vec<Move>,
    /// The review, once it has been made, since making it may take a long search.
    pub(super) review: Option<Review>,
    /// When the attempt's time was last counted. It is `None` while the player is elsewhere.
    pub(super) clock_started: Option<Timestamp>,
}

impl Session {
    pub fn start(puzzle: Puzzle, context: &mut Context) -> Result<Self> {
        let game = puzzle.params.start(puzzle.seed, &context.limits);
        context.check_cancelled()?;
        let game = game.map_err(|error| match &puzzle.source {
            Source::Pack(_, item) => item.report(error, context),
            _ => error,
        })?;
        let attempt = Attempt {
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

    /// Plays an attempt again, up to where it stands.
    pub fn resume(attempt: Attempt, context: &mut Context) -> Result<Self> {
        let Puzzle { params, seed, .. } = &attempt.puzzle;
        // Before the player's first move, the computer's is still to be shown.
        let is_untouched = attempt.events.is_empty() && attempt.outcome.is_none();
        let game = if is_untouched {
            params.start(*seed, &context.limits)
        } else {
            attempt.replay(&context.limits)
        };
        context.check_cancelled()?;
        let mut session = Self::new(attempt, game?, context);
        session.is_stored = session.is_over();
        session.mark_if_late(context);
        if !session.is_over() && session.outcome_of(&*session.game).is_some() {
            // The attempt was saved before the computer's reply, which ends it.
            session.moved();
        }
        Ok(session)
    }

    fn new(attempt: Attempt, game: Box<dyn Game>, context: &Context) -> Self {
        Self {
            standing: attempt.moves().into_iter().cloned().collect(),
            attempt,
            game,
            hinted: None,
            notes: Vec::new(),
            is_just_resumed: false,
            is_saved: false,
            is_stored: false,
            is_unrecorded: false,
            policy: Policy::Person,
            counts_as_begun: false,
            is_changed: false,
            is_personal_best: false,
            review: None,
            clock_started: Some((context.host.now)()),
        }
    }

    /// Returns the attempt as the history is to hold it.
    pub(super) fn row(&self, context: &Context) -> AttemptRow {
        let Attempt { id, player, puzzle, events, seconds, outcome, past } = self.attempt.clone();
        AttemptRow {
            id,
            player,
            setup: puzzle.setup(),
            seed: puzzle.seed,
            board: puzzle.board(),
            command: puzzle.command(),
            place: puzzle.place(),
            round: context.round,
            events,
            seconds,
            time: (context.host.now)(),
            outcome,
            past,
            is_begun: self.is_begun() || self.is_over() || self.counts_as_begun,
            is_saved: self.is_saved,
            is_ranked: self.is_over() && self.attempt.unranked().is_none(),
            score: self.attempt.score(),
            difficulty: self.is_over().then(|| puzzle.params.difficulty()).flatten(),
            points: self.attempt.run_points(&*self.game).filter(|_| puzzle.is_in_run()),
        }
    }

    /// Whether the attempt is unfinished, and will be recorded.
    pub fn is_in_play(&self) -> bool {
        !self.is_over() && !self.is_unrecorded
    }

    /// Whether the attempt can be resumed later. Outside an assigned pack a program's cannot, and
    /// nor can a timed one, since leaving it would stop the clock.
    pub(super) fn can_be_saved(&self) -> bool {
        let is_untimed_persons = self.policy == Policy::Person && self.game.clock().is_none();
        self.is_in_play() && (self.attempt.puzzle.is_assigned() || is_untimed_persons)
    }

    /// Whether the player can resume the attempt after the program has ended.
    pub fn survives_exit(&self, context: &Context) -> bool {
        self.can_be_saved() && !context.is_guest() && context.history.trouble().is_none()
    }

    /// Whether a player who leaves is told the secret. A game that can be finished later keeps it.
    pub fn reveals_secret_on_exit(&self, context: &Context) -> bool {
        let puzzle = &self.attempt.puzzle;
        puzzle.has_secret()
            && puzzle.date().is_none()
            && !puzzle.is_assigned()
            && !self.survives_exit(context)
    }

    pub(super) fn mark_resumed(&mut self) {
        self.is_just_resumed = self.is_begun()
            && self.is_in_play()
            && !self.is_at_dead_end()
            && !self.attempt.puzzle.is_assigned();
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.standing.is_empty()
    }

    pub fn is_over(&self) -> bool {
        self.attempt.outcome.is_some()
    }

    /// Whether no move is left, although the attempt goes on.
    pub fn is_at_dead_end(&self) -> bool {
        !self.is_over() && self.game.outcome().is_some()
    }

    /// Returns how the attempt ends with the game in this position, if it does.
    fn outcome_of(&self, game: &dyn Game) -> Option<Outcome> {
        let explores = game.has_dead_ends() && self.policy == Policy::Person;
        game.outcome().filter(|&outcome| !(explores && outcome == Outcome::Lost))
    }

    pub fn is_begun(&self) -> bool {
        self.attempt.is_begun()
    }

    /// Whether the answer may be shown. Without hints only a win shows it, so nobody can lose to
    /// learn it.
    pub fn may_show_answer(&self) -> bool {
        self.attempt.puzzle.allows_help() || self.attempt.outcome == Some(Outcome::Won)
    }

    /// Returns what a player who gives up is told.
    pub fn answer(&self) -> Option<Message> {
        self.game.answer().filter(|_| self.may_show_answer())
    }

    /// Whether only the first attempt counts, so that one which is left must be remembered.
    pub(super) fn only_first_counts(&self) -> bool {
        matches!(self.attempt.puzzle.seed, Some(Seed::Chosen(_) | Seed::Daily(_) | Seed::Late(_)))
    }

    pub(super) fn play(&mut self, moves: Vec<Move>, context: &mut Context) -> Result<()> {
        for chosen in moves {
            context.say(self.game.play(&chosen)?);
            self.standing.push(chosen.clone());
            self.push(Event::Move(chosen));
        }
        self.moved();
        Ok(())
    }

    /// Whether the keys would complete no move, after those that are `typed`.
    pub(super) fn only_types(&self, typed: &str, keys: &[Key]) -> bool {
        let type_on = |typed: String, key: &Key| match self.game.type_key(&typed, key.normalized())
        {
            Typing::Incomplete(text) => Some(text),
            _ => None,
        };
        self.game.outcome().is_none() && keys.iter().try_fold(typed.to_owned(), type_on).is_some()
    }

    /// Makes the moves that the keys complete, and returns what is typed after them.
    pub(super) fn type_keys(
        &mut self,
        mut typed: String,
        keys: &[Key],
        context: &mut Context,
    ) -> Result<String> {
        let mut keys = keys.iter().peekable();
        while let Some(&&key) = keys.peek()
            && self.game.outcome().is_none()
        {
            match self.game.type_key(&take(&mut typed), key.normalized()) {
                Typing::Incomplete(text) => typed = text,
                Typing::Whole(moves) => self.play(moves, context)?,
                Typing::WholeThenNext(moves) => {
                    self.play(moves, context)?;
                    continue;
                }
                Typing::Mark(mark, text) => {
                    self.push(Event::Mark(mark));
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
    pub(super) fn reply(&mut self, context: &mut Context) {
        if self.is_over() {
            return;
        }
        let said = self.game.reply();
        if !said.is_empty() && self.game.outcome().is_some() {
            self.moved();
        }
        context.say(said);
    }

    pub(super) fn hint(&mut self, context: &mut Context) -> Result<Hint> {
        if !self.attempt.puzzle.allows_help() {
            return Err(Error::illegal("There are no hints in this pack."));
        }
        let hint = self.game.hint(&context.limits);
        context.check_cancelled()?;
        // The same hint again is no further help.
        if self.attempt.events.last() != Some(&Event::Hint) {
            self.push(Event::Hint);
        }
        if let Hint::Try { best, .. } = &hint {
            self.hinted = Some(best.chosen.clone());
        }
        Ok(hint)
    }

    /// Takes back this many moves, or with no count all of them.
    pub(super) fn take_back(&mut self, count: Option<usize>, context: &mut Context) -> Result<()> {
        if count.is_some() && self.undo_restart(context)? {
            return Ok(());
        }
        // Giving up is the first thing to take back.
        let has_given_up = self.attempt.outcome == Some(Outcome::GaveUp);
        let moves: Vec<_> = self.standing.iter().collect();
        let taken = count.map_or(usize::MAX, |it| it - usize::from(has_given_up)).min(moves.len());
        if taken == 0 && !has_given_up {
            return Err(Error::illegal("There is nothing to take back yet."));
        }
        self.game = self.game.after(&moves[..moves.len() - taken])?;
        self.standing.truncate(self.standing.len() - taken);
        let info = self.attempt.puzzle.info();
        if let Some(outcome) = self.attempt.outcome {
            // The finished attempt keeps the old id, and so keeps its result.
            self.attempt.id = context.new_id();
            self.is_unrecorded |= outcome == Outcome::Won || self.game.clock().is_some();
        }
        self.push(count.map_or(Event::Restart, |_| Event::Undo(taken)));
        if taken > 0 {
            let moves = counted(taken, info.move_noun);
            context.say([Tone::Normal.message(format!("Took back {moves}."))]);
        }
        self.moved();
        Ok(())
    }

    /// Makes the moves again that a person has just taken back by a restart, unless they ended the
    /// game. Returns whether it did.
    fn undo_restart(&mut self, context: &mut Context) -> Result<bool> {
        let Some((Event::Restart, earlier)) = self.attempt.events.split_last() else {
            return Ok(false);
        };
        let moves = Event::standing(earlier);
        let game = self.game.after(&moves)?;
        if self.policy == Policy::Program
            || self.is_over()
            || moves.is_empty()
            || self.outcome_of(&*game).is_some()
        {
            return Ok(false);
        }
        let count = counted(moves.len(), self.attempt.puzzle.info().move_noun);
        context.say([Tone::Normal.message(format!("Brought back {count}."))]);
        self.standing = moves.into_iter().cloned().collect();
        self.attempt.events.extend(self.standing.iter().cloned().map(Event::Move));
        self.game = game;
        self.moved();
        Ok(true)
    }

    pub(super) fn give_up(&mut self) {
        self.moved();
        self.attempt.outcome = Some(Outcome::GaveUp);
    }

    fn push(&mut self, event: Event) {
        self.attempt.events.push(event);
        self.is_changed = true;
        self.is_just_resumed = false;
    }

    fn moved(&mut self) {
        self.attempt.outcome = self.outcome_of(&*self.game);
        self.is_changed = true;
        self.is_stored = false;
        self.is_personal_best = false;
        self.hinted = None;
        self.review = None;
    }

    /// Returns what to say at the end of the game, and nothing before that.
    pub fn conclusion(&self) -> Vec<Message> {
        let Some(outcome) = self.attempt.outcome else { return Vec::new() };
        let mut messages = vec![match outcome {
            Outcome::GaveUp => Tone::Lost.message("You lose: you gave up."),
            Outcome::Lost if self.policy == Policy::Person => {
                self.game.near_miss().unwrap_or_else(|| self.game.conclusion())
            }
            Outcome::Won | Outcome::Lost => self.game.conclusion(),
        }];
        if outcome == Outcome::GaveUp || self.attempt.puzzle.has_secret() {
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

    /// Returns why the attempt does not count, if scores are being kept and it does not.
    pub fn why_unranked(&self, context: &Context) -> Option<Message> {
        if self.policy == Policy::Program && self.attempt.unranked() != Some(Unranked::Seen) {
            // A program is told only what it cannot know from its own moves.
            return None;
        }
        if self.is_unrecorded {
            let is_timed = self.game.clock().is_some();
            let reason = if is_timed { "that was off the clock" } else { "your first win stands" };
            return Some(Tone::Normal.message(format!("Not stored: {reason}.")));
        }
        let Attempt { puzzle, outcome, .. } = &self.attempt;
        if puzzle.is_in_run() && *outcome == Some(Outcome::Won) && !self.attempt.help().is_none() {
            return Some(Tone::Normal.message("With help, it counts half."));
        }
        // Whoever plays an assigned pack cares for its results, and not for the score boards.
        if context.is_guest() || self.attempt.puzzle.is_assigned() {
            return None;
        }
        Some(Tone::Normal.message(match self.policy {
            Policy::Person => self.attempt.unranked()?.explain()?,
            Policy::Program => "Not ranked: you had seen its answer, or finished it before.".into(),
        }))
    }

    /// Returns the line that tells how a finished daily game went.
    pub fn share_line(&self, context: &Context) -> Option<String> {
        self.attempt.share_line(&context.limits).filter(|_| !self.is_unrecorded)
    }

    pub fn review(&mut self, context: &Context) -> Result<&Review> {
        let review = self.review.take().unwrap_or_else(|| self.game.review(&context.limits));
        context.check_cancelled()?;
        Ok(self.review.insert(review))
    }
}
