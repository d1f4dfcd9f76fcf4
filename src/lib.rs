//! The [`rules`] of the `numgames` games, for checking levels in the tests of a game of your own.
//! Turn off the default features to build them without the program.

#[deny(missing_docs, unnameable_types, clippy::missing_errors_doc)]
pub mod rules;

#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod engine;
#[cfg(feature = "app")]
mod error;
#[cfg(feature = "app")]
mod games;
#[cfg(feature = "app")]
mod pages;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod text;
#[cfg(feature = "app")]
mod tools;
#[cfg(feature = "app")]
mod ui;

/// The `numgames` command. It is no part of the library.
#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::main;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
