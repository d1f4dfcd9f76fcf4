//! Level files as CSV: the separator, the header, and damage that costs one row and no more.

use std::cmp::Reverse;
use std::io::{Read, Take};
use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

use super::kind::ColumnKind;
use super::options::ColumnNames;
use super::record::{
    Cells, Damage, LineCounter, MAX_DAMAGED_ROWS, MAX_ROW_BYTES, Record, is_blank,
};
use super::title::Title;
use crate::text::cards::Numbers;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// How many title rows may stand above the header.
const MAX_TITLE_ROWS: usize = 1000;

/// The most line ends that csv is left to skip before a row.
const MAX_GAP: usize = 1024;

pub struct Header {
    pub separator: char,
    pub line: usize,
    pub titles: Cells,
    pub missing: Missing,
}

/// What a header lacks, ordered from the best header to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Missing {
    Nothing,
    /// The header suits only a file of hands. A title row above a better header may look so too.
    OnlyNumbers,
    /// The header lacks so many of start, target and ops.
    Columns(usize),
}

/// Returns the first row that lacks the fewest required columns, under any separator.
pub fn find_header(text: &str, names: &ColumnNames) -> Option<Header> {
    let mut best: Option<Header> = None;
    for separator in SEPARATORS {
        for Record { line, cells, .. } in Records::new(text, separator).take(MAX_TITLE_ROWS + 1) {
            let worst = (Missing::Columns(ColumnKind::REQUIRED.len()), 0);
            let to_beat = best.as_ref().map_or(worst, |best| (best.missing, best.line));
            if (Missing::Nothing, line) >= to_beat {
                break;
            }
            let Ok(titles) = cells else { continue };
            let has = |field| titles.iter().any(|it| Title::new(it, names).fit(field).is_some());
            let missing = match ColumnKind::missing(has).len() {
                0 if has(ColumnKind::Start) => Missing::Nothing,
                0 => Missing::OnlyNumbers,
                count => Missing::Columns(count),
            };
            if (missing, line) < to_beat {
                best = Some(Header { separator, line, titles, missing });
            }
        }
    }
    best
}

/// Guesses a header where no title is known: the first of the top rows with the most words, if it
/// has enough or a hand stands under it.
pub fn wordiest_row(text: &str) -> Option<Header> {
    const TOP_ROWS: usize = 20;
    let is_title =
        |title: &&str| title.starts_with(char::is_alphabetic) && !title.contains(char::is_control);
    let words = |header: &Header| header.titles.iter().filter(is_title).count();
    let rows = SEPARATORS.into_iter().flat_map(|separator| {
        Records::new(text, separator).take(TOP_ROWS).filter_map(
            move |Record { line, cells, .. }| {
                Some(Header {
                    separator,
                    line,
                    titles: cells.ok()?,
                    missing: Missing::Columns(ColumnKind::REQUIRED.len()),
                })
            },
        )
    });
    let is_above_a_hand = |header: &Header| {
        let next = Records::new(text, header.separator).find(|record| record.line > header.line);
        let cells = next.and_then(|record| record.cells.ok());
        cells.is_some_and(|cells| cells.iter().any(|cell| Numbers::read(cell, None).is_ok()))
    };
    rows.min_by_key(|row| (Reverse(words(row)), row.line)).filter(|it| {
        words(it) >= ColumnKind::REQUIRED.len() || words(it) > 0 && is_above_a_hand(it)
    })
}

