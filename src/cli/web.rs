//! `numgames web`: serves the games to a browser.

use clap::Args;

use crate::engine::{PlayerArgs, Settings};
use crate::error::Result;
use crate::ui::plain::Console;
use crate::ui::server;

// clap names a group after each struct, and the server's has this name too.
#[derive(Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    server: server::Options,

    #[command(flatten)]
    pub player: PlayerArgs,
}

pub fn run(options: &Options, settings: Settings, console: &Console) -> Result<()> {
    server::serve(&options.server, settings.player, console)
}
