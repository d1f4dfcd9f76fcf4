//! One row of a level file, read as a level, a hand or a round.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use serde_json::value::{RawValue, to_raw_value};

use super::entry::Entry;
use super::kind::ColumnKind;
use super::record::{Cells, Record};
use super::{LevelFile, Place, Syntax, json};
use crate::error::Status;
use crate::rules::calculator::{Button, Keypad, Level, TooLarge, split_list, thousands_warning};
use crate::rules::formula::Goal;
use crate::text::cards::{self, Numbers};
use crate::text::numbers::joined;
use crate::text::puzzle;
use crate::text::table::unguarded;

/// A row under the header. Its cells are parsed on demand, so that skipping it is cheap and
/// another thread can do the parsing.
pub struct Row<'a> {
    /// Counts from 1, and counts bad rows too, so that mending one renumbers no other.
    pub number: usize,
    pub section: Section,
    /// A heading just above the row that could as well be an unfinished level.
    pub(super) doubtful_heading: Option<String>,
    pub(super) file: &'a LevelFile,
    pub(super) record: Record,
}

/// The part of a file that a row is in, as its headings and its column of chapters say.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Section {
    /// The line of the nearest heading above, or 0 if there is none.
    line: usize,
    pub title: Option<Arc<str>>,
    /// Whether the title is from the column, and not from the heading.
    is_from_cell: bool,
}

impl Section {
    pub(super) fn under_heading(line: usize, title: String) -> Self {
        Self { line, title: Some(title.into()), is_from_cell: false }
    }

    pub(super) fn retitle(&mut self, cell: &str) {
        self.is_from_cell = true;
        let title = Some(unguarded(cell)).filter(|title| !title.is_empty());
        if self.title.as_deref() != title.as_deref() {
            self.title = title.map(Arc::from);
        }
    }
}

/// What a row holds.
pub enum Content {
    Level(Entry),
    Numbers(Numbers),
}

/// What is wrong with a row.
#[derive(Debug, PartialEq, Eq)]
pub struct RowError {
    column: Option<ColumnKind>,
    cause: String,
    /// `BadInput` if the row is at fault, and `Failure` if a search gave up on it.
    pub status: Status,
}

impl RowError {
    pub fn new(cause: impl Display) -> Self {
        Self { column: None, cause: cause.to_string(), status: Status::BadInput }
    }

    pub fn in_column(kind: ColumnKind, cause: impl Display) -> Self {
        Self { column: Some(kind), ..Self::new(cause) }
    }
}

impl From<TooLarge> for RowError {
    fn from(cause: TooLarge) -> Self {
        Self { status: Status::Failure, ..Self::new(cause) }
    }
}

