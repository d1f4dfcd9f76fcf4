//! `numgames scores`: high scores, the history of games, and starting afresh.

mod boards;
mod first_tries;
mod histogram;
mod history;
mod page;
mod tally;

use clap::builder::PossibleValuesParser;
use clap::{ArgGroup, Args};

use self::boards::Extent;
pub use self::page::ScoresPage;
use self::tally::Tally;
use super::export::Format;
use crate::engine::{Context, Seed, Tone, player_name};
use crate::error::{Error, Result};
use crate::games::{self, GAMES};
use crate::store::scores::{Filter, ScoreFile};
use crate::text::numbers::counted;
use crate::ui::plain::Console;

/// With no game named.
const OVERVIEW: Extent = Extent { boards: 3, players: 5 };

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(group = ArgGroup::new("list").args(["history", "seed", "daily"]).multiple(true))]
pub struct Options {
    /// Only this game
    #[arg(ignore_case = true,
          value_parser = PossibleValuesParser::new(GAMES.iter().map(|game| game.info.name)))]
    game: Option<String>,

    /// Only this player
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    player: Option<String>,

    /// Compare everyone's first try at the game with this seed
    #[arg(long, value_name = "N", value_parser = Seed::parse, conflicts_with_all = ["daily", "reset"])]
    seed: Option<u64>,

    /// Compare everyone's first try at today's games
    #[arg(long, conflicts_with = "reset")]
    daily: bool,

    /// List every stored game
    #[arg(long, conflicts_with = "reset")]
    history: bool,

    /// How to print the history or a comparison
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text,
          requires = "list", conflicts_with = "reset")]
    format: Format,

    /// Erase the stored and the saved games, after asking
    #[arg(long)]
    reset: bool,

    /// Do not ask before deleting
    #[arg(long, requires = "reset", conflicts_with = "list")]
    yes: bool,
}

pub fn run(args: &Options, context: &mut Context, console: &mut Console) -> Result<()> {
    let file = context.score_file()?.clone();
    let name = args.game.as_deref().map(str::to_lowercase);
    let seed = (args.seed.is_some() || args.daily).then(|| context.seed(args.seed, args.daily));
    let filter = Filter {
        game: name.as_deref(),
        player: args.player.as_deref(),
        seed: seed.map(Seed::number),
    };
    if args.reset {
        return reset(&file, filter, args.yes, console);
    }
    if args.history {
        return history::show(&file, filter, args.format, console);
    }
    if let Some(seed) = seed {
        let comparisons = first_tries::read(filter, seed, context)?;
        return Ok(match args.format {
            Format::Text => console.report(&first_tries::report(&comparisons, seed)),
            Format::Json => first_tries::print_json(&comparisons),
            Format::Csv => first_tries::print_csv(comparisons),
        }?);
    }
    let tally = Tally::read(&file, filter)?;
    Ok(console.report(&match filter.game.and_then(games::named) {
        Some(game) => boards::of_game(&tally, game),
        None => boards::overview(&tally, OVERVIEW),
    })?)
}

fn reset(file: &ScoreFile, filter: Filter, is_sure: bool, console: &mut Console) -> Result<()> {
    if !is_sure && !console.is_attended() {
        return Err(Error::bad_input(
            "--reset deletes games for good, and there is no terminal to ask at; add --yes if \
             you are sure",
        ));
    }
    let [finished, saved] = file.count(filter)?;
    let unfinished = match saved {
        0 => String::new(),
        count => format!(" and {}", counted(count, "unfinished game")),
    };
    let whose = filter.player.map(|name| format!(" of {}", name.trim())).unwrap_or_default();
    let question =
        format!("Delete {}{unfinished}{whose} for good?", counted(finished, "stored game"));
    // With no games, the file may still hold names that an earlier version deleted.
    let deleted = if is_sure || finished + saved == 0 || console.confirm(&question)? {
        file.erase(filter)?;
        counted(finished, "game") + &unfinished
    } else {
        counted(0, "game")
    };
    Ok(console.tell(&[Tone::Normal.message(format!("Deleted {deleted}."))])?)
}
