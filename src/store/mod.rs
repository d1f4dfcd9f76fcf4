//! What users keep on disk.

pub mod levels;
pub mod scores;
