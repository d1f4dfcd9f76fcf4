//! `--fields`: keeps only some fields of JSON or CSV.

use std::collections::HashMap;
use std::io;

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::cli::export::{self, Format, Records};
use crate::error::{Error, Result};
use crate::text::numbers::joined;
use crate::text::table::unguarded;

/// A list of records on stdout, with only the fields that are wanted.
pub struct Selected {
    records: Records,
    selection: Option<Selection>,
}

/// The name of each field that is kept, and its column in CSV.
struct Selection(Vec<(String, usize)>);

/// The fields of an object, in their order. One that the object lacks is null.
struct Object<'a>(Vec<(&'a str, Option<Box<RawValue>>)>);

impl Selected {
    /// Starts a list whose records have these `titles`, as CSV writes them. In JSON they may also have
    /// the `extra` fields. With none `wanted`, all are kept.
    pub fn new(
        format: Format,
        titles: Vec<String>,
        extra: &[&str],
        wanted: &[String],
    ) -> Result<Self> {
        let extra = extra.iter().filter(|_| format == Format::Json).map(|&name| name.to_owned());
        let selection =
            Selection::new(titles.iter().map(|it| unguarded(it)).chain(extra).collect(), wanted)?;
        let titles = match &selection {
            Some(Selection(fields)) => {
                fields.iter().filter_map(|it| titles.get(it.1).cloned()).collect()
            }
            None => titles,
        };
        Ok(Self { records: Records::new(format, titles)?, selection })
    }

    pub fn is_json(&self) -> bool {
        matches!(self.records, Records::Json { .. })
    }

    /// Writes the `object` as JSON, or the `row` as CSV.
    pub fn push<Row: Serialize>(
        &mut self,
        object: &impl Serialize,
        row: impl FnOnce() -> Row,
    ) -> io::Result<()> {
        match &self.selection {
            None => self.records.push(object, row),
            Some(selection) if self.is_json() => {
                self.records.push(&selection.of_object(object)?, || ())
            }
            Some(Selection(fields)) => {
                let cells = flattened(serde_json::to_value(row())?);
                self.records.push(&(), || Vec::from_iter(fields.iter().map(|it| &cells[it.1])))
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.records.finish()
    }
}

/// Prints one JSON object, whose fields are among those that are `known`.
pub fn print_object(object: &impl Serialize, known: Vec<String>, wanted: &[String]) -> Result<()> {
    Ok(match Selection::new(known, wanted)? {
        Some(selection) => export::print_json(&selection.of_object(object)?),
        None => export::print_json(object),
    }?)
}

impl Selection {
    fn new(known: Vec<String>, wanted: &[String]) -> Result<Option<Self>> {
        let mut fields = Vec::new();
        for name in wanted.iter().map(|name| name.trim()) {
            let exact = known.iter().position(|it| it == name);
            let column =
                exact.or_else(|| known.iter().position(|it| it.eq_ignore_ascii_case(name)));
            let Some(column) = column.filter(|_| !name.is_empty()) else {
                let known = joined(known.iter().filter(|it| !it.is_empty()), ", ");
                return Err(Error::BadInput(format!(
                    "--fields: there is no field \"{name:.40}\"; the fields are {known}. --lint and \
                     --player add others"
                )));
            };
            if fields.iter().any(|(_, other)| *other == column) {
                return Err(Error::BadInput(format!("--fields names {name} twice")));
            }
            fields.push((known[column].clone(), column));
        }
        Ok((!fields.is_empty()).then_some(Self(fields)))
    }

    fn of_object(&self, object: &impl Serialize) -> io::Result<Object<'_>> {
        // The values stay text, so that no number is rounded.
        let mut values: HashMap<String, Box<RawValue>> =
            serde_json::from_str(&serde_json::to_string(object)?)?;
        Ok(Object(self.0.iter().map(|(name, _)| (name.as_str(), values.remove(name))).collect()))
    }
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Returns the cells of a row, which CSV writes from nested lists one after another.
fn flattened(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items.into_iter().flat_map(flattened).collect(),
        cell => vec![cell],
    }
}
