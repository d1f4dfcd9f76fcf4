//! The estimator: it rates, lints and repairs levels, hands and rounds.

pub mod hands;
pub mod rating;
pub mod repair;
pub mod table;
pub mod text;
