//! What is known of one level.

use std::num::NonZeroU64;

use super::text::STORE_COSTS_A_PRESS;
use crate::rules::Grade;
use crate::rules::calculator::{Button, Excess, Level, Repair, Solution, Solver, TooLarge};
use crate::text::levels::Entry;
use crate::text::numbers::counted;

/// A small level takes under a millisecond, and thousands of its ratings fit in memory at once.
const MAX_SMALL_POSITIONS: usize = 10_000;
const MAX_SMALL_PRESSES: usize = 100;

pub struct Rating {
    pub entry: Entry,
    pub solvability: Solvability,
    /// Only if it was asked for, since it takes further searches.
    pub lint: Option<Box<Lint>>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Solvability {
    NoButtons,
    Unsolvable,
    Solved(Solution),
}

#[derive(Default)]
pub struct Lint {
    /// For a solvable level.
    pub excess: Excess,
    /// For one that is not.
    pub repair: Option<Repair>,
    /// The number of an earlier level that is the same.
    pub duplicate_of: Option<usize>,
    pub namesake: Option<usize>,
}

impl Solvability {
    pub fn of(entry: &Entry, solver: &mut Solver) -> Result<Self, TooLarge> {
        Ok(match &entry.level {
            Some(level) => solver.solve(level)?.map_or(Self::Unsolvable, Self::Solved),
            None => Self::NoButtons,
        })
    }

    /// For the same level with fewer ops.
    pub fn within(&self, ops: NonZeroU64) -> Self {
        match self {
            Self::Solved(solution) if solution.keys().len() as u64 > ops.get() => Self::Unsolvable,
            other => other.clone(),
        }
    }
}

impl Rating {
    pub fn new(entry: Entry, wants_lint: bool, solver: &mut Solver) -> Result<Self, TooLarge> {
        let found = Solvability::of(&entry, solver)?;
        Ok(Self::known(entry, found, wants_lint, solver))
    }

    /// For a level that has been searched already.
    pub fn known(entry: Entry, found: Solvability, wants_lint: bool, solver: &mut Solver) -> Self {
        let mut lint = wants_lint.then(Box::<Lint>::default);
        if let (Some(lint), Some(level)) = (&mut lint, &entry.level) {
            match &found {
                Solvability::Solved(solution) => {
                    lint.excess = Excess::find(level, solution, solver)
                }
                _ => lint.repair = Some(Repair::find(level, solver)),
            }
        }
        Self { entry, solvability: found, lint }
    }

    pub fn small_solver() -> Solver {
        Solver::limited_to(MAX_SMALL_POSITIONS)
    }

    /// Hands the entry back if it is too much for a `small_solver`.
    pub fn if_small(entry: Entry, wants_lint: bool, solver: &mut Solver) -> Result<Self, Entry> {
        let Ok(found) = Solvability::of(&entry, solver) else { return Err(entry) };
        if matches!(&found, Solvability::Solved(it) if it.keys().len() > MAX_SMALL_PRESSES) {
            return Err(entry);
        }
        let rating = Self::known(entry, found, wants_lint, solver);
        if rating.is_complete() { Ok(rating) } else { Err(rating.entry) }
    }

    /// Whether every search of the lint came to its end.
    pub fn is_complete(&self) -> bool {
        self.lint.as_ref().is_none_or(|lint| {
            lint.excess.undecided.is_empty() && lint.repair.iter().all(|it| it.nearest.is_ok())
        })
    }

    pub fn solution(&self) -> Option<&Solution> {
        match &self.solvability {
            Solvability::Solved(solution) => Some(solution),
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
        self.solvability == Solvability::Unsolvable
            && self.entry.level.as_ref().is_some_and(has_store)
    }

    /// Why `--check` does not pass the level.
    pub fn failed_check(&self) -> Option<String> {
        match self.solvability {
            Solvability::Solved(_) => None,
            Solvability::NoButtons => {
                Some("the level has no buttons, so it cannot be checked".into())
            }
            Solvability::Unsolvable => {
                let presses = counted(self.entry.puzzle.ops, "press");
                let mut cause = format!("the level cannot be solved within {presses}");
                if self.is_unsolvable_with_store() {
                    cause += &format!("; {STORE_COSTS_A_PRESS}");
                }
                Some(cause)
            }
        }
    }
}
