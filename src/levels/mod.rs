//! Reads level files: levels, hands or rounds as CSV, JSON or a workbook, however they were saved.
//!
//! `LevelFile::rows` is the one way to read them, and a bad row costs no other row.

mod advice;
mod args;
mod columns;
mod document;
mod edit;
mod entry;
mod json;
mod kind;
mod options;
mod outline;
mod place;
mod record;
mod row;
mod table;
mod title;

pub use self::args::{KeypadArgs, LevelArgs, complete_goal, flag_error};
use self::columns::{ColumnError, Columns};
pub use self::document::Document;
pub use self::edit::Edit;
pub use self::entry::Entry;
pub use self::kind::ColumnKind;
pub use self::options::{ColumnNames, ImportOptions};
use self::outline::{Foot, starts_with_chapter_word};
pub use self::place::Place;
use self::record::{Cells, Record};
pub use self::row::{Content, Row, RowError, Section};
use self::table::{Header, Missing};
use crate::error::{Error, FlagFault, Result};
use crate::text::cards::is_bare_line;
use crate::text::numbers::joined;
use crate::text::table::unguarded;

/// The columns that `difficulty` adds to a level's own.
pub const FIGURES: [&str; 8] =
    ["score", "band", "solvable", "shortest", "ways", "bits", "grade", "solution"];

const NO_HEADER: &str = "no header names the columns start, target and ops; put the levels under a \
                         row like name,start,target,ops,buttons,portal, in a workbook or as CSV in \
                         UTF-8, or save them as JSON with no comment or other text around it. Hands \
                         go under the title numbers, or under n1, n2 and so on";

pub struct LevelFile {
    label: String,
    text: String,
    syntax: Syntax,
    columns: Columns,
    foot: Foot,
    /// Whether the first rows are on one line, so that a line does not name a row.
    has_shared_lines: bool,
    has_free_store: bool,
    note: Option<String>,
    is_sheet: bool,
}

enum Syntax {
    /// The header of bare lines of numbers is on line 0.
    Table {
        separator: char,
        header_line: usize,
    },
    Json(json::Outline),
}

impl LevelFile {
    /// Reads a file as it was saved. Messages call it `label`.
    pub fn from_bytes(label: String, bytes: Vec<u8>, options: &ImportOptions) -> Result<Self> {
        let document = Document::read(&label, &bytes, options)?;
        // Tidying copies the text, and a large file must not be in memory three times.
        drop(bytes);
        Self::new(label, document, options)
    }

    /// Finds the format of the text, and what each of its columns holds.
    pub fn new(label: String, document: Document, options: &ImportOptions) -> Result<Self> {
        let Document { mut text, note, is_sheet } = document;
        let names = &options.columns;
        let (syntax, titles) = Syntax::detect(&text, names)
            .map_err(|cause| Error::BadInput(format!("{label}: {cause}")))?;
        let mut place = label.clone();
        if let Syntax::Table { separator, header_line } = syntax {
            text = table::tidy(&text, separator);
            let mut records = table::Records::new(&text, separator);
            let line = if is_sheet { sheet_row(&mut records, header_line) } else { header_line };
            place.extend((line > 0).then(|| format!(", line {line}")));
        }
        let rows = syntax.records(&text).filter_map(|record| record.cells.ok());
        let is_keyed = matches!(&syntax, Syntax::Json(outline) if outline.is_keyed);
        let columns = Columns::new(titles, is_keyed, names, rows).map_err(|error| match error {
            ColumnError::Other(cause) => Error::BadInput(format!("{place}: {cause}")),
            ColumnError::Missing { cause, examples } => {
                let cause = format!("{place}: {cause}; say which is which, as in");
                let fault = FlagFault::BadValue(format!(
                    "{cause} {}",
                    joined(&examples, ", or for hands ")
                ));
                let flag = |example: &ColumnNames| {
                    let list = example.to_string();
                    let is_plain = list.chars().all(|c| c.is_alphanumeric() || "=,_-".contains(c));
                    format!(
                        "--columns {}",
                        if is_plain { list.as_str().into() } else { shell_words::quote(&list) }
                    )
                };
                let flags = joined(examples.iter().map(flag), ", or for hands ");
                Error::flag("columns", fault, format!("{cause} {flags}"))
            }
        })?;
        let (foot, has_shared_lines) = match syntax {
            Syntax::Table { separator, header_line } => {
                (Foot::find(&text, separator, header_line, &columns), false)
            }
            Syntax::Json(_) => {
                let lines: Vec<_> = syntax.records(&text).take(3).map(|it| it.line).collect();
                (Foot::none(), lines.windows(2).any(|pair| pair[0] == pair[1]))
            }
        };
        Ok(Self {
            label,
            text,
            syntax,
            columns,
            foot,
            has_shared_lines,
            has_free_store: options.free_store,
            note,
            is_sheet,
        })
    }

