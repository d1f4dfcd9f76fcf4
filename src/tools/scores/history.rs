//! Every stored game, oldest first.

use std::io;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::boards::NO_GAMES;
use crate::engine::Report;
use crate::store::scores::Stored;
use crate::text::cells::{optional_cell, text_cell};
use crate::text::numbers::joined;
use crate::text::table::Column;
use crate::tools::export::{Export, Format, Record};
use crate::ui::plain::Console;

pub fn show(games: &[Stored], format: Format, console: &Console) -> io::Result<()> {
    match Export::new::<Stored>(format)? {
        Some(mut export) => {
            games.iter().try_for_each(|game| export.push(game))?;
            export.finish()
        }
        None => console.report(&report(games)),
    }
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

impl Record for Stored {
    fn columns() -> Vec<&'static str> {
        vec![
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
        ]
    }

    fn cells(&self) -> Vec<String> {
        let played = &self.played;
        let texts =
            [&played.game, &played.player, &played.time, &played.setup].map(|text| text_cell(text));
        let result = [
            optional_cell(played.seed.as_deref().map(text_cell)),
            text_cell(&played.moves),
            played.outcome.name().to_owned(),
        ];
        let flags =
            [played.used_hint, played.used_undo, played.ranked].map(|flag| flag.to_string());
        [&[self.id.to_string()][..], &texts, &result, &flags].concat()
    }
}
