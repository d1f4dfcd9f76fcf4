//! A shortest solution, the count of its equals, and the grade that follows from them.

use super::Button;
use crate::rules::Grade;

/// A shortest solution, and the figures that say how hard it is to find.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    pub(super) keys: Vec<Button>,
    /// The number of presses that count, which is below the number of keys where storing is free.
    pub(super) presses: usize,
    pub(super) ways: Ways,
    /// How many keys there are to press.
    pub(super) choices: usize,
}

impl Solution {
    /// Returns the buttons to press, each as it reads at the start of the level.
    pub fn labels(&self) -> Vec<String> {
        self.keys.iter().map(Button::to_string).collect()
    }

    pub(crate) fn keys(&self) -> &[Button] {
        &self.keys
    }

    pub(crate) fn presses(&self) -> usize {
        self.presses
    }

    /// Returns how many sequences of keys are as short as this one.
    pub fn ways(&self) -> Ways {
        self.ways
    }

    /// Returns the difficulty in bits: random presses hit a shortest solution once in 2^bits
    /// attempts. It is `None` if the ways are capped.
    pub fn bits(&self) -> Option<f64> {
        let presses = self.presses as u32;
        let ways = f64::from(self.ways.0);
        let bits = match (self.choices as u64).checked_pow(presses) {
            // A single logarithm keeps exactly 5, 8 or 11 bits from rounding into the grade below.
            Some(sequences) => (sequences as f64 / ways).log2(),
            None => f64::from(presses) * (self.choices as f64).log2() - ways.log2(),
        };
        (!self.ways.is_capped()).then_some(bits.max(0.0))
    }

    /// Returns the grade, which is medium from 5 bits, hard from 8 and expert from 11. It is `None`
    /// if the ways are capped.
    pub fn grade(&self) -> Option<Grade> {
        self.bits().map(Grade::of_bits)
    }
}

/// A count of key sequences that stops at a billion.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ways(u32);

impl Ways {
    pub(super) const ONE: Self = Self(1);
    const CAP: u32 = 1_000_000_000;

    /// Returns the count, which is at most a billion.
    pub fn count(self) -> u32 {
        self.0
    }

    /// Returns whether the count has reached its cap, so that there may be more ways.
    pub fn is_capped(self) -> bool {
        self.0 == Self::CAP
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self((self.0 + other.0).min(Self::CAP))
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self(self.0.saturating_mul(other.0).min(Self::CAP))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_on_a_boundary_are_in_the_higher_grade() {
        let rated = |choices, presses, ways| {
            let solution = Solution { keys: Vec::new(), presses, ways: Ways(ways), choices };
            (solution.bits().unwrap(), solution.grade().unwrap())
        };
        assert_eq!(rated(3, 0, 1), (0.0, Grade::Easy));
        assert_eq!(rated(6, 5, 243), (5.0, Grade::Medium));
        assert_eq!(rated(12, 4, 81), (8.0, Grade::Hard));
        assert_eq!(rated(6, 11, 177_147), (11.0, Grade::Expert));
        assert_eq!(rated(2, 100, 4), (98.0, Grade::Expert));
    }
}
