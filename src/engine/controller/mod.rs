//! The one way to play, for every front end: it opens and resumes attempts, carries out what the
//! player does in them, and records them in the history.

mod moves;
mod onward;
mod recording;

use std::mem::take;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use self::moves::Effect;
use super::{
    Attempt, AttemptId, AttemptRow, Choice, Context, GameCommand, Info, Message, Only, Pack,
    PackKind, Policy, Puzzle, Query, Seed, Session, Source, Tone, Unranked,
};
use crate::error::{Error, Result, Status};

const MAX_SESSIONS: usize = 16;

/// Only this many wins are read to find what is new to a player, however long the history is.
const MAX_WINS_READ: u32 = 2000;

/// Finds what a command asks for. A seed that is given takes the place of a new one.
pub type Choose = fn(&GameCommand, Option<Seed>, &mut Context) -> Result<Choice>;

pub struct Controller {
    policy: Policy,
    choose: Choose,
    /// The attempts that were opened last, with the current one at the end. They hold what the
    /// history does not, such as a running clock.
    sessions: Vec<Session>,
    /// Whether the current attempt has been opened, and not yet introduced to the player.
    is_arriving: bool,
}

impl Controller {
    pub fn new(policy: Policy, choose: Choose) -> Self {
        Self { policy, choose, sessions: Vec::new(), is_arriving: false }
    }

    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// Returns the attempt that was opened last. One must have been opened.
    pub fn current(&self) -> &Session {
        self.sessions.last().expect("an attempt was opened")
    }

    pub fn current_mut(&mut self) -> &mut Session {
        self.sessions.last_mut().expect("an attempt was opened")
    }

