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

pub use self::grade::Grade;
pub(crate) use self::limits::Limits;

/// Returns the ordinary form of a full-width digit, letter or sign, and any other character as it
/// is. NFKC would also turn `x²` into `x2`.
pub(crate) fn to_half_width(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '\u{3000}' => ' ',
        _ => c,
    }
}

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
