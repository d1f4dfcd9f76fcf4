//! Everyone's first try at one game, in the order that rewards method over luck.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Context, GameEntry, Outcome, Verdict};
use crate::error::Result;
use crate::store::scores::{FirstTry, Played};
use crate::text::cells::{optional_cell, text_cell};
use crate::text::table::{Column, Table};

/// One player's row.
#[derive(Serialize)]
pub struct Placing {
    /// Equal tries share a place. An unfinished one has none.
    pub place: Option<usize>,
    pub player: String,
    /// "won", "lost" or "unfinished".
    pub result: &'static str,
    pub moves: Option<usize>,
    pub help: String,
    /// In percent. `None` if no move could be judged.
    pub best_moves: Option<usize>,
}

impl Placing {
    pub const FIELDS: [&str; 6] = ["place", "player", "result", "moves", "help", "best_moves"];

    /// For a CSV file.
    pub fn guarded(self) -> Self {
        Self { player: text_cell(&self.player).into_owned(), ..self }
    }

    /// Lower is better.
    fn order(&self) -> impl Ord + use<> {
        let is_won = self.result == Outcome::Won.name();
        let moves = self.moves.filter(|_| is_won);
        let merit = (self.best_moves.unwrap_or(0), is_won, self.help.is_empty());
        (self.moves.is_none(), Reverse(merit), moves)
    }
}

/// The tries must all be of one setup and seed.
pub fn compare(
    game: &GameEntry,
    tries: impl IntoIterator<Item = FirstTry>,
    context: &mut Context,
) -> Result<Vec<Placing>> {
    let mut placings = Vec::new();
    for FirstTry { player, played, .. } in tries {
        // A damaged row keeps its result, and costs no other row.
        let verdicts = played.as_ref().and_then(|played| (game.verdicts)(played, context).ok());
        context.check_cancelled()?;
        placings.push(Placing {
            place: None,
            player,
            result: played.as_ref().map_or("unfinished", |played| played.outcome.name()),
            moves: played.as_ref().map(Played::move_count),
            help: played.as_ref().map(Played::help).unwrap_or_default(),
            best_moves: verdicts.as_deref().and_then(share_of_best),
        });
    }
    placings.sort_by_key(Placing::order);
    for index in 0..placings.len() {
        let ahead = placings.partition_point(|other| other.order() < placings[index].order());
        placings[index].place = placings[index].moves.map(|_| ahead + 1);
    }
    Ok(placings)
}

fn share_of_best(verdicts: &[Verdict]) -> Option<usize> {
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let best = count(Verdict::Best);
    let judged = best + count(Verdict::Fair) + count(Verdict::Mistake);
    (100 * best + judged / 2).checked_div(judged)
}

pub fn placings_table(placings: &[Placing]) -> Table {
    let row = |placing: &Placing| {
        [
            optional_cell(placing.place),
            placing.player.trim().to_owned(),
            optional_cell(placing.best_moves.map(|percent| format!("{percent}%"))),
            placing.result.to_owned(),
            optional_cell(placing.moves),
            placing.help.clone(),
        ]
    };
    let columns = [
        Column::number("#"),
        Column::name("player"),
        Column::number("best moves"),
        Column::text("result"),
        Column::number("moves").optional(0),
        Column::text("help").optional(1),
    ];
    Table::new(columns, placings.iter().map(row))
}
