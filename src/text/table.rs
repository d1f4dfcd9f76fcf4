//! Tables that give up their least needed columns to fit a window, and their cells.

use std::borrow::Cow;
use std::fmt::Display;

use console::{Alignment, measure_text_width, pad_str, truncate_str};

use super::numbers::joined;
use super::{is_control, sanitize};

const GUTTER: &str = "  ";

/// Names are cut to the first width before any column is dropped, and to the second after.
const NAME_WIDTHS: [usize; 2] = [16, 4];

#[derive(Debug, Clone, Copy)]
pub struct Column {
    pub title: &'static str,
    alignment: Alignment,
    pub can_be_cut: bool,
    /// The column's rank when the window is too narrow. The lowest is dropped first, and a column
    /// with `None` always stays.
    pub importance: Option<u8>,
}

impl Column {
    pub const fn text(title: &'static str) -> Self {
        Self { title, alignment: Alignment::Left, can_be_cut: false, importance: None }
    }

    pub const fn name(title: &'static str) -> Self {
        Self { can_be_cut: true, ..Self::text(title) }
    }

    pub const fn number(title: &'static str) -> Self {
        Self { alignment: Alignment::Right, ..Self::text(title) }
    }

    pub fn is_number(&self) -> bool {
        self.alignment == Alignment::Right
    }

    pub const fn optional(self, importance: u8) -> Self {
        Self { importance: Some(importance), ..self }
    }
}

#[derive(Debug, Clone)]
pub struct Table {
    columns: Vec<Column>,
    /// The cells, row after row, starting with the titles.
    cells: Vec<String>,
}

impl Table {
    pub fn new<const N: usize>(
        columns: [Column; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        let titles = columns.map(|column| column.title.to_owned());
        let clean = |cell: String| match sanitize(&cell) {
            Cow::Borrowed(_) => cell,
            Cow::Owned(clean) => clean,
        };
        let cells = [titles].into_iter().chain(rows).flatten().map(clean).collect();
        Self { columns: columns.into(), cells }
    }

    pub fn row_count(&self) -> usize {
        self.cells.len() / self.columns.len() - 1
    }

    /// Returns the columns that hold anything, each with its index in a row.
    pub fn columns(&self) -> impl Iterator<Item = (usize, &Column)> {
        let is_used = |index: usize| self.rows().any(|row| !row[index].is_empty());
        self.columns.iter().enumerate().filter(move |&(index, _)| is_used(index))
    }

    pub fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.cells.chunks(self.columns.len()).skip(1)
    }

    /// Returns the titles, then a line for each of the first `max_rows` rows. An empty column is
    /// left out.
    pub fn lines(&self, window: Option<usize>, max_rows: usize) -> impl Iterator<Item = String> {
        let columns = &self.columns;
        let rows = self.cells.chunks(columns.len()).take(max_rows.saturating_add(1));
        let mut shown: Vec<_> = (0..columns.len())
            .filter(|&index| rows.clone().skip(1).any(|row| !row[index].is_empty()))
            .collect();
        let mut widths = vec![0; columns.len()];
        for row in rows.clone() {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = measure_text_width(cell).max(*width);
            }
        }
        // Even in a file, one very long name should not pad out every row.
        let window = window.unwrap_or(160);

        let excess = |shown: &[usize], widths: &[usize]| {
            let needed: usize = shown.iter().map(|&index| widths[index] + GUTTER.len()).sum();
            needed.saturating_sub(window + GUTTER.len())
        };
        let cut_names = |shown: &[usize], widths: &mut [usize], least: usize| {
            for &index in shown.iter().filter(|&&index| columns[index].can_be_cut) {
                widths[index] -= excess(shown, widths).min(widths[index].saturating_sub(least));
            }
        };
        cut_names(&shown, &mut widths, NAME_WIDTHS[0]);
        while excess(&shown, &widths) > 0
            && let Some((_, least_needed)) =
                shown.iter().filter_map(|&index| Some((columns[index].importance?, index))).min()
        {
            shown.retain(|&index| index != least_needed);
        }
        cut_names(&shown, &mut widths, NAME_WIDTHS[1]);

        let line = move |row: &[String]| {
            let mut line = String::with_capacity(window);
            for &index in &shown {
                line += &pad_str(&row[index], widths[index], columns[index].alignment, Some("…"));
                line += GUTTER;
            }
            line.truncate(line.trim_end().len());
            // Numbers alone can still be too wide.
            truncate_str(&line, window, "…").into_owned()
        };
        rows.map(line)
    }
}

/// Returns the text as a CSV cell that a spreadsheet will not run and a terminal will not obey.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    let text: Cow<str> = if text.contains(is_control) {
        joined(text.lines().map(sanitize), "\n").into()
    } else {
        text.into()
    };
    if cells_within(&text).any(needs_guard) { guarded(&text).into() } else { text }
}

/// Puts an apostrophe before each part of the text that a spreadsheet could take for a formula.
pub fn guarded(text: &str) -> String {
    let guard = |cell| if needs_guard(cell) { format!("'{cell}") } else { cell.to_owned() };
    cells_within(text).map(guard).collect()
}

/// Splits the text wherever a spreadsheet might start a cell. In much of Europe, that includes each
/// semicolon.
fn cells_within(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive([';', '\n'])
}

/// Returns a CSV cell of buttons or presses.
pub fn labels_cell(labels: impl IntoIterator<Item = impl Display>) -> String {
    guarded_labels(&joined(labels, " "))
}

/// Guards a leading zero too, since a spreadsheet would save `05` as `5`, which is another button.
pub fn guarded_labels(text: &str) -> String {
    let has_zero = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    if has_zero { format!("'{}", guarded(text)) } else { guarded(text) }
}

/// Undoes [`guarded`].
pub fn unguarded(text: &str) -> String {
    let bare = |cell| str::strip_prefix(cell, '\'').filter(|it| needs_guard(it)).unwrap_or(cell);
    cells_within(text).map(bare).collect()
}

/// Returns whether a spreadsheet could take the text for a formula. It looks past quotes, so that
/// text which already starts with a guard also reads back whole.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches(|c: char| c == '\'' || c == '"' || c.is_whitespace())
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

pub fn optional_cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spreadsheet_finds_a_formula_in_a_guarded_cell() {
        for (text, cell) in [("x;=1+1", "x;'=1+1"), ("＝1+1", "'＝1+1"), ("a;b-c", "a;b-c")] {
            assert_eq!((&*text_cell(text), &*unguarded(cell)), (cell, text));
        }
    }

    #[test]
    fn a_narrow_window_cuts_names_and_drops_optional_columns() {
        let columns = [
            Column::name("name"),
            Column::number("ways").optional(1),
            Column::text("note"),
            Column::number("bits"),
        ];
        let table = |window| {
            let rows = [["A rather long level name", "12", "", "3.5"], ["数字\x1b", "1", "", "11"]];
            let table = Table::new(columns, rows.map(|row| row.map(String::from)));
            table.lines(window, usize::MAX).collect::<Vec<_>>()
        };
        assert_eq!(table(None)[1], "A rather long level name    12   3.5");
        assert_eq!(table(Some(28))[1], "A rather long l…    12   3.5");
        assert_eq!(table(Some(12)), ["name    bits", "A rat…   3.5", "数字\u{fffd}     11"]);
    }
}
