//! Random choices that come out the same on every machine.

use rand::RngExt;

use crate::rules::SeededRng;

/// Picks one of the items. The index has 32 bits, because sampling a `usize` could differ from one
/// machine to another.
pub fn pick<T: Copy>(items: &[T], rng: &mut SeededRng) -> Option<T> {
    (!items.is_empty()).then(|| items[rng.random_range(0..items.len() as u32) as usize])
}

pub fn shuffle<T>(items: &mut [T], rng: &mut SeededRng) {
    for last in 1..items.len() {
        items.swap(last, rng.random_range(0..=last as u32) as usize);
    }
}
