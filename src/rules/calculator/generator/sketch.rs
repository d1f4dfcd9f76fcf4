//! Sketches all of a level but its target: the start, the buttons and the presses.
//!
//! `relaxation` is 0 until sketches keep failing; each step of it allows larger numbers and odder
//! shapes.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::random::pick;
use super::taste::Charm;
use super::walk::{Blueprint, Sketch, add_kinds};
use super::{Ingredient, LevelSpec};
use crate::rules::SeededRng;
use crate::rules::calculator::{Button, Digits};

/// The kind of level to aim for. Aims are drawn in the proportions of the published game.
#[derive(Debug, Clone, Copy)]
pub struct Aim {
    start: Start,
    has_arithmetic: bool,
    pub target_kind: TargetKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Start {
    Zero,
    Small,
    Large,
}

/// What the target should be like.
#[derive(Debug, Clone, Copy)]
pub enum TargetKind {
    Patterned,
    LikeStart,
    Short,
    Any,
}

impl Aim {
    pub fn random(rng: &mut SeededRng) -> Self {
        let start = match rng.random_range(0..100_u32) {
            0..25 => Start::Zero,
            25..72 => Start::Small,
            _ => Start::Large,
        };
        let target_kind = match (start, rng.random_range(0..100_u32)) {
            (Start::Zero, 0..45) | (Start::Small, 0..14) | (Start::Large, 0..4) => {
                TargetKind::Patterned
            }
            (Start::Small, 14..72) | (Start::Large, 4..92) => TargetKind::LikeStart,
            _ => TargetKind::Short,
        };
        Self { start, has_arithmetic: rng.random_range(0..100_u32) >= 36, target_kind }
    }
}

pub fn sketch(spec: &LevelSpec, aim: Aim, relaxation: u32, rng: &mut SeededRng) -> Option<Sketch> {
    let blueprint = Blueprint::of(choose_kinds(spec, aim, relaxation, rng)?, rng);
    // A portal from the tens leaves only one digit to play with.
    if relaxation == 0 && blueprint.portal.is_some_and(|portal| portal.entry() == 2) {
        return None;
    }
    let ops = choose_presses(spec, blueprint.keys.len(), relaxation, rng)?;
    let displays = comfortable_displays(spec, aim, &blueprint.keys, relaxation, rng);
    let start = choose_start(aim, &displays, relaxation, rng)?;
    if !displays.contains(&start) || start.abs() > blueprint.max_start() {
        return None;
    }
    let invent = |kind, display, rng: &mut _| button_for(kind, display, relaxation, rng);
    blueprint.walk(start, ops.min(blueprint.keys.len() + 1), ops, displays, invent, rng)
}

fn choose_kinds(
    spec: &LevelSpec,
    aim: Aim,
    relaxation: u32,
    rng: &mut SeededRng,
) -> Option<Vec<Ingredient>> {
    let counts = [2, 2, 3, 3, 3, 4, 4, 4, 5, 1];
    // A single button is a last resort.
    let counts = if relaxation == 0 { &counts[..counts.len() - 1] } else { &counts };
    let wanted = pick(counts, rng)?.min(spec.max_buttons);
    let max_special = if aim.has_arithmetic {
        1 + usize::from(spec.bits.start >= 5.0) + relaxation as usize
    } else {
        usize::MAX
    };
    let weight = |kind: Ingredient, is_taken| match (kind, is_taken) {
        (Ingredient::Exact(_) | Ingredient::Portal, true) => 0,
        (_, false) if kind.is_arithmetic() => 8 * usize::from(aim.has_arithmetic),
        (_, true) if kind.is_arithmetic() => 2 * usize::from(aim.has_arithmetic),
        // Without arithmetic, only these two bring in new digits.
        (Ingredient::Replace | Ingredient::Append, false) => 5,
        (Ingredient::Replace | Ingredient::Append, true) | (_, false) => 2,
        (_, true) => usize::from(relaxation > 0),
    };
    add_kinds(Vec::from_iter(spec.featured), spec.pool, wanted, max_special, weight, rng)
}

/// Picks a number of presses at which a level with one solution, or a few, would have the spec's
/// bits.
fn choose_presses(
    spec: &LevelSpec,
    keys: usize,
    relaxation: u32,
    rng: &mut SeededRng,
) -> Option<usize> {
    // With few keys and no more presses than keys, trying every order is no puzzle.
    let fewest = if keys <= 2 || relaxation > 0 || spec.max_presses <= 3 {
        keys.max(2)
    } else {
        keys + usize::from(keys == 3)
    };
    // Many presses on few keys is a grind.
    let lengths = fewest..=spec.max_presses.min(keys + 2 + relaxation as usize);
    let most = spec.bits.end.min(spec.bits.start.max(2.0) + 3.0) + 1.0 + f64::from(relaxation);
    let suits = |&presses: &usize| {
        (spec.bits.start..=most).contains(&(presses as f64 * (keys as f64).log2()))
    };
    pick(&lengths.filter(suits).collect::<Vec<_>>(), rng)
}

fn comfortable_displays(
    spec: &LevelSpec,
    aim: Aim,
    kinds: &[Ingredient],
    relaxation: u32,
    rng: &mut SeededRng,
) -> RangeInclusive<i32> {
    let has = |button| kinds.contains(&Ingredient::Exact(button));
    // Moving digits about is as easy with four of them as with two. Arithmetic is not.
    let multiplies = kinds
        .iter()
        .any(|kind| matches!(kind, Ingredient::Multiply | Ingredient::Divide | Ingredient::Power));
    let largest = if kinds.iter().all(|kind| kind.is_arithmetic()) && aim.start != Start::Large {
        250 << relaxation
    } else if multiplies && !has(Button::Mirror) && !has(Button::Store) {
        999 << relaxation
    } else {
        9999 << relaxation
    };
    let dips_below_zero = has(Button::Negate)
        || relaxation > 0
        || spec.bits.start >= 5.0 && rng.random_range(0..4_u32) == 0;
    let least = if dips_below_zero { -largest } else { 0 };
    least.max(*spec.displays.start())..=largest.min(*spec.displays.end())
}

fn choose_start(
    aim: Aim,
    displays: &RangeInclusive<i32>,
    relaxation: u32,
    rng: &mut SeededRng,
) -> Option<i32> {
    if relaxation > 1 {
        let largest = (20 << relaxation).min(*displays.end());
        return Some(rng.random_range((-largest).max(*displays.start())..=largest));
    }
    match aim.start {
        Start::Zero => Some(0),
        Start::Small => {
            let largest = pick(&[12, 30, 30, 99], rng)?.min(*displays.end());
            Some(rng.random_range(1..=largest))
        }
        Start::Large => {
            let least = pick(&[100, 100, 100, 1000], rng)?;
            // A large start has either a pattern, or small digits that are easy to move about.
            (0..20).map(|_| rng.random_range(least..6 * least)).find(|&number| {
                Charm::pattern(number).is_some()
                    || Digits::of(number as u32).right_to_left().all(|digit| digit <= 5)
            })
        }
    }
}

/// Returns a random button of this kind. Unlike the ladder's, its number may have two digits even
/// while `relaxation` is 0.
fn button_for(
    kind: Ingredient,
    display: i32,
    relaxation: u32,
    rng: &mut SeededRng,
) -> Option<Button> {
    let roll = rng.random_range(0..100_u32);
    if relaxation > 0 {
        return kind.button_for(display, relaxation, rng);
    }
    let two_digits =
        |rng: &mut SeededRng| Digits::of(10 * rng.random_range(1..=5) + rng.random_range(0..=5));
    Some(match kind {
        Ingredient::Add if roll < 12 => Button::Add(pick(&[10, 11, 12, 15, 20, 50], rng)?),
        Ingredient::Multiply if roll < 15 => Button::Multiply(pick(&[6, 7, 9, 10, 11], rng)?),
        Ingredient::Append if roll < 12 => Button::Append(Digits::of(pick(&[10, 11, 12], rng)?)),
        Ingredient::Append if roll < 60 => Button::Append(Digits::of(pick(&[0, 1, 1, 2, 5], rng)?)),
        // Replacing the digit of 0 would only be a digit button in disguise.
        Ingredient::Replace if display == 0 => return None,
        Ingredient::Replace if roll < 62 && display.abs() >= 10 => {
            let shown = Digits::of(display.unsigned_abs());
            let old = Digits::of(
                shown.value() / 10_u32.pow(rng.random_range(0..shown.length() - 1)) % 100,
            );
            let new = match rng.random_range(0..3_u32) {
                0 => Digits::of(old.reversed().value()),
                1 => Digits::of(rng.random_range(0..=9)),
                _ => two_digits(rng),
            };
            Button::Replace(old, new)
        }
        Ingredient::Replace if (62..78).contains(&roll) => {
            Button::Replace(Digits::of(display.unsigned_abs() % 10), two_digits(rng))
        }
        _ => kind.button_for(display, relaxation, rng)?,
    })
}
