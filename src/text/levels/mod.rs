//! Level files: calculator puzzles as CSV or JSON, however a program or a person saved them.

mod columns;
mod entry;
mod json;
mod record;
mod table;
mod titles;

use std::fmt::Display;

use self::columns::Columns;
use self::entry::Fields;
pub use self::entry::{Entry, RowError};
use self::record::{Cells, Damage, Record};
use crate::error::{Error, Result};
use crate::text::cells::unguarded;

/// The columns that `difficulty` adds to a level's own.
pub const FIGURES: [&str; 8] =
    ["score", "band", "solvable", "shortest", "ways", "bits", "grade", "solution"];

const NO_HEADER: &str = "no header names the columns start, target and ops; save the levels as CSV \
                         in UTF-8 under a row like name,start,target,ops,buttons,portal, or as \
                         JSON with no comment or other text around it";

pub struct LevelFile {
    label: String,
    text: String,
    format: Format,
    columns: Columns,
}

enum Format {
    Table { separator: char, header_line: usize },
    Json(json::Outline),
}

/// A row that is split into cells and not yet read, so that reading can go to another thread.
pub struct Row {
    /// Counts the rows under the header, bad ones too, so that mending one renumbers no other.
    pub number: usize,
    pub line: usize,
    /// How much of `LevelFile::size` is read with this row.
    pub end: usize,
    cells: Result<Cells, Damage>,
}

impl LevelFile {
    pub fn from_text(label: String, mut text: String) -> Result<Self> {
        let refuse =
            |place: &str, cause: &dyn Display| Error::BadInput(format!("{label}{place}: {cause}"));
        let outline = text.trim_start().starts_with(['[', '{']).then(|| json::Outline::read(&text));
        let (format, titles, place) = match outline {
            Some(Ok(outline)) => {
                let titles = match &outline.fields[..] {
                    [] => Entry::columns().into_iter().collect(),
                    fields => fields.iter().collect(),
                };
                (Format::Json(outline), Cells(titles), String::new())
            }
            // A table's title may start with a bracket too.
            _ => match (table::find_header(&text), outline) {
                (header, Some(Err(cause))) if header.as_ref().is_none_or(|h| h.missing > 0) => {
                    return Err(refuse("", &cause));
                }
                (None, _) if text.trim().is_empty() => {
                    return Err(refuse("", &"the file is empty"));
                }
                (None, _) => return Err(refuse("", &NO_HEADER)),
                (Some(table::Header { separator, line, titles, .. }), _) => {
                    text = table::tidy(&text, separator);
                    let format = Format::Table { separator, header_line: line };
                    (format, titles, format!(", line {line}"))
                }
            },
        };
        let rows = format.records(&text).filter_map(|record| record.cells.ok());
        let columns = Columns::new(titles, rows).map_err(|cause| refuse(&place, &cause))?;
        Ok(Self { label, text, format, columns })
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// About columns that are ignored and perhaps should not be.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.columns.warnings.iter().map(|warning| format!("warning: {}: {warning}", self.label))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let is_header = |record: &Record| {
            record.cells.as_ref().is_ok_and(|cells| self.columns.are_repeated_by(cells))
        };
        let records = self.format.records(&self.text).filter(move |record| !is_header(record));
        records.zip(1..).map(|(Record { line, end, cells }, number)| Row {
            number,
            line,
            end,
            cells,
        })
    }

    pub fn entry(&self, row: &Row) -> Result<Entry, RowError> {
        self.fields(row).map_err(RowError::of_row)?.entry()
    }

    /// About a row that can be read, but perhaps not as it was meant.
    pub fn row_warning(&self, row: &Row) -> Option<String> {
        let warning = self.fields(row).ok()?.warning()?;
        Some(format!("warning: {}", self.locate(row, &warning)))
    }

    /// The columns that are no part of a level, each with its title.
    pub fn other_columns(&self) -> impl Iterator<Item = (usize, &str)> {
        self.columns.ignored.iter().map(|&column| (column, unguarded(self.columns.title(column))))
    }

    /// A fault, with the file, line and column to look in.
    pub fn locate(&self, row: &Row, fault: &RowError) -> String {
        let column = match fault.field.map(|field| self.columns.of(field)) {
            Some(&[column]) => format!(", column {:.40}", self.columns.title(column)),
            _ => String::new(),
        };
        format!("{}, line {}{column}: {}", self.label, row.line, fault.cause)
    }

    fn fields<'a>(&'a self, row: &'a Row) -> Result<Fields<'a>, &'a Damage> {
        Ok(Fields { columns: &self.columns, cells: row.cells.as_ref()? })
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.as_ref().map_or("", |cells| unguarded(cells.get(column)))
    }
}

impl Format {
    fn records<'a>(&'a self, text: &'a str) -> Box<dyn Iterator<Item = Record> + Send + 'a> {
        match *self {
            Self::Table { separator, header_line } => {
                let records = table::Records::new(text, separator);
                Box::new(records.skip_while(move |record| record.line <= header_line))
            }
            Self::Json(ref outline) => Box::new(outline.records(text)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::calculator::{Keypad, Level};
    use crate::rules::formula::Goal;
    use crate::rules::seeded_cases;

    fn entries(bytes: &[u8]) -> Option<Vec<Result<Entry, RowError>>> {
        let file =
            LevelFile::from_text(String::new(), String::from_utf8_lossy(bytes).into()).ok()?;
        Some(file.rows().map(|row| file.entry(&row)).collect())
    }

    proptest! {
        #![proptest_config(seeded_cases(3000))]

        #[test]
        fn an_entry_reads_back_as_it_was_written(
            name in r#"([-'=@+",;a-zé数]([-'=", ;\na-z]{0,8}[a-z"'])?)?"#,
            (start, target, ops) in (-999_999..=999_999_i64, -999_999..=999_999_i64, 1..=1_000_000_u64),
            buttons in prop::sample::subsequence(
                vec!["-2", "+3", "05", "x-4", "1=>00", "<<", "[+]1", "Store", "+/-"],
                0..5,
            ),
            portal in prop::option::of("[3-6]to[12]"),
        ) {
            let puzzle = Goal { start, target, ops: ops.try_into().unwrap() };
            let keypad = Keypad::parse(&buttons.join(" "), portal.map(|text| text.parse().unwrap())).ok();
            let entry = Entry { name, puzzle, level: keypad.map(|keypad| Level::new(puzzle, keypad).unwrap()) };
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.serialize(entry.cells()).unwrap();
            prop_assert_eq!(entries(&writer.into_inner().unwrap()), Some(vec![Ok(entry)]));
        }

        #[test]
        fn any_bytes_cost_neither_a_panic_nor_the_next_row(
            junk in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(b"\",,;\t\r\n 1+[]{}:".to_vec())], 0..60),
        ) {
            drop(entries(&junk));
            let file = [b"start,target,ops,buttons\n", &junk[..], "\n1,2,3,×2\n".as_bytes()].concat();
            let last = entries(&file).unwrap().pop().unwrap().unwrap();
            prop_assert_eq!((last.puzzle.target, last.level.is_some()), (2, true));
        }
    }
}