    /// Returns whether the rows are numbers for the 24 game or for Countdown, and not levels.
    pub fn has_hands(&self) -> bool {
        !self.columns.of(ColumnKind::Numbers).is_empty()
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn is_sheet(&self) -> bool {
        self.is_sheet
    }

    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// Returns the line that messages give for a record. In a workbook, that is the sheet's row.
    fn line_of(&self, record: &Record) -> usize {
        if self.is_sheet { record.sheet_row() } else { record.line }
    }

    /// Says which sheet is read and which rows are passed over, and warns about columns that are
    /// ignored and perhaps should not be.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let warn = |warning| format!("warning: {}: {warning}", self.label);
        let mut records = self.syntax.records(&self.text);
        let pass_over = move |&(line, ref text): &(usize, String)| {
            let line = if self.is_sheet { sheet_row(&mut records, line) } else { line };
            format!(
                "{}, line {line}: passed over \"{text:.40}\" at the foot, which is no level",
                self.label
            )
        };
        let warnings = self.columns.warnings.iter().map(warn);
        self.note.clone().into_iter().chain(warnings).chain(self.foot.rows.iter().map(pass_over))
    }

    /// Returns the rows under the header, in order. Every reader of a file numbers them by this.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let is_table = matches!(self.syntax, Syntax::Table { .. });
        let is_header =
            |record: &Record| record.cells.as_ref().is_ok_and(|it| self.columns.is_header_row(it));
        let with_heading = move |record: Record| {
            let cells = record.cells.as_ref().ok().filter(|_| is_table);
            (cells.and_then(|cells| self.columns.heading(cells)), record)
        };
        let records = self.syntax.records(&self.text).take_while(|it| it.start < self.foot.start);
        let mut records = records.filter(move |it| !is_header(it)).map(with_heading).peekable();
        let (mut number, mut section) = (0, Section::default());
        std::iter::from_fn(move || {
            let (heading, mut record) = records.next()?;
            // Text with no level under it is no heading, and is reported as a bad row.
            let mut doubtful_heading = None;
            if let Some(title) = heading
                && let Some((_, first)) = records.next_if(|(next, _)| next.is_none())
            {
                doubtful_heading = (!starts_with_chapter_word(&title)).then(|| title.clone());
                section = Section::under_heading(self.line_of(&record), title);
                record = first;
            }
            // A spreadsheet saves merged cells as one that is filled and others that are empty.
            let chapter =
                record.cells.as_ref().ok().zip(self.columns.of(ColumnKind::Chapter).first());
            if let Some(title) =
                chapter.map(|(cells, &it)| cells.get(it)).filter(|it| !it.is_empty() || !is_table)
            {
                section.retitle(title);
            }
            number += 1;
            Some(Row { number, section: section.clone(), doubtful_heading, file: self, record })
        })
    }

    /// Returns whether the rows have chapters that no column titled `chapter` holds.
    pub fn has_implied_chapters(&self) -> bool {
        const TOP_ROWS: usize = 10_000;
        match self.columns.of(ColumnKind::Chapter) {
            [column] => !self.columns.titles.get(*column).eq_ignore_ascii_case("chapter"),
            _ => self.rows().take(TOP_ROWS).any(|row| row.section.title.is_some()),
        }
    }

    /// Returns the title of a column that seems to hold chapters, if none is read as that.
    pub fn unread_chapters(&self) -> Option<String> {
        let mut titles = self.other_columns().map(|(_, title)| title);
        titles
            .find(|title| starts_with_chapter_word(title))
            .filter(|_| self.columns.of(ColumnKind::Chapter).is_empty())
    }

    /// Returns the index and the title of each column that is no part of a level.
    pub fn other_columns(&self) -> impl Iterator<Item = (usize, String)> {
        let Columns { ignored, titles, .. } = &self.columns;
        ignored.iter().map(|&column| (column, unguarded(titles.get(column))))
    }
}

