//! How hard people find a hand. `benches/make24/fit.rs` fits the weights.
//!
//! Each winning sequence of steps has a cost in bits, and is found with a chance of 2^-cost. The
//! chances add up, so a hand with many solutions is easier.

use super::solver::sequences;
use super::{Hand, TARGET};
use crate::rules::Grade;
use crate::rules::arithmetic::{Number, Operation, Step};

/// What a sequence of steps is charged for; see `step_counts` and `ways`.
pub type Counts = [f64; 8];

/// About the time that the easiest hands take, which is the time to read one and to enter three
/// steps.
pub const MIN_SECONDS: f64 = 4.0;

#[derive(Debug, Clone, Copy)]
pub struct Model {
    /// The cost in bits of each feature in `Counts`.
    pub weights: Counts,
    /// The line that gives the logarithm of the seconds spent thinking.
    pub time: Line,
    /// The line that gives the logarithm of the odds of success.
    pub success: Line,
}

/// A straight line over a hand's bits.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub intercept: f64,
    pub slope: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub seconds: f64,
    /// The share of people who solve the hand, from 0 to 1.
    pub solved: f64,
}

impl Model {
    pub const FITTED: Self = Self {
        weights: [2.37, 0.48, -1.09, -0.65, 1.57, 1.52, 1.03, -1.25],
        time: Line { intercept: 0.648, slope: 0.334 },
        success: Line { intercept: 3.373, slope: -0.419 },
    };

    /// Returns how people fare with the hand, or `None` if it cannot be solved.
    pub fn estimate(&self, hand: Hand) -> Option<Estimate> {
        let ways = ways(hand);
        (!ways.is_empty()).then(|| self.estimate_from(self.bits(&ways)))
    }

    pub fn bits(&self, ways: &[Counts]) -> f64 {
        -ways.iter().map(|counts| self.chance(counts)).sum::<f64>().log2()
    }

    pub fn estimate_from(&self, bits: f64) -> Estimate {
        let at = |line: Line| line.intercept + line.slope * bits;
        Estimate {
            seconds: MIN_SECONDS + at(self.time).exp(),
            solved: 1.0 / (1.0 + (-at(self.success)).exp()),
        }
    }

    pub(super) fn chance(&self, counts: &Counts) -> f64 {
        (-self.weights.iter().zip(counts).map(|(weight, count)| weight * count).sum::<f64>()).exp2()
    }
}

impl Estimate {
    /// Returns the seconds rounded to a tenth, which is what the grade goes by.
    pub fn rounded_seconds(self) -> f64 {
        (self.seconds * 10.0).round() / 10.0
    }

    pub fn grade(self) -> Grade {
        match self.rounded_seconds() {
            ..7.0 => Grade::Easy,
            ..10.0 => Grade::Medium,
            ..20.0 => Grade::Hard,
            _ => Grade::Expert,
        }
    }
}

/// Returns the counts of each winning sequence of steps.
pub fn ways(hand: Hand) -> Vec<Counts> {
    let with_hand = |steps: &Vec<Step>| {
        let mut counts = step_counts(steps);
        let [.., different, ones] = &mut counts;
        (*different, *ones) = (hand.different_numbers() as f64, hand.ones() as f64);
        counts
    };
    sequences(&hand.numbers()).iter().map(with_hand).collect()
}

/// Returns the counts of the steps' features. The hand's own features, which are the same for all
/// of its solutions, are left at 0.
pub(super) fn step_counts(steps: &[Step]) -> Counts {
    let Some((last, before)) = steps.split_last() else { return Counts::default() };
    let results = || before.iter().map(|step| step.result());
    let count = |test: fn(&Number) -> bool| results().filter(test).count() as f64;
    let size = |number: Number| number.numer().abs() as f64 / *number.denom() as f64;
    [
        count(|number| !number.is_integer()),
        results().map(|number| size(number).max(1.0).log2()).sum(),
        count(divides_24),
        count(|number| *number == Number::ONE),
        steps.iter().filter(|step| is_real_division(step)).count() as f64,
        f64::from(last.operation == Operation::Multiply),
        0.0,
        0.0,
    ]
}

pub fn divides_24(number: &Number) -> bool {
    number.is_integer() && *number > Number::ZERO && (TARGET / number).is_integer()
}

pub fn is_real_division(step: &Step) -> bool {
    step.operation == Operation::Divide && step.right != Number::ONE && step.left != step.right
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_1820_hands_1362_have_a_grade_and_the_16_that_need_fractions_are_expert() {
        let mut by_fractions = 0;
        let mut counts = [0; 4];
        for hand in Hand::all() {
            let Some(estimate) = Model::FITTED.estimate(hand) else { continue };
            counts[estimate.grade() as usize] += 1;
            if ways(hand).iter().all(|[fractions, ..]| *fractions > 0.0) {
                assert_eq!(estimate.grade(), Grade::Expert, "{hand}");
                by_fractions += 1;
            }
        }
        assert_eq!((Hand::all().count(), counts, by_fractions), (1820, [372, 511, 373, 106], 16));
    }
}
