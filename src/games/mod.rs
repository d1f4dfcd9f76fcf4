//! The games.

pub mod calc;
pub mod guess;
pub mod lame;
