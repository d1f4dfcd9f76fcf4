//! Designs levels: sketches one, lists the targets that make it fair, and picks the best of them.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use foldhash::{HashMap, HashSet};
use rand::RngExt;

use super::Ingredient;
use super::sketch::{Sketch, Target, Theme, sketch};
use crate::rules::SeededRng;
use crate::rules::calculator::taste::{Charm, appeal, shows_its_nature, twist};
use crate::rules::calculator::{Button, Keypad, Level, Solution, Solver, fair_targets};

/// A sketch that needs a larger search is thrown away: it would be slow to prove, and no fun.
const MAX_POSITIONS: usize = 30_000;

/// Effort is counted in positions, never in time, so that a seed gives one result on every
/// machine. This is what a sketch costs before its search.
const EFFORT_OF_A_SKETCH: usize = 30;

const FAILURES_PER_THEME: u32 = 100;

/// After each so many failures, sketches may stray one step further from small and tidy.
pub const FAILURES_PER_STEP: u32 = 300;
const MAX_STEPS: u32 = 10;

/// For so many levels a keypad is not used again, and a target is less welcome.
const KEYPAD_REST: usize = 300;
const TARGET_REST: usize = 40;

/// How many of a sketch's targets are solved to learn their bits.
const TARGETS_TRIED: usize = 8;

/// What one level must be.
#[derive(Clone)]
pub struct LevelSpec<'a> {
    pub pool: &'a [Ingredient],
    pub displays: &'a RangeInclusive<i32>,
    pub featured: Option<Ingredient>,
    pub bits: Range<f64>,
    pub max_buttons: usize,
    pub max_presses: usize,
    /// Whether it may share its buttons and its presses with an earlier level.
    pub allows_twins: bool,
}

pub struct Design {
    pub level: Level,
    pub bits: f64,
}

pub struct Designer {
    pub rng: SeededRng,
    solver: Solver,
    levels: HashSet<Level>,
    /// For each keypad, the number of the latest level that had it.
    keypads: HashMap<Keypad, usize>,
    /// The same for each target.
    targets: HashMap<i32, usize>,
    /// Each level's keypad, with the presses of its solution in sorted order.
    recipes: HashSet<(Keypad, Vec<Button>)>,
}

impl Designer {
    pub fn new(rng: SeededRng) -> Self {
        let (levels, keypads, recipes, targets) = Default::default();
        Self { rng, solver: Solver::limited_to(MAX_POSITIONS), levels, keypads, recipes, targets }
    }

    /// A level not made before, unless `failures` or the effort run out. It leaves `failures` at
    /// the count that it reached.
    pub fn design(
        &mut self,
        spec: &LevelSpec,
        failures: &mut Range<u32>,
        effort: &mut usize,
    ) -> Option<Design> {
        let mut theme = Theme::random(&mut self.rng);
        for failed in failures {
            *effort = effort.checked_sub(EFFORT_OF_A_SKETCH)?;
            if failed % FAILURES_PER_THEME == FAILURES_PER_THEME - 1 {
                theme = Theme::random(&mut self.rng);
            }
            let steps = MAX_STEPS.min(failed / FAILURES_PER_STEP);
            let relaxation = self.rng.random_range(0..=steps);
            let Some(sketch) = sketch(spec, theme, relaxation, &mut self.rng) else { continue };
            let level = &sketch.level;
            if steps == 0 && self.is_within(KEYPAD_REST, self.keypads.get(level.keypad())) {
                continue;
            }
            let sequences = level.keypad().keys().len().pow(level.ops() as u32);
            *effort = effort.saturating_sub(sequences.min(MAX_POSITIONS));
            let wish = if steps == 0 { theme.target } else { Target::Any };
            let allows_dull = steps > 1;
            if let Some((level, solution)) = self.best_target(&sketch, spec, wish, allows_dull) {
                self.keypads.insert(level.keypad().clone(), self.levels.len());
                self.recipes.insert(recipe(&level, &solution));
                self.levels.insert(level.clone());
                self.targets.insert(level.target(), self.levels.len());
                return Some(Design { level, bits: solution.bits()? });
            }
        }
        None
    }

    fn is_within(&self, levels: usize, number: Option<&usize>) -> bool {
        number.is_some_and(|number| number + levels > self.levels.len())
    }

    fn best_target(
        &mut self,
        sketch: &Sketch,
        spec: &LevelSpec,
        wish: Target,
        allows_dull: bool,
    ) -> Option<(Level, Solution)> {
        let start = sketch.level.start().display();
        let mut targets = fair_targets(&sketch.level, &mut self.solver).ok()?;
        targets.retain(|&target| {
            let is_wished = match wish {
                Target::Patterned => target != 0 && Charm::pattern(target).is_some(),
                Target::LikeStart => Charm::likeness(start, target).is_some(),
                Target::Short => {
                    target.abs() < 10 || target.abs() < 100 && appeal(start, target) > 0
                }
                Target::Any => true,
            };
            is_wished && sketch.displays.contains(&target) && (allows_dull || target.abs() < 10_000)
        });
        // The most striking targets are few, and would otherwise come again and again.
        let is_recent = |target| self.is_within(TARGET_REST, self.targets.get(&target));
        let merit = |target| appeal(start, target) - 6 * i32::from(is_recent(target));
        let mut ranked: Vec<_> =
            targets.into_iter().map(|target| (merit(target), target)).collect();
        ranked.sort_by_key(|&(merit, target)| (Reverse(merit), target.abs()));

        let judge = |(merit, target)| {
            let level = sketch.level.with_target(target);
            let solution = self.solver.solve(&level).ok()??;
            let is_new = match spec.allows_twins {
                true => !self.levels.contains(&level),
                false => !self.recipes.contains(&recipe(&level, &solution)),
            };
            let is_fit = is_new
                && spec.bits.contains(&solution.bits()?)
                && level
                    .steps(solution.keys())
                    .all(|step| sketch.displays.contains(&step.after.display()));
            let twist = twist(&level, solution.keys());
            let teaches = level.keypad().buttons().all(|button| {
                Some(Ingredient::kind_of(button)) != spec.featured
                    || shows_its_nature(button, &level, solution.keys())
            });
            let is_dull = (twist < -1 || !teaches) && !allows_dull;
            (is_fit && !is_dull).then_some((merit + twist, level, solution))
        };
        let fit = ranked.into_iter().take(4 * TARGETS_TRIED).filter_map(judge).take(TARGETS_TRIED);
        fit.min_by_key(|(merit, ..)| Reverse(*merit)).map(|(_, level, solution)| (level, solution))
    }
}

fn recipe(level: &Level, solution: &Solution) -> (Keypad, Vec<Button>) {
    let mut presses = solution.keys().to_vec();
    presses.sort_unstable();
    (level.keypad().clone(), presses)
}
