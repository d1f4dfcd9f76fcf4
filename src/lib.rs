//! The [`rules`] of the `numgames` games, for checking levels in the tests of a game of your own.
//! Turn off the default features to build them without the program.

// The offline page leaves out the terminal and the command line, so the code that only they call is
// unused there.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[deny(missing_docs, unnameable_types, clippy::missing_errors_doc)]
pub mod rules;

#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod cli;
#[cfg(feature = "app")]
mod difficulty;
#[cfg(feature = "app")]
mod engine;
#[cfg(feature = "app")]
mod error;
#[cfg(feature = "app")]
mod formats;
#[cfg(feature = "app")]
mod games;
#[cfg(feature = "app")]
mod levels;
#[cfg(feature = "app")]
mod pages;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod teaching;
#[cfg(feature = "app")]
mod text;
#[cfg(feature = "app")]
mod ui;

/// The `numgames` command. It is no part of the library.
#[cfg(all(feature = "app", not(target_family = "wasm")))]
#[doc(hidden)]
pub use cli::main;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
