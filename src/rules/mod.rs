//! The logic of every game. Nothing here does I/O, reads a clock or knows the rest of the crate.

// What only the program uses is checked when the program is built.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

pub(crate) mod arithmetic;
pub mod calculator;
pub mod countdown;
pub mod counting;
pub(crate) mod digits;
pub mod formula;
mod grade;
mod limits;
pub mod make24;
pub mod range;
pub(crate) mod skill;
pub(crate) mod takes;
pub(crate) mod typed;

pub use self::grade::Grade;
pub(crate) use self::limits::Limits;

/// The generator behind every seed. It is named outright because rand's default generators may
/// change, and a seed must keep its game.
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
