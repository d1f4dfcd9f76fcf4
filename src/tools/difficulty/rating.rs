//! What is known of one level.

use super::text::STORE_COSTS_A_PRESS;
use crate::rules::calculator::{Button, Grade, Level, Solution, Solver, TooLarge};
use crate::store::levels::Entry;
use crate::text::numbers::counted;

/// A small level takes under a millisecond, and thousands of its ratings fit in memory at once.
const MAX_SMALL_POSITIONS: usize = 10_000;
const MAX_SMALL_PRESSES: usize = 100;

pub struct Rating {
    pub entry: Entry,
    pub verdict: Verdict,
}

#[derive(PartialEq, Eq)]
pub enum Verdict {
    NoButtons,
    Unsolvable,
    Solved(Solution),
}

impl Verdict {
    fn of(entry: &Entry, solver: &mut Solver) -> Result<Self, TooLarge> {
        Ok(match &entry.level {
            Some(level) => solver.solve(level)?.map_or(Self::Unsolvable, Self::Solved),
            None => Self::NoButtons,
        })
    }
}

impl Rating {
    pub fn new(entry: Entry, solver: &mut Solver) -> Result<Self, TooLarge> {
        Ok(Self { verdict: Verdict::of(&entry, solver)?, entry })
    }

    pub fn small_solver() -> Solver {
        Solver::limited_to(MAX_SMALL_POSITIONS)
    }

    /// Hands the entry back if it is too much for a `small_solver`.
    pub fn if_small(entry: Entry, solver: &mut Solver) -> Result<Self, Entry> {
        match Verdict::of(&entry, solver) {
            Ok(Verdict::Solved(solution)) if solution.keys().len() > MAX_SMALL_PRESSES => {
                Err(entry)
            }
            Ok(verdict) => Ok(Self { entry, verdict }),
            Err(TooLarge) => Err(entry),
        }
    }

    pub fn solution(&self) -> Option<&Solution> {
        match &self.verdict {
            Verdict::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    pub fn bits(&self) -> Option<f64> {
        self.solution()?.bits()
    }

    pub fn grade(&self) -> Option<Grade> {
        self.solution()?.grade()
    }

    pub fn spare_moves(&self) -> u64 {
        self.solution()
            .map_or(0, |solution| self.entry.puzzle.ops.get() - solution.keys().len() as u64)
    }

    /// Such a level may be sound in an edition of the game where storing is free.
    pub fn is_unsolvable_with_store(&self) -> bool {
        let has_store = |level: &Level| level.keypad().keys().contains(&Button::Store);
        self.verdict == Verdict::Unsolvable && self.entry.level.as_ref().is_some_and(has_store)
    }

    /// Why `--check` does not pass the level.
    pub fn failed_check(&self) -> Option<String> {
        let presses = || counted(self.entry.puzzle.ops, "press");
        Some(match self.verdict {
            Verdict::Solved(_) => return None,
            Verdict::NoButtons => "the level has no buttons, so it cannot be checked".to_owned(),
            Verdict::Unsolvable if self.is_unsolvable_with_store() => {
                format!("the level cannot be solved within {}; {STORE_COSTS_A_PRESS}", presses())
            }
            Verdict::Unsolvable => format!("the level cannot be solved within {}", presses()),
        })
    }
}
