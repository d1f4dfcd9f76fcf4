//! The cells of tables and CSV files.

use super::numbers::joined;
use super::sanitize;

/// Text that a spreadsheet will not run and a terminal will not obey.
pub fn text_cell(text: &str) -> String {
    let text = joined(text.lines().map(sanitize), "\n");
    if needs_guard(&text) { format!("'{text}") } else { text }
}

/// Undoes the guard of [`text_cell`].
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Looks past apostrophes, so that text which already starts with a guard also reads back whole.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace())
        .starts_with(['=', '+', '-', '@'])
}

pub fn optional_cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
