//! The difficulty score, which judges a puzzle by its three numbers alone.

use std::num::NonZeroU64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goal {
    pub start: i64,
    pub target: i64,
    pub ops: NonZeroU64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Band {
    Easy,
    Medium,
    Hard,
}

impl Goal {
    pub fn gap(self) -> u64 {
        self.target.abs_diff(self.start)
    }

    /// What the gap is measured against: `max(1, start)`.
    pub fn base(self) -> u64 {
        self.start.max(1).unsigned_abs()
    }

    /// How far each operation must go on average.
    pub fn pace(self) -> f64 {
        self.gap() as f64 / self.ops.get() as f64
    }

    /// How large the gap is beside the start.
    pub fn stretch(self) -> f64 {
        1.0 + self.gap() as f64 / self.base() as f64
    }

    /// `pace * stretch`
    pub fn score(self) -> f64 {
        let [gap, base, ops] = [self.gap(), self.base(), self.ops.get()].map(|n| n as f64);
        // One division, so a score of exactly 100 cannot round into the band below.
        gap * (base + gap) / (ops * base)
    }

    pub fn band(self) -> Band {
        match self.score() {
            ..100.0 => Band::Easy,
            ..10_000.0 => Band::Medium,
            _ => Band::Hard,
        }
    }
}

impl Band {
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

    fn rate(start: i64, target: i64, ops: u64) -> (f64, Band) {
        let puzzle = Goal { start, target, ops: ops.try_into().unwrap() };
        (puzzle.score(), puzzle.band())
    }

    #[test]
    fn the_reference_puzzles_get_their_scores() {
        assert_eq!(rate(10, 20, 5), (4.0, Band::Easy));
        assert_eq!(rate(50, 500, 4), (1125.0, Band::Medium));
        assert_eq!(rate(1, 1000, 3), (333_000.0, Band::Hard));
    }

    #[test]
    fn a_start_below_one_counts_as_one() {
        assert_eq!(rate(0, 10, 2), (55.0, Band::Easy));
        assert_eq!(rate(-5, 5, 1), (110.0, Band::Medium));
    }

    #[test]
    fn a_score_on_a_boundary_is_in_the_higher_band() {
        assert_eq!(rate(0, 24, 6), (100.0, Band::Medium));
        assert_eq!(rate(0, 624, 39), (10_000.0, Band::Hard));
    }

    #[test]
    fn the_ends_of_the_64_bit_range_do_not_overflow() {
        assert_eq!(rate(i64::MIN, i64::MAX, 1), (2_f64.powi(128), Band::Hard));
        assert_eq!(rate(i64::MAX, i64::MIN, u64::MAX), (3.0, Band::Easy));
        assert_eq!(rate(i64::MAX, i64::MAX - 1, 1), (1.0, Band::Easy));
    }
}
