//! Makes fair levels: each takes all of its presses and needs all of its buttons.

mod chapters;
mod daily;
mod designer;
mod ingredient;
mod ladder;
mod pack;
mod sketch;
mod walk;

use std::ops::{Range, RangeInclusive};

use rand::RngExt;

pub use self::chapters::{ShortChapter, chapters};
pub use self::daily::daily_level;
use self::designer::LevelSpec;
pub use self::ingredient::Ingredient;
pub use self::ladder::{ladder_level, new_on_ladder};
pub use self::pack::{TooFewLevels, pack};
use super::MAX_NUMBER;
use crate::rules::SeededRng;

const MAX_BUTTONS: usize = 5;
pub const MAX_PRESSES: usize = 8;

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

impl Recipe {
    fn spec(&self, bits: Range<f64>) -> LevelSpec<'_> {
        LevelSpec {
            pool: &self.pool,
            displays: &self.displays,
            featured: None,
            bits,
            max_buttons: MAX_BUTTONS,
            max_presses: MAX_PRESSES,
            allows_twins: false,
        }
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
