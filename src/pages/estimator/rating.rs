//! What is known of one level.

use std::num::NonZeroU64;

use super::text::STORE_COSTS_A_PRESS;
use crate::engine::{Mark, Point};
use crate::rules::Grade;
use crate::rules::calculator::{Button, Excess, Level, Repair, Solution, Solver, TooLarge};
use crate::text::levels::Entry;
use crate::text::numbers::counted;

/// A small level takes under a millisecond, and thousands of its ratings fit in memory at once.
const MAX_SMALL_POSITIONS: usize = 10_000;
const MAX_SMALL_PRESSES: usize = 100;

pub struct Rating {
    pub entry: Entry,
    pub verdict: Verdict,
    /// Only if it was asked for, since it takes further searches.
    pub lint: Option<Box<Lint>>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Verdict {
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

impl Verdict {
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

impl Lint {
    pub fn of(entry: &Entry, verdict: &Verdict, solver: &mut Solver) -> Box<Self> {
        Box::new(match (&entry.level, verdict) {
            (Some(level), Verdict::Solved(solution)) => {
                Self { excess: Excess::find(level, solution, solver), ..Self::default() }
            }
            (Some(level), _) => {
                Self { repair: Some(Repair::find(level, solver)), ..Self::default() }
            }
            (None, _) => Self::default(),
        })
    }
}

impl Rating {
    pub fn new(entry: Entry, wants_lint: bool, solver: &mut Solver) -> Result<Self, TooLarge> {
        let verdict = Verdict::of(&entry, solver)?;
        Ok(Self::with_verdict(entry, verdict, wants_lint, solver))
    }

    pub fn with_verdict(
        entry: Entry,
        verdict: Verdict,
        wants_lint: bool,
        solver: &mut Solver,
    ) -> Self {
        Self { lint: wants_lint.then(|| Lint::of(&entry, &verdict, solver)), entry, verdict }
    }

    pub fn small_solver() -> Solver {
        Solver::limited_to(MAX_SMALL_POSITIONS)
    }

    /// Hands the entry back if it is too much for a `small_solver`.
    pub fn if_small(entry: Entry, wants_lint: bool, solver: &mut Solver) -> Result<Self, Entry> {
        let rating = match Verdict::of(&entry, solver) {
            Ok(Verdict::Solved(solution)) if solution.keys().len() > MAX_SMALL_PRESSES => {
                return Err(entry);
            }
            Ok(verdict) => Self::with_verdict(entry, verdict, wants_lint, solver),
            Err(TooLarge) => return Err(entry),
        };
        if rating.is_complete() { Ok(rating) } else { Err(rating.entry) }
    }

    /// Whether every search of the lint came to its end.
    pub fn is_complete(&self) -> bool {
        self.lint.as_ref().is_none_or(|lint| {
            lint.excess.undecided.is_empty() && lint.repair.iter().all(|it| it.nearest.is_ok())
        })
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

    /// The bits, for a plot.
    pub fn point(&self) -> Point {
        let mark = match self.verdict {
            Verdict::Unsolvable => Mark::Unsolvable,
            _ if self.spare_moves() > 0 => Mark::SpareMoves,
            _ => Mark::None,
        };
        Point::new(self.bits(), mark)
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
