//! Checks what players hand in, by playing their moves again.

use std::sync::Arc;

use super::ResultRow;
use super::hand_in::{Code, CodeFault, HandIn};
use crate::engine::{Attempt, Event, Judge, Move, Outcome, Pack, Record, Verdict, lines_played};
use crate::error::Result;
use crate::rules::{Grade, Limits};

/// The most moves that are replayed for one code. Each undo replays the moves before it.
const MAX_REPLAYED_MOVES: usize = 500_000;

pub struct CodeChecker {
    pub pack: Arc<Pack>,
    /// A judge for each puzzle, in the pack's order.
    judges: Vec<Judge>,
}

impl CodeChecker {
    pub fn new(pack: &Arc<Pack>, limits: &Limits) -> Result<Self> {
        let judges = pack.fixed_puzzles().map(|puzzle| Judge::new(puzzle, limits));
        Ok(Self { pack: pack.clone(), judges: judges.collect::<Result<_>>()? })
    }

    /// Gives each attempt in a code the outcome that its moves lead to.
    pub fn check(&self, code: &Code) -> Result<HandIn, CodeFault> {
        let (player, records) = (&code.player, code.records(&self.pack)?);
        let (mut attempts, mut budget) = (Vec::new(), MAX_REPLAYED_MOVES);
        for (index, record) in records.into_iter().enumerate() {
            let start = &self.judges[index].start;
            let illegal = |_| CodeFault::Illegal(player.clone(), index + 1);
            for attempt in record.attempts {
                for line in lines_played(&attempt.events) {
                    budget = budget.checked_sub(line.len()).ok_or(CodeFault::TooLong)?;
                    start.after(&line).map_err(illegal)?;
                }
                let outcome = start.after(&attempt.moves()).map_err(illegal)?.outcome();
                attempts.push(Attempt { outcome: attempt.outcome.or(outcome), ..attempt });
            }
        }
        // In a game with dead ends, the last attempt may only be waiting at one, and so is not lost
        // yet.
        let mut records = Record::of_each(&self.pack, &attempts);
        for (record, judge) in records.iter_mut().zip(&self.judges) {
            if let Some(last) = record.attempts.last_mut()
                && judge.start.has_dead_ends()
                && last.outcome == Some(Outcome::Lost)
            {
                last.outcome = None;
            }
        }
        Ok(HandIn::new(player, records))
    }

    /// Returns a player's row for each puzzle.
    pub fn rows(&mut self, HandIn { player, records, is_missing }: HandIn) -> Vec<ResultRow> {
        let row = |(record, judge): (Record, &mut Judge)| {
            let mut row = ResultRow::new(player.clone(), judge.puzzle.clone(), record);
            row.is_missing = is_missing;
            row.judge(judge);
            row
        };
        records.into_iter().zip(&mut self.judges).map(row).collect()
    }

    pub(super) fn grade(&self, index: usize) -> Option<Grade> {
        self.judges[index].start.grade()
    }

    /// Returns the player's very first move at the puzzle with this index, if it was a mistake.
    pub(super) fn wrong_first_move(&mut self, index: usize, record: &Record) -> Option<String> {
        let first =
            record.attempts.iter().flat_map(|it| &it.events).find_map(|event| match event {
                Event::Move(chosen) => Some(Move::new(&chosen.word)),
                _ => None,
            })?;
        let judge = &mut self.judges[index];
        let is_mistake = judge.line(&[&first], 0).ok()? == [Verdict::Mistake];
        is_mistake.then(|| judge.start.canonical_first_move(&first))
    }
}
