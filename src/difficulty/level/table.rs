//! Lists of levels for people to read: a table, and for a file also a chart and a summary.

use std::fmt::Display;

use super::parameter::{Parameter, point};
use super::phrases::{about_store, ways};
use super::rating::LevelRating;
use crate::difficulty::ROWS_PER_TABLE;
use crate::difficulty::chance::{Skills, chance_in_percent};
use crate::engine::{Block, Plot, Point, Report, Tone};
use crate::rules::Grade;
use crate::text::numbers::{counted, decimal, joined, two_decimals};
use crate::text::table::{Column, optional_cell};

/// A chart with fewer bars would show nothing that the table does not.
const MIN_GRADED_FOR_PLOT: usize = 8;

/// A smaller change would print as 0.00 bits.
const MIN_CHANGE: f64 = 0.005;
const CHANGES_NAMED: usize = 3;

/// A table of levels. It holds its rows until it is printed, to measure its columns.
#[derive(Default)]
pub struct RatingTable {
    /// The parameter in the first column. With `None`, that column holds the rows' numbers.
    parameter: Option<Parameter>,
    rows: Vec<[String; 12]>,
    /// The skills of the player whose chances the table shows, if any.
    skills: Option<Skills>,
    /// What `--lint` found, to stand under the rows.
    findings: Report,
}

impl RatingTable {
    pub fn along(parameter: Parameter, skills: Option<Skills>) -> Self {
        Self { parameter: Some(parameter), skills, ..Self::default() }
    }

    pub fn push(&mut self, key: impl Display, rating: &LevelRating) {
        let (goal, solution) = (rating.entry.goal, rating.solution());
        let is_unsolvable = rating.is_unsolvable();
        if !rating.problems().is_empty() {
            let level = match self.parameter {
                Some(parameter) => format!("{} {key}", parameter.name()),
                None => format!("#{key} {:.40}", rating.entry.name),
            };
            let sentences = rating.findings_in_list();
            self.findings.item(format!("{}: {}", level.trim_end(), joined(sentences, " ")));
        }
        let grade =
            if is_unsolvable { Some("unsolvable") } else { rating.grade().map(Grade::name) };
        // Beside a grade, a second measure of difficulty would only confuse.
        let scored = rating.entry.level.is_none().then_some(goal);
        let factored = scored.filter(|_| self.parameter.is_some());
        let spare = Some(rating.spare_moves()).filter(|&count| count > 0);
        self.rows.push([
            key.to_string(),
            rating.entry.name.clone(),
            optional_cell(solution.map(|it| format!("{} of {}", it.presses(), goal.ops))),
            optional_cell(solution.map(|it| ways(it.ways()))),
            optional_cell(rating.bits().map(two_decimals)),
            optional_cell(grade),
            optional_cell(factored.map(|goal| decimal(goal.pace()))),
            optional_cell(factored.map(|goal| decimal(goal.stretch()))),
            optional_cell(scored.map(|goal| decimal(goal.score()))),
            optional_cell(scored.map(|goal| goal.band().name())),
            optional_cell(spare.map(|count| format!("{count} spare"))),
            optional_cell(
                self.skills.and_then(|it| it.chance_at_level(rating)).map(chance_in_percent),
            ),
        ]);
    }

    /// Returns the table of the rows so far, and empties it.
    pub fn take(&mut self) -> Report {
        let columns = [
            Column::number(self.parameter.map_or("#", Parameter::name)),
            Column::name("name"),
            Column::number("presses"),
            Column::number("ways").optional(2),
            Column::number("bits").optional(4),
            Column::text("grade"),
            Column::number("pace").optional(0),
            Column::number("stretch").optional(0),
            Column::number("score").optional(3),
            Column::text("band").optional(1),
            Column::text("note").optional(3),
            Column::number("chance"),
        ];
        let mut out = Report::default();
        out.table(columns, self.rows.drain(..));
        if !self.findings.blocks.is_empty() {
            out.gap();
            out.blocks.append(&mut self.findings.blocks);
        }
        out
    }
}

