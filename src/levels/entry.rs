//! One level of a file: a row of cells from either format, read as a level and written again.

use std::borrow::Cow;
use std::fmt::Display;

use csv::StringRecord;
use serde::Serialize;

use super::LevelFile;
use super::columns::ColumnKind;
use crate::error::Error;
use crate::rules::calculator::{Button, Keypad, Level, Piece, split_list, thousands_warning};
use crate::rules::formula::Goal;
use crate::text::cards::{self, Numbers};
use crate::text::numbers::joined;
use crate::text::puzzle;
use crate::text::table::{labels_cell, text_cell, unguarded};

/// One level, with or without buttons.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub goal: Goal,
    pub level: Option<Level>,
    /// Those of its buttons that are meant to be unneeded.
    pub decoys: Vec<Button>,
}

/// What is wrong with a row.
#[derive(Debug, PartialEq, Eq)]
pub struct RowError {
    kind: Option<ColumnKind>,
    cause: String,
}

impl RowError {
    pub fn of_row(cause: impl Display) -> Self {
        Self { kind: None, cause: cause.to_string() }
    }

    pub fn of(kind: ColumnKind, cause: impl Display) -> Self {
        Self { kind: Some(kind), cause: cause.to_string() }
    }
}

impl Entry {
    pub fn unnamed(goal: Goal, keypad: Option<Keypad>) -> Result<Self, Error> {
        let level = keypad.map(|keypad| Level::new(goal, keypad)).transpose();
        let level = level.map_err(super::flag_error)?;
        Ok(Self { name: String::new(), goal, level, decoys: Vec::new() })
    }

    /// `None` if no button is left.
    pub fn without_decoys(&self) -> Option<Level> {
        self.decoys
            .iter()
            .try_fold(self.level.clone()?, |it, &decoy| it.without(Piece::Button(decoy)))
    }

    pub fn columns() -> [&'static str; 6] {
        std::array::from_fn(|index| ColumnKind::ALL[index].name())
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
        self.entry_with(row, None)
    }

    /// Whether the row's cell for this field is empty.
    pub fn lacks(&self, row: &Row, kind: ColumnKind) -> bool {
        row.cells.as_ref().is_ok_and(|cells| self.value(cells, kind).is_empty())
    }

    /// Why the row may mean something else than it is read as, so that `kind` must not be changed.
    pub fn doubt(&self, row: &Row, kind: ColumnKind) -> Option<String> {
        let cells = row.cells.as_ref().ok()?;
        if thousands_warning(&self.value(cells, ColumnKind::Buttons)).is_some() {
            return Some("its buttons may be misread".to_owned());
        }
        let columns = self.columns.doubted_in(cells, kind);
        (!columns.is_empty()).then(|| format!("it is read without {columns}"))
    }

    /// In a file of hands. With its name.
    pub fn hand(&self, row: &Row) -> Result<(String, Numbers), RowError> {
        let text = match &row.cells {
            // With one column, the commas of a hand need no quotes.
            Ok(cells) if self.columns.titles.0.len() == 1 => joined(cells.iter(), " ").into(),
            _ => self.value(self.cells(row)?, ColumnKind::Numbers),
        };
        let target = if self.lacks(row, ColumnKind::Target) {
            None
        } else {
            Some(self.read(self.cells(row)?, ColumnKind::Target, cards::target)?)
        };
        let hand = Numbers::read(text.trim_start_matches('\''), target)
            .map_err(|cause| RowError::of(ColumnKind::Numbers, format_args!("the hand {cause}")))?;
        let name = self.columns.of(ColumnKind::Name).first().map(|&column| row.cell(column));
        Ok((name.unwrap_or_default(), hand))
    }

