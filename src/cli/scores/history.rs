//! `numgames scores --history`: lists the finished games.

use jiff::tz::TimeZone;

use crate::cli::export::{Format, Records};
use crate::engine::{Query, Report};
use crate::error::Result;
use crate::pages::scores::boards::NO_GAMES;
use crate::store::scores::{ExportedGame, ScoreFile};
use crate::text::table::{Column, optional_cell, text_cell};
use crate::ui::plain::Console;

/// The CSV header, which must name the serialized fields of `ExportedGame` in their order.
const HISTORY_FIELDS: &str =
    "id game player time setup seed moves outcome used_hint used_undo ranked";

/// How many games are read at a time. The file is closed between batches, so that a pager left open
/// cannot lock other games out.
const BATCH_SIZE: usize = 10_000;

/// Prints every finished game that the query matches, oldest first.
pub fn run(file: &ScoreFile, query: Query, format: Format, console: &Console) -> Result<()> {
    let mut games = file.games_after(query, i64::MIN, BATCH_SIZE)?;
    if format == Format::Text && games.is_empty() {
        return Ok(console.line(NO_GAMES)?);
    }
    let titles: Vec<_> = HISTORY_FIELDS.split(' ').collect();
    let mut records = (format != Format::Text).then(|| Records::new(format, titles)).transpose()?;
    while let Some(last) = games.last().map(|game| game.position) {
        match &mut records {
            Some(out) => {
                games.iter().try_for_each(|it| out.push(it, || for_spreadsheet(it.clone())))?
            }
            None => console.report(&table(&games))?,
        }
        games = file.games_after(query, last, BATCH_SIZE)?;
    }
    Ok(records.map_or(Ok(()), Records::finish)?)
}

/// Escapes any text that a spreadsheet would run as a formula.
fn for_spreadsheet(mut exported: ExportedGame) -> ExportedGame {
    let ExportedGame { game, player, time, setup, seed, moves, .. } = &mut exported;
    for text in [game, player, time, setup, moves].into_iter().chain(seed) {
        *text = text_cell(text).into_owned();
    }
    exported
}

fn table(games: &[ExportedGame]) -> Report {
    let mut out = Report::default();
    let zone = TimeZone::system();
    let local = |time| zone.to_datetime(time).strftime("%F %R").to_string();
    let row = |exported: &ExportedGame| {
        [
            exported.id.to_string(),
            exported.time.parse().map_or_else(|_| exported.time.clone(), local),
            exported.player.clone(),
            exported.setup.trim_start_matches("numgames ").to_owned(),
            exported.outcome.to_owned(),
            exported.moves.split_whitespace().count().to_string(),
            optional_cell(exported.help),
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
