//! The ladder: a fixed, endless series of levels that teaches one kind of button at a time.

mod draft;

use self::draft::{Draft, LevelSpec, draft};
use super::{Ingredient, MAX_PRESSES};
use crate::rules::Grade;
use crate::rules::calculator::{Level, Solver};
use crate::rules::seeded_rng;

const LEVELS_PER_LESSON: usize = 3;

/// A draft that needs a larger search is thrown away.
const MAX_POSITIONS: usize = 16_000;

/// The lesson that a level belongs to, and its place in it, both from 0.
fn place(number: u32) -> (usize, usize) {
    let index = number as usize - 1;
    (index / LEVELS_PER_LESSON, index % LEVELS_PER_LESSON)
}

/// The first lesson teaches `+` and `x`; each later one adds the next ingredient.
fn taught_in(lesson: usize) -> &'static [Ingredient] {
    let first = if lesson == 0 { 0 } else { lesson + 1 };
    Ingredient::LADDER.get(first..lesson + 2).unwrap_or_default()
}

/// What level `number`, counted from 1, is the first to use.
pub fn new_on_ladder(number: u32) -> &'static [Ingredient] {
    match place(number) {
        (lesson, 0) => taught_in(lesson),
        _ => &[],
    }
}

pub fn ladder_level(number: u32) -> Level {
    let (lesson, step) = place(number);
    let featured = taught_in(lesson);
    let mut pool = Ingredient::LADDER[..Ingredient::LADDER.len().min(lesson + 2)].to_vec();
    if !new_on_ladder(number).is_empty() {
        // A level that introduces a button pairs it with arithmetic only.
        pool.retain(|kind| kind.is_arithmetic());
    }
    let (grade, max_presses) = match (lesson, step) {
        (_, 0) if featured.is_empty() => (Grade::Medium, MAX_PRESSES),
        (_, 1) if featured.is_empty() => (Grade::Hard, MAX_PRESSES),
        (_, _) if featured.is_empty() => (Grade::Expert, MAX_PRESSES),
        (0, 0) => (Grade::Easy, 2),
        (_, 0) | (0..3, 1) => (Grade::Easy, 3),
        (0, _) => (Grade::Easy, 4),
        (1..8, _) | (_, 1) => (Grade::Medium, 4),
        _ => (Grade::Hard, 5),
    };
    let spec = LevelSpec { pool: &pool, grade, featured, max_presses };
    let mut rng = seeded_rng(number.into());
    let mut solver = Solver::limited_to(MAX_POSITIONS).without_shortcuts();
    let drafts = std::iter::repeat_with(|| draft(&spec, &mut rng));
    let fair = drafts.flatten().find(|draft| is_fair(draft, grade, &mut solver));
    fair.expect("the drafts never run out").level
}

/// Whether the level has no spare moves, is of the grade, and needs all of its parts.
fn is_fair(Draft { level, displays }: &Draft, grade: Grade, solver: &mut Solver) -> bool {
    let Ok(Some(solution)) = solver.solve(level) else { return false };
    let mut lesser = level.pieces().filter_map(|piece| level.without(piece));
    solution.keys().len() == level.ops()
        && solution.grade() == Some(grade)
        && level.steps(solution.keys()).all(|step| displays.contains(&step.after.display()))
        && lesser.all(|lesser| solver.solve(&lesser) == Ok(None))
}
