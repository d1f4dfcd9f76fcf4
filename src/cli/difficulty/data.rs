//! Ratings for programs to read: JSON objects and CSV rows.

use std::{io, mem};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use super::Options;
use super::own_columns::{Field, OwnColumns, has_all};
use super::selection::{Selected, print_object};
use crate::cli::export::Format;
use crate::difficulty::level::LevelRating;
use crate::difficulty::numbers::{self, NumbersRating};
use crate::difficulty::{RowRating, Skills};
use crate::error::Result;
use crate::levels::{Content, Entry, FIGURES, LevelFile, Row};
use crate::rules::Grade;
use crate::text::numbers::{decimal, two_decimals};
use crate::text::table::{labels_cell, text_cell};
use crate::ui::plain::report_error;

const LINT_COLUMNS: [&str; 5] = ["problems", "unneeded", "needs", "nearest", "reason"];

/// The fields of `--lint` that follow the file's own.
const REMARK_COLUMNS: [&str; 2] = ["remarks", "copy_of"];

const ONLY_IN_JSON: [&str; 1] = ["displays"];

/// The very last field, which only `--player` adds.
pub const CHANCE: &str = "chance";

/// A level's rating as JSON. It is written field by field, since a file may have millions.
struct LevelObject<'a> {
    rating: &'a LevelRating,
    /// The file's own fields. It is `None` for a level from flags, which has no name either.
    own_fields: Option<Vec<Field>>,
    skills: Option<Skills>,
}

impl Serialize for LevelObject<'_> {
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
        for (title, value) in REMARK_COLUMNS.iter().zip(remark_values(rating)) {
            map.serialize_entry(title, &value)?;
        }
        if let Some(skills) = self.skills {
            map.serialize_entry(CHANCE, &skills.chance_at_level(rating))?;
        }
        map.end()
    }
}

fn labels(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Returns a value for each of `LINT_COLUMNS`, or none if the level was not linted.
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

/// Returns a value for each of `REMARK_COLUMNS`, or none if the level was not linted.
fn remark_values(rating: &LevelRating) -> Vec<Value> {
    let Some(lint) = &rating.lint else { return Vec::new() };
    let names: Vec<_> = rating.remarks().into_iter().map(|(name, _)| name).collect();
    vec![json!(names), json!(lint.copy_of.as_ref().map(|place| place.line))]
}

/// Returns values as the cells of a CSV row, in which a list is joined by spaces.
fn cells(values: Vec<Value>) -> Vec<Value> {
    let cell = |value| match value {
        Value::Array(list) => labels_cell(list.iter().filter_map(Value::as_str)).into(),
        other => other,
    };
    values.into_iter().map(cell).collect()
}

/// Returns the cells under `FIGURES`, and then any under `LINT_COLUMNS`.
fn figures(rating: &LevelRating) -> impl Serialize {
    let (goal, solution) = (rating.entry.goal, rating.solution());
    (
        decimal(goal.score()),
        goal.band().name(),
        rating.entry.level.as_ref().map(|_| solution.is_some()),
        solution.map(|solution| solution.presses()),
        solution.map(|solution| solution.ways().count()),
        rating.bits().map(two_decimals),
        rating.grade().map(Grade::name),
        solution.map(|solution| labels_cell(solution.keys())),
        cells(lint_values(rating)),
    )
}

/// A rated row of a file of hands, as JSON.
struct NumbersObject<'a> {
    name: &'a str,
    record: Map<String, Value>,
    own: Vec<Field>,
    /// The chance, which may be null, if a player is named.
    chance: Option<Option<f64>>,
}

impl Serialize for NumbersObject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", self.name)?;
        self.record.iter().try_for_each(|(title, value)| map.serialize_entry(title, value))?;
        self.own.iter().try_for_each(|(title, value)| map.serialize_entry(title, value))?;
        self.chance.iter().try_for_each(|chance| map.serialize_entry(CHANCE, chance))?;
        map.end()
    }
}

/// Returns the cells of a hand's or a round's record that go under these titles.
pub fn numbers_cells(record: &Map<String, Value>, fields: &[&str]) -> Vec<Value> {
    fields.iter().map(|&field| numbers::cell(record.get(field))).collect()
}

/// Writes a list of ratings to stdout, as JSON or CSV.
pub struct DataOutput {
    records: Selected,
    own_columns: OwnColumns,
    /// The titles of the figures in a file of hands. They are empty for levels.
    numbers_fields: Vec<&'static str>,
    skills: Option<Skills>,
    /// Whether `--fields` keeps the buttons without the portal, and no warning has said so yet.
    drops_portals: bool,
}

impl DataOutput {
    /// Starts a list of levels. Returns `None` if the format is text.
    pub fn for_levels(args: &Options, file: Option<&LevelFile>) -> Result<Option<Self>> {
        if args.format == Format::Text {
            return Ok(None);
        }
        let (first, last) = level_titles(args);
        let only_in_json = if args.format == Format::Json { &ONLY_IN_JSON[..] } else { &[] };
        let ours = [&first, only_in_json, &last].concat();
        let own_columns = file
            .map(|file| OwnColumns::new(file, args.format, &ours, earlier_figures(file)))
            .unwrap_or_default();
        let records = Selected::new(
            args.format,
            own_columns.titles(&first, &last),
            &ONLY_IN_JSON,
            &args.fields,
        )?;
        let keeps = |field| args.fields.iter().any(|it| it.trim().eq_ignore_ascii_case(field));
        let drops_portals = keeps("buttons") && !keeps("portal");
        Ok(Some(Self {
            records,
            own_columns,
            numbers_fields: Vec::new(),
            skills: args.skills,
            drops_portals,
        }))
    }

