//! How much work a level is for someone who reasons from both ends, and drops what cannot fit.
//!
//! They keep two lists: the numbers that the start leads to, and those that lead to the target. Each
//! time they extend the list that grows less, until the two share a number. The work is the numbers
//! that they write down, with a longer number counting for more. No figure here has been checked
//! against people.

use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::{Button, Digits, Level, MAX_NUMBER, Position};

/// Nobody works on beyond this, so every harder level has this much work.
const MAX_WORK: f64 = 16_384.0;

/// What each digit after the first adds to the work of one number.
const WORK_PER_DIGIT: f64 = 0.5;

/// The effort of a level that a newcomer solves half the time, and the log-odds that each further
/// bit of effort adds to a level's difficulty.
const MIDDLING_EFFORT: f64 = 5.0;
const LOG_ODDS_PER_BIT: f64 = 0.8;

/// Returns the effort of a level with this difficulty.
pub(crate) fn effort_for(difficulty: f64) -> f64 {
    MIDDLING_EFFORT + difficulty / LOG_ODDS_PER_BIT
}

impl Level {
    /// Returns the difficulty in log-odds. The level must be solvable.
    pub(crate) fn difficulty(&self) -> f64 {
        (self.effort() - MIDDLING_EFFORT) * LOG_ODDS_PER_BIT
    }

    /// Returns the logarithm to base 2 of the work that solving takes. The level must be solvable.
    pub(crate) fn effort(&self) -> f64 {
        self.effort_up_to(MAX_WORK.log2())
    }

    /// Returns the effort, or `most` as soon as it is known to be at least that.
    pub(crate) fn effort_up_to(&self, most: f64) -> f64 {
        let fits = self.numbers_that_fit();
        let (mut ahead, mut behind) = (Side::at(self.start()), Side::at(self.target()));
        let mut shown = HashSet::from_iter([self.start().display()]);
        let (mut forwards, mut backwards) = (None, None);
        let mut work = 1.0;
        let mut is_met = self.start().display() == self.target();
        while !is_met && work < most.exp2() {
            // The side that was not extended last time still has its next step worked out.
            let next_ahead = forwards.get_or_insert_with(|| self.step_forwards(&ahead, &fits));
            let next_behind = backwards.get_or_insert_with(|| self.step_backwards(&behind, &fits));
            let cost_ahead = work_of(next_ahead.iter().map(|position| position.display()));
            let cost_behind = next_behind.as_ref().map(|numbers| work_of(numbers.iter().copied()));
            let (cost, meetings) = match cost_behind.filter(|&cost| cost <= cost_ahead) {
                Some(cost) => {
                    let numbers = backwards.take().flatten().unwrap_or_default();
                    let meetings = numbers.iter().filter(|it| shown.contains(it)).count();
                    behind.extend(numbers);
                    (cost, meetings)
                }
                None => {
                    let positions = forwards.take().unwrap_or_default();
                    let displays = || positions.iter().map(|position| position.display());
                    let meetings = displays().filter(|it| behind.seen.contains(it)).count();
                    shown.extend(displays());
                    ahead.extend(positions);
                    (cost_ahead, meetings)
                }
            };
            if cost == 0.0 {
                return most;
            }
            // Of several numbers that would do, the first turns up sooner.
            work += cost / (meetings + 1) as f64;
            is_met = meetings > 0;
        }
        work.log2().min(most)
    }

    fn step_forwards(&self, side: &Side<Position>, fits: &RangeInclusive<i32>) -> Vec<Position> {
        let successors = side.latest.iter().flat_map(|&from| self.keypad().successors(from));
        side.unseen(successors.map(|(_, _, to)| to).filter(|to| fits.contains(&to.display())))
    }

    /// Returns `None` if some key, or the portal, cannot be run backwards from these numbers.
    fn step_backwards(&self, side: &Side<i32>, fits: &RangeInclusive<i32>) -> Option<Vec<i32>> {
        let mut sources = Vec::new();
        for &number in &side.latest {
            for key in self.keypad().keys() {
                if self.keypad().portal().is_some() || !key.has_few_sources(number) {
                    return None;
                }
                key.sources(number, |source| sources.push(source));
            }
        }
        Some(side.unseen(sources.into_iter().filter(|source| fits.contains(source))))
    }

    /// Returns the numbers that could lie on a way to the target, as far as a glance at the keys tells.
    fn numbers_that_fit(&self) -> RangeInclusive<i32> {
        use Button::*;
        let (start, keys) = (self.start().display(), self.keypad().keys());
        let keeps_sign = |key: &Button| match *key {
            Add(n) | Multiply(n) | Divide(n) => n >= 0,
            Subtract(_) | Negate => false,
            _ => true,
        };
        let only_grows = |key: &Button| match *key {
            Multiply(n) => n > 0,
            Add(_) | Power(_) | Append(_) | Mirror | Grow(_) | Store | Recall => true,
            _ => false,
        };
        if start < 0 || !keys.iter().all(keeps_sign) {
            super::DISPLAYS
        } else if keys.iter().all(only_grows) && self.keypad().portal().is_none() {
            start..=self.target()
        } else {
            0..=MAX_NUMBER
        }
    }
}

/// One of the two lists.
struct Side<T> {
    seen: HashSet<T>,
    /// What the last step added, from which the next goes on.
    latest: Vec<T>,
}

impl<T: Copy + Eq + std::hash::Hash> Side<T> {
    fn at(end: T) -> Self {
        Self { seen: HashSet::from_iter([end]), latest: vec![end] }
    }

    /// Returns once each of these that is not on the list yet.
    fn unseen(&self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut new = HashSet::default();
        items.filter(|&item| !self.seen.contains(&item) && new.insert(item)).collect()
    }

    fn extend(&mut self, items: Vec<T>) {
        self.seen.extend(&items);
        self.latest = items;
    }
}

fn work_of(numbers: impl Iterator<Item = i32>) -> f64 {
    let digits = |number: i32| Digits::of(number.unsigned_abs()).length();
    numbers.map(|number| 1.0 + WORK_PER_DIGIT * f64::from(digits(number) - 1)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::calculator::Solver;
    use crate::rules::formula::Goal;

    fn level(start: i64, target: i64, ops: u64, buttons: &str, portal: Option<&str>) -> Level {
        Level::parse(Goal { start, target, ops: ops.try_into().unwrap() }, buttons, portal).unwrap()
    }

    #[test]
    fn the_work_is_the_numbers_written_down() {
        // Back from 30 lie 24 and 6, at 2.5 in all. Ahead lies only 6, at 1, and then 12 and 30, at 3.
        let work = 1.0 + 1.0 + 2.5 / 2.0;
        assert_eq!(level(0, 30, 2, "+6 x5", None).effort(), f64::log2(work));
    }

    #[test]
    fn a_level_that_is_seen_at_once_takes_less_than_a_late_one_of_the_campaign() {
        assert!(level(0, 22, 4, "12 << Shift> Mirror", None).effort() < 5.5);
    }

    #[test]
    fn a_level_that_can_be_worked_backwards_is_easier_than_its_bits_say() {
        let backwards = level(7, 8448, 8, "x3 Mirror 2 Reverse", None);
        let bits = Solver::default().solve(&backwards).unwrap().unwrap().bits().unwrap();
        assert!(bits > 15.0 && backwards.effort() < 8.0, "{bits}");
        // A portal that no number reaches still makes every key unsure in reverse.
        let blind = level(7, 8448, 8, "x3 Mirror 2 Reverse", Some("6to1"));
        assert!(blind.effort() > backwards.effort() + 2.0);
    }
}
