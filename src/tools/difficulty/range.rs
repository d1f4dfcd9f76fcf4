//! One of a puzzle's numbers over a range of values, to show what it does to the difficulty.

use std::num::NonZeroU64;

use super::Checks;
use super::data::DataOutput;
use super::rating::{Rating, Verdict};
use super::table::RatingTable;
use crate::engine::{Block, Mark, Plot, Point};
use crate::error::{Error, Result, Status};
use crate::rules::calculator::{Keypad, Solver};
use crate::rules::formula::Puzzle;
use crate::store::levels::Entry;
use crate::text::numbers::{self, NumberError};
use crate::text::puzzle;
use crate::tools::export::Format;
use crate::ui::plain::{Console, report_error};

const MAX_VALUES: i128 = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    Start,
    Target,
    Ops,
}

impl Parameter {
    pub const ALL: [Self; 3] = [Self::Start, Self::Target, Self::Ops];

    pub fn name(self) -> &'static str {
        ["start", "target", "ops"][self as usize]
    }

    pub fn of(self, puzzle: Puzzle) -> i128 {
        [puzzle.start.into(), puzzle.target.into(), puzzle.ops.get().into()][self as usize]
    }

    /// `None` if the value is out of this parameter's bounds.
    pub fn set(self, puzzle: Puzzle, value: i128) -> Option<Puzzle> {
        Some(match self {
            Self::Start => Puzzle { start: value.try_into().ok()?, ..puzzle },
            Self::Target => Puzzle { target: value.try_into().ok()?, ..puzzle },
            Self::Ops => Puzzle { ops: NonZeroU64::new(value.try_into().ok()?)?, ..puzzle },
        })
    }

    /// Of bits if the levels have buttons, and else of scores.
    pub fn plot(self, points: Vec<Point>, ends: [i128; 2], has_buttons: bool) -> Plot {
        let figure = if has_buttons { "Bits" } else { "Score" };
        let title = format!("{figure} by {}", self.name());
        Plot { title, points, labels: ends.map(|end| end.to_string()), current: None }
    }
}

pub fn point(rating: &Rating) -> Point {
    match rating.verdict {
        Verdict::NoButtons => Point::new(Some(rating.entry.puzzle.score()), Mark::None),
        _ => rating.point(),
    }
}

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
    fn entries(&self, first: Puzzle, keypad: Option<&Keypad>) -> Result<Vec<Entry>> {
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
        first: Puzzle,
        keypad: Option<&Keypad>,
        format: Format,
        checks: Checks,
        console: &Console,
    ) -> Result<()> {
        let (entries, parameter) = (self.entries(first, keypad)?, self.parameter);
        let value = |entry: &Entry| parameter.of(entry.puzzle);
        let [Some(lowest), Some(highest)] = [entries.first(), entries.last()] else {
            return Ok(());
        };
        let ends = [value(lowest), value(highest)];
        let mut data = DataOutput::new(format, checks.lint, None)?;
        let progress = super::progress(format, entries.len(), console);
        let mut solver = Solver::default();
        // More ops only add spare moves, so one search with the most of them answers for all.
        let mut shared =
            (parameter == Parameter::Ops).then(|| Verdict::of(highest, &mut solver).ok()).flatten();

        let (mut table, mut points) = (RatingTable::new(parameter.name()), Vec::new());
        let mut status = Status::Success;
        for (done, entry) in entries.into_iter().enumerate() {
            progress.set(done);
            let value = value(&entry);
            let complain = |cause: &dyn std::fmt::Display| {
                progress.suspend(|| {
                    report_error(format_args!("{} {value}: {cause}", parameter.name()))
                });
            };
            let verdict = match &shared {
                Some(Verdict::Solved(solution)) if solution.keys().len() as i128 > value => {
                    Ok(Verdict::Unsolvable)
                }
                Some(verdict) => Ok(verdict.clone()),
                None => Verdict::of(&entry, &mut solver),
            };
            let rating = match verdict {
                Ok(verdict) => Rating::with_verdict(entry, verdict, checks.lint, &mut solver),
                Err(too_large) => {
                    // Its neighbours would take as long to give up, and there may be thousands.
                    complain(&format_args!("{too_large}; the range ends here"));
                    status = Status::Failure;
                    break;
                }
            };
            if parameter == Parameter::Ops && rating.solution().is_some() {
                shared = Some(rating.verdict.clone());
            }
            status = status.max(checks.judge(&rating, |cause| complain(&cause)));
            points.push(point(&rating));
            match &mut data {
                Some(data) => data.push(&rating, None)?,
                None => table.push(value.to_string(), &rating, true),
            }
        }
        drop(progress);
        match data {
            Some(data) => data.finish()?,
            None if points.is_empty() => {}
            None => {
                let mut report = table.take();
                if points.len() > 1 && points.iter().any(|point| point.value().is_some()) {
                    let last = ends[0] + (points.len() as i128 - 1) * i128::from(self.step);
                    report.blocks.push(Block::Plot(parameter.plot(
                        points,
                        [ends[0], last],
                        keypad.is_some(),
                    )));
                }
                console.report(&report)?;
            }
        }
        status.into_result()
    }
}
