//! The pages: an address in, a view out.

pub mod estimator;
