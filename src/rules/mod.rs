//! The logic of every game. Nothing here does I/O, reads a clock or knows the rest of the crate.

pub mod calculator;
pub mod counting;
pub mod formula;
pub mod range;

use rand::SeedableRng;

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
