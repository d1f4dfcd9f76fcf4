//! The flags that all games share.

use clap::Args;

#[derive(Args, Clone, Default)]
pub struct Settings {
    #[command(flatten)]
    pub player: PlayerArgs,

    /// Print a review after the game
    #[arg(long)]
    pub review: bool,
}

#[derive(Args, Clone, Default)]
pub struct PlayerArgs {
    /// Whose scores these are [default: $NUMGAMES_PLAYER, or your login name]
    #[arg(long = "player", value_name = "NAME", value_parser = player_name)]
    pub name: Option<String>,

    /// Store no games
    #[arg(long)]
    pub no_save: bool,
}

pub fn player_name(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("a name cannot be blank") } else { Ok(text.to_owned()) }
}
