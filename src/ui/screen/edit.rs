//! What a key or a paste does to a field or a typed number.

use super::input::Input;
use crate::engine::{Field, FieldKind, Key};
use crate::text::is_control;

/// The field's value after `input`, if that is an edit.
pub fn field(field: &Field, input: &Input) -> Option<String> {
    match (&field.kind, input) {
        (FieldKind::Choice(_), Input::Key(Key::Left)) => next_choice(field, false),
        (FieldKind::Choice(_), Input::Key(Key::Right | Key::Char(' '))) => next_choice(field, true),
        (FieldKind::Choice(_), _) => None,
        (FieldKind::Number, _) => edited(&field.value, input, |c| is_numeric(c) || c == '-'),
        (FieldKind::Text, _) => edited(&field.value, input, |_| true),
    }
}

/// The typed number after `input`, if that is an edit.
pub fn number(typed: &str, input: &Input) -> Option<String> {
    edited(typed, input, is_numeric)
}

fn is_numeric(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, ',' | '.')
}

/// A paste gives its first line, and never an Enter.
fn edited(text: &str, input: &Input, accepts: impl Fn(char) -> bool) -> Option<String> {
    let mut text = text.to_owned();
    match input {
        Input::Key(Key::Char(c)) if accepts(*c) && !is_control(*c) => text.push(*c),
        Input::Paste(pasted) => text.push_str(pasted.trim().split(['\r', '\n']).next()?),
        Input::Backspace => _ = text.pop(),
        Input::ClearLine => text.clear(),
        _ => return None,
    }
    Some(text)
}

pub fn next_choice(field: &Field, forward: bool) -> Option<String> {
    let FieldKind::Choice(choices) = &field.kind else { return None };
    let index = choices.iter().position(|choice| *choice == field.value)?;
    let step = if forward { 1 } else { choices.len() - 1 };
    Some(choices[(index + step) % choices.len()].clone())
}
