//! Makes fair levels: it drafts one at random, and keeps it only if the solver finds no fault.

mod draft;
mod ingredient;
mod ladder;
mod pack;

use std::ops::RangeInclusive;

use foldhash::HashSet;
use rand::RngExt;

pub use self::ingredient::Ingredient;
pub use self::ladder::{ladder_level, new_on_ladder};
pub use self::pack::{TooFewLevels, pack};
use super::{Grade, Level, MAX_NUMBER, Solution, Solver};
use crate::rules::SeededRng;

const MAX_BUTTONS: usize = 5;
pub const MAX_PRESSES: usize = 8;

/// A draft that needs a larger search is thrown away: it would be slow to prove, and no fun.
const MAX_POSITIONS: usize = 16_000;

/// Effort is counted in positions searched, never in time, so that a seed gives one result on
/// every machine. This is what a draft costs before its search.
const EFFORT_OF_A_DRAFT: usize = 30;

/// After each so many failures, drafts may stray one step further from small and tidy.
const FAILURES_PER_STEP: u32 = 300;
const MAX_STEPS: u32 = 10;

/// What levels are made from.
#[derive(Debug, Clone)]
pub struct Recipe {
    pub pool: Vec<Ingredient>,
    /// What the display may show along a shortest solution.
    pub displays: RangeInclusive<i32>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { pool: Ingredient::LADDER.to_vec(), displays: -MAX_NUMBER..=MAX_NUMBER }
    }
}

/// What one level must be.
#[derive(Clone, Copy)]
struct LevelSpec<'a> {
    recipe: &'a Recipe,
    grade: Grade,
    featured: &'a [Ingredient],
    max_presses: usize,
}

struct Generator {
    rng: SeededRng,
    solver: Solver,
    made: HashSet<Level>,
}

impl Generator {
    fn new(rng: SeededRng) -> Self {
        Self {
            rng,
            solver: Solver::limited_to(MAX_POSITIONS).without_shortcuts(),
            made: HashSet::default(),
        }
    }

    /// A level not made before, and its solution, unless the tries or the effort run out.
    fn find(
        &mut self,
        spec: LevelSpec,
        tries: u32,
        effort: &mut usize,
    ) -> Option<(Level, Solution)> {
        for failures in 0..tries {
            *effort = effort.checked_sub(EFFORT_OF_A_DRAFT)?;
            let relaxation = self.rng.random_range(0..=MAX_STEPS.min(failures / FAILURES_PER_STEP));
            let draft = draft::draft(spec, relaxation, &mut self.rng)
                .filter(|draft| !self.made.contains(&draft.level));
            let Some(draft) = draft else { continue };
            if let Some(solution) = self.prove(&draft, spec.grade, effort) {
                self.made.insert(draft.level.clone());
                return Some((draft.level, solution));
            }
        }
        None
    }

    /// The solution, if the level has no spare moves, is of the grade, and needs all of its parts.
    fn prove(
        &mut self,
        draft: &draft::Draft,
        grade: Grade,
        effort: &mut usize,
    ) -> Option<Solution> {
        let mut solve = |level: &Level| {
            let result = self.solver.solve(level);
            *effort = effort.saturating_sub(self.solver.positions());
            result
        };
        let level = &draft.level;
        let solution = solve(level).ok()??;
        let is_fair = solution.keys().len() == level.ops()
            && solution.grade() == Some(grade)
            && level
                .steps(solution.keys())
                .all(|step| draft.displays.contains(&step.after.display()))
            && level
                .pieces()
                .filter_map(|piece| level.without(piece))
                .all(|lesser| solve(&lesser) == Ok(None));
        is_fair.then_some(solution)
    }
}

/// By a 32-bit index, because sampling a `usize` could differ from one machine to another.
fn pick<T: Copy>(items: &[T], rng: &mut SeededRng) -> Option<T> {
    (!items.is_empty()).then(|| items[rng.random_range(0..items.len() as u32) as usize])
}

fn shuffle<T>(items: &mut [T], rng: &mut SeededRng) {
    for last in 1..items.len() {
        items.swap(last, rng.random_range(0..=last as u32) as usize);
    }
}
