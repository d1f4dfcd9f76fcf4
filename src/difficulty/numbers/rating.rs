//! The ratings of hands of the 24 game, and of Countdown's rounds and selections.

use serde_json::{Map, Value, json};

use super::phrases::to_three_places;
use super::{hand, round};
use crate::engine::Report;
use crate::rules::Grade;
use crate::rules::countdown::{self, Round, TARGETS, Tiles, census};
use crate::rules::make24::Hand;
use crate::rules::make24::model::{Estimate, Model};
use crate::text::cards::Numbers;
use crate::text::numbers::joined;

pub enum NumbersRating {
    /// A hand, with its estimate and its easiest solution if it can be solved.
    Hand(Hand, Option<(Estimate, String)>),
    Round(Round, countdown::Rating),
    /// A round that cannot be solved, with the nearest number that can be made.
    UnsolvableRound(Round, u64),
    /// Six tiles, with how many of the show's targets they can make.
    Selection(Tiles, usize),
}

/// Returns the names of the fields in the `record` of such numbers.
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

    /// Returns the rating in words, with the reasons for it.
    pub fn report(&self) -> Report {
        match self {
            Self::Hand(it, rated) => {
                hand::report(*it, rated.as_ref().map(|(estimate, _)| *estimate))
            }
            Self::Round(it, rating) => round::report(*it, rating),
            Self::UnsolvableRound(it, nearest) => round::unsolvable(*it, *nearest),
            Self::Selection(tiles, reachable) => {
                let all = TARGETS.count();
                let mut out = Report::default();
                out.heading(format!("{reachable} of the {all} targets can be made from {tiles}."));
                out.say("To rate one of them, add --target.");
                out
            }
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

/// Returns a value of a record as a table's cell, in which a list is joined by spaces.
pub fn cell(value: Option<&Value>) -> Value {
    match value {
        Some(Value::Array(numbers)) => joined(numbers, " ").into(),
        other => other.cloned().unwrap_or_default(),
    }
}
