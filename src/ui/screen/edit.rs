//! What a key or a paste does to a field or a typed number.

use super::input::Input;
use crate::engine::{Field, FieldKind, Key};
use crate::text::is_control;

/// Where typing goes. The default is the end of any text.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cursor {
    chars_after: usize,
    /// Whether anything has been typed. Until it has, typing in a dial starts a new number.
    has_typed: bool,
}

impl Cursor {
    pub fn split(self, text: &str) -> (&str, &str) {
        let start = text.char_indices().rev().take(self.chars_after).last();
        text.split_at(start.map_or(text.len(), |(start, _)| start))
    }
}

/// Returns the field's value after `input`, if that is an edit or moves the cursor.
pub fn field(field: &Field, cursor: &mut Cursor, input: &Input) -> Option<String> {
    let length = field.value.chars().count();
    cursor.chars_after = match (&field.kind, input) {
        (FieldKind::Dial(_), Input::Key(key @ (Key::Left | Key::Right))) => {
            *cursor = Cursor::default();
            return field.stepped(*key == Key::Right).or_else(|| Some(field.value.clone()));
        }
        (FieldKind::Dial(_), Input::Key(Key::Char(_)) | Input::Paste(_)) if !cursor.has_typed => {
            return edit("", cursor, input, is_signed);
        }
        (FieldKind::Dial(_), _) => {
            return edit(&field.value, cursor, input, is_signed);
        }
        (FieldKind::Choice(_), Input::Key(Key::Left)) => return field.stepped(false),
        (FieldKind::Choice(_), Input::Key(Key::Right | Key::Char(' '))) => {
            return field.stepped(true);
        }
        (FieldKind::Choice(_), _) => return None,
        (_, Input::Key(Key::Left)) => (cursor.chars_after + 1).min(length),
        (_, Input::Key(Key::Right)) => cursor.chars_after.saturating_sub(1),
        (_, Input::Home) => length,
        (_, Input::End) => 0,
        (FieldKind::Number, _) => return edit(&field.value, cursor, input, is_signed),
        (FieldKind::Text, _) => return edit(&field.value, cursor, input, |_| true),
    };
    Some(field.value.clone())
}

/// Returns the typed number after `input`, if that is an edit.
pub fn number(typed: &str, input: &Input) -> Option<String> {
    edit(typed, &mut Cursor::default(), input, is_numeric)
}

/// Accepts a dot too, to be refused later, since leaving it out would turn 5.5 into 55.
fn is_numeric(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, ',' | '.')
}

fn is_signed(c: char) -> bool {
    is_numeric(c) || c == '-'
}

/// Returns the text after `input`, if that is an edit. A paste adds only its first line.
fn edit(
    text: &str,
    cursor: &mut Cursor,
    input: &Input,
    accepts: fn(char) -> bool,
) -> Option<String> {
    let (before, after) = cursor.split(text);
    let (mut before, mut after) = (before.to_owned(), after.chars());
    match input {
        Input::Key(Key::Char(c)) if accepts(*c) && !is_control(*c) => before.push(*c),
        Input::Paste(pasted) => before.push_str(pasted.trim().split(['\r', '\n']).next()?),
        Input::Backspace => _ = before.pop(),
        Input::Delete => _ = after.next(),
        Input::ClearLine => (before, after) = (String::new(), "".chars()),
        _ => return None,
    }
    *cursor = Cursor { chars_after: after.clone().count(), has_typed: true };
    Some(before + after.as_str())
}
