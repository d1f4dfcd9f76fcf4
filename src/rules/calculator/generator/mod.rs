//! Makes fair levels: each takes all of its presses and needs all of its buttons.
//!
//! Of its `Limits`, a generator heeds only a cancellation. Its searches have small limits of their
//! own, so that a seed gives the same levels in a browser as at a terminal.

mod decoys;
mod designer;
mod ingredient;
mod keypads;
mod ladder;
mod practice;
mod random;
mod sketch;
pub mod taste;
mod walk;

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

pub use self::decoys::with_decoys;
use self::designer::{Design, Designer, FAILURES_PER_STEP};
pub use self::ingredient::Ingredient;
pub use self::keypads::keypads;
pub use self::ladder::{ladder_level, new_on_ladder};
pub use self::practice::Practice;
use self::random::shuffle;
use super::{DISPLAYS, Level};
use crate::rules::{Grade, Limits, SeededRng};

const MAX_BUTTONS: usize = 5;
pub const MAX_PRESSES: usize = 8;

/// A grade is given up when its effort is spent. Each level found earns some back, so a request
/// that cannot be met ends soon, and one that can is not cut short by its size.
const MAX_EFFORT: usize = 12_000_000;
/// The effort that each level found earns back.
const EFFORT_EARNED_PER_LEVEL: usize = 400_000;

/// The bits at which the first chapter and the last aim to peak.
const FIRST_PEAK: f64 = 6.0;
const LAST_PEAK: f64 = 12.0;

/// How far a level's bits may lie from the aim, in each round of the search for it.
const TOLERANCES: [f64; 4] = [0.2, 0.5, 1.2, f64::INFINITY];

/// The bounds of the daily level's bits, from Monday on. Each day lies between two neighbouring
/// entries, and within one grade.
const DAILY_BITS: [f64; 8] = [3.0, 5.0, 6.5, 8.0, 9.5, 11.0, 12.5, 15.0];

#[derive(Debug)]
pub(crate) struct Cancelled;

/// What levels are made from.
#[derive(Debug, Clone)]
pub struct Recipe {
    pub pool: Vec<Ingredient>,
    /// The numbers that the display may show along a shortest solution.
    pub displays: RangeInclusive<i32>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { pool: Ingredient::LADDER.to_vec(), displays: DISPLAYS }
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

/// The requirements for one level.
#[derive(Clone)]
struct LevelSpec<'a> {
    pool: &'a [Ingredient],
    displays: &'a RangeInclusive<i32>,
    featured: Option<Ingredient>,
    bits: Range<f64>,
    max_buttons: usize,
    max_presses: usize,
    /// Whether the level may share its buttons and its presses with an earlier one.
    allows_twins: bool,
}

/// Returns a daily level and its grade, which rises through the week. `weekday` is from 0 for
/// Monday to 6 for Sunday.
pub fn daily_level(
    weekday: usize,
    rng: SeededRng,
    limits: &Limits,
) -> Result<Option<(Level, Grade)>, Cancelled> {
    let (least, most) = (DAILY_BITS[weekday], DAILY_BITS[weekday + 1]);
    let recipe = Recipe::default();
    let mut effort = MAX_EFFORT;
    let mut designer = Designer::new(rng, limits);
    let design = designer.design(&recipe.spec(least..most), &mut (0..u32::MAX), &mut effort)?;
    Ok(design.map(|design| (design.level, Grade::of_bits(least))))
}

/// The search for one grade's levels.
struct GradeSearch {
    grade: Grade,
    effort: usize,
    /// The count of failures that the last search reached. The next starts from half of it, so that
    /// it need not relax from the beginning.
    failures: u32,
}

/// Returns `count` different levels, easiest first, or fewer if the recipe yields no more.
///
/// Without a grade, the grades take turns for as long as the recipe yields them. `count` decides
/// only when to stop, so a larger pack holds every level of a smaller one.
pub fn pack(
    recipe: &Recipe,
    grade: Option<Grade>,
    count: usize,
    rng: SeededRng,
    limits: &Limits,
    mut on_progress: impl FnMut(usize),
) -> Result<Vec<Level>, Cancelled> {
    let mut designer = Designer::new(rng, limits);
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
            let mut early = failures.start..FAILURES_PER_STEP;
            let mut found = designer.design(&featuring, &mut early, &mut search.effort)?;
            if found.is_none() {
                found = designer.design(&spec, &mut failures, &mut search.effort)?;
            }
            if let Some(design) = found {
                designs.push(design);
                on_progress(designs.len());
                let effort = MAX_EFFORT.min(search.effort + EFFORT_EARNED_PER_LEVEL);
                turns.push_back(GradeSearch { effort, failures: failures.start, ..search });
            }
        }
    }
    Ok(easiest_first(designs))
}

