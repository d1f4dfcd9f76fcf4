//! Packs of different levels, in rising order of difficulty.

use std::collections::VecDeque;

use super::{FAILURES_PER_STEP, Generator, LevelSpec, MAX_PRESSES, Recipe, shuffle};
use crate::rules::SeededRng;
use crate::rules::calculator::{Grade, Level};

/// A grade is given up when its effort is spent. Each level found earns some back, so a request
/// that cannot be met ends soon, and one that can is not cut short by its size.
const MAX_EFFORT: usize = 12_000_000;
const MIN_EARNED: usize = 100_000;
/// Shared out over a pack, so that a small one can afford levels that are rare.
const EARNED_IN_ALL: usize = 60_000_000;

/// The request ran dry after this many levels.
#[derive(Debug, PartialEq, Eq)]
pub struct TooFewLevels {
    pub found: usize,
}

/// Without a grade, the grades take turns for as long as the recipe yields them.
pub fn pack(
    recipe: &Recipe,
    grade: Option<Grade>,
    count: usize,
    rng: SeededRng,
    mut on_progress: impl FnMut(usize),
) -> Result<Vec<Level>, TooFewLevels> {
    let mut generator = Generator::new(rng);
    let grades = Grade::ALL.into_iter().filter(|&each| grade.is_none_or(|wanted| wanted == each));
    let mut turns: VecDeque<_> = grades.map(|grade| (grade, MAX_EFFORT)).collect();
    let earned = MIN_EARNED.max(EARNED_IN_ALL / count.max(1));
    let mut to_feature = Vec::new();
    let mut levels = Vec::new();
    while levels.len() < count {
        let (grade, mut effort) = turns.pop_front().ok_or(TooFewLevels { found: levels.len() })?;
        // Left to chance, the buttons that are hard to make matter would seldom appear.
        if to_feature.is_empty() {
            to_feature.clone_from(&recipe.pool);
            shuffle(&mut to_feature, &mut generator.rng);
        }
        let featured = to_feature.pop();
        let spec =
            LevelSpec { recipe, grade, featured: featured.as_slice(), max_presses: MAX_PRESSES };
        let found = generator
            .find(spec, FAILURES_PER_STEP, &mut effort)
            .or_else(|| generator.find(LevelSpec { featured: &[], ..spec }, u32::MAX, &mut effort));
        if let Some((level, solution)) = found {
            levels.push((solution.bits().unwrap_or_default(), level));
            turns.push_back((grade, MAX_EFFORT.min(effort + earned)));
            on_progress(levels.len());
        }
    }
    levels.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    Ok(levels.into_iter().map(|(_, level)| level).collect())
}