/// Returns where a cell's value stands in an untidied row, without its quotes and blanks, and how
/// many separators the row lacks if it ends before that cell.
pub fn value_span(row: &str, separator: char, column: usize) -> (Range<usize>, usize) {
    let ends_cell = |c| c == separator || LINE_ENDS.contains(&c);
    let (mut start, mut index) = (0, 0);
    loop {
        start = row.len() - row[start..].trim_start_matches(|c| is_blank(c) && !ends_cell(c)).len();
        let mut unquoted = &row[start..];
        while let Some(inside) = unquoted.strip_prefix('"') {
            unquoted = inside.split_once('"').unwrap_or_default().1;
        }
        let end = row.len() - unquoted.trim_start_matches(|c| !ends_cell(c)).len();
        if index == column {
            let cell = row[start..end].trim_end_matches(is_blank);
            let quotes =
                usize::from(cell.len() > 1 && cell.starts_with('"') && cell.ends_with('"'));
            return (start + quotes..start + cell.len() - quotes, 0);
        } else if !row[end..].starts_with(separator) {
            return (end..end, column - index);
        }
        start = end + separator.len_utf8();
        index += 1;
    }
}

/// Removes the blanks before opening quotes, and adds a final line end.
///
/// People type `a, "b, c"`, but csv sees a quote only if no blank comes before it. At the very end
/// of a text, csv also closes an open quote silently.
pub fn tidy(text: &str, separator: char) -> String {
    let ends_cell = |c| c == separator || LINE_ENDS.contains(&c);
    let mut tidied = String::with_capacity(text.len() + 1);
    let mut pieces = text.split('"').enumerate().peekable();
    while let Some((quotes_before, piece)) = pieces.next() {
        let Some((_, next)) = pieces.peek() else { return tidied + piece + "\n" };
        let is_escaped_quote = quotes_before % 2 == 1 && next.is_empty();
        let bare = piece.trim_end_matches(|c| is_blank(c) && !ends_cell(c));
        tidied += if bare.ends_with(ends_cell) && !is_escaped_quote { bare } else { piece };
        tidied.push('"');
    }
    tidied
}

/// An iterator over the rows of a table that are not blank.
pub struct Records<'a> {
    text: &'a str,
    separator: char,
    reader: csv::Reader<Take<&'a [u8]>>,
    /// Where in the text the reader began.
    origin: usize,
    lines: LineCounter,
    lines_in_cells: usize,
    damaged_rows: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        let reader = reader(text, separator);
        let lines = LineCounter::default();
        Self { text, separator, reader, origin: 0, lines, lines_in_cells: 0, damaged_rows: 0 }
    }

    fn offset(&self) -> usize {
        self.origin + self.reader.position().byte() as usize
    }

    fn restart_at(&mut self, offset: usize) {
        self.reader = reader(&self.text[offset..], self.separator);
        self.origin = offset;
    }

    fn read(&mut self, start: usize) -> Result<Cells, Damage> {
        // Without a limit, one row could be the whole file, at 8 bytes a cell.
        self.reader.get_mut().set_limit((MAX_ROW_BYTES + 2 * MAX_GAP) as u64);
        let mut cells = StringRecord::with_capacity(64, 8);
        // The only error is a character that the limit cut in two.
        self.reader.read_record(&mut cells).map_err(|_| Damage::TooLong)?;
        let row = self.text.get(start..self.offset()).ok_or(Damage::TooLong)?;
        let spans_lines = row.contains('"') && cells.as_slice().contains(LINE_ENDS);
        if spans_lines && !closes_its_quotes(row, &cells) {
            Err(Damage::UnclosedQuote)
        } else if row.trim_end_matches(LINE_ENDS).len() > MAX_ROW_BYTES {
            Err(Damage::TooLong)
        } else if spans_lines {
            let cells: StringRecord = cells.iter().map(|cell| cell.replace("\r\n", "\n")).collect();
            self.lines_in_cells += cells.as_slice().matches(LINE_ENDS).count();
            Ok(Cells(cells))
        } else {
            Ok(Cells(cells))
        }
    }

    /// Resumes reading at the line after `start`, and returns the damage to report.
    fn recover(&mut self, start: usize, damage: Damage) -> Damage {
        self.damaged_rows += 1;
        if self.damaged_rows > MAX_DAMAGED_ROWS {
            self.restart_at(self.text.len());
            return Damage::TooMuch;
        }
        let line_end = self.text[start..].find(LINE_ENDS);
        self.restart_at(line_end.map_or(self.text.len(), |length| start + length));
        damage
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        loop {
            let rest = self.text[self.offset()..].trim_start_matches(LINE_ENDS);
            let start = self.text.len() - rest.len();
            if rest.is_empty() {
                return None;
            } else if start - self.offset() > MAX_GAP {
                self.restart_at(start);
            }
            let lines_in_cells = self.lines_in_cells;
            let cells = self.read(start).map_err(|damage| self.recover(start, damage));
            if !cells.as_ref().is_ok_and(|cells| cells.iter().all(str::is_empty)) {
                let line = self.lines.line_at(self.text, start);
                let end = self.offset();
                return Some(Record { line, lines_in_cells, start, end, cells });
            }
        }
    }
}

