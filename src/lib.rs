//! The rules of the `numgames` games.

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
