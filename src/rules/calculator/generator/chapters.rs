//! Packs that teach one button in each chapter.

use std::ops::Range;

use super::designer::{Design, Designer, FAILURES_PER_STEP, LevelSpec};
use super::pack::MAX_EFFORT;
use super::{Ingredient, Recipe};
use crate::rules::SeededRng;
use crate::rules::calculator::Level;

/// The bits at which the first chapter and the last aim to peak.
const FIRST_PEAK: f64 = 6.0;
const LAST_PEAK: f64 = 12.0;

/// How far a level's bits may lie from its place on the slope, in each round of tries.
const TOLERANCES: [f64; 4] = [0.2, 0.5, 1.2, f64::INFINITY];

/// The chapter at this index could not be filled.
#[derive(Debug, PartialEq, Eq)]
pub struct ShortChapter(pub usize);

/// Shares `count` levels among the `lessons`. Each chapter adds its lesson to the recipe's pool.
pub fn chapters(
    recipe: &Recipe,
    lessons: &[Ingredient],
    count: usize,
    rng: SeededRng,
    mut on_progress: impl FnMut(usize),
) -> Result<Vec<Vec<Level>>, ShortChapter> {
    let (mut designer, mut recipe) = (Designer::new(rng), recipe.clone());
    let (mut chapters, mut last_peak, mut done) = (Vec::new(), 0.0_f64, 0);
    for (index, &lesson) in lessons.iter().enumerate() {
        if !recipe.pool.contains(&lesson) {
            recipe.pool.push(lesson);
        }
        let length = (count + index) / lessons.len();
        let share = index as f64 / (lessons.len() - 1).max(1) as f64;
        let aim = (FIRST_PEAK + (LAST_PEAK - FIRST_PEAK) * share).max(last_peak + 0.1);
        let mut find = |spec: LevelSpec, aim: f64| {
            on_progress(done);
            done += 1;
            near(&mut designer, LevelSpec { featured: Some(lesson), ..spec }, aim)
                .ok_or(ShortChapter(index))
        };
        // A tutorial pairs its button with arithmetic only.
        let simple =
            recipe.pool.iter().copied().filter(|&kind| kind.is_arithmetic() || kind == lesson);
        let simple = Recipe { pool: simple.collect(), ..recipe.clone() };
        let tutorial =
            find(LevelSpec { max_buttons: 2, max_presses: 3, ..simple.spec(0.0..5.0) }, 2.0)?;
        let (floor, mut designs) = (tutorial.bits, vec![tutorial]);
        if length > 1 {
            let peak = find(recipe.spec(last_peak.max(floor) + 0.01..f64::INFINITY), aim)?;
            last_peak = peak.bits;
            for place in 1..length - 1 {
                let aim = floor + (last_peak - floor) * place as f64 / (length - 1) as f64;
                designs.push(find(recipe.spec(floor..last_peak + 0.001), aim)?);
            }
            designs.push(peak);
        }
        designs.sort_by(|a, b| a.bits.total_cmp(&b.bits));
        chapters.push(designs.into_iter().map(|design| design.level).collect());
    }
    Ok(chapters)
}

/// A level within the spec's bits, as near to `aim` as some tries can bring it.
fn near(designer: &mut Designer, spec: LevelSpec, aim: f64) -> Option<Design> {
    let Range { start, end } = spec.bits;
    let rounds = TOLERANCES.map(|tolerance| (tolerance, false));
    rounds.into_iter().chain([(f64::INFINITY, true)]).find_map(|(tolerance, allows_twins)| {
        let bits = start.max(aim - tolerance)..end.min(aim + tolerance);
        let tries = if tolerance.is_finite() { 2 * FAILURES_PER_STEP } else { u32::MAX };
        let mut effort = MAX_EFFORT;
        designer.design(
            &LevelSpec { bits, allows_twins, ..spec.clone() },
            &mut (0..tries),
            &mut effort,
        )
    })
}
