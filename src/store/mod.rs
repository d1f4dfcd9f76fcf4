//! The score file, users' own files, and the rest of what the engine needs from the outside world.

#[cfg(not(target_family = "wasm"))]
mod host;
#[cfg(not(target_family = "wasm"))]
mod input;
#[cfg(not(target_family = "wasm"))]
mod replace;
pub mod scores;

#[cfg(not(target_family = "wasm"))]
pub use self::host::{host, player_from_environment};
#[cfg(not(target_family = "wasm"))]
pub use self::input::{files_at, is_stdin, open_levels, read_bytes};
#[cfg(not(target_family = "wasm"))]
pub use self::replace::{remove_stale_drafts, replace_file};
