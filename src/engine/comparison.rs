//! Everyone's first try at one game, in the order that rewards method over luck.

use std::cmp::Reverse;

use serde::{Serialize, Serializer};

use super::{Attempt, Outcome};
use crate::rules::Limits;
use crate::text::table::{Column, Table, optional_cell, text_cell};

pub const ORDER_OF_PLACINGS: &str = "\
    First tries only: the unaided first, and then by their share of best moves, so that method \
    beats luck. Moves made when no move could win are not counted.";

/// One player's row.
#[derive(Clone, Default, Serialize)]
pub struct Placing {
    /// Equal tries share a place. An unfinished one has none.
    pub place: Option<usize>,
    pub player: String,
    #[serde(serialize_with = "serialize_result")]
    pub result: Option<Outcome>,
    pub moves: Option<usize>,
    pub help: String,
    /// In percent. `None` if no move could be judged.
    pub best_moves: Option<usize>,
}

impl Placing {
    pub const FIELDS: [&str; 6] = ["place", "player", "result", "moves", "help", "best_moves"];

    pub fn untouched(player: String) -> Self {
        Self { player, ..Self::default() }
    }

    pub fn of(player: String, attempt: &Attempt, limits: &Limits) -> Self {
        let finished = attempt.outcome.map(|_| attempt);
        Self {
            place: None,
            player,
            result: attempt.outcome,
            moves: finished.map(|it| it.moves().len()),
            help: attempt.help().to_string(),
            // A damaged try keeps its result, and costs no other row.
            best_moves: finished.and_then(|it| it.share_of_best(limits).unwrap_or(None)),
        }
    }

    /// For a CSV file.
    pub fn guarded(&self) -> Self {
        Self { player: text_cell(&self.player).into_owned(), ..self.clone() }
    }

    /// Lower is better. Tries that were played out come first, or one good move would beat them.
    fn order(&self) -> impl Ord + use<> {
        let ending = (self.result.is_none(), self.result == Some(Outcome::GaveUp));
        let share = Reverse(self.best_moves.unwrap_or(0));
        let moves = self.moves.filter(|_| self.result == Some(Outcome::Won));
        (ending, !self.help.is_empty(), share, self.result, moves)
    }
}

fn result_name(result: Option<Outcome>) -> &'static str {
    result.map_or("unfinished", Outcome::name)
}

fn serialize_result<S: Serializer>(result: &Option<Outcome>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(result_name(*result))
}

/// Puts them in order, and gives each its place.
pub fn rank(mut placings: Vec<Placing>) -> Vec<Placing> {
    placings.sort_by_key(Placing::order);
    for index in 0..placings.len() {
        let ahead = placings.partition_point(|other| other.order() < placings[index].order());
        placings[index].place = placings[index].moves.map(|_| ahead + 1);
    }
    placings
}

pub fn placings_table(placings: &[Placing]) -> Table {
    let row = |placing: &Placing| {
        [
            optional_cell(placing.place),
            placing.player.trim().to_owned(),
            optional_cell(placing.best_moves.map(|percent| format!("{percent}%"))),
            result_name(placing.result).to_owned(),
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
        Column::name("help"),
    ];
    Table::new(columns, placings.iter().map(row))
}
