//! Level files as JSON: each object is a row, and each field a column.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Number, Value};

use super::entry::Entry;
use super::kind::ColumnKind;
use super::options::ColumnNames;
use super::record::{Cells, Damage, LineCounter, MAX_ROW_BYTES, Record};
use super::title::{Fit, Title};
use crate::text::numbers::joined;
use crate::text::table::{guarded, unguarded};

const MAX_FIELDS: usize = 100;

/// Arrays within arrays are spelled out in a cell down to this depth.
const MAX_DEPTH: usize = 8;

const KEY_TITLE: &str = "(key)";

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("the JSON is damaged: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("the objects have more than {MAX_FIELDS} different fields")]
    TooManyFields,
    #[error("\"{0:.40}\" stands beside the levels and would be ignored; move it into them")]
    BesideLevels(String),
    #[error("what stands beside the levels is too long or cannot be read; delete it")]
    UnreadableWrapper,
}

/// Where the levels stand in a text, and the fields that any of them has.
pub struct Outline {
    start: usize,
    end: usize,
    /// Whether the levels are the values of an object. The first field is then their keys.
    pub is_keyed: bool,
    pub fields: Vec<String>,
    /// The fields that may be a start, a target, ops or a hand, where JSON's `1e3` and `1.000` are exact.
    numeric_fields: Vec<String>,
}

#[derive(Deserialize)]
struct Wrapper<'a> {
    #[serde(borrow, alias = "Levels", alias = "items", alias = "Items")]
    levels: &'a RawValue,
}

impl Outline {
    /// Reads an array of objects, `{"levels": [...]}`, one object after another, or an object of
    /// objects.
    pub fn read(text: &str, names: &ColumnNames) -> Result<Self, JsonError> {
        Deserializer::from_str(text).into_iter::<&RawValue>().try_for_each(|raw| raw.map(drop))?;
        let mut levels = text;
        if text.trim_start().starts_with('{')
            && let Ok(wrapper) = serde_json::from_str::<Wrapper>(text)
        {
            levels = wrapper.levels.get();
        }
        let start = offset_in(text, levels);
        let is_keyed = is_keyed(levels, names);
        let fields = if is_keyed { vec![KEY_TITLE.to_owned()] } else { Vec::new() };
        let end = start + levels.len();
        let mut outline = Self { start, end, is_keyed, fields, numeric_fields: Vec::new() };
        if start > 0 {
            let around = [&text[..start], "null", &text[end..]].concat();
            object(&around).map_err(|_| JsonError::UnreadableWrapper)?;
            if let Some((field, _)) = fields_of(&around)
                .find(|(field, value)| is_about_levels(&Title::new(field, names), value))
            {
                return Err(JsonError::BesideLevels(field));
            }
        }
        let values = outline.items(text).map(|item| item.value);
        let objects = values.filter(|it| it.starts_with('{') && it.len() <= MAX_ROW_BYTES);
        for (field, _) in objects.flat_map(fields_of) {
            if !outline.fields.contains(&field) {
                if is_numeric(&Title::new(&field, names)) {
                    outline.numeric_fields.push(field.clone());
                }
                outline.fields.push(field);
            }
            if outline.fields.len() > MAX_FIELDS {
                return Err(JsonError::TooManyFields);
            }
        }
        Ok(outline)
    }

    /// Returns the fields as titles. An empty list of levels has the usual titles.
    pub fn titles(&self) -> Cells {
        if self.fields.is_empty() {
            Cells(Entry::columns().into_iter().collect())
        } else {
            Cells(self.fields.iter().collect())
        }
    }

    pub fn records<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Record> {
        let mut lines = LineCounter::default();
        self.items(text).map(move |Item { key, value, .. }| {
            let cells = object(value).map(|object| {
                let cell = |field: &String| {
                    let json = object.get(field).map_or("null", |value| value.get());
                    cell(json, self.numeric_fields.contains(field), 0)
                };
                let fields = self.fields.iter().skip(usize::from(self.is_keyed)).map(cell);
                Cells(key.map(string_cell).into_iter().chain(fields).collect())
            });
            let start = offset_in(text, value);
            Record {
                line: lines.line_at(text, start),
                lines_in_cells: 0,
                start,
                end: start + value.len(),
                cells,
            }
        })
    }

    /// Returns where each level stands in the text, with its key if it has one.
    pub fn spans(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let span = |it: Item| offset_in(text, it.first)..offset_in(text, it.value) + it.value.len();
        self.items(text).map(span)
    }

