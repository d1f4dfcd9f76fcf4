//! One of a puzzle's numbers over a range of values, to show what it does to the difficulty.

use std::num::NonZeroU64;

use super::Checks;
use super::data::DataOutput;
use super::table::RatingTable;
use crate::engine::Block;
use crate::error::{Error, Result, Status};
use crate::pages::estimator::parameter::{Parameter, point};
use crate::pages::estimator::rating::{Rating, Verdict};
use crate::rules::calculator::{Keypad, Solver};
use crate::rules::formula::Goal;
use crate::text::levels::Entry;
use crate::text::numbers::{self, NumberError};
use crate::text::puzzle;
use crate::tools::export::Format;
use crate::ui::plain::{Console, report_error};

const MAX_VALUES: i128 = 10_000;

/// A flag's value: one number, or a range that includes both ends.
#[derive(Debug, Clone, Copy)]
pub struct Values<T> {
    pub first: T,
    pub last: Option<T>,
}

impl<T: PartialOrd> Values<T> {
    pub fn parse<E: ToString>(text: &str, read: fn(&str) -> Result<T, E>) -> Result<Self, String> {
        let read = |text| read(text).map_err(|cause| cause.to_string());
        let Some((first, last)) = text.split_once("..") else {
            return Ok(Self { first: read(text)?, last: None });
        };
        let last = last.strip_prefix(['=', '.']).unwrap_or(last);
        if first.trim().is_empty() || last.trim().is_empty() {
            return Err("a range needs both of its ends, as in 1..10".to_owned());
        }
        match (read(first)?, read(last)?) {
            (from, to) if from > to => {
                Err(format!("the range runs backwards; write {last}..{first}"))
            }
            (first, last) => Ok(Self { first, last: Some(last) }),
        }
    }
}

pub fn numbers(text: &str) -> Result<Values<i64>, String> {
    Values::parse(text, puzzle::number)
}

pub fn counts(text: &str) -> Result<Values<NonZeroU64>, String> {
    Values::parse(text, puzzle::ops)
}

pub fn step(text: &str) -> Result<u64, NumberError> {
    numbers::parse(text, 1..=u64::MAX)
}

pub struct Range {
    pub parameter: Parameter,
    pub last: i128,
    pub step: u64,
}

impl Range {
    /// `first` is the puzzle at the start of the range.
    fn entries(&self, first: Goal, keypad: Option<&Keypad>) -> Result<Vec<Entry>> {
        let (from, step) = (self.parameter.of(first), i128::from(self.step));
        let count = (self.last - from) / step + 1;
        if count > MAX_VALUES {
            return Err(Error::BadInput(format!(
                "the range has {count} values, and the most is 10,000; shorten it, or add --step {}",
                (self.last - from) / MAX_VALUES + 1
            )));
        }
        let puzzles = (0..count).filter_map(|index| self.parameter.set(first, from + index * step));
        puzzles.map(|puzzle| Entry::unnamed(puzzle, keypad.cloned())).collect()
    }

    pub fn rate(
        &self,
        first: Goal,
        keypad: Option<&Keypad>,
        format: Format,
        checks: Checks,
        console: &Console,
    ) -> Result<()> {
        let (entries, parameter) = (self.entries(first, keypad)?, self.parameter);
        let mut data = DataOutput::new(format, checks.lint, None)?;
        let progress = super::progress(format, entries.len(), console);
        let mut solver = Solver::default();
        // More ops only add spare moves, so one search with the most of them answers for all.
        let most_ops = entries.last().filter(|_| parameter == Parameter::Ops);
        let shared = most_ops.and_then(|entry| Verdict::of(entry, &mut solver).ok());

        let (mut table, mut points) = (RatingTable::new(parameter.name()), Vec::new());
        let (mut status, mut ends) = (Status::Success, [parameter.of(first); 2]);
        for entry in entries {
            progress.set(points.len());
            let value = parameter.of(entry.puzzle);
            let complain = |cause| {
                progress.suspend(|| report_error(format!("{} {value}: {cause}", parameter.name())));
            };
            let known = shared.as_ref().map(|verdict| verdict.within(entry.puzzle.ops));
            let rating = match known.map_or_else(|| Verdict::of(&entry, &mut solver), Ok) {
                Ok(verdict) => Rating::with_verdict(entry, verdict, checks.lint, &mut solver),
                Err(too_large) => {
                    // Its neighbours would take as long to give up, and there may be thousands.
                    complain(format!("{too_large}; the range ends here"));
                    status = Status::Failure;
                    break;
                }
            };
            (status, ends[1]) = (status.max(checks.judge(&rating, complain)), value);
            points.push(point(&rating));
            match &mut data {
                Some(data) => data.push(&rating, None)?,
                None => table.push(value.to_string(), &rating, true),
            }
        }
        drop(progress);
        if let Some(data) = data {
            data.finish()?;
        } else if !points.is_empty() {
            let mut report = table.take();
            let has_curve = points.len() > 1 && points.iter().any(|point| point.value().is_some());
            let plot = parameter.plot(points, ends, keypad.is_some());
            report.blocks.extend(has_curve.then_some(Block::Plot(plot)));
            console.report(&report)?;
        }
        status.into_result()
    }
}
