//! The many ways that people spell a label, and what a misspelt one may have meant.

use super::{Button, Digits};

/// The buttons with a name: each one's label, and its other spellings in `normalized` form.
pub const NAMED: [(Button, &str, &str); 14] = [
    (Button::Negate, "+/-", "± ∓ +- -/+ (-) neg negate sign changesign plusminus"),
    (Button::Backspace, "<<", "<- ← « ⌫ backspace back bksp bs"),
    (Button::Reverse, "Reverse", "rev reversed"),
    (Button::Sum, "SUM", "Σ ∑ digitsum"),
    (
        Button::ShiftLeft,
        "<Shift",
        "shift< <<shift shift<< ←shift shift← shiftleft leftshift shiftl lshift shl rotateleft",
    ),
    (
        Button::ShiftRight,
        "Shift>",
        ">shift shift>> >>shift shift=> shiftright rightshift shiftr rshift shr rotateright",
    ),
    (Button::SortAscending, "Sort>", "sortasc sortascending sortup"),
    (Button::SortDescending, "Sort<", "sortdesc sortdescending sortdown"),
    (Button::Mirror, "Mirror", "mir"),
    (Button::Inv10, "Inv10", "inv inv-10 inv_10 invert10 inverse10"),
    (Button::Store, "Store", "sto"),
    (Button::Recall, "Recall", "rcl"),
    (Button::Power(2), "x^2", "square squared sq"),
    (Button::Power(3), "x^3", "cube cubed"),
];

/// Words that mean different buttons to different people, and so are only ever suggestions.
const AMBIGUOUS: [(&str, &[Button]); 5] = [
    ("del", &[Button::Backspace]),
    ("flip", &[Button::Negate, Button::Reverse]),
    ("invert", &[Button::Negate, Button::Inv10]),
    ("inverse", &[Button::Negate, Button::Inv10]),
    ("rotate", &[Button::ShiftLeft, Button::ShiftRight]),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const MAX_SUGGESTIONS: usize = 3;

/// One spelling of the signs, in lower case, with nothing between the words of a name.
pub fn normalized(label: &str) -> String {
    let mut text = String::with_capacity(label.len());
    let mut previous = ' ';
    for c in label.chars() {
        match c {
            '*' if previous == '*' => text.replace_range(text.len() - 1.., "^"),
            // The third and fourth are Cyrillic.
            '*' | '×' | 'х' | 'Х' | '✕' | '·' | '⋅' => text.push('x'),
            '÷' => text.push('/'),
            '−' | '–' => text.push('-'),
            '→' | '⇒' => text.push_str("=>"),
            '>' if text.ends_with('-') => text.replace_range(text.len() - 1.., "=>"),
            '0'..='9' if !SUPERSCRIPTS.contains(previous) => text.push(c),
            // A digit after a power is no part of it.
            '0'..='9' => text.extend(['?', c]),
            _ if c.is_whitespace() => continue,
            _ if c.is_ascii_alphabetic() => {
                if text.ends_with(['-', '_']) && text.starts_with(char::is_alphabetic) {
                    text.pop();
                }
                text.push(c.to_ascii_lowercase());
            }
            _ => match SUPERSCRIPTS.chars().zip('0'..='9').find(|&(raised, _)| raised == c) {
                Some((_, digit)) if SUPERSCRIPTS.contains(previous) => text.push(digit),
                Some((_, digit)) => text.extend(['^', digit]),
                None => text.push(c),
            },
        }
        previous = c;
    }
    text
}

pub fn named(text: &str) -> Option<Button> {
    let by_label = NAMED.iter().find(|(_, label, _)| label.eq_ignore_ascii_case(text));
    let by_other = || NAMED.iter().find(|(.., others)| others.split(' ').any(|word| word == text));
    by_label.or_else(by_other).map(|&(button, ..)| button)
}

/// A button of every form that a level can list.
pub fn examples() -> impl Iterator<Item = Button> {
    let numbered = [
        Button::Add(3),
        Button::Subtract(2),
        Button::Multiply(4),
        Button::Divide(5),
        Button::Replace(Digits::of(1), Digits::of(2)),
        Button::Grow(1),
        Button::Cut(Digits::of(4)),
    ];
    let named = NAMED.into_iter().map(|(button, ..)| button);
    numbered.into_iter().chain(named).filter(|b| !matches!(b, Button::Recall | Button::Power(3)))
}

/// The few of `buttons` that `typed` may be short for, or a slip for.
pub fn resembling(typed: &str, buttons: impl Iterator<Item = Button>) -> Vec<Button> {
    let text = normalized(typed);
    let is_letter = text.len() == 1 && text.starts_with(char::is_alphabetic);
    let is_bare_arrow = text.len() > 2 && [">", "="].contains(&text.trim_matches(char::is_numeric));
    let resembles = |button: &Button| {
        let label = normalized(&button.to_string());
        match AMBIGUOUS.iter().find(|(word, _)| *word == text) {
            Some((_, meanings)) => meanings.contains(button),
            None if text == "to" || is_bare_arrow => matches!(button, Button::Replace(..)),
            None if is_letter => label.starts_with(&text),
            None => {
                label.contains(&text)
                    || strsim::damerau_levenshtein(&label, &text) <= text.len().min(8) / 4
            }
        }
    };
    buttons.filter(resembles).take(MAX_SUGGESTIONS).collect()
}
