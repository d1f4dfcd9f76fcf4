//! The ladder: a fixed, endless series of levels that teaches one kind of button at a time.
//!
//! Any change here, even in the order of two random draws, changes the ladder's levels.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use rand::RngExt;

use super::random::pick;
use super::walk::{Blueprint, Sketch, add_kinds};
use super::{Cancelled, Ingredient, MAX_BUTTONS, MAX_PRESSES};
use crate::rules::calculator::{Button, Level, Solver};
use crate::rules::{Grade, Limits, SeededRng, seeded_rng};

const LEVELS_PER_LESSON: usize = 3;

/// A sketch that needs a larger search is thrown away.
const MAX_POSITIONS: usize = 16_000;

/// The requirements for one level of the ladder.
struct Rung {
    pool: Vec<Ingredient>,
    featured: &'static [Ingredient],
    grade: Grade,
    max_presses: usize,
}

/// Returns the ingredients that a lesson teaches. The first teaches `+` and `x`, and each later one
/// adds the next ingredient.
fn taught_in(lesson: usize) -> &'static [Ingredient] {
    let first = if lesson == 0 { 0 } else { lesson + 1 };
    Ingredient::LADDER.get(first..lesson + 2).unwrap_or_default()
}

/// Returns the ingredients that level `number`, counted from 1, is the first to use.
pub fn new_on_ladder(number: u32) -> &'static [Ingredient] {
    let number = number as usize;
    if number % LEVELS_PER_LESSON == 1 { taught_in(number / LEVELS_PER_LESSON) } else { &[] }
}

pub fn ladder_level(number: NonZeroU32, limits: &Limits) -> Result<Level, Cancelled> {
    let rung = Rung::at(number.get() as usize - 1);
    let mut rng = seeded_rng(number.get().into());
    let mut solver = Solver::limited_to(MAX_POSITIONS).without_shortcuts();
    while !limits.is_cancelled() {
        if let Some(sketch) = rung.sketch(&mut rng)
            && rung.is_fair(&sketch, &mut solver)
        {
            return Ok(sketch.level);
        }
    }
    Err(Cancelled)
}

impl Rung {
    fn at(index: usize) -> Self {
        let (lesson, step) = (index / LEVELS_PER_LESSON, index % LEVELS_PER_LESSON);
        let featured = taught_in(lesson);
        let mut pool = Ingredient::LADDER[..Ingredient::LADDER.len().min(lesson + 2)].to_vec();
        if step == 0 && !featured.is_empty() {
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
        Self { pool, featured, grade, max_presses }
    }

    /// Returns whether the level has no spare moves, is of the grade, and needs all of its parts.
    fn is_fair(&self, sketch: &Sketch, solver: &mut Solver) -> bool {
        let level = &sketch.level;
        let Ok(Some(solution)) = solver.solve(level) else { return false };
        let mut reduced = level.pieces().filter_map(|piece| level.without(piece));
        solution.keys().len() == level.ops()
            && solution.grade() == Some(self.grade)
            && sketch.allows(&solution)
            && reduced.all(|reduced| solver.solve(&reduced) == Ok(None))
    }

    fn sketch(&self, rng: &mut SeededRng) -> Option<Sketch> {
        // This draw decides nothing, but the levels depend on its place in the stream.
        rng.random_range(0..=0_u32);
        let kinds = self.choose_kinds(rng)?;
        let displays = self.comfortable_displays(&kinds, rng);
        let blueprint = Blueprint::of(kinds, rng);
        let presses = self.choose_presses(blueprint.keys.len(), rng)?;
        let grows_fast = blueprint.keys.iter().any(|kind| {
            use Ingredient::*;
            matches!(kind, Multiply | Power | Append | Exact(Button::Store))
        });
        let start =
            rng.random_range(0..=blueprint.max_start().min(if grows_fast { 20 } else { 99 }));
        let invent = |kind: Ingredient, display, rng: &mut _| kind.button_for(display, 0, rng);
        blueprint.walk(start, presses, presses, displays, invent, rng)
    }

    fn choose_kinds(&self, rng: &mut SeededRng) -> Option<Vec<Ingredient>> {
        let buttons = rng.random_range(2..=MAX_BUTTONS as u32) as usize;
        let max_special = if self.grade == Grade::Easy { 1 } else { 2 };
        let weight = |kind: Ingredient, is_taken| match (kind.is_arithmetic(), is_taken) {
            (true, false) => 4,
            (true, true) | (false, false) => 1,
            (false, true) => 0,
        };
        add_kinds(self.featured.to_vec(), &self.pool, buttons, max_special, weight, rng)
    }

    /// Picks a number of presses at which a level with one solution, or a few, would have the
    /// rung's grade.
    fn choose_presses(&self, keys: usize, rng: &mut SeededRng) -> Option<usize> {
        let min_bits = self.grade.min_bits();
        let max_bits = min_bits.max(2.0) + 3.2;
        // Many presses on few keys is a grind, not a puzzle.
        let lengths = keys.max(2)..=self.max_presses.min(keys + 2);
        let suits = |&presses: &usize| {
            (min_bits..max_bits).contains(&(presses as f64 * (keys as f64).log2()))
        };
        pick(&lengths.filter(suits).collect::<Vec<_>>(), rng)
    }

    fn comfortable_displays(
        &self,
        kinds: &[Ingredient],
        rng: &mut SeededRng,
    ) -> RangeInclusive<i32> {
        let has = |button| kinds.contains(&Ingredient::Exact(button));
        let largest = if has(Button::Mirror) || has(Button::Store) {
            9999
        } else if kinds.iter().all(|kind| kind.is_arithmetic()) {
            100 + 20 * self.grade.min_bits() as i32
        } else {
            999
        };
        let dips_below_zero =
            has(Button::Negate) || self.grade > Grade::Easy && rng.random_range(0..4_u32) == 0;
        (if dips_below_zero { -largest } else { 0 })..=largest
    }
}
