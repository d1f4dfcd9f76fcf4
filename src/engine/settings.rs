//! The flags that all games share.

use clap::Args;
use serde::{Deserialize, Serialize};

#[derive(Args, Clone, Default)]
pub struct Settings {
    #[command(flatten)]
    pub player: PlayerArgs,

    /// Print a review after the game
    #[arg(long)]
    pub review: bool,
}

#[derive(Args, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerArgs {
    /// Whose scores these are [default: $NUMGAMES_PLAYER, or your login name]
    #[arg(long = "player", value_name = "NAME", value_parser = player_name)]
    pub name: Option<String>,

    /// Store no games
    #[arg(long)]
    pub no_save: bool,
}

impl PlayerArgs {
    pub fn or(&self, other: Self) -> Self {
        Self { name: self.name.clone().or(other.name), no_save: self.no_save || other.no_save }
    }
}

pub fn player_name(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("a name cannot be blank") } else { Ok(text.to_owned()) }
}
