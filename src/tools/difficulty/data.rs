//! Ratings for programs to read: JSON objects and CSV rows.

use std::borrow::Cow;
use std::io;

use serde::Serialize;

use crate::pages::estimator::problems::Problem;
use crate::pages::estimator::rating::Rating;
use crate::rules::Grade;
use crate::rules::calculator::{Button, Piece};
use crate::text::cells::{labels_cell, text_cell};
use crate::text::levels::{Entry, FIGURES, LevelFile, Row};
use crate::text::numbers::{decimal, joined, two_decimals};
use crate::tools::export::{Format, JsonArray, Sheet};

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
    #[serde(flatten)]
    lint: Option<LintFields<Vec<&'static str>, Option<Vec<String>>>>,
}

/// In the order of `LINT_COLUMNS`. JSON has arrays for the lists, and CSV has text.
#[derive(Serialize)]
struct LintFields<P, U> {
    problems: P,
    unneeded: U,
    needs: Option<usize>,
    nearest: Option<i32>,
    reason: Option<String>,
}

const LINT_COLUMNS: [&str; 5] = ["problems", "unneeded", "needs", "nearest", "reason"];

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
            lint: self.lint_fields(
                |problems| problems,
                |pieces| {
                    self.entry.level.as_ref().map(|_| pieces.iter().map(Piece::to_string).collect())
                },
            ),
        }
    }

    fn lint_fields<P, U>(
        &self,
        problems: impl FnOnce(Vec<&'static str>) -> P,
        unneeded: impl FnOnce(&[Piece]) -> U,
    ) -> Option<LintFields<P, U>> {
        let lint = self.lint.as_ref()?;
        let repair = lint.repair.as_ref();
        Some(LintFields {
            problems: problems(self.problems().into_iter().map(Problem::name).collect()),
            unneeded: unneeded(&lint.excess.unneeded),
            needs: repair.and_then(|repair| repair.needs.ok()?),
            nearest: repair.and_then(|repair| repair.nearest.ok()?),
            reason: repair.and_then(|repair| Some(repair.proof.as_ref()?.to_string())),
        })
    }

    fn figures(&self) -> Figures {
        let (puzzle, solution) = (self.entry.puzzle, self.solution());
        Figures {
            score: decimal(puzzle.score()),
            band: puzzle.band().name(),
            solvable: self.entry.level.as_ref().map(|_| solution.is_some()),
            shortest: solution.map(|solution| solution.keys().len()),
            ways: solution.map(|solution| solution.ways().count()),
            bits: self.bits().map(two_decimals),
            grade: self.grade().map(Grade::name),
            solution: solution.map(|solution| labels_cell(solution.keys())),
        }
    }
}

/// A list of ratings on its way out.
pub enum DataOutput {
    Json(JsonArray),
    /// The level, its figures, and then the other columns of the file that it came from.
    Csv {
        sheet: Sheet,
        kept_columns: Vec<usize>,
    },
}

impl DataOutput {
    /// `None` for text, which each kind of list writes in its own way.
    pub fn new(
        format: Format,
        has_lint: bool,
        file: Option<&LevelFile>,
    ) -> io::Result<Option<Self>> {
        Ok(match format {
            Format::Text => None,
            Format::Json => Some(Self::Json(JsonArray::new())),
            Format::Csv => {
                let ours = [&FIGURES[..], if has_lint { &LINT_COLUMNS } else { &[] }].concat();
                let others = file.into_iter().flat_map(LevelFile::other_columns).collect();
                let (kept_columns, titles): (_, Vec<_>) = kept(others, &ours).unzip();
                Some(Self::Csv {
                    sheet: Sheet::new((Entry::columns(), ours, titles))?,
                    kept_columns,
                })
            }
        })
    }

    pub fn push(&mut self, rating: &Rating, row: Option<&Row>) -> io::Result<()> {
        match self {
            Self::Json(array) => array.push(&rating.object(row.map(|_| &*rating.entry.name))),
            Self::Csv { sheet, kept_columns } => {
                let cells = |row| kept_columns.iter().map(move |&column| kept_cell(row, column));
                let kept: Vec<_> = row.into_iter().flat_map(cells).collect();
                let lint =
                    rating.lint_fields(|names| joined(names, " "), |pieces| labels_cell(pieces));
                sheet.push((rating.entry.cells(), rating.figures(), lint.as_slice(), kept))
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Json(array) => array.finish(),
            Self::Csv { sheet, .. } => sheet.finish(),
        }
    }
}

/// Figures from an earlier pass are dropped. A designer's own `grade` or `solution` is renamed.
fn kept(others: Vec<(usize, &str)>, ours: &[&str]) -> impl Iterator<Item = (usize, String)> {
    let has = |title| others.iter().any(|&(_, other)| other == title);
    let mut stale = Vec::new();
    if has("score") && has("band") || has("ways") && has("bits") {
        stale.extend(FIGURES.into_iter().chain(["displays"]));
    }
    if has("problems") && has("unneeded") {
        stale.extend(LINT_COLUMNS);
    }
    others.into_iter().filter_map(move |(column, title)| {
        if let Some(index) = stale.iter().position(|&figure| figure == title) {
            stale.swap_remove(index);
            return None;
        }
        let clashes = ours.iter().any(|figure| figure.eq_ignore_ascii_case(title));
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