    /// Starts a list of a file's rows. Returns `None` if the format is text.
    pub fn for_file(args: &Options, file: &LevelFile) -> Result<Option<Self>> {
        if !file.has_hands() || args.format == Format::Text {
            return Self::for_levels(args, Some(file));
        }
        let fields = numbers_fields(file);
        let figures: Vec<_> =
            fields.iter().copied().filter(|it| !["numbers", "target"].contains(it)).collect();
        let stale =
            if has_all(file, &figures) { [figures, vec!["chance"]].concat() } else { Vec::new() };
        let (first, last) = ([&["name"], &fields[..]].concat(), last_titles(args));
        let own_columns = OwnColumns::new(file, args.format, &[&first, last].concat(), stale);
        let records =
            Selected::new(args.format, own_columns.titles(&first, last), &[], &args.fields)?;
        Ok(Some(Self {
            records,
            own_columns,
            numbers_fields: fields,
            skills: args.skills,
            drops_portals: false,
        }))
    }

    pub fn push_row(&mut self, row: &Row, rating: &RowRating) -> io::Result<()> {
        match rating {
            RowRating::Level(rating) => self.push_level(rating, Some(row)),
            RowRating::Numbers(rating) => self.push_numbers(rating, row),
        }
    }

    pub fn push_level(&mut self, rating: &LevelRating, row: Option<&Row>) -> io::Result<()> {
        let has_portal =
            rating.entry.level.as_ref().is_some_and(|it| it.keypad().portal().is_some());
        if let Some(row) = row.filter(|_| has_portal && mem::take(&mut self.drops_portals)) {
            report_error(format!(
                "warning: {}without its portal this is another level; add portal to --fields",
                row.lead()
            ));
        }
        let is_json = self.records.is_json();
        let own_fields = row.filter(|_| is_json).map(|row| self.own_columns.fields(row));
        self.records.push(&LevelObject { rating, own_fields, skills: self.skills }, || {
            let own = row.map(|row| self.own_columns.cells(row)).unwrap_or_default();
            (
                rating.entry.cells(),
                figures(rating),
                own,
                cells(remark_values(rating)),
                Vec::from_iter(self.skills.map(|it| it.chance_at_level(rating))),
            )
        })
    }

    fn push_numbers(&mut self, rating: &NumbersRating, row: &Row) -> io::Result<()> {
        let (name, own) = (&row.name(), self.own_columns.fields(row));
        let chance = self.skills.map(|skills| skills.chance_at_numbers(rating));
        let object = NumbersObject { name, record: rating.record(), own, chance };
        self.records.push(&object, || {
            let figures = numbers_cells(&object.record, &self.numbers_fields);
            (text_cell(name), figures, self.own_columns.cells(row), Vec::from_iter(chance))
        })
    }

    pub fn finish(self) -> io::Result<()> {
        self.records.finish()
    }
}

/// Prints the rating of a level from flags, as one JSON object.
pub fn print_level(rating: &LevelRating, args: &Options) -> Result<()> {
    let (first, last) = level_titles(args);
    let known = [&first[1..], &ONLY_IN_JSON, &last].concat().into_iter().map(str::to_owned);
    print_object(
        &LevelObject { rating, own_fields: None, skills: args.skills },
        known.collect(),
        &args.fields,
    )
}

/// Returns the titles that stand before a file's own columns, and those that stand after them.
fn level_titles(args: &Options) -> (Vec<&'static str>, Vec<&'static str>) {
    let if_linted = |titles| if args.lint { titles } else { &[][..] };
    let first = [&Entry::columns()[..], &FIGURES, if_linted(&LINT_COLUMNS)].concat();
    (first, [if_linted(&REMARK_COLUMNS), last_titles(args)].concat())
}

fn last_titles(args: &Options) -> &'static [&'static str] {
    if args.skills.is_some() { &[CHANCE] } else { &[] }
}

/// Returns the fields of every kind of row that a file of hands has.
fn numbers_fields(file: &LevelFile) -> Vec<&'static str> {
    let mut all = vec!["numbers"];
    for row in file.rows() {
        let Ok(Content::Numbers(numbers)) = row.content() else { continue };
        for field in numbers::fields(numbers) {
            if !all.contains(field) {
                all.push(field);
            }
        }
    }
    all
}

/// Returns the titles of the figures that an earlier run of `difficulty` wrote into the file.
fn earlier_figures(file: &LevelFile) -> Vec<&'static str> {
    let mut titles = Vec::new();
    // A game may have a score and a band of its own.
    let band = file.other_columns().find(|(_, title)| title == "band").zip(file.rows().next());
    let is_ours = band.is_none_or(|((column, _), row)| {
        ["", "easy", "medium", "hard"].contains(&&*row.cell(column))
    });
    if is_ours && has_all(file, &["score", "band"]) || has_all(file, &["ways", "bits"]) {
        titles.extend(FIGURES.into_iter().chain(["displays", "chance"]));
    }
    if has_all(file, &["problems", "unneeded"]) {
        titles.extend(LINT_COLUMNS);
        if has_all(file, &REMARK_COLUMNS) {
            titles.extend(REMARK_COLUMNS);
        }
    }
    titles
}