    fn items<'a>(&self, text: &'a str) -> impl Iterator<Item = Item<'a>> + use<'a> {
        items(&text[self.start..self.end], self.is_keyed)
    }
}

struct Item<'a> {
    key: Option<String>,
    value: &'a str,
    /// The key as it is written, or else the value.
    first: &'a str,
}

/// Returns the items of some arrays or of one object, one at a time so that a large file takes
/// little memory.
fn items(text: &str, is_keyed: bool) -> impl Iterator<Item = Item<'_>> {
    let (mut rest, gaps) = if is_keyed {
        (text.trim_start().strip_prefix('{').unwrap_or_default(), ",:")
    } else {
        (text, "[,]")
    };
    let mut next = move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || gaps.contains(c));
        let value = <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok()?.get();
        rest = &rest[value.len()..];
        Some(value)
    };
    std::iter::from_fn(move || {
        let first = next()?;
        let key = if is_keyed { Some(serde_json::from_str(first).ok()?) } else { None };
        Some(Item { key, value: if is_keyed { next()? } else { first }, first })
    })
}

/// Returns the names and the values of an object, in their order.
fn fields_of(object: &str) -> impl Iterator<Item = (String, &str)> {
    items(object, true).filter_map(|Item { key, value, .. }| Some((key?, value)))
}

fn is_numeric(title: &Title) -> bool {
    ColumnKind::REQUIRED
        .into_iter()
        .chain([ColumnKind::Numbers])
        .any(|field| title.fit(field).is_some())
}

/// Returns whether the text is one object that is no level itself, and has objects as values.
fn is_keyed(text: &str, names: &ColumnNames) -> bool {
    let is_field = |Item { key, value, .. }: Item| {
        let title = Title::new(key.as_deref().unwrap_or_default(), names);
        !value.starts_with('{') && is_numeric(&title)
    };
    items(text, true).any(|item| item.value.starts_with('{'))
        && !items(text, true).any(is_field)
        && serde_json::from_str::<&RawValue>(text).is_ok()
}

fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Returns the part of an object to replace, and with what, so that its field holds this number.
pub fn edit(object: &str, field: &str, number: i64) -> Option<(Range<usize>, String)> {
    let values = self::object(object).ok()?;
    let span = |value: &str| offset_in(object, value)..offset_in(object, value) + value.len();
    Some(match values.get(field).map(|value| value.get()) {
        Some(text) if text.starts_with('"') => (span(text), format!("\"{number}\"")),
        Some(other) => (span(other), number.to_string()),
        None => {
            let end = values.values().map(|value| span(value.get()).end).max()?;
            (end..end, format!(", {}: {number}", Value::from(field)))
        }
    })
}

/// Returns whether a field beside the levels matters to them, such as a second list of levels or a
/// portal for them all.
fn is_about_levels(title: &Title, value: &str) -> bool {
    value.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with('{'))
        || ColumnKind::OF_A_LEVEL
            .into_iter()
            .any(|field| title.fit(field).is_some_and(|fit| fit < Fit::Loose))
}

pub fn object(item: &str) -> Result<HashMap<String, &RawValue>, Damage> {
    if item.len() > MAX_ROW_BYTES {
        return Err(Damage::TooLong);
    }
    serde_json::from_str(item).map_err(|_| Damage::NotAnObject)
}

/// Returns a JSON value as the text of a cell. A number keeps every digit as it is written, unless
/// it is to be read as one.
fn cell(json: &str, is_numeric: bool, depth: usize) -> String {
    if json == "null" {
        String::new()
    } else if is_numeric && let Ok(number) = json.parse::<Number>() {
        number.to_string()
    } else if json.starts_with('"') {
        serde_json::from_str(json).map_or_else(|_| json.to_owned(), string_cell)
    } else if json.starts_with('[') && depth < MAX_DEPTH {
        let items: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
        joined(items.iter().map(|item| cell(item.get(), is_numeric, depth + 1)), ", ")
    } else {
        compact(json)
    }
}

/// Guards a string that starts like a guarded cell, since reading a cell removes one guard.
fn string_cell(text: String) -> String {
    if unguarded(&text) == text { text } else { guarded(&text) }
}

/// Removes the white space between the tokens of valid JSON, and changes no token.
pub fn compact(json: &str) -> String {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let is_kept = |&c: &char| {
        is_in_string ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_in_string || !c.is_ascii_whitespace()
    };
    json.chars().filter(is_kept).collect()
}
