//! Level files as JSON: each object is a row, and each field a column.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::columns::{Fit, Meaning, Title};
use super::entry::{Cells, Damage, LineCounter, MAX_ROW_BYTES, Row};
use crate::text::numbers::joined;
use crate::text::table::{guarded, unguarded};

const MAX_FIELDS: usize = 100;

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("the JSON is damaged: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("the objects have more than {MAX_FIELDS} different fields")]
    TooManyFields,
    #[error("\"{0:.40}\" stands beside the levels and would be ignored; move it into them")]
    BesideLevels(String),
}

/// Where the levels stand in a text, and the fields that any of them has.
pub struct Outline {
    start: usize,
    end: usize,
    pub fields: Vec<String>,
}

#[derive(Deserialize)]
struct Wrapper<'a> {
    #[serde(borrow, alias = "Levels", alias = "items", alias = "Items")]
    levels: &'a RawValue,
}

impl Outline {
    /// Reads an array of objects, `{"levels": [...]}`, or one object after another.
    pub fn read(text: &str) -> Result<Self, JsonError> {
        Deserializer::from_str(text).into_iter::<&RawValue>().try_for_each(|raw| raw.map(drop))?;
        let wrapper = text.trim_start().starts_with('{').then(|| serde_json::from_str(text).ok());
        let levels = wrapper.flatten().map_or(text, |Wrapper { levels }| levels.get());
        let start = levels.as_ptr().addr() - text.as_ptr().addr();
        let mut outline = Self { start, end: start + levels.len(), fields: Vec::new() };
        if start > 0 {
            let around = object(&[&text[..start], "null", &text[outline.end..]].concat());
            let mut fields = around.map_err(|_| JsonError::TooManyFields)?.into_iter();
            if let Some((field, _)) = fields.find(|(field, value)| is_about_levels(field, value)) {
                return Err(JsonError::BesideLevels(field));
            }
        }
        let objects = outline.items(text).filter_map(|(_, item)| object(item).ok());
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

    pub fn rows<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Row> {
        let mut lines = LineCounter::default();
        self.items(text).map(move |(start, item)| {
            let cells = object(item).map(|object| {
                let cell = |field| object.get(field).map(cell).unwrap_or_default();
                Cells(self.fields.iter().map(cell).collect())
            });
            Row { number: 0, line: lines.line_at(text, start), end: start + item.len(), cells }
        })
    }

    /// Each item of the arrays, with its offset. One at a time, to keep a large file out of memory.
    fn items<'a>(&self, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let (mut rest, end) = (&text[self.start..self.end], self.end);
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "[,]".contains(c));
            let item = <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok()?.get();
            let start = end - rest.len();
            rest = &rest[item.len()..];
            Some((start, item))
        })
    }
}

/// Such as a second list of levels, or a portal for them all.
fn is_about_levels(field: &str, value: &Value) -> bool {
    let title = Title::new(field);
    value.get(0).is_some_and(Value::is_object)
        || Meaning::ALL.into_iter().any(|field| {
            field != Meaning::Name && title.fit(field).is_some_and(|fit| fit < Fit::Loose)
        })
}

fn object(item: &str) -> Result<Map<String, Value>, Damage> {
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