/// Shares `count` levels among the `lessons`, and stops before a chapter that cannot be filled.
/// Each chapter adds its lesson to the recipe's pool.
pub fn chapters(
    recipe: &Recipe,
    lessons: &[Ingredient],
    count: usize,
    rng: SeededRng,
    limits: &Limits,
    mut on_progress: impl FnMut(usize),
) -> Result<Vec<Vec<Level>>, Cancelled> {
    let mut designer = Designer::new(rng, limits);
    let mut recipe = recipe.clone();
    let mut chapters = Vec::new();
    let mut last_peak = 0.0_f64;
    let mut done = 0;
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
            design_near(&mut designer, LevelSpec { featured: Some(lesson), ..spec }, aim)
        };
        // A tutorial pairs its button with arithmetic only.
        let simple =
            recipe.pool.iter().copied().filter(|&kind| kind.is_arithmetic() || kind == lesson);
        let simple = Recipe { pool: simple.collect(), ..recipe.clone() };
        let short = LevelSpec { max_buttons: 2, max_presses: 3, ..simple.spec(0.0..5.0) };
        let Some(tutorial) = find(short, 2.0)? else { break };
        let floor = tutorial.bits;
        let mut designs = vec![tutorial];
        if length > 1 {
            let higher = recipe.spec(last_peak.max(floor) + 0.01..f64::INFINITY);
            let Some(peak) = find(higher, aim)? else { break };
            last_peak = peak.bits;
            for place in 1..length - 1 {
                let aim = floor + (last_peak - floor) * place as f64 / (length - 1) as f64;
                let between = recipe.spec(floor..last_peak + 0.001);
                let Some(design) = find(between, aim)? else { return Ok(chapters) };
                designs.push(design);
            }
            designs.push(peak);
        }
        chapters.push(easiest_first(designs));
    }
    Ok(chapters)
}

/// Returns a level within the spec's bits, as near to `aim` as a limited search can bring it.
fn design_near(
    designer: &mut Designer,
    spec: LevelSpec,
    aim: f64,
) -> Result<Option<Design>, Cancelled> {
    let rounds = TOLERANCES.map(|tolerance| (tolerance, false));
    for (tolerance, allows_twins) in rounds.into_iter().chain([(f64::INFINITY, true)]) {
        let bits = spec.bits.start.max(aim - tolerance)..spec.bits.end.min(aim + tolerance);
        let spec = LevelSpec { bits, allows_twins, ..spec };
        let tries = if tolerance.is_finite() { 2 * FAILURES_PER_STEP } else { u32::MAX };
        let mut effort = MAX_EFFORT;
        if let Some(design) = designer.design(&spec, &mut (0..tries), &mut effort)? {
            return Ok(Some(design));
        }
    }
    Ok(None)
}

fn easiest_first(mut designs: Vec<Design>) -> Vec<Level> {
    designs.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    designs.into_iter().map(|design| design.level).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::calculator::Solver;
    use crate::rules::seeded_rng;

    #[test]
    fn limits_can_cancel_a_deal_and_cannot_change_it() {
        let deals = |limits: &Limits| {
            let pack = pack(&Recipe::default(), None, 4, seeded_rng(1), limits, drop);
            let rung = ladder_level(99.try_into().unwrap(), limits);
            (pack.ok(), rung.ok(), daily_level(0, seeded_rng(1), limits).ok())
        };
        let limits = Limits::new(1);
        assert_eq!(deals(&limits), deals(&Limits::default()));
        limits.set_cancelled(true);
        assert_eq!(deals(&limits), (None, None, None));
    }

    #[test]
    fn each_day_of_a_week_is_harder_than_the_one_before() {
        let limits = Limits::default();
        for week in 0..52 {
            let bits = (0..7).map(|weekday| {
                let rng = seeded_rng(week * 7 + weekday as u64);
                let (level, grade) = daily_level(weekday, rng, &limits).unwrap().unwrap();
                let solution = Solver::quick().solve(&level).unwrap().unwrap();
                assert_eq!(solution.grade(), Some(grade));
                solution.bits().unwrap()
            });
            assert!(bits.is_sorted_by(|a, b| a < b), "week {week}");
        }
    }
}
