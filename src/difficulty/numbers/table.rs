//! The ratings of a file's hands and rounds, as a table with a summary.

use std::collections::BTreeSet;

use serde_json::Value;

use super::phrases::{NO_GRADE, percent};
use super::rating::{NumbersRating, cell};
use crate::difficulty::ROWS_PER_TABLE;
use crate::difficulty::chance::{Skills, chance_in_percent};
use crate::engine::Report;
use crate::rules::countdown;
use crate::text::numbers::{counted, decimal};
use crate::text::table::{Column, optional_cell};

/// A table of hands and rounds. It holds its rows until it is printed, to measure its columns.
#[derive(Default)]
pub struct NumbersTable {
    rows: Vec<[String; 11]>,
    /// The skills of the player whose chances the table shows, if any.
    skills: Option<Skills>,
    hands: usize,
    rounds: usize,
    selections: usize,
    unsolvable: usize,
    reachable: usize,
    /// Sentences that say whom the figures are about, or why there are none.
    notes: BTreeSet<&'static str>,
}

impl NumbersTable {
    pub fn new(skills: Option<Skills>) -> Self {
        Self { skills, ..Self::default() }
    }

    /// Adds a row. If the table was full, returns it to be printed, and starts another.
    pub fn push(&mut self, number: usize, name: String, rating: &NumbersRating) -> Option<Report> {
        let full = (self.rows.len() == ROWS_PER_TABLE).then(|| self.take());
        let (record, is_unsolvable) = (rating.record(), rating.fault().is_some());
        self.unsolvable += usize::from(is_unsolvable);
        match rating {
            NumbersRating::Hand(..) => self.hands += 1,
            NumbersRating::Round(..) | NumbersRating::UnsolvableRound(..) => self.rounds += 1,
            NumbersRating::Selection(_, reachable) => {
                self.selections += 1;
                self.reachable += reachable;
            }
        }
        self.notes.extend(note(rating));
        let figure = |field: &str| record.get(field).and_then(Value::as_f64);
        let text = |field: &str| optional_cell(cell(record.get(field)).as_str());
        self.rows.push([
            number.to_string(),
            name,
            text("numbers"),
            optional_cell(figure("target")),
            if is_unsolvable { "unsolvable".to_owned() } else { text("grade") },
            optional_cell(figure("nearest").filter(|_| is_unsolvable)),
            optional_cell(figure("reachable")),
            optional_cell(figure("seconds").map(decimal)),
            optional_cell(figure("solved").map(percent)),
            text("solution"),
            optional_cell(
                self.skills.and_then(|it| it.chance_at_numbers(rating)).map(chance_in_percent),
            ),
        ]);
        full
    }

    fn take(&mut self) -> Report {
        let columns = [
            Column::number("#"),
            Column::name("name"),
            Column::text("numbers"),
            Column::number("target"),
            Column::text("grade"),
            Column::number("nearest"),
            Column::number("reachable"),
            Column::number("seconds").optional(1),
            Column::number("solved").optional(2),
            Column::text("solution").optional(0),
            Column::number("chance"),
        ];
        let mut report = Report::default();
        report.table(columns, self.rows.drain(..));
        report
    }

    pub fn finish(mut self) -> Report {
        let mut report = self.take();
        report.gap();
        for note in &self.notes {
            report.aside(*note);
        }
        let Self { hands, rounds, selections, reachable, .. } = self;
        if hands + rounds > 0 || selections == 0 {
            let noun = if rounds == 0 {
                "hand"
            } else if hands == 0 {
                "round"
            } else {
                "puzzle"
            };
            let count = hands + rounds;
            report.say(format!("{}: {} unsolvable.", counted(count, noun), self.unsolvable));
        }
        if selections > 0 {
            let all = selections * countdown::TARGETS.count();
            report.say(format!(
                "{}: {reachable} of {all} targets can be made.",
                counted(selections, "selection")
            ));
        }
        report
    }
}

/// Returns a sentence that says whom the figures are about, or why there are none.
fn note(rating: &NumbersRating) -> Option<&'static str> {
    match rating {
        NumbersRating::Hand(_, Some(_)) => {
            Some("A hand's figures are estimates for the players of a puzzle website.")
        }
        NumbersRating::Round(_, countdown::Rating { solved: Some(_), .. }) => {
            Some("A round counts as solved if one of the show's two contestants would be exact.")
        }
        NumbersRating::Round(..) => Some(NO_GRADE),
        _ => None,
    }
}
