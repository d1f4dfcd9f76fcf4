//! The ratings of hands of the 24 game, and of Countdown's rounds and selections.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::engine::Report;
use crate::rules::Grade;
use crate::rules::countdown::{self, Round, Tiles, census};
use crate::rules::make24::Hand;
use crate::rules::make24::model::{Estimate, Model};
use crate::text::cards::Numbers;
use crate::text::numbers::{counted, decimal, joined};
use crate::text::table::{Column, optional_cell};

pub const NO_GRADE: &str = "A round is graded only if it has six tiles out of 25, 50, 75, 100 and \
                            two each of 1 to 10, and a target from 100 to 999.";

pub enum NumbersRating {
    /// With its easiest solution, if it has one.
    Hand(Hand, Option<(Estimate, String)>),
    Round(Round, countdown::Rating),
    /// With the nearest number that can be made.
    UnsolvableRound(Round, u64),
    /// With how many of the show's targets it can make.
    Selection(Tiles, usize),
}

/// Those of its `record`.
pub fn fields(numbers: Numbers) -> &'static [&'static str] {
    match numbers {
        Numbers::Hand(_) => &["numbers", "solvable", "solution", "seconds", "solved", "grade"],
        Numbers::Round(_) => {
            &["numbers", "target", "solvable", "solution", "nearest", "solved", "grade"]
        }
        Numbers::Selection(_) => &["numbers", "reachable"],
    }
}

impl NumbersRating {
    pub fn new(numbers: Numbers) -> Self {
        match numbers {
            Numbers::Hand(hand) => {
                Self::Hand(hand, Model::FITTED.estimate(hand).zip(hand.solution()))
            }
            Numbers::Round(round) => match round.rate() {
                Some(rating) => Self::Round(round, rating),
                None => Self::UnsolvableRound(round, round.nearest()),
            },
            Numbers::Selection(tiles) => {
                Self::Selection(tiles, census::counts([census::census(&[tiles], 0, 1)])[0])
            }
        }
    }

    pub fn numbers(&self) -> Numbers {
        match *self {
            Self::Hand(hand, _) => Numbers::Hand(hand),
            Self::Round(round, _) | Self::UnsolvableRound(round, _) => Numbers::Round(round),
            Self::Selection(tiles, _) => Numbers::Selection(tiles),
        }
    }

    pub fn fault(&self) -> Option<String> {
        match self {
            Self::Hand(hand, None) => Some(format!("{hand} cannot be solved")),
            Self::UnsolvableRound(Round { tiles, target }, nearest) => {
                Some(format!("{tiles} cannot make {target}; the nearest is {nearest}"))
            }
            _ => None,
        }
    }

    fn note(&self) -> Option<&'static str> {
        match self {
            Self::Hand(_, Some(_)) => {
                Some("A hand's figures are estimates for the players of a puzzle website.")
            }
            Self::Round(_, countdown::Rating { solved: Some(_), .. }) => Some(
                "A round counts as solved if one of the show's two contestants would be exact.",
            ),
            Self::Round(..) => Some(NO_GRADE),
            _ => None,
        }
    }

    pub fn record(&self) -> Map<String, Value> {
        let falling = |tiles: &Tiles| json!(tiles.iter().rev().collect::<Vec<_>>());
        let values = match self {
            Self::Hand(hand, None) => vec![json!(hand.cards()), json!(false)],
            Self::Hand(hand, Some((estimate, solution))) => vec![
                json!(hand.cards()),
                json!(true),
                json!(solution),
                json!(estimate.rounded_seconds()),
                json!(to_three_places(estimate.solved)),
                json!(estimate.grade().name()),
            ],
            Self::Round(Round { tiles, target }, rating) => vec![
                falling(tiles),
                json!(target),
                json!(true),
                json!(rating.easiest.to_string()),
                json!(target),
                json!(rating.solved),
                json!(rating.grade().map(Grade::name)),
            ],
            Self::UnsolvableRound(Round { tiles, target }, nearest) => {
                vec![falling(tiles), json!(target), json!(false), Value::Null, json!(nearest)]
            }
            Self::Selection(tiles, reachable) => vec![falling(tiles), json!(reachable)],
        };
        let names = fields(self.numbers()).iter().map(|&name| name.to_owned());
        names.zip(values.into_iter().chain(std::iter::repeat(Value::Null))).collect()
    }
}

fn to_three_places(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}

/// Formats an estimated share, which is never certain enough to be 0% or 100%.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", (to_three_places(share) * 100.0).clamp(1.0, 99.0))
}

/// A value of a record, for a table.
pub fn cell(value: Option<&Value>) -> Value {
    match value {
        Some(Value::Array(numbers)) => joined(numbers, " ").into(),
        other => other.cloned().unwrap_or_default(),
    }
}

/// Holds its rows until it is printed, to measure its columns.
#[derive(Default)]
pub struct NumbersTable {
    rows: Vec<[String; 10]>,
    hands: usize,
    rounds: usize,
    selections: usize,
    unsolvable: usize,
    reachable: usize,
    /// Sentences that say whom the figures are about, or why there are none.
    notes: BTreeSet<&'static str>,
}

impl NumbersTable {
    /// Gives a table to print whenever one is full.
    pub fn push(&mut self, number: usize, name: String, rating: &NumbersRating) -> Option<Report> {
        let full = (self.rows.len() == crate::difficulty::level::table::ROWS_PER_TABLE)
            .then(|| self.take());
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
        self.notes.extend(rating.note());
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
