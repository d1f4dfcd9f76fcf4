//! One of a puzzle's numbers over a range of values, to show what it does to the difficulty.

use super::Options;
use super::data::DataOutput;
use crate::difficulty::level::rating::{LevelRating, Parameter, plot, point, solve};
use crate::difficulty::level::table::RatingTable;
use crate::engine::Block;
use crate::error::{Error, Result, Status};
use crate::levels::Entry;
use crate::rules::calculator::{Keypad, Solver};
use crate::rules::formula::Goal;
use crate::ui::plain::Console;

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

pub struct Range {
    pub parameter: Parameter,
    pub last: i128,
    pub step: i128,
}

impl Range {
    /// `first` is the goal at the start of the range.
    pub fn rate(
        self,
        first: Goal,
        keypad: Option<Keypad>,
        args: &Options,
        console: &Console,
    ) -> Result<()> {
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
        let entries = goals.map(|goal| Entry::unnamed(goal, keypad.clone()));
        let entries = entries.collect::<Result<Vec<_>>>()?;
        let mut data = DataOutput::new(args, None)?;
        let progress = args.progress(entries.len(), console);
        let mut solver = Solver::default();
        // More ops only add spare moves, so one search with the most of them answers for all.
        let most_ops = entries.last().filter(|_| parameter == Parameter::Ops);
        let shared = most_ops.and_then(|entry| solve(entry, &mut solver).ok());

        let mut table = RatingTable::along(parameter);
        let mut points = Vec::new();
        let mut status = Status::Success;
        for entry in entries {
            progress.set(points.len());
            let value = parameter.of(entry.goal);
            let complain = |cause| progress.warn(format!("{} {value}: {cause}", parameter.name()));
            let found = match &shared {
                Some(shared) => Ok(shared.clone().filter(|it| it.presses() as i128 <= value)),
                None => solve(&entry, &mut solver),
            };
            let found = match found {
                Ok(found) => found,
                Err(too_large) => {
                    // Its neighbours would take as long to give up, and there may be thousands.
                    complain(format!("{too_large}; the range ends here"));
                    status = Status::Failure;
                    break;
                }
            };
            let rating = LevelRating::known(entry, found, args.lint, &mut solver);
            status = status.max(args.judge(&rating, complain));
            points.push(point(&rating));
            match &mut data {
                Some(data) => data.push(&rating, None)?,
                None => table.push(value, &rating),
            }
        }
        drop(progress);
        if let Some(data) = data {
            data.records.finish()?;
        } else if !points.is_empty() {
            let mut report = table.take();
            if points.len() > 1 && points.iter().any(|point| point.value().is_some()) {
                let ends = [from, from + (points.len() as i128 - 1) * step];
                let plot = plot(parameter.name(), points, ends, keypad.is_some());
                report.blocks.push(Block::Plot(plot));
            }
            console.report(&report)?;
        }
        status.into_result()
    }
}
