//! Ranks everyone's first attempt at one puzzle, in an order that rewards method over luck.

use std::cmp::Reverse;

use super::ResultRow;
use crate::engine::Outcome;
use crate::text::table::{Column, Table, optional_cell};

pub const ORDER_OF_PLACES: &str = "\
    First tries only: the unaided first, and then by their share of best moves, so that method \
    beats luck. Moves made when no move could win are not counted.";

/// Returns a key that is lower for a better row. Attempts that were played to the end come first,
/// or giving up after one good move would beat them.
fn sort_key(row: &ResultRow) -> impl Ord + use<> {
    let outcome = row.first_outcome();
    let ending = (outcome.is_none(), outcome == Some(Outcome::GaveUp));
    let share = Reverse(row.first_share.unwrap_or(0));
    let moves = row.first_moves().filter(|_| outcome == Some(Outcome::Won));
    (ending, !row.first_help().is_empty(), share, outcome, moves)
}

/// Puts the rows of one puzzle in order, and gives each its place.
pub fn rank(rows: &mut [ResultRow]) {
    rows.sort_by_cached_key(sort_key);
    let mut place = 1;
    for equals in rows.chunk_by_mut(|a, b| sort_key(a) == sort_key(b)) {
        for row in equals.iter_mut() {
            row.place = row.first_outcome().map(|_| place);
        }
        place += equals.len();
    }
}

pub fn places_table(rows: &[ResultRow]) -> Table {
    let cells = |row: &ResultRow| {
        [
            optional_cell(row.place),
            row.player.trim().to_owned(),
            optional_cell(row.first_share.map(|percent| format!("{percent}%"))),
            row.first_result().to_owned(),
            optional_cell(row.first_moves()),
            row.first_help(),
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
    Table::new(columns, rows.iter().map(cells))
}
