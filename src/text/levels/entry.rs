//! One level of a file: a row of cells from either format, read as a level and written again.

use std::borrow::Cow;
use std::fmt::Display;

use csv::StringRecord;
use serde::Serialize;

use super::LevelFile;
use super::columns::Meaning;
use crate::error::Error;
use crate::rules::calculator::{Keypad, Level, LevelError, thousands_warning};
use crate::rules::formula::Goal;
use crate::text::numbers::joined;
use crate::text::puzzle;
use crate::text::table::{labels_cell, text_cell, unguarded};

/// One level, with or without buttons.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub goal: Goal,
    pub level: Option<Level>,
}

/// What is wrong with a row.
#[derive(Debug, PartialEq, Eq)]
pub struct RowError {
    field: Option<Meaning>,
    cause: String,
}

impl RowError {
    pub fn of_row(cause: impl Display) -> Self {
        Self { field: None, cause: cause.to_string() }
    }

    fn of(field: Meaning, cause: impl Display) -> Self {
        Self { field: Some(field), cause: cause.to_string() }
    }
}

impl Entry {
    pub fn unnamed(goal: Goal, keypad: Option<Keypad>) -> Result<Self, Error> {
        let level = keypad.map(|keypad| Level::new(goal, keypad)).transpose();
        Ok(Self { name: String::new(), goal, level: level.map_err(puzzle::blame_flag)? })
    }

    pub fn columns() -> [&'static str; 6] {
        Meaning::ALL.map(Meaning::name)
    }

    /// In the order of `columns`.
    pub fn cells(&self) -> impl Serialize {
        let Goal { start, target, ops } = self.goal;
        let keypad = self.level.as_ref().map(Level::keypad);
        let buttons = keypad.map(|keypad| labels_cell(keypad.buttons()));
        let portal = keypad.and_then(Keypad::portal).map(|portal| portal.to_string());
        (text_cell(&self.name), start, target, ops, buttons, portal)
    }
}

impl LevelFile {
    pub fn entry(&self, row: &Row) -> Result<Entry, RowError> {
        let cells = row.cells.as_ref().map_err(RowError::of_row)?;
        if (self.columns.titles.0.len()..cells.0.len()).any(|at| !cells.get(at).is_empty()) {
            return Err(RowError::of_row(
                "the row has more cells than the header; put quotes around a cell that holds the \
                 separator",
            ));
        }
        let name = self.columns.of(Meaning::Name).first().map_or("", |&at| cells.get(at));
        let buttons = self.value(cells, Meaning::Buttons);
        if buttons.is_empty() && name.eq_ignore_ascii_case("total") {
            return Err(RowError::of_row(
                "this looks like a row of totals; delete it, or rename the level",
            ));
        }
        if cells.iter().filter(|cell| !cell.is_empty()).nth(1).is_none() {
            return Err(RowError::of_row(
                "the row has only one cell; if it is a heading or a comment, delete it",
            ));
        }
        let goal = Goal {
            start: self.read(cells, Meaning::Start, puzzle::number)?,
            target: self.read(cells, Meaning::Target, puzzle::number)?,
            ops: self.read(cells, Meaning::Ops, puzzle::ops)?,
        };
        let has_portal = !is_nothing(&self.value(cells, Meaning::Portal));
        let portal =
            has_portal.then(|| self.read(cells, Meaning::Portal, str::parse)).transpose()?;
        let level = match &*buttons {
            "" if has_portal => {
                return Err(RowError::of(Meaning::Buttons, "a level with a portal needs buttons"));
            }
            "" => None,
            list if list.starts_with('#') && list.ends_with(['?', '!']) => {
                let cause = "a spreadsheet took the buttons for a formula; type ' before them";
                return Err(RowError::of(Meaning::Buttons, format_args!("{list:.40}: {cause}")));
            }
            list => Some(
                Keypad::parse(list, portal)
                    .and_then(|keypad| Level::new(goal, keypad))
                    .map_err(|error| RowError::of(field_at_fault(&error), error))?,
            ),
        };
        Ok(Entry { name: unguarded(name), goal, level })
    }

    /// About a row that can be read, but perhaps not as it was meant.
    pub fn row_warning(&self, row: &Row) -> Option<String> {
        let warning = thousands_warning(&self.value(row.cells.as_ref().ok()?, Meaning::Buttons))?;
        Some(format!("warning: {}", self.locate(row, &RowError::of(Meaning::Buttons, warning))))
    }

