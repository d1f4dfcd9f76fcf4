//! Packs of different levels, in rising order of difficulty.

use std::collections::VecDeque;

use super::{Brief, FAILURES_PER_STEP, Generator, MOST_PRESSES, Recipe, shuffle};
use crate::rules::SeededRng;
use crate::rules::calculator::{Grade, Level};

/// A grade is given up when its effort is spent. Each level found earns some back, so a request
/// that cannot be met ends soon, and one that can is not cut short by its size.
const MOST_EFFORT: usize = 12_000_000;
const LEAST_EARNED: usize = 100_000;
/// Shared out over a pack, so that a small one can afford levels that are rare.
const EARNED_IN_ALL: usize = 60_000_000;

/// The request ran dry after this many levels.
#[derive(Debug, PartialEq, Eq)]
pub struct Shortfall {
    pub found: usize,
}

/// Without a grade, the grades take turns for as long as the recipe yields them.
pub fn pack(
    recipe: &Recipe,
    grade: Option<Grade>,
    count: usize,
    rng: SeededRng,
    mut on_progress: impl FnMut(usize),
) -> Result<Vec<Level>, Shortfall> {
    let mut generator = Generator::new(rng);
    let grades = Grade::ALL.into_iter().filter(|&each| grade.is_none_or(|wanted| wanted == each));
    let mut turns: VecDeque<_> = grades.map(|grade| (grade, MOST_EFFORT)).collect();
    let earned = LEAST_EARNED.max(EARNED_IN_ALL / count.max(1));
    let mut to_feature = Vec::new();
    let mut levels = Vec::new();
    while levels.len() < count {
        let (grade, mut effort) = turns.pop_front().ok_or(Shortfall { found: levels.len() })?;
        // Left to chance, the buttons that are hard to make matter would seldom appear.
        if to_feature.is_empty() {
            to_feature.clone_from(&recipe.pool);
            shuffle(&mut to_feature, &mut generator.rng);
        }
        let featured = to_feature.pop();
        let brief =
            Brief { recipe, grade, featured: featured.as_slice(), most_presses: MOST_PRESSES };
        let found = generator
            .find(brief, FAILURES_PER_STEP, &mut effort)
            .or_else(|| generator.find(Brief { featured: &[], ..brief }, u32::MAX, &mut effort));
        if let Some((level, solution)) = found {
            levels.push((solution.bits().unwrap_or_default(), level));
            turns.push_back((grade, MOST_EFFORT.min(effort + earned)));
            on_progress(levels.len());
        }
    }
    levels.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    Ok(levels.into_iter().map(|(_, level)| level).collect())
}