    fn cells<'a>(&self, row: &'a Row) -> Result<&'a Cells, RowError> {
        let cells = row.cells.as_ref().map_err(RowError::of_row)?;
        if (self.columns.titles.0.len()..cells.0.len()).any(|at| !cells.get(at).is_empty()) {
            return Err(RowError::of_row(
                "the row has more cells than the header; put quotes around a cell that holds the \
                 separator",
            ));
        }
        Ok(cells)
    }

    /// An empty target or ops is taken from `placeholder`.
    pub fn entry_with(&self, row: &Row, placeholder: Option<Goal>) -> Result<Entry, RowError> {
        let cells = self.cells(row)?;
        let name = self.columns.of(ColumnKind::Name).first().map_or("", |&at| cells.get(at));
        let buttons = self.value(cells, ColumnKind::Buttons);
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
            start: self.read(cells, ColumnKind::Start, puzzle::number)?,
            target: match placeholder {
                Some(goal) if self.lacks(row, ColumnKind::Target) => goal.target,
                _ => self.read(cells, ColumnKind::Target, puzzle::number)?,
            },
            ops: match placeholder {
                Some(goal) if self.lacks(row, ColumnKind::Ops) => goal.ops,
                _ => self.read(cells, ColumnKind::Ops, puzzle::ops)?,
            },
        };
        let has_portal = !is_nothing(&self.value(cells, ColumnKind::Portal));
        let portal =
            has_portal.then(|| self.read(cells, ColumnKind::Portal, str::parse)).transpose()?;
        let level = match &*buttons {
            "" if has_portal => {
                return Err(RowError::of(
                    ColumnKind::Buttons,
                    "a level with a portal needs buttons",
                ));
            }
            "" => None,
            list if list.contains('#') && list.contains(['?', '!']) => {
                let cause = "a spreadsheet took the buttons for a formula; type ' before them";
                return Err(RowError::of(ColumnKind::Buttons, format_args!("{list:.40}: {cause}")));
            }
            list => Some(
                Keypad::parse(list, portal)
                    .and_then(|keypad| {
                        Level::new(goal, keypad.with_free_store(self.has_free_store))
                    })
                    .map_err(|error| RowError::of(ColumnKind::at_fault(&error), error))?,
            ),
        };
        let decoys = self.decoys(cells).into_iter().flatten().collect();
        Ok(Entry { name: unguarded(name), goal, level, decoys })
    }

    /// Each as one of the row's buttons, or else as it is written.
    fn decoys(&self, cells: &Cells) -> Vec<Result<Button, String>> {
        let list = self.value(cells, ColumnKind::Decoys);
        if is_nothing(&list) {
            return Vec::new();
        }
        let buttons = self.value(cells, ColumnKind::Buttons);
        let buttons: Vec<Button> = split_list(&buttons).flat_map(str::parse).collect();
        let decoy = |label: &str| label.parse().ok().filter(|it| buttons.contains(it));
        split_list(&list).map(|label| decoy(label).ok_or_else(|| label.to_owned())).collect()
    }

    /// About a row that can be read, but perhaps not as it was meant.
    pub fn row_warning(&self, row: &Row) -> Option<String> {
        let cells = row.cells.as_ref().ok()?;
        let doubt = if self.has_hands() {
            if self.value(cells, ColumnKind::Target) != "24"
                || cards::hand(&self.value(cells, ColumnKind::Numbers)).is_err()
            {
                return None;
            }
            let cause = "with a target, this is a round of Countdown; for the 24 game, leave the \
                         target out";
            RowError::of(ColumnKind::Target, cause)
        } else if let Some(warning) = thousands_warning(&self.value(cells, ColumnKind::Buttons)) {
            RowError::of(ColumnKind::Buttons, warning)
        } else {
            let stray = self.decoys(cells).into_iter().find_map(Result::err)?;
            let cause = "is not among the level's buttons, so it is ignored";
            RowError::of(ColumnKind::Decoys, format_args!("\"{stray:.40}\" {cause}"))
        };
        Some(format!("warning: {}", self.locate(row, &doubt)))
    }

    /// A fault, with the file, line and column to look in.
    pub fn locate(&self, row: &Row, fault: &RowError) -> String {
        let column = match fault.kind.map(|kind| self.columns.of(kind)) {
            Some(&[column]) => format!(", column {:.40}", self.columns.titles.get(column)),
            _ => String::new(),
        };
        let in_sheet = match row.lines_in_cells {
            0 => String::new(),
            extra => format!(" (row {} in a spreadsheet)", row.line - extra),
        };
        format!("{}, line {}{in_sheet}{column}: {}", self.label, row.line, fault.cause)
    }

    fn value<'a>(&self, cells: &'a Cells, kind: ColumnKind) -> Cow<'a, str> {
        // A spreadsheet's user types an apostrophe to keep any cell as text.
        let value = |&column: &usize| cells.get(column).trim_start_matches('\'');
        match self.columns.of(kind) {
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
        kind: ColumnKind,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, RowError> {
        let text = self.value(cells, kind);
        if text.is_empty() {
            let is_fillable = matches!(kind, ColumnKind::Target | ColumnKind::Ops)
                && !self.value(cells, ColumnKind::Buttons).is_empty();
            let advice =
                if is_fillable { "; a repair of the file (--fix) fills it in" } else { "" };
            return Err(RowError::of(kind, format_args!("the cell is empty{advice}")));
        }
        parse(&text).map_err(|cause| RowError::of(kind, format_args!("\"{text:.40}\": {cause}")))
    }
}

/// What people write where a level has no portal, or no further button.
fn is_nothing(cell: &str) -> bool {
    ["", "-", "no", "none", "n/a", "null", "false"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(cell))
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
    /// How many line breaks stand inside the cells above it. A spreadsheet does not count those.
    pub(super) lines_in_cells: usize,
    pub(super) start: usize,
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
