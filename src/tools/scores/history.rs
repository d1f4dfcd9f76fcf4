//! Every stored game, oldest first.

use std::io;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::boards::NO_GAMES;
use crate::engine::Report;
use crate::error::Result;
use crate::store::scores::{Filter, Played, ScoreFile, Stored};
use crate::text::cells::text_cell;
use crate::text::table::Column;
use crate::tools::export::{Format, JsonArray, Sheet};
use crate::ui::plain::Console;

/// `id`, and then the fields of `Played`.
const CSV_COLUMNS: [&str; 11] = [
    "id",
    "game",
    "player",
    "time",
    "setup",
    "seed",
    "moves",
    "outcome",
    "used_hint",
    "used_undo",
    "ranked",
];

/// The file is closed between batches, so that a pager left open cannot lock other games out.
const BATCH: usize = 10_000;

pub fn show(file: &ScoreFile, filter: Filter, format: Format, console: &Console) -> Result<()> {
    let first = file.games_after(filter, i64::MIN, BATCH)?;
    let each_batch = |print: &mut dyn FnMut(Vec<Stored>) -> io::Result<()>,
                      mut games: Vec<Stored>| {
        while let Some(last) = games.last().map(|game| game.id) {
            print(games)?;
            games = file.games_after(filter, last, BATCH)?;
        }
        Result::<()>::Ok(())
    };
    match format {
        Format::Text if first.is_empty() => console.line(NO_GAMES)?,
        Format::Text => each_batch(&mut |games| console.report(&report(&games)), first)?,
        Format::Json => {
            let mut array = JsonArray::new();
            each_batch(&mut |games| games.iter().try_for_each(|game| array.push(game)), first)?;
            array.finish()?;
        }
        Format::Csv => {
            let mut sheet = Sheet::new(CSV_COLUMNS)?;
            let mut push = |game: Stored| sheet.push((game.id, guarded(game.played)));
            each_batch(&mut |games| games.into_iter().try_for_each(&mut push), first)?;
            sheet.finish()?;
        }
    }
    Ok(())
}

pub fn local_time(played: &Played, zone: &TimeZone, format: &str) -> String {
    let local = |time| zone.to_datetime(time).strftime(format).to_string();
    played.time.parse::<Timestamp>().map_or_else(|_| played.time.clone(), local)
}

fn guarded(mut played: Played) -> Played {
    let Played { game, player, time, setup, seed, moves, .. } = &mut played;
    for text in [game, player, time, setup, moves].into_iter().chain(seed) {
        *text = text_cell(text).into_owned();
    }
    played
}

fn report(games: &[Stored]) -> Report {
    let mut out = Report::default();
    let zone = TimeZone::system();
    let row = |Stored { id, played }: &Stored| {
        [
            id.to_string(),
            local_time(played, &zone, "%F %R"),
            played.player.clone(),
            played.setup.trim_start_matches("numgames ").to_owned(),
            played.outcome.name().to_owned(),
            played.move_count().to_string(),
            played.help(),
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
