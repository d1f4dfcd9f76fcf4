//! The front ends.

pub mod html;
pub mod plain;
mod plot;
pub mod screen;
pub mod server;

use std::env;

fn wants_no_colour() -> bool {
    env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}