    /// A fault, with the file, line and column to look in.
    pub fn locate(&self, row: &Row, fault: &RowError) -> String {
        let column = match fault.field.map(|field| self.columns.of(field)) {
            Some(&[column]) => format!(", column {:.40}", self.columns.titles.get(column)),
            _ => String::new(),
        };
        format!("{}, line {}{column}: {}", self.label, row.line, fault.cause)
    }

    fn value<'a>(&self, cells: &'a Cells, field: Meaning) -> Cow<'a, str> {
        // A spreadsheet's user types an apostrophe to keep any cell as text.
        let value = |&column: &usize| cells.get(column).trim_start_matches('\'');
        match self.columns.of(field) {
            [] => "".into(),
            [column] => value(column).into(),
            columns => {
                joined(columns.iter().map(value).filter(|cell| !is_nothing(cell)), ", ").into()
            }
        }
    }

    fn read<T, E: Display>(
        &self,
        cells: &Cells,
        field: Meaning,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, RowError> {
        let text = self.value(cells, field);
        if text.is_empty() {
            return Err(RowError::of(field, "the cell is empty"));
        }
        parse(&text).map_err(|cause| RowError::of(field, format_args!("\"{text:.40}\": {cause}")))
    }
}

/// What people write where a level has no portal, or no further button.
fn is_nothing(cell: &str) -> bool {
    ["", "-", "no", "none", "n/a", "null", "false"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(cell))
}

fn field_at_fault(error: &LevelError) -> Meaning {
    match error {
        LevelError::StartOffDisplay => Meaning::Start,
        LevelError::TargetOffDisplay => Meaning::Target,
        LevelError::TooManyOps => Meaning::Ops,
        _ => Meaning::Buttons,
    }
}

pub const MAX_ROW_BYTES: usize = 64 * 1024;

/// Each damaged row is read twice, so a file of junk must not have millions.
pub const MAX_DAMAGED_ROWS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("a quote opens a cell and is never closed")]
    UnclosedQuote,
    #[error("the row is too long; the most is {} KiB", MAX_ROW_BYTES / 1024)]
    TooLong,
    #[error("more than {MAX_DAMAGED_ROWS} rows are damaged, so the rest of the file is not read")]
    TooMuch,
    #[error("a level must be an object, such as {{\"start\":1,\"target\":8,\"ops\":2}}")]
    NotAnObject,
}

/// A row that is split into cells and not yet read, so that reading can go to another thread.
pub struct Row {
    /// Counts the rows under the header, bad ones too, so that mending one renumbers no other.
    pub number: usize,
    pub line: usize,
    /// How much of `LevelFile::size` is read with this row.
    pub end: usize,
    pub(super) cells: Result<Cells, Damage>,
}

impl Row {
    pub fn cell(&self, column: usize) -> String {
        unguarded(self.cells.as_ref().map_or("", |cells| cells.get(column)))
    }
}

/// Gives each cell without the blanks around it.
pub struct Cells(pub StringRecord);

impl Cells {
    /// Empty past the end of the row.
    pub fn get(&self, column: usize) -> &str {
        trimmed(self.0.get(column).unwrap_or_default())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(trimmed)
    }
}

fn trimmed(cell: &str) -> &str {
    let is_sign = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    let is_bare = is_sign(cell.as_bytes().first()) && is_sign(cell.as_bytes().last());
    if is_bare { cell } else { cell.trim_matches(is_blank) }
}

/// Byte order marks, zero-width spaces and the end-of-file mark of DOS count as blanks too.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Tells the line of each place in a text, as long as the places only rise.
#[derive(Default)]
pub struct LineCounter {
    offset: usize,
    line_ends: usize,
}

impl LineCounter {
    /// `offset` must not be inside a CRLF.
    pub fn line_at(&mut self, text: &str, offset: usize) -> usize {
        let passed = &text.as_bytes()[self.offset..offset];
        let is_line_end = |&(at, &byte): &(usize, &u8)| {
            byte == b'\n' || (byte == b'\r' && passed.get(at + 1) != Some(&b'\n'))
        };
        self.line_ends += passed.iter().enumerate().filter(is_line_end).count();
        self.offset = offset;
        self.line_ends + 1
    }
}
