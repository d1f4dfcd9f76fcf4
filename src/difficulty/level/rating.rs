//! What is known of one level.

use super::lint::Lint;
use crate::levels::Entry;
use crate::rules::Grade;
use crate::rules::calculator::{Button, Level, Solution, Solver, TooLarge};

/// A small level takes under a millisecond, and thousands of its ratings fit in memory at once.
const MAX_SMALL_POSITIONS: usize = 10_000;
const MAX_SMALL_PRESSES: usize = 100;

pub struct LevelRating {
    pub entry: Entry,
    /// A shortest solution. It is `None` for an unsolvable level, and for an entry without buttons.
    solution: Option<Solution>,
    /// The level's faults, if they were asked for. Finding them takes further searches.
    pub lint: Option<Box<Lint>>,
}

/// Searches for a shortest solution. An entry without buttons has none.
pub fn solve(entry: &Entry, solver: &mut Solver) -> Result<Option<Solution>, TooLarge> {
    entry.level.as_ref().map_or(Ok(None), |level| solver.solve(level))
}

impl LevelRating {
    /// Solves the level, and if `lints` also searches for its faults.
    pub fn new(entry: Entry, lints: bool, solver: &mut Solver) -> Result<Self, TooLarge> {
        let solution = solve(&entry, solver)?;
        Ok(Self::from_solution(entry, solution, lints, solver))
    }

    /// Rates a level that has been searched already.
    pub fn from_solution(
        entry: Entry,
        solution: Option<Solution>,
        lints: bool,
        solver: &mut Solver,
    ) -> Self {
        let rating = Self { entry, solution, lint: None };
        if lints { rating.with_lint(solver) } else { rating }
    }

    pub fn with_lint(self, solver: &mut Solver) -> Self {
        Self { lint: Some(Box::new(Lint::find(&self.entry, self.solution(), solver))), ..self }
    }

    /// Returns a solver that gives up on any level that is not small.
    pub fn small_solver() -> Solver {
        Solver::limited_to(MAX_SMALL_POSITIONS)
    }

    /// Returns whether a rating by a `small_solver` is final, and takes little memory.
    pub fn is_small(&self) -> bool {
        self.is_complete() && self.solution().is_none_or(|it| it.keys().len() <= MAX_SMALL_PRESSES)
    }

    /// Returns whether every search of the lint came to its end.
    pub fn is_complete(&self) -> bool {
        self.lint.as_deref().is_none_or(Lint::is_complete)
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    pub fn is_unsolvable(&self) -> bool {
        self.entry.level.is_some() && self.solution.is_none()
    }

    pub fn is_already_solved(&self) -> bool {
        self.solution().is_some_and(|solution| solution.keys().is_empty())
    }

    pub fn bits(&self) -> Option<f64> {
        self.solution()?.bits()
    }

    pub fn grade(&self) -> Option<Grade> {
        self.solution()?.grade()
    }

    pub fn spare_moves(&self) -> u64 {
        self.solution().map_or(0, |solution| self.entry.goal.ops.get() - solution.presses() as u64)
    }

    /// Returns whether the level is unsolvable and pays a press for Store. It may then be sound in
    /// an edition of the game where storing is free.
    pub fn is_unsolvable_with_store(&self) -> bool {
        let has_store = |level: &Level| {
            level.keypad().keys().contains(&Button::Store) && !level.keypad().has_free_store()
        };
        self.is_unsolvable() && self.entry.level.as_ref().is_some_and(has_store)
    }
}
