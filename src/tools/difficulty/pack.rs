//! A pack's ratings for people to read: a table, a chart and a summary, in little memory.

use super::table::RatingTable;
use crate::engine::{Block, Plot, Point, Report};
use crate::pages::estimator::rating::{Rating, Verdict};
use crate::pages::estimator::text::STORE_COSTS_A_PRESS;
use crate::rules::Grade;
use crate::text::numbers::{counted, joined};

/// The largest generated pack fits one table.
const ROWS_PER_TABLE: usize = 10_000;

/// Fewer bars show nothing that the table does not.
const MIN_GRADED_FOR_PLOT: usize = 8;

/// A smaller change would print as 0.00 bits.
const MIN_CHANGE: f64 = 0.005;
const CHANGES_NAMED: usize = 3;

pub struct PackReport {
    table: RatingTable,
    points: Vec<Point>,
    /// Of the first level and the last.
    numbers: [usize; 2],
    tally: Tally,
    latest_bits: Option<f64>,
    rises: Changes,
    falls: Changes,
}

#[derive(Default)]
struct Tally {
    grades: [usize; Grade::ALL.len()],
    ungraded: usize,
    without_buttons: usize,
    unsolvable: usize,
    with_spare_moves: usize,
    /// `None` without `--lint`.
    with_problems: Option<usize>,
    has_unsolvable_store: bool,
}

/// Steps in one direction from a graded level to the next.
#[derive(Default)]
struct Changes {
    count: usize,
    /// The bits, and the number of the later level.
    sharpest: Vec<(f64, usize)>,
}

impl PackReport {
    pub fn new() -> Self {
        let (points, numbers, tally, latest_bits, rises, falls) = Default::default();
        Self { table: RatingTable::new("#"), points, numbers, tally, latest_bits, rises, falls }
    }

    /// Gives a table to print whenever one is full.
    pub fn push(&mut self, number: usize, rating: &Rating) -> Option<Report> {
        let full = (self.table.len() == ROWS_PER_TABLE).then(|| self.table.take());
        self.table.push(number.to_string(), rating, false);
        self.numbers = [if self.points.is_empty() { number } else { self.numbers[0] }, number];
        self.points.push(rating.point());
        self.tally.push(rating);
        if let Some(bits) = rating.bits()
            && let Some(before) = self.latest_bits.replace(bits)
        {
            self.rises.push(bits - before, number);
            self.falls.push(before - bits, number);
        }
        full
    }

    pub fn finish(mut self) -> Report {
        let mut out = Report::default();
        let (levels, graded) = (self.points.len(), self.tally.grades.iter().sum::<usize>());
        if levels == 0 {
            out.say("There are no levels to show.");
            return out;
        }
        out = self.table.take();
        if graded >= MIN_GRADED_FOR_PLOT {
            out.blocks.push(Block::Plot(Plot {
                title: "Bits, level by level".to_owned(),
                points: self.points,
                labels: self.numbers.map(|number| format!("#{number}")),
                current: None,
            }));
        }
        out.gap();
        out.say(self.tally.describe(levels));
        if let Some(rises) = self.rises.describe("rise") {
            out.say(rises);
        }
        match self.falls.describe("fall") {
            Some(falls) => out.say(falls),
            None if graded > 1 => out.say("Each level is at least as hard as the one before."),
            None => {}
        }
        if self.tally.has_unsolvable_store {
            out.say(format!("An unsolvable level has Store: {STORE_COSTS_A_PRESS}."));
        }
        match self.tally.with_problems {
            Some(0) => out.heading("No problems found."),
            Some(count) => out.heading(format!("Problems in {}.", counted(count, "level"))),
            None => {}
        }
        out
    }
}

impl Tally {
    fn push(&mut self, rating: &Rating) {
        *match (&rating.verdict, rating.grade()) {
            (_, Some(grade)) => &mut self.grades[grade as usize],
            (Verdict::Solved(_), None) => &mut self.ungraded,
            (Verdict::NoButtons, None) => &mut self.without_buttons,
            (Verdict::Unsolvable, None) => &mut self.unsolvable,
        } += 1;
        self.with_spare_moves += usize::from(rating.spare_moves() > 0);
        self.has_unsolvable_store |= rating.is_unsolvable_with_store();
        if rating.lint.is_some() {
            *self.with_problems.get_or_insert(0) += usize::from(!rating.problems().is_empty());
        }
    }

    fn describe(&self, levels: usize) -> String {
        let others = [
            (self.ungraded, "with too many ways to grade"),
            (self.without_buttons, "without buttons"),
            (self.unsolvable, "unsolvable"),
        ];
        let counts = self.grades.into_iter().zip(Grade::ALL.map(Grade::name)).chain(others);
        let parts =
            counts.filter(|&(count, _)| count > 0).map(|(count, what)| format!("{count} {what}"));
        let spare = match self.with_spare_moves {
            0 => String::new(),
            count => format!(" Spare moves in {count}."),
        };
        format!("{}: {}.{spare}", counted(levels, "level"), joined(parts, ", "))
    }
}

impl Changes {
    fn push(&mut self, bits: f64, number: usize) {
        if bits >= MIN_CHANGE {
            self.count += 1;
            let place = self.sharpest.partition_point(|&(sharper, _)| sharper >= bits);
            self.sharpest.insert(place, (bits, number));
            self.sharpest.truncate(CHANGES_NAMED);
        }
    }

    fn describe(&self, noun: &str) -> Option<String> {
        let named =
            self.sharpest.iter().map(|(bits, number)| format!("{bits:.2} bits at #{number}"));
        let lead = if self.count > CHANGES_NAMED { ", the sharpest" } else { "" };
        (self.count > 0)
            .then(|| format!("{}{lead}: {}.", counted(self.count, noun), joined(named, ", ")))
    }
}