/// Returns whether each cell that spans lines stands between quotes in the `row`. After an unclosed
/// quote, csv makes one cell of everything up to the next quote and a little beyond.
fn closes_its_quotes(row: &str, cells: &StringRecord) -> bool {
    let mut spanning = cells.iter().filter(|cell| cell.contains(LINE_ENDS));
    let rest = spanning.try_fold(row, |rest, cell| {
        let opened = format!("\"{}", cell.trim_end_matches(' ').replace('"', "\"\""));
        rest.split_once(&opened)?.1.trim_start_matches(' ').strip_prefix('"')
    });
    rest.is_some()
}

fn reader(text: &str, separator: char) -> csv::Reader<Take<&[u8]>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8);
    builder.from_reader(text.as_bytes().take(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        let describe = |row: Record| match row.cells {
            Ok(cells) => format!("{}: {}", row.line, cells.iter().collect::<Vec<_>>().join("|")),
            Err(damage) => format!("{}: {damage:?}", row.line),
        };
        Records::new(&tidy(text, ','), ',').map(describe).collect()
    }

    #[test]
    fn quotes_hold_separators_quotes_and_line_ends() {
        let text = "a , \"b, \"\"c\"\"\" ,\"d\r\ne\"\r\n\r , ,\ra \"big\" one,5\"\n \"f,g\", \"h\"";
        assert_eq!(rows(text), ["1: a|b, \"c\"|d\ne", "5: a \"big\" one|5\"", "6: f,g|h"]);
    }

    #[test]
    fn damage_costs_only_its_own_line() {
        let long = "é".repeat(MAX_ROW_BYTES);
        let text = format!("\"a,1\n\"b,2\n\"c\",3\n{long}\nd{long}\n\"e,5\nf,6\n\"g");
        assert_eq!(
            rows(&text).join(", "),
            "1: UnclosedQuote, 2: UnclosedQuote, 3: c|3, 4: TooLong, 5: TooLong, \
             6: UnclosedQuote, 7: f|6, 8: UnclosedQuote"
        );
    }

    #[test]
    fn the_longest_row_is_read_whole_after_any_number_of_empty_lines() {
        let longest = "a".repeat(MAX_ROW_BYTES);
        for gap in [1, MAX_GAP, MAX_GAP + 1, 2 * MAX_ROW_BYTES] {
            let text = format!("{}{longest}\n{longest}a\nb", "\n".repeat(gap));
            let [first, second, third] = [1, 2, 3].map(|line| gap + line);
            let expected = format!("{first}: {longest} {second}: TooLong {third}: b");
            assert!(rows(&text).join(" ") == expected, "{gap}");
        }
    }

    #[test]
    fn reading_stops_when_too_many_rows_are_damaged() {
        let rows = rows(&"\"a\n".repeat(2 * MAX_DAMAGED_ROWS));
        assert_eq!(rows[MAX_DAMAGED_ROWS - 1..], ["1000: UnclosedQuote", "1001: TooMuch"]);
    }
}
