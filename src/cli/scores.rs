//! `numgames scores`: high scores, the history of games, and starting afresh.

use clap::builder::PossibleValuesParser;
use clap::{ArgGroup, Args};
use jiff::tz::TimeZone;

use super::export::{Format, Records, print_results};
use crate::engine::{Context, Query, Report, Seed, Tone};
use crate::error::{Error, Result};
use crate::games;
use crate::pages::scores::boards::{self, Extent, NO_GAMES};
use crate::pages::scores::first_tries;
use crate::pages::scores::tally::Tally;
use crate::store::scores::{Contents, Played, ScoreFile};
use crate::teaching::ResultFields;
use crate::text::names::{player_key, player_name};
use crate::text::table::{Column, optional_cell, text_cell};
use crate::ui::plain::Console;

/// The fields of `Played`.
const HISTORY_FIELDS: &str =
    "id game player time setup seed moves outcome used_hint used_undo ranked";

/// The file is closed between batches, so that a pager left open cannot lock other games out.
const BATCH: usize = 10_000;

/// With no game named.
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
    args: &Options,
    file: &ScoreFile,
    context: &mut Context,
    console: &mut Console,
) -> Result<()> {
    let name = args.game.as_deref().map(str::to_lowercase);
    let seed = args.seed.map(Seed::Chosen).or(args.daily.then(|| Seed::Daily(context.today())));
    let query = Query {
        game: name.as_deref(),
        player: args.player.as_deref(),
        seed: seed.map(Seed::number),
        ..Query::default()
    };
    if args.reset {
        return reset(file, query, args.yes, console);
    }
    if args.history {
        return history(file, query, args.format, console);
    }
    if let Some(seed) = seed {
        let comparisons = first_tries::compare(query, seed, context)?;
        match args.format {
            Format::Text => console.report(&first_tries::report(&comparisons, seed))?,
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
    Ok(console.report(&report)?)
}

/// Every stored game, oldest first.
fn history(file: &ScoreFile, query: Query, format: Format, console: &Console) -> Result<()> {
    let mut games = file.games_after(query, i64::MIN, BATCH)?;
    if format == Format::Text && games.is_empty() {
        return Ok(console.line(NO_GAMES)?);
    }
    let titles: Vec<_> = HISTORY_FIELDS.split(' ').collect();
    let mut records = (format != Format::Text).then(|| Records::new(format, titles)).transpose()?;
    while let Some(last) = games.last().map(|game| game.position) {
        match &mut records {
            Some(out) => games.iter().try_for_each(|it| out.push(it, || guarded(it.clone())))?,
            None => console.report(&table(&games))?,
        }
        games = file.games_after(query, last, BATCH)?;
    }
    Ok(records.map_or(Ok(()), Records::finish)?)
}

fn guarded(mut played: Played) -> Played {
    let Played { game, player, time, setup, seed, moves, .. } = &mut played;
    for text in [game, player, time, setup, moves].into_iter().chain(seed) {
        *text = text_cell(text).into_owned();
    }
    played
}

fn table(games: &[Played]) -> Report {
    let mut out = Report::default();
    let zone = TimeZone::system();
    let local = |time| zone.to_datetime(time).strftime("%F %R").to_string();
    let row = |played: &Played| {
        [
            played.id.to_string(),
            played.time.parse().map_or_else(|_| played.time.clone(), local),
            played.player.clone(),
            played.setup.trim_start_matches("numgames ").to_owned(),
            played.outcome.to_owned(),
            played.moves.split_whitespace().count().to_string(),
            optional_cell(played.help),
        ]
    };
    let columns = [
        Column::number("#"),
        Column::text("when").optional(2),
        Column::name("player"),
        Column::name("game"),
        Column::text("result"),
        Column::number("moves").optional(1),
        Column::text("help").optional(0),
    ];
    out.table(columns, games.iter().map(row));
    out
}

fn reset(file: &ScoreFile, query: Query, is_sure: bool, console: &mut Console) -> Result<()> {
    let game = query.game.map(|name| format!(" in {name}")).unwrap_or_default();
    let player = query.player.map(|name| format!(" of {}", name.trim())).unwrap_or_default();
    let doomed = file.contents(query)?;
    refuse_during_class(file, query)?;
    let described = format!("{doomed}{player}{game}");
    if !is_sure && !console.is_attended() {
        return Err(Error::BadInput(format!(
            "--reset deletes {described} for good, and there is no terminal to ask at; add --yes \
             if you are sure"
        )));
    }
    // A file that seems empty may still hold names that an earlier version deleted.
    let is_wanted = is_sure
        || doomed.is_empty()
        || console.confirm(&format!("Delete {described} for good?"))?;
    let deleted = if is_wanted { file.erase(query)? } else { Contents::default() };
    Ok(console.print_messages(&[Tone::Normal.message(format!("Deleted {deleted}."))])?)
}

/// A server that has the class in memory would write some of it back, and lose the rest.
fn refuse_during_class(file: &ScoreFile, query: Query) -> Result<()> {
    for roll in file.rolls()? {
        let is_pupil = |name| {
            roll.pupils.iter().any(|it| player_key(&roll.player(&it.name)) == player_key(name))
        };
        if query.player.is_none_or(is_pupil) && file.claim_class(roll.id).is_none() {
            return Err(Error::Failed(format!(
                "nothing was deleted, since the class {} is open on port {}; stop that numgames first",
                roll.code, roll.port
            )));
        }
    }
    Ok(())
}
