//! The difficulty score, which judges a puzzle by its three numbers alone.
//!
//! ```
//! use numgames::rules::formula::{Band, Goal};
//!
//! let goal = Goal { start: 50, target: 500, ops: 4.try_into().unwrap() };
//! assert_eq!((goal.score(), goal.band()), (1125.0, Band::Medium));
//! ```

use std::num::NonZeroU64;

/// The three numbers of a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goal {
    /// The number to begin with.
    pub start: i64,
    /// The number to reach.
    pub target: i64,
    /// The most operations that may be used.
    pub ops: NonZeroU64,
}

/// The word for a range of scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Band {
    /// A score below 100.
    Easy,
    /// A score of at least 100, and below 10,000.
    Medium,
    /// A score of at least 10,000.
    Hard,
}

impl Goal {
    pub(crate) fn gap(self) -> u64 {
        self.target.abs_diff(self.start)
    }

    /// Returns what the gap is measured against: `max(1, start)`.
    pub(crate) fn base(self) -> u64 {
        self.start.max(1).unsigned_abs()
    }

    /// Returns how far each operation must go on average.
    pub(crate) fn pace(self) -> f64 {
        self.gap() as f64 / self.ops.get() as f64
    }

    /// Returns how large the gap is beside the start.
    pub(crate) fn stretch(self) -> f64 {
        1.0 + self.gap() as f64 / self.base() as f64
    }

    /// Returns `gap / ops * (1 + gap / max(1, start))`, where `gap` is the distance to the target.
    pub fn score(self) -> f64 {
        let [gap, base, ops] = [self.gap(), self.base(), self.ops.get()].map(|n| n as f64);
        // A single division keeps a score of exactly 100 from rounding into the band below.
        gap * (base + gap) / (ops * base)
    }

    /// Returns the band that the score is in.
    pub fn band(self) -> Band {
        match self.score() {
            ..100.0 => Band::Easy,
            ..10_000.0 => Band::Medium,
            _ => Band::Hard,
        }
    }
}

impl Band {
    /// Returns the band's name in lower case, as the program prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_goal_gets_its_score_and_band() {
        for (start, target, ops, score, band) in [
            (10, 20, 5, 4.0, Band::Easy),
            (1, 1000, 3, 333_000.0, Band::Hard),
            // A start below one counts as one.
            (0, 10, 2, 55.0, Band::Easy),
            (-5, 5, 1, 110.0, Band::Medium),
            // A score on a boundary is in the higher band.
            (0, 24, 6, 100.0, Band::Medium),
            (0, 624, 39, 10_000.0, Band::Hard),
            // The ends of the 64-bit range do not overflow.
            (i64::MIN, i64::MAX, 1, 2_f64.powi(128), Band::Hard),
            (i64::MAX, i64::MIN, u64::MAX, 3.0, Band::Easy),
            (i64::MAX, i64::MAX - 1, 1, 1.0, Band::Easy),
        ] {
            let goal = Goal { start, target, ops: NonZeroU64::new(ops).unwrap() };
            assert_eq!((goal.score(), goal.band()), (score, band), "{goal:?}");
        }
    }
}
