//! The logic of every game. Nothing here does I/O, reads a clock or knows the rest of the crate.

pub mod calculator;
pub mod counting;
pub mod formula;
mod grade;
pub mod make24;
pub mod range;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::SeedableRng;

pub use self::grade::Grade;

/// When a search must give up: at so many positions, or when another thread cancels it.
#[derive(Debug, Clone)]
pub struct Limits {
    pub max_positions: usize,
    /// Clones share it.
    is_cancelled: Arc<AtomicBool>,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(10_000_000)
    }
}

impl Limits {
    pub fn new(max_positions: usize) -> Self {
        Self { max_positions, is_cancelled: Arc::default() }
    }

    pub fn cancel(&self, is_cancelled: bool) {
        self.is_cancelled.store(is_cancelled, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// Named outright because rand's default generators may change, and a seed must keep its game.
pub type SeededRng = rand::rngs::ChaCha8Rng;

pub fn seeded_rng(seed: u64) -> SeededRng {
    SeededRng::seed_from_u64(seed)
}

/// Makes a property test try the same cases on every run.
#[cfg(test)]
pub fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
