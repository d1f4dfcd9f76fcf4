//! The commands that are not games.

pub mod difficulty;
pub mod export;
pub mod levels;
pub mod manuals;
pub mod scores;
pub mod worksheet;
