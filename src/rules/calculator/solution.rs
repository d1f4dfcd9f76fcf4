//! A shortest solution, and the figures that say how hard it is to find.

use std::ops::{Add, Mul, Range};

use super::{Button, Keypad};
use crate::rules::Grade;

/// A count of key sequences that stops at a billion.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ways(u32);

impl Ways {
    pub const ONE: Self = Self(1);
    const CAP: u32 = 1_000_000_000;

    pub fn count(self) -> u32 {
        self.0
    }

    pub fn is_capped(self) -> bool {
        self.0 == Self::CAP
    }
}

impl Add for Ways {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0).min(Self::CAP))
    }
}

impl Mul for Ways {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0.saturating_mul(other.0).min(Self::CAP))
    }
}

/// A calculator level is graded by its bits.
impl Grade {
    pub fn min_bits(self) -> f64 {
        match self {
            Self::Easy => 0.0,
            Self::Medium => 5.0,
            Self::Hard => 8.0,
            Self::Expert => 11.0,
        }
    }

    pub fn of_bits(bits: f64) -> Self {
        Self::ALL.into_iter().rfind(|grade| bits >= grade.min_bits()).unwrap_or(Self::Easy)
    }

    pub fn bits(self) -> Range<f64> {
        self.min_bits()
            ..Self::ALL.get(self as usize + 1).map_or(f64::INFINITY, |next| next.min_bits())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    keys: Vec<Button>,
    ways: Ways,
    keys_on_keypad: usize,
}

impl Solution {
    pub(super) fn new(keys: Vec<Button>, ways: Ways, keypad: &Keypad) -> Self {
        Self { keys, ways, keys_on_keypad: keypad.keys().len() }
    }

    /// Each key by its label at the start of the level.
    pub fn keys(&self) -> &[Button] {
        &self.keys
    }

    pub fn ways(&self) -> Ways {
        self.ways
    }

    /// Random presses hit a shortest solution once in 2^bits tries.
    pub fn bits(&self) -> Option<f64> {
        let (choices, presses, ways) =
            (self.keys_on_keypad as u64, self.keys.len() as u32, f64::from(self.ways.0));
        let bits = match choices.checked_pow(presses) {
            // One logarithm, so that exactly 5, 8 or 11 bits cannot round into the grade below.
            Some(sequences) => (sequences as f64 / ways).log2(),
            None => f64::from(presses) * (choices as f64).log2() - ways.log2(),
        };
        (!self.ways.is_capped()).then_some(bits)
    }

    pub fn grade(&self) -> Option<Grade> {
        self.bits().map(Grade::of_bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_on_a_boundary_are_in_the_higher_grade() {
        let rated = |keys_on_keypad, presses, ways| {
            let solution =
                Solution { keys: vec![Button::Sum; presses], ways: Ways(ways), keys_on_keypad };
            (solution.bits().unwrap(), solution.grade().unwrap())
        };
        assert_eq!(rated(3, 0, 1), (0.0, Grade::Easy));
        assert_eq!(rated(6, 5, 243), (5.0, Grade::Medium));
        assert_eq!(rated(12, 4, 81), (8.0, Grade::Hard));
        assert_eq!(rated(6, 11, 177_147), (11.0, Grade::Expert));
        assert_eq!(rated(2, 100, 4), (98.0, Grade::Expert));
    }
}
