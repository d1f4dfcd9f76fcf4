//! Gives verdicts on the moves of everyone who played one puzzle.

use std::collections::hash_map::{Entry, HashMap};

use super::event::stretches;
use super::{Event, Game, Move, Puzzle, Verdict};
use crate::error::Result;
use crate::rules::Limits;
use crate::text::numbers::joined;

/// Each undo may cost a search, so the moves after this many undos are not judged.
pub const MAX_JUDGED_UNDOS: usize = 40;

/// Judges many attempts at one puzzle. It starts the game only once, and judges no line of play
/// twice.
pub struct Judge {
    pub puzzle: Puzzle,
    /// The game before any move.
    pub start: Box<dyn Game>,
    /// The verdicts so far, under a line's moves and the number of them that were left out.
    known: HashMap<(String, usize), Vec<Verdict>>,
    limits: Limits,
}

impl Judge {
    pub fn new(puzzle: Puzzle, limits: &Limits) -> Result<Self> {
        let start = puzzle.params.start(puzzle.seed, limits)?;
        Ok(Self { puzzle, start, known: HashMap::new(), limits: limits.clone() })
    }

    /// Returns a verdict for each move among the events, those taken back too.
    pub fn verdicts(&mut self, events: &[Event]) -> Result<Vec<Verdict>> {
        let mut verdicts = Vec::new();
        for (line, kept) in stretches(events).take(MAX_JUDGED_UNDOS) {
            if line.len() > kept {
                verdicts.extend(self.line(&line, kept)?);
            }
        }
        Ok(verdicts)
    }

    /// Returns the verdicts on a line of moves from the start, without the first `kept` of them.
    pub fn line(&mut self, moves: &[&Move], kept: usize) -> Result<&[Verdict]> {
        let key = (joined(moves.iter().map(|chosen| &chosen.word), " "), kept);
        Ok(match self.known.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.start.after(moves)?.verdicts(kept, &self.limits)),
        })
    }

    /// Returns the percentage of best moves among all that could be judged, those taken back too.
    /// A move in a place where the player took a hint is never the player's best.
    pub fn share_of_best(&mut self, events: &[Event]) -> Option<usize> {
        let mut verdicts = self.verdicts(events).ok()?.into_iter();
        let (mut best, mut judged) = (0, 0_usize);
        let (mut standing, mut hinted_after) = (Vec::new(), Vec::new());
        for event in events {
            match event {
                Event::Hint => hinted_after.push(standing.len()),
                Event::Move(_) => match verdicts.next() {
                    Some(Verdict::Best) if !hinted_after.contains(&standing.len()) => {
                        best += 1;
                        judged += 1;
                    }
                    Some(Verdict::Best | Verdict::Fair | Verdict::Mistake) => judged += 1,
                    Some(Verdict::Hopeless | Verdict::Unknown) | None => {}
                },
                Event::Undo(_) | Event::Restart | Event::Mark(_) => {}
            }
            event.apply(&mut standing);
        }
        (100 * best + judged / 2).checked_div(judged)
    }
}
