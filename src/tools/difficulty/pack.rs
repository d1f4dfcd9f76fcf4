//! A pack's ratings for people to read: a table, a chart and a summary, in little memory.

use std::io;

use super::curve::Curve;
use super::rating::{Rating, Verdict};
use super::text::{STORE_COSTS_A_PRESS, ways};
use crate::engine::Report;
use crate::rules::calculator::Grade;
use crate::text::cells::optional_cell;
use crate::text::numbers::{counted, decimal, joined};
use crate::text::table::Column;
use crate::ui::plain::Console;

/// A table is held until it is full, to measure its columns. The largest generated pack fits one.
const ROWS_PER_TABLE: usize = 10_000;

/// A smaller fall would print as 0.00 bits.
const MIN_FALL: f64 = 0.005;

const COLUMNS: [Column; 9] = [
    Column::number("#"),
    Column::name("name"),
    Column::number("presses"),
    Column::number("ways").optional(2),
    Column::number("bits").optional(4),
    Column::text("grade"),
    Column::number("score").optional(1),
    Column::text("band").optional(0),
    Column::text("note").optional(3),
];

#[derive(Default)]
pub struct PackReport {
    rows: Vec<[String; COLUMNS.len()]>,
    curve: Curve,
    tally: Tally,
    falls: Falls,
}

#[derive(Default)]
struct Tally {
    levels: usize,
    grades: [usize; Grade::ALL.len()],
    ungraded: usize,
    without_buttons: usize,
    unsolvable: usize,
    with_spare_moves: usize,
    has_unsolvable_store: bool,
}

/// The graded levels that are easier than the one before.
#[derive(Default)]
struct Falls {
    graded: usize,
    latest_bits: f64,
    count: usize,
    largest: f64,
    largest_at: usize,
}

impl PackReport {
    /// Gives a table to print whenever one is full.
    pub fn push(&mut self, number: usize, rating: &Rating) -> Option<Report> {
        let full = (self.rows.len() == ROWS_PER_TABLE).then(|| self.take_table());
        self.rows.push(row(number, rating));
        self.curve.push(number, rating);
        self.tally.push(rating);
        if let Some(bits) = rating.bits() {
            self.falls.push(number, bits);
        }
        full
    }

    pub fn finish(mut self, console: &Console) -> io::Result<()> {
        if self.rows.is_empty() {
            return console.line("There are no levels to show.");
        }
        console.report(&self.take_table())?;
        console.draw(|width| self.curve.draw(width))?;
        let mut summary = Report::default();
        summary.gap();
        summary.say(self.tally.describe());
        if let Some(order) = self.falls.describe() {
            summary.say(order);
        }
        if self.tally.has_unsolvable_store {
            summary.say(format!("An unsolvable level has Store: {STORE_COSTS_A_PRESS}."));
        }
        console.report(&summary)
    }

    fn take_table(&mut self) -> Report {
        let mut out = Report::default();
        out.table(COLUMNS, self.rows.drain(..));
        out
    }
}

fn row(number: usize, rating: &Rating) -> [String; COLUMNS.len()] {
    let (puzzle, solution) = (rating.entry.puzzle, rating.solution());
    let grade = if rating.verdict == Verdict::Unsolvable {
        Some("unsolvable")
    } else {
        rating.grade().map(Grade::name)
    };
    [
        number.to_string(),
        rating.entry.name.clone(),
        optional_cell(
            solution.map(|solution| format!("{} of {}", solution.keys().len(), puzzle.ops)),
        ),
        optional_cell(solution.map(|solution| ways(solution.ways()))),
        optional_cell(rating.bits().map(|bits| format!("{bits:.2}"))),
        optional_cell(grade),
        decimal(puzzle.score()),
        // Beside a grade, a second word for difficulty would only confuse.
        optional_cell((rating.verdict == Verdict::NoButtons).then(|| puzzle.band().name())),
        optional_cell(
            (rating.spare_moves() > 0).then(|| format!("{} spare", rating.spare_moves())),
        ),
    ]
}

impl Tally {
    fn push(&mut self, rating: &Rating) {
        self.levels += 1;
        *match (&rating.verdict, rating.grade()) {
            (_, Some(grade)) => &mut self.grades[grade as usize],
            (Verdict::Solved(_), None) => &mut self.ungraded,
            (Verdict::NoButtons, None) => &mut self.without_buttons,
            (Verdict::Unsolvable, None) => &mut self.unsolvable,
        } += 1;
        self.with_spare_moves += usize::from(rating.spare_moves() > 0);
        self.has_unsolvable_store |= rating.is_unsolvable_with_store();
    }

    fn describe(&self) -> String {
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
        format!("{}: {}.{spare}", counted(self.levels, "level"), joined(parts, ", "))
    }
}

impl Falls {
    fn push(&mut self, number: usize, bits: f64) {
        let fall = std::mem::replace(&mut self.latest_bits, bits) - bits;
        self.graded += 1;
        self.count += usize::from(fall >= MIN_FALL);
        if fall >= self.largest {
            (self.largest, self.largest_at) = (fall, number);
        }
    }

    fn describe(&self) -> Option<String> {
        let levels = match self.count {
            _ if self.graded < 2 => return None,
            0 => return Some("Each level is at least as hard as the one before.".to_owned()),
            1 => "1 level is".to_owned(),
            count => format!("{count} levels are"),
        };
        Some(format!(
            "{levels} easier than the one before; the largest fall is {:.2} bits, at #{}.",
            self.largest, self.largest_at
        ))
    }
}
