//! Ratings for programs to read: JSON objects and CSV rows.

use std::io;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::Options;
use super::own_columns::{Field, OwnColumns, has_all};
use crate::cli::export::{Format, Records};
use crate::difficulty::level::rating::LevelRating;
use crate::levels::{Entry, FIGURES, LevelFile, Row};
use crate::rules::Grade;
use crate::text::numbers::{decimal, two_decimals};
use crate::text::table::labels_cell;

const LINT_COLUMNS: [&str; 5] = ["problems", "unneeded", "needs", "nearest", "reason"];

/// A rating as JSON. It is written field by field, since a file may have millions.
pub struct Object<'a> {
    pub rating: &'a LevelRating,
    /// Of a level from a file, which also has a name.
    pub own_fields: Option<Vec<Field>>,
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rating = self.rating;
        let (goal, solution) = (rating.entry.goal, rating.solution());
        let mut map = serializer.serialize_map(None)?;
        if self.own_fields.is_some() {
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
            map.serialize_entry("shortest", &solution.map(|solution| solution.presses()))?;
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
        for (title, value) in self.own_fields.iter().flatten() {
            map.serialize_entry(title, value)?;
        }
        map.end()
    }
}

fn labels(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// One for each of `LINT_COLUMNS`, or none without the lint.
fn lint_values(rating: &LevelRating) -> Vec<Value> {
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
fn figures(rating: &LevelRating) -> impl Serialize {
    let (goal, solution) = (rating.entry.goal, rating.solution());
    let cell = |value| match value {
        Value::Array(list) => labels_cell(list.iter().filter_map(Value::as_str)).into(),
        other => other,
    };
    (
        decimal(goal.score()),
        goal.band().name(),
        rating.entry.level.as_ref().map(|_| solution.is_some()),
        solution.map(|solution| solution.presses()),
        solution.map(|solution| solution.ways().count()),
        rating.bits().map(two_decimals),
        rating.grade().map(Grade::name),
        solution.map(|solution| labels_cell(solution.keys())),
        lint_values(rating).into_iter().map(cell).collect::<Vec<_>>(),
    )
}

/// A list of ratings on its way out.
pub struct DataOutput<'a> {
    pub records: Records,
    kept: Option<OwnColumns<'a>>,
}

impl<'a> DataOutput<'a> {
    /// `None` for text, which each kind of list writes in its own way.
    pub fn new(args: &Options, file: Option<&'a LevelFile>) -> io::Result<Option<Self>> {
        if args.format == Format::Text {
            return Ok(None);
        }
        let figures = [&FIGURES[..], if args.lint { &LINT_COLUMNS } else { &[] }].concat();
        let only_in_json = if args.format == Format::Json { &["displays"][..] } else { &[] };
        let ours = [&Entry::columns(), &figures[..], only_in_json].concat();
        let kept = file.map(|file| OwnColumns::new(file, &ours, earlier_figures(file)));
        let titles = kept.as_ref().map(OwnColumns::titles).unwrap_or_default();
        let records = Records::new(args.format, (Entry::columns(), figures, titles))?;
        Ok(Some(Self { records, kept }))
    }

    pub fn push(&mut self, rating: &LevelRating, row: Option<&Row>) -> io::Result<()> {
        let own = self.kept.as_ref().zip(row);
        let is_json = matches!(self.records, Records::Json { .. });
        let own_fields = own.filter(|_| is_json).map(|(kept, row)| kept.fields(row));
        self.records.push(&Object { rating, own_fields }, || {
            let cells = own.map(|(kept, row)| kept.cells(row)).unwrap_or_default();
            (rating.entry.cells(), figures(rating), cells)
        })
    }
}

fn earlier_figures(file: &LevelFile) -> Vec<&'static str> {
    let mut titles = Vec::new();
    // A game may have a score and a band of its own.
    let band = file.other_columns().find(|(_, title)| title == "band").zip(file.rows().next());
    let is_ours = band.is_none_or(|((column, _), row)| {
        ["", "easy", "medium", "hard"].contains(&&*row.cell(column))
    });
    if is_ours && has_all(file, &["score", "band"]) || has_all(file, &["ways", "bits"]) {
        titles.extend(FIGURES.into_iter().chain(["displays"]));
    }
    if has_all(file, &["problems", "unneeded"]) {
        titles.extend(LINT_COLUMNS);
    }
    titles
}
