//! A file's own columns, which JSON and CSV keep after the figures.

use serde_json::value::{RawValue, to_raw_value};

use crate::cli::export::Format;
use crate::levels::{LevelFile, Row};
use crate::text::table::text_cell;

/// A name and a value for a JSON object. The value stays text, so that no number is rounded.
pub type Field = (String, Box<RawValue>);

const CHAPTER: &str = "chapter";

#[derive(Default)]
pub struct OwnColumns {
    /// Each column's index in the file, and its title in the output.
    columns: Vec<(usize, String)>,
    /// Whether a field for the chapter follows them, since a heading is no column.
    adds_chapter: bool,
}

impl OwnColumns {
    /// Finds the columns to keep. Each title in `stale` is dropped once, as a figure of an earlier
    /// run. A title that is one of `ours`, such as a designer's own `grade`, is renamed, and so in JSON
    /// is one that is empty or taken.
    pub fn new(file: &LevelFile, format: Format, ours: &[&str], mut stale: Vec<&str>) -> Self {
        let (mut columns, adds_chapter) = (Vec::new(), file.has_implied_chapters());
        let ours = [ours, if adds_chapter { &[CHAPTER] } else { &[] }].concat();
        for (column, title) in file.other_columns() {
            if let Some(index) = stale.iter().position(|&figure| figure == title) {
                stale.swap_remove(index);
                continue;
            }
            let is_ours = ours.iter().any(|figure| figure.eq_ignore_ascii_case(&title));
            let title = if is_ours { format!("{title} (input)") } else { title };
            let is_taken = title.is_empty() || columns.iter().any(|(_, other)| *other == title);
            let title = match format {
                Format::Json if is_taken => format!("{title} (column {})", column + 1),
                _ => title,
            };
            columns.push((column, title.trim_start().to_owned()));
        }
        Self { columns, adds_chapter }
    }

    /// Returns the titles of these columns, between some others.
    pub fn titles(&self, first: &[&str], last: &[&str]) -> Vec<String> {
        let own = self.columns.iter().map(|(_, title)| title.as_str());
        let all = first.iter().copied().chain(own).chain(self.adds_chapter.then_some(CHAPTER));
        all.chain(last.iter().copied()).map(|title| text_cell(title).into_owned()).collect()
    }

    pub fn cells(&self, row: &Row) -> Vec<String> {
        let own = self.columns.iter().map(|&(column, _)| row.cell(column));
        own.chain(self.chapter(row)).map(cell).collect()
    }

    fn chapter(&self, row: &Row) -> Option<String> {
        self.adds_chapter.then(|| row.section.title.as_deref().unwrap_or_default().to_owned())
    }

    /// Returns the row's own fields for a JSON object.
    pub fn fields(&self, row: &Row) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        if self.columns.is_empty() && !self.adds_chapter {
            return fields;
        }
        let values = row.json_values(self.columns.iter().map(|&(column, _)| column));
        for ((_, title), value) in self.columns.iter().zip(values) {
            fields.extend(value.map(|value| (title.clone(), value)));
        }
        let chapter = self.chapter(row).and_then(|title| to_raw_value(&title).ok());
        fields.extend(chapter.map(|value| (CHAPTER.to_owned(), value)));
        fields
    }
}

/// Returns whether the file has all of these titles among its own columns.
pub fn has_all(file: &LevelFile, titles: &[&str]) -> bool {
    titles.iter().all(|title| file.other_columns().any(|(_, other)| other == *title))
}

/// Guards a cell from a spreadsheet, unless it is a negative number, which must stay a number.
fn cell(text: String) -> String {
    let is_digit = |c: char| c.is_ascii_digit() || c == '.' || c == ',';
    match text.strip_prefix('-') {
        Some(size) if size.chars().all(is_digit) => text,
        _ => text_cell(&text).into_owned(),
    }
}
