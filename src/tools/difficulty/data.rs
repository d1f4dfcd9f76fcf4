//! Ratings for programs to read: JSON objects and CSV rows.

use std::borrow::Cow;
use std::io;

use serde::Serialize;

use super::rating::Rating;
use crate::rules::calculator::{Button, Grade};
use crate::store::levels::{Entry, FIGURES, LevelFile, Row};
use crate::text::cells::{labels_cell, text_cell};
use crate::text::numbers::decimal;
use crate::tools::export::Sheet;

#[derive(Serialize)]
pub struct Object<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    start: i64,
    target: i64,
    ops: u64,
    score: f64,
    band: &'static str,
    #[serde(flatten)]
    analysis: Option<Analysis>,
}

#[derive(Serialize)]
struct Analysis {
    solvable: bool,
    shortest: Option<usize>,
    solution: Option<Vec<String>>,
    ways: Option<u32>,
    bits: Option<f64>,
    grade: Option<&'static str>,
    buttons: Vec<String>,
    portal: Option<String>,
    displays: Option<Vec<i32>>,
}

/// In the order of `FIGURES`.
#[derive(Serialize)]
struct Figures {
    score: String,
    band: &'static str,
    solvable: Option<bool>,
    shortest: Option<usize>,
    ways: Option<u32>,
    bits: Option<String>,
    grade: Option<&'static str>,
    solution: Option<String>,
}

impl Rating {
    pub fn object<'a>(&self, name: Option<&'a str>) -> Object<'a> {
        let (puzzle, solution) = (self.entry.puzzle, self.solution());
        let keys = solution.map(|solution| solution.keys());
        let analysis = self.entry.level.as_ref().map(|level| Analysis {
            solvable: solution.is_some(),
            shortest: keys.map(<[_]>::len),
            solution: keys.map(|keys| keys.iter().map(Button::to_string).collect()),
            ways: solution.map(|solution| solution.ways().count()),
            bits: self.bits(),
            grade: self.grade().map(Grade::name),
            buttons: level.keypad().buttons().map(|button| button.to_string()).collect(),
            portal: level.keypad().portal().map(|portal| portal.to_string()),
            displays: keys.map(|keys| level.steps(keys).map(|step| step.after.display()).collect()),
        });
        Object {
            name,
            start: puzzle.start,
            target: puzzle.target,
            ops: puzzle.ops.get(),
            score: puzzle.score(),
            band: puzzle.band().name(),
            analysis,
        }
    }

    fn figures(&self) -> Figures {
        let (puzzle, solution) = (self.entry.puzzle, self.solution());
        Figures {
            score: decimal(puzzle.score()),
            band: puzzle.band().name(),
            solvable: self.entry.level.as_ref().map(|_| solution.is_some()),
            shortest: solution.map(|solution| solution.keys().len()),
            ways: solution.map(|solution| solution.ways().count()),
            bits: self.bits().map(|bits| format!("{bits:.2}")),
            grade: self.grade().map(Grade::name),
            solution: solution.map(|solution| labels_cell(solution.keys())),
        }
    }
}

/// Ratings as CSV: the level, the figures, and then the other columns of the file it came from.
pub struct RatingSheet {
    sheet: Sheet,
    kept_columns: Vec<usize>,
}

impl RatingSheet {
    pub fn new(file: Option<&LevelFile>) -> io::Result<Self> {
        let others = file.into_iter().flat_map(LevelFile::other_columns).collect();
        let (kept_columns, titles): (_, Vec<_>) = kept(others).unzip();
        Ok(Self { sheet: Sheet::new((Entry::columns(), FIGURES, titles))?, kept_columns })
    }

    pub fn push(&mut self, rating: &Rating, row: Option<&Row>) -> io::Result<()> {
        let cells = |row| self.kept_columns.iter().map(move |&column| kept_cell(row, column));
        let kept: Vec<_> = row.into_iter().flat_map(cells).collect();
        self.sheet.push((rating.entry.cells(), rating.figures(), kept))
    }

    pub fn finish(self) -> io::Result<()> {
        self.sheet.finish()
    }
}

/// Figures from an earlier pass are replaced. A designer's own `grade` or `solution` is renamed.
fn kept(others: Vec<(usize, &str)>) -> impl Iterator<Item = (usize, String)> {
    let has = |title| others.iter().any(|&(_, other)| other == title);
    let is_second_pass = has("score") && has("band") || has("ways") && has("bits");
    let mut stale: Vec<_> =
        FIGURES.into_iter().chain(["displays"]).filter(|_| is_second_pass).collect();
    others.into_iter().filter_map(move |(column, title)| {
        if let Some(index) = stale.iter().position(|&ours| ours == title) {
            stale.swap_remove(index);
            return None;
        }
        let clashes = FIGURES.iter().any(|ours| ours.eq_ignore_ascii_case(title));
        Some((column, if clashes { format!("{title} (input)") } else { text_cell(title).into() }))
    })
}

/// A negative number is no formula, and must stay a number.
fn kept_cell(row: &Row, column: usize) -> Cow<'_, str> {
    let cell = row.cell(column);
    let is_digit = |c: char| c.is_ascii_digit() || c == '.' || c == ',';
    match cell.strip_prefix('-') {
        Some(size) if size.chars().all(is_digit) => cell.into(),
        _ => text_cell(cell),
    }
}
