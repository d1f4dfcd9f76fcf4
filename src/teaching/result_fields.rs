//! The columns of each export of results. Their titles and their order are released.

use serde_json::{Map, Value, json};

use super::ResultRow;
use crate::engine::{Item, Seed};
use crate::text::table::text_cell;

/// The fields of one export, in their order.
#[derive(Clone, Copy)]
pub struct ResultFields(&'static [Field]);

/// A field's title, and how to get its value.
type Field = (&'static str, fn(&ResultRow) -> Value);

const PLAYER: Field = ("player", |row| json!(row.player));
const PUZZLE: Field = ("puzzle", |row| json!(row.number()));
const NAME: Field = ("name", |row| json!(row.item().map(Item::label)));
const PLACE: Field = ("place", |row| json!(row.place));
const FIRST_RESULT: Field = ("result", |row| json!(row.first_result()));
const FIRST_MOVES: Field = ("moves", |row| json!(row.first_moves()));
const FIRST_HELP: Field = ("help", |row| json!(row.first_help()));
const FIRST_SHARE: Field = ("best_moves", |row| json!(row.first_share));
const ATTEMPTS: Field = ("tries", |row| json!(row.record.attempts.len()));
const SECONDS: Field = ("seconds", |row| json!(row.record.seconds()));

impl ResultFields {
    /// The fields for homework, which is judged by all of a player's attempts.
    pub const HOMEWORK: Self = Self(&[
        PLAYER,
        PUZZLE,
        NAME,
        ("result", |row| json!(row.record.status().name())),
        ATTEMPTS,
        ("help", |row| json!(row.record.help().to_string())),
        ("best_moves", |row| json!(row.share)),
        SECONDS,
        ("pack", |row| json!(row.pack_title())),
        ("handed_in", |row| json!(!row.is_missing)),
        ("dead_ends", |row| json!(row.record.dead_ends())),
    ]);

    /// The fields for a seed or a day, which is judged by first attempts alone.
    pub const COMPARISON: Self = Self(&[
        ("setup", |row| json!(row.puzzle.to_string())),
        PLACE,
        PLAYER,
        FIRST_RESULT,
        FIRST_MOVES,
        FIRST_HELP,
        FIRST_SHARE,
    ]);

    /// The fields for a class, which is ranked by first attempts. The last four are about all
    /// attempts.
    pub const CLASS: Self = Self(&[
        ("seed", |row| json!(row.puzzle.seed.map(Seed::number))),
        PLACE,
        PLAYER,
        FIRST_RESULT,
        FIRST_MOVES,
        FIRST_HELP,
        FIRST_SHARE,
        PUZZLE,
        NAME,
        ("solved", |row| json!(row.record.is_solved())),
        ATTEMPTS,
        SECONDS,
        ("any_help", |row| json!(row.record.help().to_string())),
    ]);

    pub fn titles(self) -> Vec<&'static str> {
        self.0.iter().map(|(title, _)| *title).collect()
    }

    /// Returns the row as a JSON object.
    pub fn object(self, row: &ResultRow) -> Map<String, Value> {
        self.0.iter().map(|&(title, value)| (title.to_owned(), value(row))).collect()
    }

    /// Returns the row for a CSV file, with no text that a spreadsheet would run.
    pub fn cells(self, row: &ResultRow) -> Vec<Value> {
        let guarded = |value| match value {
            Value::String(text) => text_cell(&text).into(),
            other => other,
        };
        self.0.iter().map(|(_, value)| guarded(value(row))).collect()
    }
}