/// The table, the chart and the summary of a file's levels, in little memory.
#[derive(Default)]
pub struct LevelTable {
    table: RatingTable,
    points: Vec<Point>,
    /// The numbers of the first level and of the latest.
    numbers: [usize; 2],
    grades: [usize; Grade::ALL.len()],
    ungraded: usize,
    without_buttons: usize,
    unsolvable: usize,
    with_spare_moves: usize,
    /// How many levels have problems. It is `None` without `--lint`.
    with_problems: Option<usize>,
    has_unsolvable_store: bool,
    /// How many rows could not be rated.
    pub left_out: usize,
    latest_bits: Option<f64>,
    rises: Changes,
    falls: Changes,
}

impl LevelTable {
    pub fn new(skills: Option<Skills>) -> Self {
        Self { table: RatingTable { skills, ..RatingTable::default() }, ..Self::default() }
    }

    /// Adds a level. If the table was full, returns it to be printed, and starts another.
    pub fn push(&mut self, number: usize, rating: &LevelRating) -> Option<Report> {
        let full = (self.table.rows.len() == ROWS_PER_TABLE).then(|| self.table.take());
        self.table.push(number, rating);
        self.numbers = [if self.points.is_empty() { number } else { self.numbers[0] }, number];
        // A score has no place among bits.
        self.points.push(Point::new(rating.bits(), point(rating).mark));
        match (rating.solution(), rating.grade()) {
            (_, Some(grade)) => self.grades[grade as usize] += 1,
            (Some(_), None) => self.ungraded += 1,
            (None, None) if rating.is_unsolvable() => self.unsolvable += 1,
            (None, None) => self.without_buttons += 1,
        }
        self.with_spare_moves += usize::from(rating.spare_moves() > 0);
        self.has_unsolvable_store |= rating.is_unsolvable_with_store();
        if rating.lint.is_some() {
            *self.with_problems.get_or_insert(0) += usize::from(!rating.problems().is_empty());
        }
        if let Some(bits) = rating.bits()
            && let Some(before) = self.latest_bits.replace(bits)
        {
            self.rises.push(bits - before, number);
            self.falls.push(before - bits, number);
        }
        full
    }

    pub fn finish(mut self) -> Report {
        if self.points.is_empty() {
            return Report::from_iter([Tone::Normal.message("There are no levels to show.")]);
        }
        let mut out = self.table.take();
        let tally = self.tally();
        let graded: usize = self.grades.iter().sum();
        if graded >= MIN_GRADED_FOR_PLOT {
            out.blocks.push(Block::Plot(Plot {
                title: "Bits, level by level".to_owned(),
                points: self.points,
                labels: self.numbers.map(|number| format!("#{number}")),
                current: None,
            }));
        }
        out.gap();
        out.say(tally);
        if let Some(rises) = self.rises.describe("rise") {
            out.say(rises);
        }
        match self.falls.describe("fall") {
            Some(falls) => out.say(falls),
            None if graded > 1 => out.say("Each level is at least as hard as the one before."),
            None => {}
        }
        if self.has_unsolvable_store {
            out.extend([about_store("An unsolvable level has Store:")]);
        }
        match self.with_problems {
            Some(0) if self.left_out > 0 => {}
            Some(0) => out.heading("No problems found."),
            Some(count) => out.heading(format!("Problems in {}.", counted(count, "level"))),
            None => {}
        }
        if self.with_problems.is_some() && self.left_out > 0 {
            out.heading(format!("{} could not be rated.", counted(self.left_out, "row")));
        }
        out
    }

    fn tally(&self) -> String {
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
        format!("{}: {}.{spare}", counted(self.points.len(), "level"), joined(parts, ", "))
    }
}

/// The rises, or the falls, in bits from one graded level to the next.
#[derive(Default)]
struct Changes {
    count: usize,
    /// The largest changes, each as its bits and the number of the later level.
    sharpest: Vec<(f64, usize)>,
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
