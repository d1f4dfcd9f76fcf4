//! What users keep on disk.

pub mod files;
pub mod scores;
