//! The ratings of a file of hands.

use serde_json::{Map, Value, json};

use crate::engine::Report;
use crate::rules::make24::Hand;
use crate::rules::make24::model::{Estimate, Model};
use crate::text::numbers::{counted, decimal};
use crate::text::table::{Column, optional_cell};

pub struct HandRating {
    pub hand: Hand,
    /// `None` if it cannot be solved.
    pub estimate: Option<Estimate>,
    solution: Option<String>,
}

impl HandRating {
    pub const FIELDS: [&str; 6] = ["numbers", "solvable", "solution", "seconds", "solved", "grade"];

    pub fn new(hand: Hand) -> Self {
        Self { hand, estimate: Model::FITTED.estimate(hand), solution: hand.solution() }
    }

    pub fn fault(&self) -> Option<String> {
        self.estimate.is_none().then(|| format!("{} cannot be solved", self.hand))
    }

    /// Under the `FIELDS`.
    pub fn record(&self) -> Map<String, Value> {
        let estimate = self.estimate;
        let values = [
            json!(self.hand.cards()),
            json!(estimate.is_some()),
            json!(self.solution),
            json!(estimate.map(Estimate::rounded_seconds)),
            json!(estimate.map(|it| (it.solved * 1000.0).round() / 1000.0)),
            json!(estimate.map(|it| it.grade().name())),
        ];
        Self::FIELDS.map(str::to_owned).into_iter().zip(values).collect()
    }
}

/// Holds its rows until it is printed, to measure its columns.
#[derive(Default)]
pub struct HandTable {
    rows: Vec<[String; 7]>,
    count: usize,
    unsolvable: usize,
}

impl HandTable {
    /// Gives a table to print whenever one is full.
    pub fn push(&mut self, number: usize, name: String, rating: &HandRating) -> Option<Report> {
        let full = (self.rows.len() == super::table::ROWS_PER_TABLE).then(|| self.take());
        let estimate = rating.estimate;
        self.count += 1;
        self.unsolvable += usize::from(estimate.is_none());
        self.rows.push([
            number.to_string(),
            name,
            rating.hand.to_string(),
            estimate.map_or("unsolvable", |it| it.grade().name()).to_owned(),
            optional_cell(estimate.map(|it| decimal(it.rounded_seconds()))),
            optional_cell(estimate.map(|it| format!("{:.0}%", it.solved * 100.0))),
            optional_cell(rating.solution.as_ref()),
        ]);
        full
    }

    fn take(&mut self) -> Report {
        let columns = [
            Column::number("#"),
            Column::name("name"),
            Column::text("numbers"),
            Column::text("grade"),
            Column::number("seconds").optional(1),
            Column::number("solved").optional(2),
            Column::text("solution").optional(0),
        ];
        let mut report = Report::default();
        report.table(columns, self.rows.drain(..));
        report
    }

    pub fn finish(mut self) -> Report {
        let mut report = self.take();
        report.gap();
        report.say(format!("{}: {} unsolvable.", counted(self.count, "hand"), self.unsolvable));
        report
    }
}
