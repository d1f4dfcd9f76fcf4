//! The rows of a table that are no levels: headings among them, and a summary at the foot.

use std::iter;

use super::columns::Columns;
use super::kind::ColumnKind;
use super::record::{Cells, LineCounter};
use super::table::Records;
use crate::text::cards::Numbers;
use crate::text::numbers::joined;
use crate::text::table::unguarded;

/// A row that starts with one of these words is a heading. In a column of hands no other row is, so
/// that a mistyped hand is reported.
const CHAPTER_WORDS: [&str; 5] = ["chapter", "world", "stage", "part", "section"];

/// Longer text is a note, and no heading.
const MAX_HEADING_WORDS: usize = 4;

/// Each of these words labels a summary.
const SUMMARY_WORDS: [&str; 6] = ["total", "totals", "subtotal", "summary", "average", "avg"];

/// Each of these words may label a summary, or name a level.
const DOUBTFUL_WORDS: [&str; 3] = ["sum", "mean", "count"];

/// A summary's label may also have these words.
const FILLER_WORDS: [&str; 9] =
    ["grand", "overall", "all", "of", "level", "levels", "moves", "ops", "presses"];

/// The foot is looked for in this many lines at the end.
const MAX_FOOT_LINES: usize = 50;

/// The rows after the last level.
pub struct Foot {
    /// The offset of the first of them in the file's text.
    pub start: usize,
    /// Each one's line and label.
    pub rows: Vec<(usize, String)>,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).map(str::to_lowercase)
}

pub fn starts_with_chapter_word(text: &str) -> bool {
    words(text).next().is_some_and(|word| CHAPTER_WORDS.contains(&&*word))
}

impl Columns {
    /// Returns the title, if the row is a heading: one cell of text, at the left or under a title
    /// for names or chapters. Other text may stand beside one such as `World 2`.
    pub(super) fn heading(&self, cells: &Cells) -> Option<String> {
        let mut filled = cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let (column, text) = filled.next()?;
        let is_chapter = starts_with_chapter_word(text);
        let is_remark = |(column, cell): (usize, &str)| {
            is_chapter
                && !cell.contains(char::is_numeric)
                && !self.of(ColumnKind::Buttons).contains(&column)
        };
        if !filled.all(is_remark) {
            return None;
        }
        let is = |kind| self.of(kind).contains(&column);
        let is_heading = if is(ColumnKind::Numbers) {
            is_chapter
        } else {
            let is_leftmost = self.titles.iter().take(column).all(str::is_empty);
            // A row under another separator, or with spaces, is one cell too.
            let numbers = text.split_whitespace().filter(|it| it.parse::<i64>().is_ok());
            let is_text = text.contains(char::is_alphabetic)
                && (words(text).count() <= MAX_HEADING_WORDS || is_chapter)
                && numbers.count() < ColumnKind::REQUIRED.len()
                && text.matches([',', ';', '\t', '|']).count() < 2;
            is(ColumnKind::Chapter)
                || is_text && !is(ColumnKind::Buttons) && (is_leftmost || is(ColumnKind::Name))
        };
        is_heading.then(|| unguarded(text))
    }

    /// Returns the first thing that the row says or, if that is a figure, the row's name.
    fn label<'a>(&self, cells: &'a Cells) -> &'a str {
        let first = cells.iter().find(|cell| !cell.is_empty()).unwrap_or_default();
        let names = self.of(ColumnKind::Name).iter().map(|&column| cells.get(column));
        iter::once(first).chain(names).find(|it| it.contains(char::is_alphabetic)).unwrap_or(first)
    }

    /// Whether the row sums up the others. A level may be called Sum too, but then it is whole.
    fn is_summary(&self, cells: &Cells) -> bool {
        let label: Vec<_> =
            words(self.label(cells)).filter(|it| !FILLER_WORDS.contains(&&**it)).collect();
        let [word] = &label[..] else { return false };
        let is_doubtful = DOUBTFUL_WORDS.contains(&&**word);
        if !is_doubtful && !SUMMARY_WORDS.contains(&&**word) {
            return false;
        }
        let lacks = |kind| self.of(kind).iter().all(|&column| cells.get(column).is_empty());
        if let numbers @ [_, ..] = self.of(ColumnKind::Numbers) {
            let numbers = joined(numbers.iter().map(|&column| cells.get(column)), " ");
            return lacks(ColumnKind::Target) && Numbers::read(&numbers, None).is_err();
        }
        let could_be_level = self.of(ColumnKind::Buttons).is_empty()
            && !ColumnKind::REQUIRED.into_iter().any(lacks)
            && is_doubtful;
        lacks(ColumnKind::Buttons) && !could_be_level
    }
}

impl Foot {
    /// Finds the foot of a table whose header is on this line. It reads from the end, so that a
    /// large file is not read twice.
    pub fn find(text: &str, separator: char, header_line: usize, columns: &Columns) -> Self {
        let (mut rest, mut end, mut found) = (text, text.len(), Vec::new());
        for _ in 0..MAX_FOOT_LINES {
            rest = rest.trim_end_matches(['\r', '\n']);
            let Some(start) = rest.rfind(['\r', '\n']).map(|end| end + 1) else { break };
            rest = &rest[..start];
            let row = format!("{}\n", &text[start..end]);
            // A lone quote ends a cell that began on an earlier line.
            if row.matches('"').count() % 2 == 1 {
                continue;
            }
            let mut records = Records::new(&row, separator).map(|record| record.cells);
            match (records.next(), records.next()) {
                (None, _) => {}
                (Some(Ok(cells)), None)
                    if columns.is_summary(&cells) || columns.heading(&cells).is_some() =>
                {
                    found.push((start, unguarded(columns.label(&cells))));
                }
                _ => break,
            }
            end = start;
        }
        let (mut lines, mut foot) = (LineCounter::default(), Self::none());
        for (start, label) in found.into_iter().rev() {
            let line = lines.line_at(text, start);
            if line > header_line {
                foot.start = foot.start.min(start);
                foot.rows.push((line, label));
            }
        }
        foot
    }

    pub fn none() -> Self {
        Self { start: usize::MAX, rows: Vec::new() }
    }
}
