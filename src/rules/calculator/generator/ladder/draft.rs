//! Drafts a ladder level, whose target is wherever a walk ends.
//!
//! Any change here, even in the order of two random draws, moves the ladder.

use std::ops::RangeInclusive;

use rand::RngExt;

use crate::rules::calculator::generator::walk::{Walk, keys_and_portal};
use crate::rules::calculator::generator::{Ingredient, MAX_BUTTONS, pick};
use crate::rules::calculator::{Button, Level, Portal};
use crate::rules::formula::Goal;
use crate::rules::{Grade, SeededRng};

const STORE: Ingredient = Ingredient::Exact(Button::Store);

/// What one level must be.
pub struct LevelSpec<'a> {
    pub pool: &'a [Ingredient],
    pub grade: Grade,
    pub featured: &'a [Ingredient],
    pub max_presses: usize,
}

pub struct Draft {
    pub level: Level,
    /// What a solution may show on the way.
    pub displays: RangeInclusive<i32>,
}

pub fn draft(spec: &LevelSpec, rng: &mut SeededRng) -> Option<Draft> {
    // This draw decides nothing, but the levels depend on its place in the stream.
    rng.random_range(0..=0_u32);
    let kinds = choose_ingredients(spec, rng)?;
    let displays = comfortable_displays(spec, &kinds, rng);
    let (kinds, portal) = keys_and_portal(kinds, rng);
    let presses = choose_presses(spec, kinds.len(), rng)?;
    let start = choose_start(&kinds, portal, rng);
    let mut walk = Walk::new(start, portal);
    let invent = |kind: Ingredient, display, rng: &mut _| kind.button_for(display, 0, rng);
    let keypad = walk.take(&kinds, presses, |display| displays.contains(&display), invent, rng)?;
    let ops = (presses as u64).try_into().ok()?;
    let puzzle = Goal { start: start.into(), target: walk.display.into(), ops };
    Some(Draft { level: Level::new(puzzle, keypad).ok()?, displays })
}

fn choose_ingredients(spec: &LevelSpec, rng: &mut SeededRng) -> Option<Vec<Ingredient>> {
    let wanted = rng.random_range(2..=MAX_BUTTONS as u32) as usize;
    let max_special = if spec.grade == Grade::Easy { 1 } else { 2 };
    let mut kinds = spec.featured.to_vec();
    while kinds.iter().filter(|&&kind| kind != Ingredient::Portal).count() < wanted {
        // Most buttons of a level are arithmetic.
        let has_enough_special =
            kinds.iter().filter(|kind| !kind.is_arithmetic()).count() >= max_special;
        let weight = |kind: Ingredient| match (kinds.contains(&kind), kind.is_arithmetic()) {
            (false, true) => 4,
            (true, true) => 1,
            (is_taken, false) => usize::from(!is_taken && !has_enough_special),
        };
        let weighted = spec.pool.iter().flat_map(|&kind| std::iter::repeat_n(kind, weight(kind)));
        kinds.push(pick(&weighted.collect::<Vec<_>>(), rng)?);
    }
    Some(kinds)
}

/// A length at which a level with one solution, or a few, would be of the grade.
fn choose_presses(spec: &LevelSpec, keys: usize, rng: &mut SeededRng) -> Option<usize> {
    let min_bits = spec.grade.min_bits();
    let max_bits = min_bits.max(2.0) + 3.2;
    // Many presses on few keys is a grind, not a puzzle.
    let lengths = keys.max(2)..=spec.max_presses.min(keys + 2);
    let suits =
        |&presses: &usize| (min_bits..max_bits).contains(&(presses as f64 * (keys as f64).log2()));
    pick(&lengths.filter(suits).collect::<Vec<_>>(), rng)
}

fn comfortable_displays(
    spec: &LevelSpec,
    kinds: &[Ingredient],
    rng: &mut SeededRng,
) -> RangeInclusive<i32> {
    let has = |button| kinds.contains(&Ingredient::Exact(button));
    let largest = if has(Button::Mirror) || has(Button::Store) {
        9999
    } else if kinds.iter().all(|kind| kind.is_arithmetic()) {
        100 + 20 * spec.grade.min_bits() as i32
    } else {
        999
    };
    let dips_below_zero =
        has(Button::Negate) || spec.grade > Grade::Easy && rng.random_range(0..4_u32) == 0;
    (if dips_below_zero { -largest } else { 0 })..=largest
}

fn choose_start(kinds: &[Ingredient], portal: Option<Portal>, rng: &mut SeededRng) -> i32 {
    let grows_fast = kinds.iter().any(|kind| {
        matches!(kind, Ingredient::Multiply | Ingredient::Power | Ingredient::Append | &STORE)
    });
    let below_the_portal = portal.map_or(i32::MAX, |portal| 10_i32.pow(portal.entry() - 1) - 1);
    rng.random_range(0..=below_the_portal.min(if grows_fast { 20 } else { 99 }))
}