/// Reads on to the record that starts on this line of a sheet's CSV, and returns its row.
fn sheet_row(records: &mut impl Iterator<Item = Record>, line: usize) -> usize {
    records.find(|it| it.line == line).map_or(line, |it| it.sheet_row())
}

impl Syntax {
    /// Finds the format of the text, and the titles of its columns.
    fn detect(text: &str, names: &ColumnNames) -> Result<(Self, Cells), String> {
        if text.trim().is_empty() {
            return Err("the file is empty".to_owned());
        }
        let mut json_error = None;
        if text.trim_start().starts_with(['[', '{']) {
            match json::Outline::read(text, names) {
                Ok(outline) => {
                    let titles = outline.titles();
                    return Ok((Self::Json(outline), titles));
                }
                Err(error) => json_error = Some(error),
            }
        }
        let header = table::find_header(text, names);
        if json_error.is_none()
            && header.is_none()
            && text.trim_start().split(['\r', '\n']).next().is_some_and(is_bare_line)
        {
            let titles = Cells([ColumnKind::Numbers.name()].into_iter().collect());
            return Ok((Self::Table { separator: ',', header_line: 0 }, titles));
        }
        let header = header.or_else(|| table::wordiest_row(text));
        // A table's title may start with a bracket too, so a good header overrules the error.
        if let Some(error) = json_error
            && header.as_ref().is_none_or(|header| header.missing > Missing::OnlyNumbers)
        {
            return Err(error.to_string());
        }
        let Header { separator, line, titles, .. } = header.ok_or(NO_HEADER)?;
        Ok((Self::Table { separator, header_line: line }, titles))
    }

    /// Returns the records under the header.
    fn records<'a>(&'a self, text: &'a str) -> Box<dyn Iterator<Item = Record> + Send + 'a> {
        match *self {
            Self::Table { separator, header_line } => Box::new(
                table::Records::new(text, separator).skip_while(move |it| it.line <= header_line),
            ),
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
        let file = LevelFile::new(
            String::new(),
            String::from_utf8_lossy(bytes).into_owned().into(),
            &ImportOptions::default(),
        )
        .ok()?;
        Some(file.rows().map(|row| row.entry(None)).collect())
    }

    #[test]
    fn a_long_field_beside_the_levels_is_named_as_the_cause() {
        let text = format!(r#"{{"levels": [], "notes": "{}"}}"#, "a".repeat(record::MAX_ROW_BYTES));
        let error =
            LevelFile::new("a.json".into(), text.into(), &ImportOptions::default()).err().unwrap();
        assert!(error.to_string().starts_with("a.json: what stands beside the levels"), "{error}");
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
            let goal = Goal { start, target, ops: ops.try_into().unwrap() };
            let keypad = Keypad::parse(&buttons.join(" "), portal.map(|text| text.parse().unwrap())).ok();
            let entry = Entry { name, goal, level: keypad.map(|keypad| Level::new(goal, keypad).unwrap()), decoys: Vec::new() };
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.serialize(Entry::columns()).unwrap();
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
            prop_assert_eq!((last.goal.target, last.level.is_some()), (2, true));
        }
    }
}
