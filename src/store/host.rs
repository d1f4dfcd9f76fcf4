//! What this machine gives the engine: the clock, the login name, random seeds and level files.

use std::env;
use std::path::{self, Path};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::input::open_levels;
use crate::engine::{DEFAULT_PLAYER, Host};
use crate::error::{Error, Result};
use crate::rules::seeded_rng;
use crate::text::names::player_name;

/// Reads `NUMGAMES_PLAYER`. A blank value counts as none.
pub fn player_from_environment() -> Result<Option<String>> {
    let value = env::var_os("NUMGAMES_PLAYER").unwrap_or_default();
    let name = Some(value.to_string_lossy()).filter(|name| !name.trim().is_empty());
    let name = name.map(|name| player_name(&name)).transpose();
    name.map_err(|cause| Error::BadInput(format!("NUMGAMES_PLAYER: {cause}")))
}

/// Reads `NUMGAMES_TEST_TIME`, with which a test stops the clock and fixes the random deals.
/// A release build ignores it.
fn fixed_time() -> Option<Timestamp> {
    env::var("NUMGAMES_TEST_TIME").ok().filter(|_| cfg!(debug_assertions))?.parse().ok()
}

pub fn host() -> Host {
    let chosen = player_from_environment().unwrap_or_default();
    Host {
        is_login_chosen: chosen.is_some(),
        login: chosen
            .or_else(|| whoami::username().ok())
            .unwrap_or_else(|| DEFAULT_PLAYER.to_owned()),
        now: || fixed_time().unwrap_or_else(Timestamp::now),
        local_time: |time| TimeZone::system().to_datetime(time),
        random: seeded_rng(fixed_time().map_or_else(rand::random, |it| it.as_second() as u64)),
        is_browser: false,
        open_levels: Some(|path, options| Ok((open_levels(path, options)?, absolute_path(path)))),
    }
}

/// Returns the absolute path of an ordinary file, by which it is found again from any folder.
fn absolute_path(path: &Path) -> Option<String> {
    let path = path::absolute(path).ok().filter(|path| path.is_file())?;
    path.into_os_string().into_string().ok()
}
