//! Rates calculator levels.

pub mod rating;
pub mod table;
pub mod verdict;
