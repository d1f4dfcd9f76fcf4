//! The front ends.

mod browser;
pub mod html;
#[cfg(target_family = "wasm")]
mod offline;
#[cfg(not(target_family = "wasm"))]
pub mod plain;
mod plot;
#[cfg(not(target_family = "wasm"))]
pub mod screen;
#[cfg(not(target_family = "wasm"))]
pub mod server;

#[cfg(not(target_family = "wasm"))]
fn wants_no_colour() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}
