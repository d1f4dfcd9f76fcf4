//! Packs of different levels, in rising order of difficulty.

use std::collections::VecDeque;

use super::designer::{Design, Designer, FAILURES_PER_STEP, LevelSpec};
use super::{Recipe, shuffle};
use crate::rules::calculator::Level;
use crate::rules::{Grade, SeededRng};

/// A grade is given up when its effort is spent. Each level found earns some back, so a request
/// that cannot be met ends soon, and one that can is not cut short by its size.
pub(super) const MAX_EFFORT: usize = 12_000_000;
const EARNED: usize = 400_000;

/// The request ran dry after this many levels.
#[derive(Debug, PartialEq, Eq)]
pub struct TooFewLevels {
    pub found: usize,
}

/// The search for one grade's levels.
struct GradeSearch {
    grade: Grade,
    effort: usize,
    /// Where the last search had to stray, the next does not start from nothing.
    failures: u32,
}

/// Without a grade, the grades take turns for as long as the recipe yields them. Nothing but the
/// end depends on `count`, so a larger pack holds every level of a smaller one.
pub fn pack(
    recipe: &Recipe,
    grade: Option<Grade>,
    count: usize,
    rng: SeededRng,
    mut on_progress: impl FnMut(usize),
) -> Result<Vec<Level>, TooFewLevels> {
    let mut designer = Designer::new(rng);
    let grades = Grade::ALL.into_iter().filter(|&each| grade.is_none_or(|wanted| wanted == each));
    let mut to_feature = Vec::new();
    let mut designs: Vec<Design> = Vec::new();
    for allows_twins in [false, true] {
        let searches =
            grades.clone().map(|grade| GradeSearch { grade, effort: MAX_EFFORT, failures: 0 });
        let mut turns: VecDeque<_> = searches.collect();
        while designs.len() < count
            && let Some(mut search) = turns.pop_front()
        {
            // Left to chance, the buttons that are hard to make matter would seldom appear.
            if to_feature.is_empty() {
                to_feature.clone_from(&recipe.pool);
                shuffle(&mut to_feature, &mut designer.rng);
            }
            let spec = LevelSpec { allows_twins, ..recipe.spec(search.grade.bits()) };
            let featuring = LevelSpec { featured: to_feature.pop(), ..spec.clone() };
            let mut failures = search.failures / 2..u32::MAX;
            let found = designer
                .design(&featuring, &mut (failures.start..FAILURES_PER_STEP), &mut search.effort)
                .or_else(|| designer.design(&spec, &mut failures, &mut search.effort));
            if let Some(design) = found {
                designs.push(design);
                on_progress(designs.len());
                let effort = MAX_EFFORT.min(search.effort + EARNED);
                turns.push_back(GradeSearch { effort, failures: failures.start, ..search });
            }
        }
    }
    if designs.len() < count {
        return Err(TooFewLevels { found: designs.len() });
    }
    designs.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    Ok(designs.into_iter().map(|design| design.level).collect())
}
