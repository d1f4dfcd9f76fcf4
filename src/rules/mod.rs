//! The logic of every game. Nothing here does I/O, reads a clock or knows the rest of the crate.

// What only the program uses is checked when the program is built.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

pub(crate) mod arithmetic;
pub mod calculator;
pub mod countdown;
pub mod counting;
pub(crate) mod digits;
pub mod formula;
pub mod make24;
pub mod range;
pub(crate) mod takes;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The four words for how hard a puzzle is. Each game says what earns them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[allow(missing_docs, reason = "the names say it all, and --help would print any more")]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Grade {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// In lower case, as the program prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    /// The fewest bits that earn a calculator level this grade.
    pub(crate) fn min_bits(self) -> f64 {
        match self {
            Self::Easy => 0.0,
            Self::Medium => 5.0,
            Self::Hard => 8.0,
            Self::Expert => 11.0,
        }
    }

    pub(crate) fn of_bits(bits: f64) -> Self {
        Self::ALL.into_iter().rfind(|grade| bits >= grade.min_bits()).unwrap_or(Self::Easy)
    }

    pub(crate) fn bits(self) -> Range<f64> {
        let next = Self::ALL.get(self as usize + 1);
        self.min_bits()..next.map_or(f64::INFINITY, |next| next.min_bits())
    }
}

/// The ordinary form of a full-width digit, letter or sign. NFKC would also turn `x²` into `x2`.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '\u{3000}' => ' ',
        _ => c,
    }
}

const MAX_POSITIONS: usize = 10_000_000;

/// When a search must give up: at so many positions, or when another thread cancels it.
#[derive(Debug, Clone)]
pub(crate) struct Limits {
    pub(crate) max_positions: usize,
    /// Clones share it.
    is_cancelled: Arc<AtomicBool>,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(MAX_POSITIONS)
    }
}

impl Limits {
    pub(crate) fn new(max_positions: usize) -> Self {
        Self { max_positions, is_cancelled: Arc::default() }
    }

    pub(crate) fn set_cancelled(&self, is_cancelled: bool) {
        self.is_cancelled.store(is_cancelled, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// Named outright because rand's default generators may change, and a seed must keep its game.
#[cfg(feature = "app")]
pub(crate) type SeededRng = rand::rngs::ChaCha8Rng;

#[cfg(feature = "app")]
pub(crate) fn seeded_rng(seed: u64) -> SeededRng {
    rand::SeedableRng::seed_from_u64(seed)
}

/// Makes a property test try the same cases on every run.
#[cfg(test)]
pub(crate) fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
