//! Designs levels: sketches one, lists the targets that make it fair, and picks the best of them.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use rand::RngExt;

use super::sketch::{Aim, TargetKind, sketch};
use super::taste::{Charm, appeal, is_demonstrated, twist};
use super::walk::Sketch;
use super::{Cancelled, Ingredient, LevelSpec};
use crate::rules::calculator::{Button, Keypad, Level, MAX_NUMBER, Solver, fair_targets};
use crate::rules::{Limits, SeededRng};

/// A sketch that needs a larger search is thrown away: it would be slow to prove, and no fun.
const MAX_POSITIONS: usize = 30_000;

/// The effort that a sketch costs before its search. Effort is counted in positions, never in time,
/// so that a seed gives one result on every machine.
const EFFORT_OF_A_SKETCH: usize = 30;

/// After this many failures, the designer aims for another kind of level.
const FAILURES_PER_AIM: u32 = 100;

/// Each run of this many failures lets sketches stray one step further from small and tidy.
pub const FAILURES_PER_STEP: u32 = 300;
const MAX_STEPS: u32 = 10;

/// The number of levels for which a keypad is not used again.
const KEYPAD_COOLDOWN: usize = 300;
/// The number of levels for which a repeated target ranks lower.
const TARGET_COOLDOWN: usize = 40;

/// How many of a sketch's suitable targets are compared to find the best.
const TARGETS_TRIED: usize = 8;

/// A finished level, with its difficulty in bits.
pub struct Design {
    pub level: Level,
    pub bits: f64,
    /// The keypad, and the presses of the solution in sorted order. Two levels with the same
    /// outline are called twins.
    outline: (Keypad, Vec<Button>),
}

/// Makes a series of levels, and remembers them so as not to repeat itself.
pub struct Designer {
    pub rng: SeededRng,
    limits: Limits,
    solver: Solver,
    levels: HashSet<Level>,
    /// For each keypad, the number of the latest level that had it.
    keypads: HashMap<Keypad, usize>,
    /// For each target, the number of the latest level that had it.
    targets: HashMap<i32, usize>,
    outlines: HashSet<(Keypad, Vec<Button>)>,
}

impl Designer {
    pub fn new(rng: SeededRng, limits: &Limits) -> Self {
        Self {
            rng,
            limits: limits.clone(),
            solver: Solver::limited_to(MAX_POSITIONS),
            levels: HashSet::default(),
            keypads: HashMap::default(),
            targets: HashMap::default(),
            outlines: HashSet::default(),
        }
    }

    /// Returns a level that was not made before, or `None` if `failures` or `effort` runs out.
    /// `failures` is left at the count that was reached.
    pub fn design(
        &mut self,
        spec: &LevelSpec,
        failures: &mut Range<u32>,
        effort: &mut usize,
    ) -> Result<Option<Design>, Cancelled> {
        let mut aim = Aim::random(&mut self.rng);
        for failed in failures {
            if self.limits.is_cancelled() {
                return Err(Cancelled);
            }
            let Some(left) = effort.checked_sub(EFFORT_OF_A_SKETCH) else { break };
            *effort = left;
            if failed % FAILURES_PER_AIM == FAILURES_PER_AIM - 1 {
                aim = Aim::random(&mut self.rng);
            }
            let steps = MAX_STEPS.min(failed / FAILURES_PER_STEP);
            let relaxation = self.rng.random_range(0..=steps);
            let Some(sketch) = sketch(spec, aim, relaxation, &mut self.rng) else { continue };
            let level = &sketch.level;
            if steps == 0 && self.is_within(KEYPAD_COOLDOWN, self.keypads.get(level.keypad())) {
                continue;
            }
            let sequences = level.keypad().keys().len().pow(level.ops() as u32);
            *effort = effort.saturating_sub(sequences.min(MAX_POSITIONS));
            let target_kind = if steps == 0 { aim.target_kind } else { TargetKind::Any };
            let allows_dull = steps > 1;
            if let Some(design) = self.best_target(&sketch, spec, target_kind, allows_dull) {
                self.keypads.insert(level.keypad().clone(), self.levels.len());
                self.outlines.insert(design.outline.clone());
                self.levels.insert(design.level.clone());
                self.targets.insert(design.level.target(), self.levels.len());
                return Ok(Some(design));
            }
        }
        Ok(None)
    }

    fn is_within(&self, levels: usize, number: Option<&usize>) -> bool {
        number.is_some_and(|number| number + levels > self.levels.len())
    }

    fn best_target(
        &mut self,
        sketch: &Sketch,
        spec: &LevelSpec,
        target_kind: TargetKind,
        allows_dull: bool,
    ) -> Option<Design> {
        let start = sketch.level.start().display();
        let largest = match target_kind {
            TargetKind::Short => 99,
            _ if allows_dull => MAX_NUMBER,
            _ => 9999,
        };
        let range = (-largest).max(*sketch.displays.start())..=largest.min(*sketch.displays.end());
        let mut targets = fair_targets(&sketch.level, range, &mut self.solver).ok()?;
        targets.retain(|&target| match target_kind {
            TargetKind::Patterned => target != 0 && Charm::pattern(target).is_some(),
            TargetKind::LikeStart => Charm::likeness(start, target).is_some(),
            TargetKind::Short => target.abs() < 10 || appeal(start, target) > 0,
            TargetKind::Any => true,
        });
        // The most striking targets are few, and would otherwise come again and again.
        let is_recent = |target| self.is_within(TARGET_COOLDOWN, self.targets.get(&target));
        let merit = |target| appeal(start, target) - 6 * i32::from(is_recent(target));
        let mut ranked: Vec<_> =
            targets.into_iter().map(|target| (merit(target), target)).collect();
        ranked.sort_by_key(|&(merit, target)| (Reverse(merit), target.abs()));

        let judge = |(merit, target)| {
            let level = sketch.level.with_target(target);
            let solution = self.solver.solve(&level).ok()??;
            let bits = solution.bits()?;
            let mut presses = solution.keys().to_vec();
            presses.sort_unstable();
            let outline = (level.keypad().clone(), presses);
            let is_new = !self.levels.contains(&level)
                && (spec.allows_twins || !self.outlines.contains(&outline));
            let is_fit = is_new && spec.bits.contains(&bits) && sketch.allows(&solution);
            let twist = twist(&level, solution.keys());
            let teaches = level.keypad().buttons().all(|button| {
                Some(Ingredient::kind_of(button)) != spec.featured
                    || is_demonstrated(button, &level, solution.keys())
            });
            let is_dull = (twist < -1 || !teaches) && !allows_dull;
            (is_fit && !is_dull).then_some((merit + twist, Design { level, bits, outline }))
        };
        let fit = ranked.into_iter().take(4 * TARGETS_TRIED).filter_map(judge).take(TARGETS_TRIED);
        fit.min_by_key(|(merit, _)| Reverse(*merit)).map(|(_, design)| design)
    }
}
