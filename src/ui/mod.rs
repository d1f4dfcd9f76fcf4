//! The front ends.

pub mod plain;
