//! Rates a level at each value in a range of one of its numbers.

use super::parameter::{Parameter, plot, point};
use super::rating::{LevelRating, solve};
use super::table::RatingTable;
use crate::difficulty::Skills;
use crate::engine::{Block, Point, Report};
use crate::error::{Error, Result};
use crate::levels::Entry;
use crate::rules::calculator::{Keypad, Solver, TooLarge};
use crate::rules::formula::Goal;

const MAX_VALUES: i128 = 10_000;

/// The values of one parameter, from that of some goal up to and including `last`.
#[derive(Clone, Copy)]
pub struct Range {
    pub parameter: Parameter,
    pub last: i128,
    pub step: i128,
}

impl Range {
    /// Returns the level at each value, starting with the goal `first`.
    pub fn entries(self, first: Goal, keypad: Option<&Keypad>) -> Result<Vec<Entry>> {
        let Self { parameter, last, step } = self;
        let from = parameter.of(first);
        let count = (last - from) / step + 1;
        if count > MAX_VALUES {
            return Err(Error::BadInput(format!(
                "the range has {count} values, and the most is 10,000; shorten it, or add --step {}",
                (last - from) / MAX_VALUES + 1
            )));
        }
        let goals = (0..count).filter_map(|index| parameter.set(first, from + index * step));
        goals.map(|goal| Entry::unnamed(goal, keypad.cloned())).collect()
    }

    /// Rates the range's `entries` one at a time, and returns each rating with its value.
    pub fn rate(
        self,
        entries: Vec<Entry>,
        lints: bool,
    ) -> impl Iterator<Item = (i128, Result<LevelRating, TooLarge>)> {
        let mut solver = Solver::default();
        // More ops only add spare moves, so one search with the most of them answers for all.
        let most_ops = entries.last().filter(|_| self.parameter == Parameter::Ops);
        let shared = most_ops.and_then(|entry| solve(entry, &mut solver).ok());
        entries.into_iter().map(move |entry| {
            let value = self.parameter.of(entry.goal);
            let Some(shared) = &shared else {
                return (value, LevelRating::new(entry, lints, &mut solver));
            };
            let solution = shared.clone().filter(|it| it.presses() as i128 <= value);
            (value, Ok(LevelRating::from_solution(entry, solution, lints, &mut solver)))
        })
    }
}

/// The ratings of a range, as a table and a chart.
pub struct RangeReport {
    parameter: Parameter,
    table: RatingTable,
    points: Vec<Point>,
    /// The first value and the latest.
    ends: Option<[i128; 2]>,
    has_buttons: bool,
}

impl RangeReport {
    pub fn new(parameter: Parameter, has_buttons: bool, skills: Option<Skills>) -> Self {
        let table = RatingTable::along(parameter, skills);
        Self { parameter, table, points: Vec::new(), ends: None, has_buttons }
    }

    pub fn push(&mut self, value: i128, rating: &LevelRating) {
        self.table.push(value, None, rating);
        self.points.push(point(rating));
        self.ends = Some([self.ends.map_or(value, |[first, _]| first), value]);
    }

    /// Returns `None` if no value was rated.
    pub fn finish(mut self) -> Option<Report> {
        let (ends, mut report) = (self.ends?, self.table.take());
        if self.points.len() > 1 && self.points.iter().any(|point| point.value().is_some()) {
            let plot = plot(self.parameter.name(), self.points, ends, self.has_buttons);
            report.blocks.push(Block::Plot(plot));
        }
        Some(report)
    }
}
