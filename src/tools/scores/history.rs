//! Every stored game, oldest first.

use std::io;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::boards::NO_GAMES;
use crate::engine::Report;
use crate::store::scores::{Played, Stored};
use crate::text::cells::text_cell;
use crate::text::numbers::joined;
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

pub fn show(games: Vec<Stored>, format: Format, console: &Console) -> io::Result<()> {
    match format {
        Format::Text => console.report(&report(&games)),
        Format::Json => {
            let mut array = JsonArray::new();
            games.iter().try_for_each(|game| array.push(game))?;
            array.finish()
        }
        Format::Csv => {
            let mut sheet = Sheet::new(CSV_COLUMNS)?;
            games.into_iter().try_for_each(|game| sheet.push((game.id, guarded(game.played))))?;
            sheet.finish()
        }
    }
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
    if games.is_empty() {
        out.say(NO_GAMES);
        return out;
    }
    let zone = TimeZone::system();
    let row = |Stored { id, played }: &Stored| {
        let local_time = played
            .time
            .parse::<Timestamp>()
            .map(|time| zone.to_datetime(time).strftime("%F %R").to_string());
        let help = [played.used_hint.then_some("hint"), played.used_undo.then_some("undo")];
        [
            id.to_string(),
            local_time.unwrap_or_else(|_| played.time.clone()),
            played.player.clone(),
            played.setup.trim_start_matches("numgames ").to_owned(),
            played.outcome.name().to_owned(),
            played.moves.split_whitespace().count().to_string(),
            joined(help.into_iter().flatten(), ", "),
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
