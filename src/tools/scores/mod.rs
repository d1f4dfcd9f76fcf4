//! `numgames scores`: high scores, the history of games, and starting afresh.

mod boards;
mod histogram;
mod history;
mod page;

use clap::Args;
use clap::builder::PossibleValuesParser;

pub use self::page::ScoresPage;
use super::export::Format;
use crate::engine::{Tone, player_name};
use crate::error::{Error, Result};
use crate::games::GAMES;
use crate::store::scores::{Filter, ScoreFile};
use crate::text::numbers::counted;
use crate::ui::plain::Console;

#[derive(Args)]
pub struct Options {
    /// Only this game
    #[arg(ignore_case = true,
          value_parser = PossibleValuesParser::new(GAMES.iter().map(|game| game.info.name)))]
    game: Option<String>,

    /// Only this player
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    player: Option<String>,

    /// List every stored game
    #[arg(long, conflicts_with = "reset")]
    history: bool,

    /// How to print the history
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text,
          requires = "history", conflicts_with = "reset")]
    format: Format,

    /// Delete the stored games, after asking
    #[arg(long)]
    reset: bool,

    /// Do not ask before deleting
    #[arg(long, requires = "reset", conflicts_with = "history")]
    yes: bool,
}

pub fn run(args: &Options, console: &mut Console) -> Result<()> {
    let file = ScoreFile::locate()?;
    let game = args.game.as_deref().map(str::to_lowercase);
    let filter = Filter { game: game.as_deref(), player: args.player.as_deref() };
    if args.reset {
        return reset(&file, filter, args.yes, console);
    }
    let games = file.games(filter)?;
    if args.history {
        Ok(history::show(games, args.format, console)?)
    } else {
        Ok(console.report(&boards::report(&games, game.is_some()))?)
    }
}

fn reset(file: &ScoreFile, filter: Filter, is_sure: bool, console: &mut Console) -> Result<()> {
    if !is_sure && !console.is_attended() {
        return Err(Error::bad_input(
            "--reset deletes games for good, and there is no terminal to ask at; add --yes if \
             you are sure",
        ));
    }
    let count = file.games(filter)?.len();
    let question = format!("Delete {} for good?", counted(count, "stored game"));
    let deleted = if count > 0 && (is_sure || console.confirm(&question)?) {
        file.delete(filter)?
    } else {
        0
    };
    Ok(console.tell(&[Tone::Normal.message(format!("Deleted {}.", counted(deleted, "game")))])?)
}
