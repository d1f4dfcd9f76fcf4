//! What the readers of CSV and of JSON share: cells, line numbers, and limits on damage.

use csv::StringRecord;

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

/// A row as a file's format gives it: split into cells, whose meaning is not yet known.
pub struct Record {
    pub line: usize,
    /// How many line breaks stand inside the cells above it. A spreadsheet does not count those.
    pub lines_in_cells: usize,
    /// The offsets of its first byte in the file's text, and of the byte after its last.
    pub start: usize,
    pub end: usize,
    pub cells: Result<Cells, Damage>,
}

impl Record {
    /// Returns the number that a spreadsheet shows beside the row.
    pub fn sheet_row(&self) -> usize {
        self.line - self.lines_in_cells
    }
}

/// A row's cells, which are read without the blanks around them.
pub struct Cells(pub StringRecord);

impl Cells {
    /// Returns the cell in a column, which is empty past the end of the row.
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

/// Returns whether this is white space, a byte order mark, a zero-width space or the end-of-file
/// mark of DOS.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Finds the line numbers of offsets in a text, which must be asked for in rising order.
#[derive(Default)]
pub struct LineCounter {
    offset: usize,
    line_ends: usize,
}

impl LineCounter {
    /// Returns the line at `offset`, counted from 1. The offset must not be inside a CRLF.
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
