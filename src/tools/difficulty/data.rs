//! Ratings for programs to read: JSON objects and CSV rows.

use std::io;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::Options;
use crate::pages::estimator::rating::Rating;
use crate::rules::Grade;
use crate::text::levels::{Entry, FIGURES, LevelFile, Row};
use crate::text::numbers::{decimal, two_decimals};
use crate::text::table::{labels_cell, text_cell};
use crate::tools::export::{Format, Records};

const LINT_COLUMNS: [&str; 5] = ["problems", "unneeded", "needs", "nearest", "reason"];

/// A rating as JSON. It is written field by field, since a file may have millions.
pub struct Object<'a> {
    pub rating: &'a Rating,
    pub has_name: bool,
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rating = self.rating;
        let (goal, solution) = (rating.entry.goal, rating.solution());
        let mut map = serializer.serialize_map(None)?;
        if self.has_name {
            map.serialize_entry("name", &rating.entry.name)?;
        }
        map.serialize_entry("start", &goal.start)?;
        map.serialize_entry("target", &goal.target)?;
        map.serialize_entry("ops", &goal.ops)?;
        map.serialize_entry("score", &goal.score())?;
        map.serialize_entry("band", goal.band().name())?;
        if let Some(level) = &rating.entry.level {
            let keys = solution.map(|solution| solution.keys());
            let displays: Option<Vec<_>> =
                keys.map(|keys| level.steps(keys).map(|step| step.after.display()).collect());
            map.serialize_entry("solvable", &solution.is_some())?;
            map.serialize_entry("shortest", &keys.map(<[_]>::len))?;
            map.serialize_entry("solution", &keys.map(labels))?;
            map.serialize_entry("ways", &solution.map(|solution| solution.ways().count()))?;
            map.serialize_entry("bits", &rating.bits())?;
            map.serialize_entry("grade", &rating.grade().map(Grade::name))?;
            map.serialize_entry("buttons", &labels(level.keypad().buttons()))?;
            map.serialize_entry("portal", &level.keypad().portal().map(|it| it.to_string()))?;
            map.serialize_entry("displays", &displays)?;
        }
        for (title, value) in LINT_COLUMNS.iter().zip(lint_values(rating)) {
            map.serialize_entry(title, &value)?;
        }
        map.end()
    }
}

fn labels(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// One for each of `LINT_COLUMNS`, or none without the lint.
fn lint_values(rating: &Rating) -> Vec<Value> {
    let Some(lint) = &rating.lint else { return Vec::new() };
    let repair = lint.repair.as_ref();
    vec![
        json!(rating.problems()),
        json!(rating.entry.level.as_ref().map(|_| labels(&lint.excess.unneeded))),
        json!(repair.and_then(|repair| repair.needs.ok()?)),
        json!(repair.and_then(|repair| repair.nearest.ok()?)),
        json!(repair.and_then(|repair| Some(repair.proof.as_ref()?.to_string()))),
    ]
}

/// The cells under `FIGURES`, and then any under `LINT_COLUMNS`.
fn figures(rating: &Rating) -> impl Serialize {
    let (goal, solution) = (rating.entry.goal, rating.solution());
    let cell = |value| match value {
        Value::Array(list) => labels_cell(list.iter().filter_map(Value::as_str)).into(),
        other => other,
    };
    (
        decimal(goal.score()),
        goal.band().name(),
        rating.entry.level.as_ref().map(|_| solution.is_some()),
        solution.map(|solution| solution.keys().len()),
        solution.map(|solution| solution.ways().count()),
        rating.bits().map(two_decimals),
        rating.grade().map(Grade::name),
        solution.map(|solution| labels_cell(solution.keys())),
        lint_values(rating).into_iter().map(cell).collect::<Vec<_>>(),
    )
}

/// A list of ratings on its way out.
pub struct DataOutput {
    pub records: Records,
    /// The other columns of the levels' file, which a table keeps after the figures.
    kept_columns: Vec<usize>,
}

impl DataOutput {
    /// `None` for text, which each kind of list writes in its own way.
    pub fn new(args: &Options, file: Option<&LevelFile>) -> io::Result<Option<Self>> {
        if args.format == Format::Text {
            return Ok(None);
        }
        let ours = [&FIGURES[..], if args.lint { &LINT_COLUMNS } else { &[] }].concat();
        let others = file.into_iter().flat_map(LevelFile::other_columns).collect();
        let (kept_columns, titles): (_, Vec<_>) = kept(others, &ours).unzip();
        let records = Records::new(args.format, (Entry::columns(), ours, titles))?;
        Ok(Some(Self { records, kept_columns }))
    }

    pub fn push(&mut self, rating: &Rating, row: Option<&Row>) -> io::Result<()> {
        self.records.push(&Object { rating, has_name: row.is_some() }, || {
            let cells = |row| self.kept_columns.iter().map(move |&column| kept_cell(row, column));
            let kept: Vec<_> = row.into_iter().flat_map(cells).collect();
            (rating.entry.cells(), figures(rating), kept)
        })
    }
}

/// Figures from an earlier pass are dropped. A designer's own `grade` or `solution` is renamed.
fn kept(others: Vec<(usize, String)>, ours: &[&str]) -> impl Iterator<Item = (usize, String)> {
    let has = |title| others.iter().any(|(_, other)| other == title);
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
        let clashes = ours.iter().any(|figure| figure.eq_ignore_ascii_case(&title));
        Some((column, if clashes { format!("{title} (input)") } else { text_cell(&title).into() }))
    })
}

/// A negative number is no formula, and must stay a number.
fn kept_cell(row: &Row, column: usize) -> String {
    let cell = row.cell(column);
    let is_digit = |c: char| c.is_ascii_digit() || c == '.' || c == ',';
    match cell.strip_prefix('-') {
        Some(size) if size.chars().all(is_digit) => cell,
        _ => text_cell(&cell).into_owned(),
    }
}
