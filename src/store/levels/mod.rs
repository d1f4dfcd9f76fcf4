//! Level files: tables of calculator puzzles, read however a spreadsheet or a person saved them.

mod header;
mod records;
mod source;

use std::fmt::Display;
use std::path::Path;

use self::header::{Field, Header};
use self::records::{Record, Records};
pub use self::source::is_stdin;
use crate::error::{Error, Result};
use crate::rules::calculator::{Keypad, Level, LevelError};
use crate::rules::formula::Puzzle;
use crate::text::cells::{optional_cell, text_cell, unguarded};
use crate::text::numbers::joined;
use crate::text::puzzle;

/// One level, with or without buttons.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub puzzle: Puzzle,
    pub level: Option<Level>,
}

impl Entry {
    pub fn columns() -> [&'static str; 6] {
        Field::ALL.map(Field::name)
    }

    pub fn cells(&self) -> [String; 6] {
        let keypad = self.level.as_ref().map(Level::keypad);
        [
            text_cell(&self.name),
            self.puzzle.start.to_string(),
            self.puzzle.target.to_string(),
            self.puzzle.ops.to_string(),
            optional_cell(keypad.map(|keypad| text_cell(&joined(keypad.buttons(), " ")))),
            optional_cell(keypad.and_then(Keypad::portal)),
        ]
    }
}

pub struct Row {
    /// Counts the rows under the header, bad ones too, so that mending one renumbers no other.
    pub number: usize,
    pub line: usize,
    pub entry: Result<Entry, RowError>,
}

/// What is wrong with a row.
#[derive(Debug, PartialEq, Eq)]
pub struct RowError {
    field: Option<Field>,
    cause: String,
}

impl RowError {
    pub fn of_row(cause: impl Display) -> Self {
        Self { field: None, cause: cause.to_string() }
    }

    fn of(field: Field, cause: impl Display) -> Self {
        Self { field: Some(field), cause: cause.to_string() }
    }
}

pub struct LevelFile {
    label: String,
    text: String,
}

impl LevelFile {
    /// `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        let label = if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() };
        match source::read(path) {
            Ok(text) => Ok(Self { label, text }),
            Err(cause) => Err(Error::BadInput(format!("cannot read {label}: {cause}"))),
        }
    }

    pub fn size(&self) -> usize {
        self.text.len()
    }

    pub fn rows(&self) -> Result<Rows<'_>> {
        let (header, records) = Header::find(&self.text)
            .map_err(|cause| Error::BadInput(format!("{}: {cause}", self.label)))?;
        Ok(Rows { header, records, number: 0 })
    }

    /// A fault, with the file, line and column to look in.
    pub fn locate(&self, line: usize, fault: &RowError) -> impl Display {
        let column =
            fault.field.map(|field| format!(", column {}", field.name())).unwrap_or_default();
        format!("{}, line {line}{column}: {}", self.label, fault.cause)
    }
}

pub struct Rows<'a> {
    header: Header,
    records: Records<'a>,
    number: usize,
}

impl Rows<'_> {
    pub fn bytes_left(&self) -> usize {
        self.records.bytes_left()
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        // A header comes again where packs were pasted together.
        let Record { line, cells } = self.records.find(|record| {
            !record.cells.as_ref().is_ok_and(|cells| self.header.is_repeated_by(cells))
        })?;
        self.number += 1;
        let entry =
            cells.map_err(RowError::of_row).and_then(|cells| read_entry(&self.header, &cells));
        Some(Row { number: self.number, line, entry })
    }
}

fn read_entry(header: &Header, cells: &[impl AsRef<str>]) -> Result<Entry, RowError> {
    if cells.iter().skip(header.width()).any(|cell| !cell.as_ref().is_empty()) {
        return Err(RowError::of_row(
            "the row has more cells than the header; put quotes around a cell that holds the \
             separator",
        ));
    }
    let cell =
        |field| header.position(field).and_then(|index| cells.get(index)).map_or("", AsRef::as_ref);
    // A spreadsheet's user types an apostrophe to keep any cell as text.
    let value = |field| cell(field).trim_start_matches('\'');
    if value(Field::Buttons).is_empty() && cell(Field::Name).eq_ignore_ascii_case("total") {
        return Err(RowError::of_row(
            "this looks like a row of totals; delete it, or rename the level",
        ));
    }
    let puzzle = Puzzle {
        start: read_cell(Field::Start, value(Field::Start), puzzle::number)?,
        target: read_cell(Field::Target, value(Field::Target), puzzle::number)?,
        ops: read_cell(Field::Ops, value(Field::Ops), puzzle::ops)?,
    };
    let portal = match value(Field::Portal) {
        "" => None,
        text => Some(read_cell(Field::Portal, text, str::parse)?),
    };
    let level = match value(Field::Buttons) {
        "" if portal.is_some() => {
            return Err(RowError::of(Field::Buttons, "a level with a portal needs buttons"));
        }
        "" => None,
        list => Some(
            Keypad::parse(list, portal)
                .and_then(|keypad| Level::new(puzzle, keypad))
                .map_err(|error| RowError::of(field_at_fault(&error), error))?,
        ),
    };
    Ok(Entry { name: unguarded(cell(Field::Name)).to_owned(), puzzle, level })
}

fn read_cell<T, E: Display>(
    field: Field,
    text: &str,
    read: impl Fn(&str) -> Result<T, E>,
) -> Result<T, RowError> {
    if text.is_empty() {
        return Err(RowError::of(field, "the cell is empty"));
    }
    read(text).map_err(|cause| RowError::of(field, format_args!("\"{text:.40}\": {cause}")))
}

fn field_at_fault(error: &LevelError) -> Field {
    match error {
        LevelError::StartOffDisplay => Field::Start,
        LevelError::TargetOffDisplay => Field::Target,
        LevelError::TooManyOps => Field::Ops,
        _ => Field::Buttons,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded_cases;

    fn entries(bytes: &[u8]) -> Option<Vec<Result<Entry, RowError>>> {
        let file = LevelFile { label: String::new(), text: source::decode(bytes.to_vec()) };
        file.rows().ok().map(|rows| rows.map(|row| row.entry).collect())
    }

    proptest! {
        #![proptest_config(seeded_cases(1000))]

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
            let puzzle = Puzzle { start, target, ops: ops.try_into().unwrap() };
            let keypad = Keypad::parse(&buttons.join(" "), portal.map(|text| text.parse().unwrap())).ok();
            let entry = Entry { name, puzzle, level: keypad.map(|keypad| Level::new(puzzle, keypad).unwrap()) };
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(Entry::columns()).unwrap();
            writer.write_record(entry.cells()).unwrap();
            prop_assert_eq!(entries(&writer.into_inner().unwrap()), Some(vec![Ok(entry)]));
        }

        #[test]
        fn any_bytes_cost_neither_a_panic_nor_the_next_row(
            junk in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(b"\",,;\t\r\n 1+".to_vec())], 0..60),
        ) {
            drop(entries(&junk));
            let file = [b"start,target,ops,buttons\n", &junk[..], "\n1,2,3,×2\n".as_bytes()].concat();
            let last = entries(&file).unwrap().pop().unwrap().unwrap();
            prop_assert_eq!(&last.cells()[1..5], ["1", "2", "3", "x2"]);
        }
    }
}
