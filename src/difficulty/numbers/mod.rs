//! Rates hands and rounds.

pub mod hand;
pub mod rating;
pub mod reasons;
pub mod round;
