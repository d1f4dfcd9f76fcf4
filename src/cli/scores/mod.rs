//! `numgames scores`: prints high scores, or compares everyone's first attempt at a game.

mod history;
mod reset;

use clap::builder::PossibleValuesParser;
use clap::{ArgGroup, Args};

use super::export::{Format, print_results};
use crate::engine::{Context, Query, Seed};
use crate::error::Result;
use crate::games;
use crate::pages::scores::boards::{self, Extent};
use crate::pages::scores::first_attempts;
use crate::pages::scores::tally::Tally;
use crate::store::scores::ScoreFile;
use crate::teaching::ResultFields;
use crate::text::names::player_name;
use crate::ui::plain::Console;

/// How much is shown when no game is named.
const OVERVIEW: Extent = Extent { boards: 3, players: 5 };

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(group = ArgGroup::new("list").args(["history", "seed", "daily"]).multiple(true))]
pub struct Options {
    /// Only this game
    #[arg(ignore_case = true,
          value_parser = PossibleValuesParser::new(games::infos().map(|game| game.name)))]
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

    /// Erase games, packs, codes and classes, after asking
    #[arg(long)]
    reset: bool,

    /// Do not ask before deleting
    #[arg(long, requires = "reset", conflicts_with = "list")]
    yes: bool,
}

pub fn run(
    options: &Options,
    file: &ScoreFile,
    context: &mut Context,
    console: &mut Console,
) -> Result<()> {
    let name = options.game.as_deref().map(str::to_lowercase);
    let seed =
        options.seed.map(Seed::Chosen).or(options.daily.then(|| Seed::Daily(context.today())));
    let query = Query {
        game: name.as_deref(),
        player: options.player.as_deref(),
        seed: seed.map(Seed::number),
        ..Query::default()
    };
    if options.reset {
        return reset::run(file, query, options.yes, console);
    }
    let _spinner = console.spinner();
    if options.history {
        return history::run(file, query, options.format, console);
    }
    if let Some(seed) = seed {
        let comparisons = first_attempts::compare(query, seed, context)?;
        match options.format {
            Format::Text => console.report(&first_attempts::report(&comparisons, seed))?,
            format => {
                print_results(format, ResultFields::COMPARISON, comparisons.into_iter().flatten())?
            }
        }
        return Ok(());
    }
    let tally = Tally::read_placed(&context.history, query)?;
    let report = match query.game {
        Some(name) => boards::of_game(&tally, games::info(name)?),
        None => boards::overview(&tally, OVERVIEW),
    };
    let games = games::infos().filter(|game| query.game.is_none_or(|name| name == game.name));
    Ok(console.report(&boards::with_unranked(&tally, games, report))?)
}
