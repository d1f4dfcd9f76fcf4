//! Level files as JSON: each object is a row, and each field a column.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::ColumnNames;
use super::columns::{Fit, Meaning, Title};
use super::entry::{Cells, Damage, Entry, LineCounter, MAX_ROW_BYTES, Row};
use crate::text::numbers::joined;
use crate::text::table::{guarded, unguarded};

const MAX_FIELDS: usize = 100;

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
        let mut outline = Self { start, end: start + levels.len(), is_keyed, fields };
        if start > 0 {
            let around = object(&[&text[..start], "null", &text[outline.end..]].concat());
            let mut fields = around.map_err(|_| JsonError::UnreadableWrapper)?.into_iter();
            if let Some((field, _)) =
                fields.find(|(field, value)| is_about_levels(&Title::new(field, names), value))
            {
                return Err(JsonError::BesideLevels(field));
            }
        }
        let objects = outline.items(text).filter_map(|item| object(item.value).ok());
        for (field, _) in objects.flatten() {
            if !outline.fields.contains(&field) {
                outline.fields.push(field);
            }
            if outline.fields.len() > MAX_FIELDS {
                return Err(JsonError::TooManyFields);
            }
        }
        Ok(outline)
    }

    /// An empty list of levels has the usual ones.
    pub fn titles(&self) -> Cells {
        if self.fields.is_empty() {
            Cells(Entry::columns().into_iter().collect())
        } else {
            Cells(self.fields.iter().collect())
        }
    }

    pub fn rows<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Row> {
        let mut lines = LineCounter::default();
        self.items(text).map(move |Item { key, value }| {
            let cells = object(value).map(|object| {
                let cell = |field| object.get(field).map(cell).unwrap_or_default();
                let fields = self.fields.iter().skip(usize::from(self.is_keyed)).map(cell);
                Cells(key.map(|key| self::cell(&key.into())).into_iter().chain(fields).collect())
            });
            let start = offset_in(text, value);
            Row {
                number: 0,
                line: lines.line_at(text, start),
                start,
                end: start + value.len(),
                cells,
            }
        })
    }

    fn items<'a>(&self, text: &'a str) -> impl Iterator<Item = Item<'a>> + use<'a> {
        items(&text[self.start..self.end], self.is_keyed)
    }
}

struct Item<'a> {
    key: Option<String>,
    value: &'a str,
}

/// Those of some arrays, or of one object. One at a time, to keep a large file out of memory.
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
        let key = if is_keyed { Some(serde_json::from_str(next()?).ok()?) } else { None };
        Some(Item { key, value: next()? })
    })
}

/// Whether it is one object that is no level itself, and has objects as values.
fn is_keyed(text: &str, names: &ColumnNames) -> bool {
    let is_field = |Item { key, value }: Item| {
        let title = Title::new(key.as_deref().unwrap_or_default(), names);
        !value.starts_with('{')
            && Meaning::REQUIRED
                .into_iter()
                .chain([Meaning::Numbers])
                .any(|field| title.fit(field).is_some())
    };
    items(text, true).any(|item| item.value.starts_with('{'))
        && !items(text, true).any(is_field)
        && serde_json::from_str::<&RawValue>(text).is_ok()
}

fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The part of an object to replace, and with what, so that its field holds this number.
pub fn edit(object: &str, field: &str, number: i64) -> Option<(Range<usize>, String)> {
    let values: HashMap<String, &RawValue> = serde_json::from_str(object).ok()?;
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

/// Such as a second list of levels, or a portal for them all.
fn is_about_levels(title: &Title, value: &Value) -> bool {
    value.get(0).is_some_and(Value::is_object)
        || Meaning::OF_A_LEVEL
            .into_iter()
            .any(|field| title.fit(field).is_some_and(|fit| fit < Fit::Loose))
}

pub fn object(item: &str) -> Result<Map<String, Value>, Damage> {
    if item.len() > MAX_ROW_BYTES {
        return Err(Damage::TooLong);
    }
    serde_json::from_str(item).map_err(|_| Damage::NotAnObject)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // Readers of a cell take a guard off, and JSON puts none on.
        Value::String(text) if unguarded(text) != *text => guarded(text),
        Value::String(text) => text.clone(),
        Value::Array(items) => joined(items.iter().map(cell), ", "),
        other => other.to_string(),
    }
}
