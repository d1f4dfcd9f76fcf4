//! How one player has done at one puzzle of an assigned pack.

use std::sync::Arc;

use super::{Attempt, Event, Genre, Help, Outcome, Pack};
use crate::text::numbers::{counted, joined, minutes};

/// A player's attempts at one puzzle in which something happened, up to the first win.
#[derive(Clone, Default)]
pub struct Record {
    pub attempts: Vec<Attempt>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PuzzleStatus {
    Untouched,
    /// The last attempt has not ended.
    Begun,
    Failed,
    Solved,
}

impl Record {
    /// Makes a record for each puzzle of the pack, from one player's attempts, oldest first.
    pub fn of_each<'a>(
        pack: &Arc<Pack>,
        attempts: impl IntoIterator<Item = &'a Attempt>,
    ) -> Vec<Self> {
        let mut records = vec![Self::default(); pack.len];
        for attempt in attempts.into_iter().filter(|attempt| attempt.is_begun()) {
            if let Some(record) =
                attempt.puzzle.place().and_then(|it| records.get_mut(it.number - 1))
                && !record.is_solved()
            {
                record.attempts.push(attempt.clone());
            }
        }
        records
    }

    /// Joins one player's records of a puzzle from several devices, in the order of their arrival.
    pub fn joined<'a>(records: impl Iterator<Item = &'a Self>) -> Self {
        let mut distinct: Vec<&Self> = Vec::new();
        for record in records {
            // A code that was sent again under a corrected name repeats the earlier one.
            if !distinct.iter().any(|known| known.continues(record)) {
                distinct.retain(|known| !record.continues(known));
                distinct.push(record);
            }
        }
        let first_solved = distinct.iter().position(|record| record.is_solved());
        distinct.truncate(first_solved.map_or(distinct.len(), |index| index + 1));
        Self { attempts: distinct.into_iter().flat_map(|it| it.attempts.clone()).collect() }
    }

    pub fn status(&self) -> PuzzleStatus {
        match self.attempts.last().map(|last| last.outcome) {
            None => PuzzleStatus::Untouched,
            Some(None) => PuzzleStatus::Begun,
            Some(Some(Outcome::Won)) => PuzzleStatus::Solved,
            Some(Some(Outcome::Lost | Outcome::GaveUp)) => PuzzleStatus::Failed,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.status() == PuzzleStatus::Solved
    }

    /// Whether any of the attempts has ended.
    pub fn has_ended(&self) -> bool {
        self.attempts.iter().any(|attempt| attempt.outcome.is_some())
    }

    /// Whether the puzzle is solved, or cannot be won and has been played to its end.
    pub fn is_done(&self) -> bool {
        let is_watched = |it: &Attempt| it.outcome.is_some() && !it.puzzle.params.can_be_won();
        self.is_solved() || self.attempts.iter().any(is_watched)
    }

    /// Counts the lines of play that were taken back or started again. A lost duel or a lost secret
    /// is a try, and not also a dead end.
    pub fn dead_ends(&self) -> usize {
        match self.attempts.first().map(|first| first.puzzle.info().genre) {
            Some(Genre::Open) => Event::dead_ends(&self.events()),
            _ => self.attempts.iter().map(Attempt::dead_ends).sum(),
        }
    }

    /// Whether there were many dead ends or lost tries.
    pub fn was_struggle(&self) -> bool {
        const MIN_SETBACKS: usize = 3;
        self.dead_ends() >= MIN_SETBACKS || self.attempts.len() > MIN_SETBACKS
    }

    pub fn help(&self) -> Help {
        let Some(first) = self.attempts.first() else { return Help::default() };
        let game = first.puzzle.info();
        let any = |test: fn(&Attempt) -> bool| self.attempts.iter().any(test);
        let (hint, undo) = (any(Attempt::used_hint), any(Attempt::used_undo));
        let saw_answer = any(|attempt| attempt.past.saw_answer);
        let is_retry = self.attempts.len() > 1;
        // The end of an earlier attempt told a secret, and showed some of an opponent's replies.
        let (has_seen, retry) = match game.genre {
            Genre::Open => (saw_answer, false),
            Genre::Secret => (saw_answer || is_retry, false),
            Genre::Duel => (saw_answer, is_retry && !saw_answer),
        };
        Help { retry, ..Help::new(game, hint, undo, has_seen) }
    }

    /// Whether there was any help other than trying again, which is how a player finds a trick
    /// alone.
    pub fn is_aided(&self) -> bool {
        !Help { retry: false, ..self.help() }.is_none()
    }

    pub fn seconds(&self) -> Option<u32> {
        self.attempts.iter().map(|attempt| attempt.seconds).reduce(u32::saturating_add)
    }

    /// Returns the events of all the attempts, with a restart between each two.
    pub fn events(&self) -> Vec<Event> {
        let each: Vec<_> = self.attempts.iter().map(|attempt| &attempt.events[..]).collect();
        each.join(&Event::Restart)
    }

    /// Whether this record holds all that `earlier` does.
    pub fn continues(&self, earlier: &Self) -> bool {
        let is_continued = |(old, new): (&Attempt, &Attempt)| match old.outcome {
            // A dead end can still be taken back.
            None | Some(Outcome::Lost) => {
                new.events.starts_with(&old.events) && new.seconds >= old.seconds
            }
            Some(_) => new.events == old.events && new.seconds == old.seconds,
        };
        earlier.attempts.len() <= self.attempts.len()
            && earlier.attempts.iter().zip(&self.attempts).all(is_continued)
    }

    /// Words the record, as in "solved, 2 tries, 1:05, help: hint".
    pub fn summary(&self) -> String {
        let facts = [
            Some(self.status().name().to_owned()),
            (self.attempts.len() > 1).then(|| format!("{} tries", self.attempts.len())),
            (self.dead_ends() > 0).then(|| counted(self.dead_ends(), "dead end")),
            self.seconds().map(minutes),
            (!self.help().is_none()).then(|| format!("help: {}", self.help())),
        ];
        joined(facts.into_iter().flatten(), ", ")
    }

    /// Returns the record's sign in a grid, which `MARKS` explains.
    pub fn mark(&self) -> String {
        let sign = match self.status() {
            PuzzleStatus::Untouched => '·',
            PuzzleStatus::Begun => '…',
            PuzzleStatus::Failed => '✗',
            PuzzleStatus::Solved => '✓',
        };
        let mut mark = sign.to_string();
        if self.attempts.len() > 1 {
            mark += &self.attempts.len().to_string();
        }
        if self.is_aided() {
            mark.push('*');
        }
        if let count @ 1.. = self.dead_ends() {
            mark += &format!("↺{count}");
        }
        mark
    }

    pub const MARKS: &str = "✓ solved, ✗ lost, … begun, · untouched. A number counts the tries, \
                             and * means help, such as a hint or having seen the answer. ↺ counts \
                             the dead ends.";
}

impl PuzzleStatus {
    /// Returns the value of the exported field `result`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Untouched => "untouched",
            Self::Begun | Self::Failed => "tried",
            Self::Solved => "solved",
        }
    }
}
