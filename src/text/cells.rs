//! The cells of tables and CSV files.

use std::borrow::Cow;
use std::fmt::Display;

use super::numbers::joined;
use super::{is_control, sanitize};

/// Text that a spreadsheet will not run and a terminal will not obey.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    let text: Cow<str> = if text.contains(is_control) {
        joined(text.lines().map(sanitize), "\n").into()
    } else {
        text.into()
    };
    if needs_guard(&text) { format!("'{text}").into() } else { text }
}

/// Buttons or presses. A spreadsheet would also save `05` as `5`, which is another button.
pub fn labels_cell(labels: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = joined(labels, " ");
    if needs_guard(&text) || matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        text.insert(0, '\'');
    }
    text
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
