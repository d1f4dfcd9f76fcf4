//! The estimator: it rates, lints and repairs levels, hands and rounds.

pub mod level;
pub mod numbers;
pub mod repair;