    /// Returns the attempts that the player has opened lately, the latest first.
    pub fn sessions<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = &'a Session> {
        self.sessions.iter().rev().filter(|session| context.is_own(&session.attempt.player))
    }

    /// Returns the latest attempt in which something happened. Failing that, with `takes_any` it
    /// returns the latest of all.
    pub fn last_played(&mut self, takes_any: bool, context: &Context) -> Option<&mut Session> {
        let played = self.sessions(context).find(|it| it.is_begun() || it.is_over());
        let id = played.or(self.sessions(context).next().filter(|_| takes_any))?.attempt.id;
        self.sessions.iter_mut().find(|session| session.attempt.id == id)
    }

    /// Opens the puzzle that a command asks for. If it asks for a whole pack, that is returned.
    pub fn open(
        &mut self,
        command: &GameCommand,
        context: &mut Context,
    ) -> Result<Option<Arc<Pack>>> {
        match (self.choose)(command, None, context)? {
            Choice::Puzzle(puzzle) => self.open_puzzle(puzzle, context).map(|()| None),
            Choice::Pack(pack) => Ok(Some(pack)),
        }
    }

    /// Goes on with an unfinished attempt at the puzzle, or else starts one. In an assigned pack it
    /// opens the latest attempt, even if that has ended.
    pub fn open_puzzle(&mut self, puzzle: Puzzle, context: &mut Context) -> Result<()> {
        if let Source::Pack(pack, _) = &puzzle.source
            && let mut attempts = context.attempts_at(pack).into_iter()
            && let Some(latest) = attempts.rfind(|it| it.puzzle.place() == puzzle.place())
            && self.resume(latest.id, context)?
        {
            // Going back to a run makes it the player's latest.
            self.current_mut().is_changed |= puzzle.is_in_run() && latest.outcome.is_none();
            self.save(context);
            return Ok(());
        }
        let session = Session::start(puzzle, context)?;
        self.begin_or_resume(session, context);
        Ok(())
    }

    /// Opens the first level with one of these numbers that can be played.
    pub fn open_level(
        &mut self,
        pack: &Arc<Pack>,
        numbers: RangeInclusive<usize>,
        context: &mut Context,
    ) -> Result<()> {
        let session = first_playable(pack, numbers, context)?;
        self.begin_or_resume(session, context);
        Ok(())
    }

    /// Goes on with the level of a game's pack that the player has begun, or else opens their first
    /// unsolved one.
    pub fn open_pack(
        &mut self,
        pack: &Arc<Pack>,
        game: &Info,
        context: &mut Context,
    ) -> Result<()> {
        if self.resume_level(pack, game, context) {
            return Ok(());
        }
        // A program that plays a file counts on starting at the top.
        let is_from_top = self.policy == Policy::Program && pack.kind != PackKind::BuiltIn;
        let first =
            if is_from_top { 1 } else { pack.first_unsolved(&context.wins(game)).unwrap_or(1) };
        match self.open_level(pack, first..=pack.len, context) {
            // All the later levels may be unsolvable, so the earlier ones are tried too.
            Err(Error::Reported(_)) if first > 1 => self.open_level(pack, 1..=first - 1, context),
            opened => opened,
        }
    }

    /// Goes on with a level of a game's pack that the player has begun, and returns whether there
    /// was one.
    pub fn resume_level(&mut self, pack: &Pack, game: &Info, context: &mut Context) -> bool {
        if self.policy == Policy::Program {
            return false;
        }
        let near = pack.around(pack.first_unsolved(&context.wins(game)).unwrap_or(1));
        let setups: Vec<_> = near.filter_map(|item| item.setup()).collect();
        // Homework may hold the same level.
        let is_wanted =
            |row: &AttemptRow| row.is_begun && row.place.is_none() && setups.contains(&row.setup);
        self.resume_any(is_wanted, context)
    }

    /// Makes the player's attempt with this id the current one, as it is stored. Returns whether
    /// there is such an attempt.
    pub fn resume(&mut self, id: AttemptId, context: &mut Context) -> Result<bool> {
        if self.select(id, context) {
            self.catch_up(context)?;
            return Ok(true);
        }
        // Outside an assigned pack, an attempt that was dropped or is timed cannot be resumed.
        let can_go_on =
            |row: &AttemptRow| row.is_saved || row.outcome.is_some() || row.place.is_some();
        let row = context.history.row(id).filter(|row| context.is_own(&row.player));
        let Some(row) = row.filter(can_go_on) else { return Ok(false) };
        let session = self.restore(row, context)?;
        self.begin(session, context);
        self.current_mut().mark_resumed();
        Ok(true)
    }

    /// Makes an attempt that is open already the current one. Returns whether it is open.
    fn select(&mut self, id: AttemptId, context: &mut Context) -> bool {
        if !self.sessions(context).any(|session| session.attempt.id == id) {
            return false;
        }
        if self.current().attempt.id != id {
            self.leave(context);
            self.sessions.sort_by_key(|session| session.attempt.id == id);
        }
        self.current_mut().unpause(context);
        true
    }

    /// Makes a session from a row, with the puzzle in its place if that can still be found.
    pub fn restore(&self, row: AttemptRow, context: &mut Context) -> Result<Session> {
        let mut puzzle_of = |command| match (self.choose)(command, row.seed, context) {
            Ok(Choice::Puzzle(puzzle)) => Some(puzzle),
            _ => None,
        };
        // Practice deals by the history, so its command would not give the same puzzle again.
        let in_place = if row.board == Puzzle::practice_board(&row.setup.game) {
            puzzle_of(&row.setup).map(|puzzle| Puzzle { source: Source::Practice, ..puzzle })
        } else {
            puzzle_of(&row.command).filter(|it| it.is_assigned() || it.setup() == row.setup)
        };
        // The level's file may be gone, or changed.
        let mut puzzle =
            in_place.or_else(|| puzzle_of(&row.setup)).ok_or(Error::NotFound("puzzle"))?;
        if !puzzle.is_assigned() {
            puzzle.seed = row.seed;
        }
        let is_saved = row.is_saved;
        Ok(Session { is_saved, ..Session::resume(Attempt::restore(row, puzzle), context)? })
    }

    /// Takes over the current attempt as it is stored, if another window has got further with it.
    /// Returns whether it did.
    fn catch_up(&mut self, context: &mut Context) -> Result<bool> {
        let Session { attempt, is_changed, .. } = self.current();
        if attempt.outcome.is_some() || *is_changed || context.is_guest() {
            return Ok(false);
        }
        let Some(stored) = context.history.row_ahead_of(attempt) else {
            return Ok(false);
        };
        let is_saved = stored.is_saved;
        let caught_up = Session::resume(Attempt::restore(stored, attempt.puzzle.clone()), context)?;
        // What was said last is about a position that is gone.
        context.messages.clear();
        let notes = take(&mut self.current_mut().notes);
        *self.current_mut() = Session { is_saved, notes, policy: self.policy, ..caught_up };
        Ok(true)
    }

    fn begin_or_resume(&mut self, session: Session, context: &mut Context) {
        let puzzle = &session.attempt.puzzle;
        let (command, setup, day) = (puzzle.command(), puzzle.setup(), puzzle.date());
        let is_any_deal = matches!(puzzle.seed, Some(Seed::Random(_)));
        // A daily game that was left on its day is taken up again by its date.
        let is_same = |row: &AttemptRow| {
            (day.is_some() || row.command == command)
                && row.date() == day
                && (is_any_deal || row.setup == setup)
        };
        if puzzle.is_assigned() || !self.resume_any(is_same, context) {
            self.begin(session, context);
        }
    }

    /// Goes on with the latest unfinished attempt that is wanted, and returns whether there was
    /// one. An attempt that is damaged is passed over.
    fn resume_any(
        &mut self,
        is_wanted: impl Fn(&AttemptRow) -> bool,
        context: &mut Context,
    ) -> bool {
        if self.policy == Policy::Program {
            return false;
        }
        let unsaved = self.sessions(context).filter(|it| !it.is_saved && it.is_in_play());
        let mut rows = context.saved().into_iter().chain(unsaved.map(|it| it.row(context)));
        let Some(AttemptRow { id, .. }) = rows.find(is_wanted) else { return false };
        drop(rows);
        let is_resumed = self.resume(id, context).unwrap_or(false);
        if is_resumed {
            self.current_mut().mark_resumed();
            self.is_arriving = true;
        }
        is_resumed
    }

    fn begin(&mut self, mut session: Session, context: &mut Context) {
        self.leave(context);
        session.policy = self.policy;
        if !session.is_over() {
            session.attempt.past = context.history.past(&session.attempt, context);
        }
        let puzzle = &session.attempt.puzzle;
        let is_stored_at_once = match self.policy {
            Policy::Person => {
                let wins = Query { game: Some(puzzle.info().name), ..context.own_attempts() }
                    .only(Only::Won);
                let wins = std::iter::once_with(|| context.history.sample(wins, MAX_WINS_READ));
                session.notes =
                    puzzle.params.explain_new_features(&mut wins.flatten().map(Into::into));
                // A second window must find this attempt, and leaving must not deal another.
                puzzle.info().genre.is_saved_when_opened()
            }
            // A program that leaves is told the secret, so with a chosen seed it has used its first
            // attempt.
            Policy::Program if session.reveals_secret_on_exit(context) => {
                session.counts_as_begun = session.only_first_counts();
                session.counts_as_begun
            }
            Policy::Program => false,
        };
        // An attempt that has ended is stored already, and storing it again would make a second.
        session.is_changed |= !session.is_over() && (is_stored_at_once || puzzle.is_assigned());
        if self.policy == Policy::Program && session.is_at_dead_end() {
            // A person has left it there, and a program cannot go on from a dead end.
            let _ = session.take_back(None, context);
        }
        if self.sessions.len() == MAX_SESSIONS {
            self.sessions.remove(0);
        }
        // The time that opening takes is not the player's.
        session.clock_started = None;
        self.sessions.push(session);
        self.is_arriving = true;
        self.save(context);
        self.current_mut().unpause(context);
    }

    /// Returns what to tell the player, if the current attempt has been opened since the last call.
    pub fn take_welcome(&mut self, context: &Context) -> Option<Vec<Message>> {
        if !take(&mut self.is_arriving) {
            return None;
        }
        let session = self.current();
        let Attempt { puzzle, past, .. } = &session.attempt;
        let is_person = self.policy == Policy::Person;
        let mut messages = Vec::new();
        if !session.is_over() {
            messages.extend(session.game.greeting().filter(|_| !session.is_begun()));
            if past.is_repeat && !puzzle.is_assigned() && (is_person || puzzle.date().is_some()) {
                let text = "You have tried this game before, and only your first try counts.";
                messages.push(Tone::Normal.message(text));
            }
            if is_person && session.attempt.unranked() == Some(Unranked::Seen) {
                messages.extend(session.why_unranked(context));
            }
        }
        Some(messages)
    }

    /// Starts a new attempt in place of the current one, with a new deal unless the seed is fixed.
    pub fn start_afresh(&mut self, context: &mut Context) -> Result<()> {
        let mut puzzle = self.current().attempt.puzzle.clone();
        if let Some(Seed::Random(_)) = puzzle.seed
            && let Choice::Puzzle(dealt) = (self.choose)(&puzzle.command(), None, context)?
        {
            puzzle = dealt;
        }
        let session = Session::start(puzzle, context)?;
        if !self.current().is_over() {
            self.dismiss(context);
        }
        self.begin(session, context);
        Ok(())
    }
}

/// Starts an attempt at the first level with one of these numbers that can be played.
fn first_playable(
    pack: &Arc<Pack>,
    numbers: RangeInclusive<usize>,
    context: &mut Context,
) -> Result<Session> {
    let mut status = None;
    for item in pack.within(numbers) {
        match pack.deal(item, context).and_then(|puzzle| Session::start(puzzle, context)) {
            Err(Error::Reported(severity)) => status = status.max(Some(severity)),
            session => return session,
        }
    }
    Err(Error::Reported(status.unwrap_or(Status::BadInput)))
}
