//! Puts numbers into a level file's text, or moves its rows, and leaves every other character where it is.

use std::collections::HashMap;

use super::record::Record;
use super::table::{self, LINE_ENDS};
use super::{ColumnKind, LevelFile, Row, Syntax, json};

/// What may end a line, or in DOS a file.
const END_MARKS: [char; 3] = ['\r', '\n', '\u{1a}'];

pub struct Edit {
    line: usize,
    start: usize,
    end: usize,
    kind: ColumnKind,
    number: i64,
}

impl Edit {
    pub fn new(row: &Row, kind: ColumnKind, number: i64) -> Self {
        let Record { line, start, end, .. } = row.record;
        Self { line, start, end, kind, number }
    }
}

impl LevelFile {
    /// Applies the edits to `original`, the text that this file was read from. They must be in the
    /// order of the rows, with at most one for each.
    pub fn edited(&self, original: &str, edits: &[Edit]) -> Option<String> {
        let (mut text, mut done) = (String::with_capacity(original.len()), 0);
        // A table is tidied when it is read, so only its lines are still in their places.
        let mut line_starts = (1..).zip(line_starts(original));
        for Edit { line, start, end, kind, number } in edits {
            let column = *self.columns.of(*kind).first()?;
            let (row_start, (span, new)) = match &self.syntax {
                Syntax::Json(outline) => {
                    (*start, json::edit(&original[*start..*end], &outline.fields[column], *number)?)
                }
                Syntax::Table { separator, .. } => {
                    let (_, start) = line_starts.find(|(number, _)| number == line)?;
                    let (span, lacking) = table::value_span(&original[start..], *separator, column);
                    (start, (span, format!("{}{number}", separator.to_string().repeat(lacking))))
                }
            };
            text += original.get(done..row_start + span.start)?;
            text += &new;
            done = row_start + span.end;
        }
        Some(text + &original[done..])
    }

    /// Returns `original`, the text that this file was read from, with the row `sources[n]` in the
    /// place of row `n`. `rows` must be all the rows.
    pub fn reordered(&self, original: &str, rows: &[Row], sources: &[usize]) -> Option<String> {
        let spans: Vec<_> = match &self.syntax {
            Syntax::Json(outline) => {
                let spans: HashMap<_, _> = outline.spans(original).map(|it| (it.end, it)).collect();
                rows.iter().map(|row| spans.get(&row.record.end).cloned()).collect::<Option<_>>()?
            }
            Syntax::Table { .. } => {
                let starts: Vec<_> = line_starts(original).chain([original.len()]).collect();
                let span = |Row { record, .. }: &Row| {
                    let tidied = self.text[record.start..record.end].trim_end_matches(LINE_ENDS);
                    let start = *starts.get(record.line - 1)?;
                    let end = *starts.get(record.line - 1 + line_starts(tidied).count())?;
                    Some(start..start + original[start..end].trim_end_matches(END_MARKS).len())
                };
                rows.iter().map(span).collect::<Option<_>>()?
            }
        };
        let (mut text, mut done) = (String::with_capacity(original.len()), 0);
        for (span, &source) in spans.iter().zip(sources) {
            text += original.get(done..span.start)?;
            text += &original[spans[source].clone()];
            done = span.end;
        }
        Some(text + &original[done..])
    }
}

fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let is_whole = |&(at, end): &(usize, &str)| end == "\n" || !text[at + 1..].starts_with('\n');
    [0].into_iter().chain(text.match_indices(['\r', '\n']).filter(is_whole).map(|(at, _)| at + 1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::levels::ImportOptions;
    use crate::rules::seeded_cases;

    proptest! {
        #![proptest_config(seeded_cases(3000))]

        #[test]
        fn an_edit_changes_one_cell_of_each_row_and_no_other(
            rows in prop::collection::vec(r#"( ?"([a;é\n]|"")*" ?| ?a[aé ]*|)(;( ?"[12]?" ?| ?[12]? ?)(;[a ]*)?)?(\r\n|\r|\n\n)"#, 1..5),
        ) {
            let read = |text: &str| LevelFile::new(String::new(), text.into(), &ImportOptions::default()).unwrap();
            let cells = |file: &LevelFile| file.rows().map(|row| [0, 1, 2].map(|it| row.cell(it))).collect::<Vec<_>>();
            let original = format!("name;ops;start;target\n{}", rows.concat());
            let file = read(&original);
            let edits: Vec<_> = file.rows().map(|row| Edit::new(&row, ColumnKind::Ops, 77)).collect();
            let expected: Vec<_> = cells(&file).into_iter().map(|[a, _, c]| [a, "77".to_owned(), c]).collect();
            prop_assert_eq!(cells(&read(&file.edited(&original, &edits).unwrap())), expected);
        }
    }
}