impl Row<'_> {
    /// Parses the row as a level, or in a file of hands as numbers.
    pub fn content(&self) -> Result<Content, RowError> {
        if self.file.has_hands() {
            self.numbers().map(Content::Numbers)
        } else {
            self.entry(None).map(Content::Level)
        }
    }

    /// Returns the row's name, which is empty if it has none.
    pub fn name(&self) -> String {
        self.columns(ColumnKind::Name).first().map(|&column| self.cell(column)).unwrap_or_default()
    }

    /// Returns the title of the row's chapter, which is empty if it has none.
    pub fn chapter(&self) -> String {
        if self.section.title.is_some() || !self.columns(ColumnKind::Chapter).is_empty() {
            return self.section.title.as_deref().unwrap_or_default().to_owned();
        }
        // `levels --chapters` names each level after its chapter, as in "Reverse 3".
        let name = self.name();
        let numbered = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
        numbered.map_or("", |(title, _)| title).to_owned()
    }

    /// Returns warnings, with their places, of what may be read otherwise than it was meant.
    pub fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        let heading = self.doubtful_heading.as_ref().map(|title| {
            let (label, line) = (&self.file.label, self.section.line);
            format!("{label}, line {line}: took \"{title:.40}\" for the heading of a chapter")
        });
        heading.into_iter().chain(self.misreading())
    }

    fn misreading(&self) -> Option<String> {
        let doubt = if self.file.has_hands() {
            if self.value(ColumnKind::Target) != "24"
                || cards::hand(&self.value(ColumnKind::Numbers)).is_err()
            {
                return None;
            }
            let cause = "with a target, this is a round of Countdown; for the 24 game, leave the \
                         target out";
            RowError::in_column(ColumnKind::Target, cause)
        } else if let Some(warning) = thousands_warning(&self.value(ColumnKind::Buttons)) {
            RowError::in_column(ColumnKind::Buttons, warning)
        } else {
            let stray = self.decoys().into_iter().find_map(Result::err)?;
            let cause = "is not among the level's buttons, so it is ignored";
            RowError::in_column(ColumnKind::Decoys, format_args!("\"{stray:.40}\" {cause}"))
        };
        Some(format!("warning: {}", self.locate(&doubt)))
    }

    /// Returns the error as a message that names the file, the row and any column to look in.
    pub fn locate(&self, error: &RowError) -> String {
        let column = match error.column.map(|kind| self.columns(kind)) {
            Some(&[column]) => format!(", column {:.40}", self.file.columns.titles.get(column)),
            _ => String::new(),
        };
        let in_sheet = match self.record.sheet_row() {
            row if row == self.file.line_of(&self.record) => String::new(),
            row => format!(", row {row} in a spreadsheet"),
        };
        format!("{}, {}{in_sheet}{column}: {}", self.file.label, self.place(), error.cause)
    }

    /// Returns the start of a message about the whole row, such as `levels.csv, line 4: `.
    pub fn lead(&self) -> String {
        self.locate(&RowError::new(""))
    }

    /// Returns how much of `LevelFile::size` has been read by the end of this row.
    pub fn end(&self) -> usize {
        self.record.end
    }

    pub fn place(&self) -> Place {
        Place::new(
            self.file.line_of(&self.record),
            self.file.has_shared_lines.then_some(self.number),
            &self.name(),
        )
    }

    /// Returns the text in a column, without the apostrophe that guards it from a spreadsheet.
    pub fn cell(&self, column: usize) -> String {
        unguarded(self.raw_cell(column))
    }

    /// Returns what these columns hold, as JSON: an object's values as they are written, and a
    /// table's cells as strings. A value is `None` where an object has no such field.
    pub fn json_values(&self, columns: impl Iterator<Item = usize>) -> Vec<Option<Box<RawValue>>> {
        let string = |column| to_raw_value(&self.cell(column)).ok();
        let Syntax::Json(outline) = &self.file.syntax else { return columns.map(string).collect() };
        let text = &self.file.text[self.record.start..self.record.end];
        let object = json::object(text).unwrap_or_default();
        let value = |column| {
            if outline.is_keyed && column == 0 {
                return string(column);
            }
            let value = object.get(outline.fields.get(column)?)?;
            RawValue::from_string(json::compact(value.get())).ok()
        };
        columns.map(value).collect()
    }

    /// Returns whether the row is in the chapter above it, since its own cell for that is empty.
    pub fn inherits_chapter(&self) -> bool {
        let Section { title, is_from_cell, .. } = &self.section;
        *is_from_cell && title.is_some() && self.value(ColumnKind::Chapter).is_empty()
    }

    /// Returns whether the rows hold the same. In JSON, their fields may be in another order.
    pub fn has_cells_of(&self, other: &Row) -> bool {
        let sorted = |row: &Row| {
            let cells = row.record.cells.iter().flat_map(Cells::iter).map(str::to_owned);
            let mut cells: Vec<_> = cells.collect();
            cells.sort_unstable();
            cells
        };
        sorted(self) == sorted(other)
    }

    /// Returns whether the row leaves this column empty.
    pub fn lacks(&self, kind: ColumnKind) -> bool {
        self.record.cells.is_ok() && self.value(kind).is_empty()
    }

    /// Returns why the row may be misread, in which case a repair must leave this column alone.
    pub fn doubt(&self, kind: ColumnKind) -> Option<String> {
        if thousands_warning(&self.value(ColumnKind::Buttons)).is_some() {
            return Some("its buttons may be misread".to_owned());
        }
        let columns = self.file.columns.doubted_in(self.record.cells.as_ref().ok()?, kind);
        (!columns.is_empty()).then(|| format!("it is read without {columns}"))
    }

    /// Parses the row as a level. An empty target or ops is taken from any `placeholder`.
    pub fn entry(&self, placeholder: Option<Goal>) -> Result<Entry, RowError> {
        let cells = self.whole_cells()?;
        let (name, buttons) = (self.name(), self.value(ColumnKind::Buttons));
        if buttons.is_empty() && name.eq_ignore_ascii_case("total") {
            return Err(RowError::new(
                "this looks like a row of totals; move it to the foot, or rename the level",
            ));
        }
        if cells.iter().filter(|cell| !cell.is_empty()).nth(1).is_none() {
            return Err(RowError::new(
                "the row has only one cell; a heading has up to four words and stands just above a level, and a note goes in a column of its own",
            ));
        }
        let goal = Goal {
            start: self.parse(ColumnKind::Start, puzzle::number)?,
            target: match placeholder {
                Some(goal) if self.lacks(ColumnKind::Target) => goal.target,
                _ => self.parse(ColumnKind::Target, puzzle::number)?,
            },
            ops: match placeholder {
                Some(goal) if self.lacks(ColumnKind::Ops) => goal.ops,
                _ => self.parse(ColumnKind::Ops, puzzle::ops)?,
            },
        };
        let has_portal = !is_nothing(&self.value(ColumnKind::Portal));
        let portal = has_portal.then(|| self.parse(ColumnKind::Portal, str::parse)).transpose()?;
        let bad_buttons = |cause: &str| Err(RowError::in_column(ColumnKind::Buttons, cause));
        let level = match &*buttons {
            "" if has_portal => return bad_buttons("a level with a portal needs buttons"),
            "" => None,
            list if list.contains('#') && list.contains(['?', '!']) => {
                let cause = "a spreadsheet took the buttons for a formula; type ' before them";
                return bad_buttons(&format!("{list:.40}: {cause}"));
            }
            list => Some(
                Keypad::parse(list, portal)
                    .and_then(|it| Level::new(goal, it.with_free_store(self.file.has_free_store)))
                    .map_err(|error| RowError::in_column(ColumnKind::at_fault(&error), error))?,
            ),
        };
        Ok(Entry { name, goal, level, decoys: self.decoys().into_iter().flatten().collect() })
    }

    fn numbers(&self) -> Result<Numbers, RowError> {
        let text = match &self.record.cells {
            // With one column, the commas of a hand need no quotes.
            Ok(cells) if self.file.columns.titles.0.len() == 1 => joined(cells.iter(), " ").into(),
            _ => self.whole_cells().map(|_| self.value(ColumnKind::Numbers))?,
        };
        self.check_numbered_columns()?;
        let has_target = !self.lacks(ColumnKind::Target);
        let target =
            has_target.then(|| self.parse(ColumnKind::Target, cards::target)).transpose()?;
        Numbers::read(text.trim_start_matches('\''), target)
            .map_err(|cause| RowError::in_column(ColumnKind::Numbers, format!("the hand {cause}")))
    }

    /// Refuses a hand in several columns if one holds two numbers, or is empty before one that is not.
    fn check_numbered_columns(&self) -> Result<(), RowError> {
        let columns @ [_, _, ..] = self.columns(ColumnKind::Numbers) else { return Ok(()) };
        let cells = columns.iter().rev().map(|&column| (column, self.raw_cell(column)));
        let mut used = cells.skip_while(|(_, cell)| is_nothing(cell));
        let Some((column, cell)) =
            used.find(|(_, cell)| is_nothing(cell) || cards::words(cell).len() > 1)
        else {
            return Ok(());
        };
        let title = self.file.columns.titles.get(column);
        Err(RowError::new(format!("{title:.40} must hold one number, not \"{cell:.40}\"")))
    }

    /// Returns the row's cells, unless it is damaged or has more of them than the header.
    fn whole_cells(&self) -> Result<&Cells, RowError> {
        let cells = self.record.cells.as_ref().map_err(RowError::new)?;
        if (self.file.columns.titles.0.len()..cells.0.len()).any(|at| !cells.get(at).is_empty()) {
            return Err(RowError::new(
                "the row has more cells than the header; put quotes around a cell that holds the \
                 separator",
            ));
        }
        Ok(cells)
    }

    /// Returns each listed decoy as one of the row's buttons, or else as it is written.
    fn decoys(&self) -> Vec<Result<Button, String>> {
        let list = self.value(ColumnKind::Decoys);
        if is_nothing(&list) {
            return Vec::new();
        }
        let buttons = self.value(ColumnKind::Buttons);
        let buttons: Vec<Button> = split_list(&buttons).flat_map(str::parse).collect();
        let decoy = |label: &str| label.parse().ok().filter(|it| buttons.contains(it));
        split_list(&list).map(|label| decoy(label).ok_or_else(|| label.to_owned())).collect()
    }

    fn columns(&self, kind: ColumnKind) -> &[usize] {
        self.file.columns.of(kind)
    }

    fn raw_cell(&self, column: usize) -> &str {
        self.record.cells.as_ref().map_or("", |cells| cells.get(column))
    }

    /// Returns the text in the column of this kind. Several columns make one list.
    pub fn value(&self, kind: ColumnKind) -> Cow<'_, str> {
        // A spreadsheet's user types an apostrophe to keep any cell as text.
        let value = |&column: &usize| self.raw_cell(column).trim_start_matches('\'');
        match self.columns(kind) {
            [] => "".into(),
            [column] if value(column).contains(";'") => unguarded(value(column)).into(),
            [column] => value(column).into(),
            columns => {
                joined(columns.iter().map(value).filter(|cell| !is_nothing(cell)), ", ").into()
            }
        }
    }

    fn parse<T, E: Display>(
        &self,
        kind: ColumnKind,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, RowError> {
        let text = self.value(kind);
        if text.is_empty() {
            let is_fillable = matches!(kind, ColumnKind::Target | ColumnKind::Ops)
                && !self.lacks(ColumnKind::Buttons);
            let advice =
                if is_fillable { "; a repair of the file (--fix) fills it in" } else { "" };
            return Err(RowError::in_column(kind, format!("the cell is empty{advice}")));
        }
        parse(&text).map_err(|cause| RowError::in_column(kind, format!("\"{text:.40}\": {cause}")))
    }
}

/// Returns whether the cell is what people write for no portal, or for no further button.
fn is_nothing(cell: &str) -> bool {
    ["", "-", "no", "none", "n/a", "null", "false"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(cell))
}
