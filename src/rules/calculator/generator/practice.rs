//! Levels for practice: each takes about a given effort, and yields to reasoning from both ends.

use rand::RngExt;

use super::random::pick;
use super::walk::{Blueprint, Sketch, add_kinds};
use super::{Cancelled, Ingredient, MAX_PRESSES};
use crate::rules::calculator::{Button, Level, Solver};
use crate::rules::{Limits, SeededRng};

/// No level of practice takes less effort than the first of these, or much more than the second,
/// which is about that of the campaign's last levels.
const EFFORTS: [f64; 2] = [2.0, 8.5];

/// A level that takes less effort than this can fairly be solved by trying what comes to mind.
const MAX_EFFORT_OF_TRYING: f64 = 5.0;

/// Reasoning must save at least this many bits of what pressing at random would take.
const MIN_BITS_SAVED: f64 = 2.0;

/// From this effort on, a level has a key that it does not need.
const MIN_EFFORT_FOR_DECOY: f64 = 6.25;

/// A level with a new button takes at most this effort, so that the button is what there is to learn.
const MAX_EFFORT_OF_LESSON: f64 = 3.5;

/// The levels between lessons take up to this much more effort, to make up for how easy those are.
const MAX_EFFORT_MADE_UP: f64 = 0.5;

/// The effort may miss the aim by this much at first, and by as much again after each batch of
/// sketches.
const TOLERANCE: f64 = 0.25;
const SKETCHES_PER_BATCH: u32 = 1500;

/// A sketch that needs a larger search is thrown away.
const MAX_POSITIONS: usize = 16_000;

pub struct Practice<'a> {
    /// The kinds that the player has used. They must include some arithmetic.
    pub known: &'a [Ingredient],
    /// The one kind that the level is to teach, if any.
    pub lesson: Option<Ingredient>,
    pub effort: f64,
}

impl Practice<'_> {
    /// Returns a fair level that `is_fresh` accepts.
    pub fn level(
        &self,
        is_fresh: impl Fn(&Level) -> bool,
        rng: &mut SeededRng,
        limits: &Limits,
    ) -> Result<Level, Cancelled> {
        let aim = self.aim().clamp(EFFORTS[0], EFFORTS[1]);
        let decoys = usize::from(aim >= MIN_EFFORT_FOR_DECOY);
        let mut solver = Solver::limited_to(MAX_POSITIONS);
        let mut tolerance = 0.0;
        while !limits.is_cancelled() {
            tolerance += TOLERANCE;
            for _ in 0..SKETCHES_PER_BATCH {
                let Some(sketch) = self.sketch(aim, rng) else { continue };
                let effort = sketch.level.effort_up_to(aim + tolerance);
                if (aim - tolerance..aim + tolerance).contains(&effort)
                    && is_fair(&sketch, effort, decoys, &mut solver)
                    && is_fresh(&sketch.level)
                {
                    return Ok(sketch.level);
                }
            }
        }
        Err(Cancelled)
    }

    fn aim(&self) -> f64 {
        let saved_by_lesson = (self.effort - MAX_EFFORT_OF_LESSON).max(0.0);
        match self.lesson {
            Some(_) => self.effort - saved_by_lesson,
            None if Ingredient::LADDER.iter().all(|kind| self.known.contains(kind)) => self.effort,
            None => self.effort + (saved_by_lesson / 4.0).min(MAX_EFFORT_MADE_UP),
        }
    }

    fn sketch(&self, aim: f64, rng: &mut SeededRng) -> Option<Sketch> {
        let mut pool = self.known.to_vec();
        // A lesson pairs its button with arithmetic only.
        pool.retain(|kind| self.lesson.is_none() || kind.is_arithmetic());
        let buttons = rng.random_range(2..=if aim < 4.0 { 3 } else { 4_u32 }) as usize;
        let weight = |kind: Ingredient, is_taken| match (kind, is_taken) {
            // A product tells most when it is run backwards.
            (Ingredient::Multiply, false) => 8,
            (_, false) if kind.is_arithmetic() => 3,
            (Ingredient::Multiply | Ingredient::Add, true) | (_, false) => 1,
            (_, true) => 0,
        };
        let kinds = add_kinds(self.lesson.into_iter().collect(), &pool, buttons, 2, weight, rng)?;
        let dips_below_zero = kinds.contains(&Ingredient::Exact(Button::Negate));
        let blueprint = Blueprint::of(kinds, rng);
        let longest = (aim as u32 + 1).clamp(3, MAX_PRESSES as u32);
        let presses = (rng.random_range(longest - 2..=longest) as usize).max(blueprint.keys.len());
        let largest = if aim < 3.0 && self.lesson.is_none() {
            99
        } else if aim < 5.5 {
            999
        } else {
            9999
        };
        let displays = if dips_below_zero { -largest } else { 0 }..=largest;
        let start = rng.random_range(0..=blueprint.max_start().min(if aim < 5.5 { 30 } else { 9 }));
        let invent = |kind: Ingredient, display, rng: &mut _| kind.button_for(display, 0, rng);
        let mut sketch = blueprint.walk(start, presses, presses, displays, invent, rng)?;
        if aim >= MIN_EFFORT_FOR_DECOY {
            let (level, keypad) = (&sketch.level, sketch.level.keypad());
            let decoy = pick(self.known, rng)?.button_for(level.target(), 0, rng)?;
            let mut buttons: Vec<_> = keypad.buttons().chain([decoy]).collect();
            buttons.sort_unstable();
            sketch.level =
                Level::new(level.goal(), keypad.with(buttons, keypad.portal()).ok()?).ok()?;
        }
        Some(sketch)
    }
}

/// Whether the level has no spare moves, needs all its parts but the decoys, and rewards reasoning.
fn is_fair(sketch: &Sketch, effort: f64, decoys: usize, solver: &mut Solver) -> bool {
    let level = &sketch.level;
    let Ok(Some(solution)) = solver.solve(level) else { return false };
    let is_reasoned = solution.bits().is_some_and(|bits| bits >= effort + MIN_BITS_SAVED);
    let reduced = level.pieces().filter_map(|piece| level.without(piece));
    solution.keys().len() == level.ops()
        && (effort < MAX_EFFORT_OF_TRYING || is_reasoned)
        && sketch.allows(&solution)
        && reduced.filter(|reduced| solver.solve(reduced) != Ok(None)).count() <= decoys
}
