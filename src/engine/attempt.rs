//! One player's attempt at one puzzle: what happened, and what that is worth.

use super::{
    Address, AttemptId, AttemptRow, Event, Game, Help, Move, Outcome, Past, Puzzle, Run, Score,
    Seed, Source, Unranked, Win,
};
use crate::error::Result;
use crate::rules::Limits;

#[derive(Clone)]
pub struct Attempt {
    pub id: AttemptId,
    pub player: String,
    pub puzzle: Puzzle,
    pub events: Vec<Event>,
    /// The time spent playing, without long pauses.
    pub seconds: u32,
    pub outcome: Option<Outcome>,
    pub past: Past,
}

impl Attempt {
    pub fn restore(row: AttemptRow, puzzle: Puzzle) -> Self {
        let AttemptRow { id, player, events, seconds, outcome, past, .. } = row;
        Self { id, player, puzzle, events, seconds, outcome, past }
    }

    /// Returns the moves that have not been taken back.
    pub fn moves(&self) -> Vec<&Move> {
        Event::standing(&self.events)
    }

    /// Returns the marks that are on the board.
    pub fn marks(&self) -> String {
        let mut marks = String::new();
        for event in &self.events {
            match *event {
                Event::Mark(mark) if marks.contains(mark) => marks.retain(|other| other != mark),
                Event::Mark(mark) => marks.push(mark),
                _ => {}
            }
        }
        marks
    }

    pub fn address(&self) -> Address {
        Address::Play { command: self.puzzle.command(), id: Some(self.id), pending: None }
    }

    pub fn is_begun(&self) -> bool {
        !self.events.is_empty() || self.outcome == Some(Outcome::GaveUp)
    }

    pub fn used_hint(&self) -> bool {
        self.events.contains(&Event::Hint)
    }

    pub fn used_undo(&self) -> bool {
        self.events.iter().any(Event::is_rewind)
    }

    /// Counts the lines of play that were taken back, in one step or in several.
    pub fn dead_ends(&self) -> usize {
        Event::dead_ends(&self.events)
    }

    pub fn help(&self) -> Help {
        Help::of(self.puzzle.info(), &self.events, self.past)
    }

    /// Returns why the attempt is not ranked, if it is not. No other code decides that.
    pub fn unranked(&self) -> Option<Unranked> {
        let help = self.help();
        let reasons = [
            (Unranked::Late, matches!(self.puzzle.seed, Some(Seed::Late(_)))),
            (Unranked::Repeat, self.past.is_repeat),
            (Unranked::Hint, help.hint),
            (Unranked::Seen, help.seen),
            (Unranked::Undo, help.undo),
            (Unranked::NoMoves, self.outcome == Some(Outcome::Won) && self.moves().is_empty()),
            (Unranked::Jumped, self.past.has_jumped),
            (Unranked::ChosenSeed, matches!(self.puzzle.seed, Some(Seed::Chosen(_)))),
        ];
        reasons.into_iter().find(|(_, holds)| *holds).map(|(reason, _)| reason)
    }

    pub fn score(&self) -> Option<Score> {
        if self.outcome != Some(Outcome::Won) {
            return None;
        }
        match self.puzzle.source {
            Source::Ladder(number) => Some(Score(number.into())),
            // Every win of a generated level takes the same moves.
            Source::Dealt(_) | Source::Practice => None,
            Source::Pack(..) if self.puzzle.is_in_run() => None,
            _ => self.puzzle.params.counts_moves().then(|| Score(-(self.moves().len() as i64))),
        }
    }

    /// Returns what the attempt earns in a run of ten, once it has ended. `game` is its last
    /// position.
    pub fn run_points(&self, game: &dyn Game) -> Option<u32> {
        let earned = match self.outcome? {
            Outcome::Won => Run::POINTS_PER_PUZZLE,
            Outcome::GaveUp => 0,
            Outcome::Lost => game.points().unwrap_or(0),
        };
        Some(if self.help().is_none() { earned } else { earned / 2 })
    }

    /// Plays the moves again, and returns the game in its present position.
    pub fn replay(&self, limits: &Limits) -> Result<Box<dyn Game>> {
        self.puzzle.params.start(self.puzzle.seed, limits)?.after(&self.moves())
    }
}

impl From<AttemptRow> for Win {
    fn from(row: AttemptRow) -> Self {
        Self { moves: Event::written_moves(&row.events), setup: row.setup }
    }
}
