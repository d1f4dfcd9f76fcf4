//! The labels of buttons, which are read as people type them and printed in one way.

use std::fmt;
use std::str::FromStr;

use super::{Button, Digits};
use crate::rules::typed::plain_char;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LabelError {
    #[error("\"{label}\" is not a button; {}", advice(similar))]
    Unknown { label: String, similar: Vec<Button> },
    #[error("\"{0}\" is not a button: a number on a button has at most six digits")]
    TooManyDigits(String),
    #[error("/0 is not a button, since nothing divides by zero")]
    DivisionByZero,
    #[error("{name} asks for a digit's position, and numgames has no such buttons{instead}")]
    Positional { name: &'static str, instead: &'static str },
}

/// The buttons of the published game's sequel at which the player picks a digit, each with advice
/// on what may be meant instead.
const POSITIONAL: [(&str, &str); 6] = [
    ("Delete", "; << drops the last digit"),
    ("Insert", "; 5 writes a 5 at the end"),
    ("Replace", "; 1=>2 replaces every 1"),
    ("Round", ""),
    ("Lock", ""),
    ("Digit", ""),
];

/// The buttons with a name: each one's label, and its other spellings in `normalized` form.
const NAMED: [(Button, &str, &str); 14] = [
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

fn advice(similar: &[Button]) -> String {
    if similar.is_empty() {
        return "buttons look like +3, x4 or Reverse, and the help lists them".to_owned();
    }
    let labels: Vec<_> = similar.iter().map(Button::to_string).collect();
    format!("did you mean {}?", labels.join(" or "))
}

impl Button {
    /// Parses a label without working out why it is refused. Unlike `from_str`, it accepts `/0`.
    pub(super) fn read(label: &str) -> Option<Self> {
        let text = normalized(label);
        parse_numbered(&text).or_else(|| parse_named(&text))
    }
}

/// Parses a label that holds a number. The text must be in `normalized` form.
pub(super) fn parse_numbered(text: &str) -> Option<Button> {
    let unclosed = text.strip_suffix(')');
    if unclosed.is_some() != text.bytes().any(|byte| byte == b'(') {
        return None;
    }
    let text = unclosed.unwrap_or(text);
    let sign = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = Digits::parse(&text[sign.len()..])?;
    let size = digits.value() as i32;
    Some(match sign {
        "" => Button::Append(digits),
        "+" => Button::Add(size),
        "-" => Button::Subtract(size),
        "x" => Button::Multiply(size),
        "x-" | "x(-" => Button::Multiply(-size),
        "/" => Button::Divide(size),
        "/-" | "/(-" => Button::Divide(-size),
        "x^" | "^" | "n^" | "pow" | "pow(" | "power" if size >= 2 => Button::Power(digits.value()),
        "[+]" => Button::Grow(size),
        "cut" | "cut(" => Button::Cut(digits),
        _ => Button::Replace(Digits::parse(sign.strip_suffix("=>")?)?, digits),
    })
}

fn label_error(label: &str) -> LabelError {
    let text = normalized(label);
    let word = text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let longest_number = text.split(|c: char| !c.is_ascii_digit()).map(str::len).max();
    let label: String = label.chars().take(40).collect();
    let positional = POSITIONAL.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    if let Some((name, instead)) = positional {
        LabelError::Positional { name, instead }
    } else if longest_number > Some(Digits::MAX_LENGTH as usize) {
        LabelError::TooManyDigits(label)
    } else {
        LabelError::Unknown { similar: resembling(&label, examples()), label }
    }
}

impl FromStr for Button {
    type Err = LabelError;

    fn from_str(label: &str) -> Result<Self, LabelError> {
        match Self::read(label) {
            Some(Self::Divide(0)) => Err(LabelError::DivisionByZero),
            Some(button) => Ok(button),
            None => Err(label_error(label)),
        }
    }
}

/// Prints the label. None holds a space, so spaces can separate the labels of a solution.
impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use Button::*;
        match self {
            Add(n) => write!(f, "+{n}"),
            Subtract(n) => write!(f, "-{n}"),
            Multiply(n) => write!(f, "x{n}"),
            Divide(n) => write!(f, "/{n}"),
            Power(n) => write!(f, "x^{n}"),
            Append(digits) => write!(f, "{digits}"),
            Replace(old, new) => write!(f, "{old}=>{new}"),
            Cut(digits) => write!(f, "Cut{digits}"),
            Grow(n) => write!(f, "[+]{n}"),
            Negate | Backspace | Reverse | Sum | ShiftLeft | ShiftRight | Mirror | Inv10
            | SortAscending | SortDescending | Store | Recall => {
                let named = NAMED.iter().find(|(button, ..)| button == self);
                f.write_str(named.expect("every button without a number is in NAMED").1)
            }
        }
    }
}

/// Returns the label with one spelling of each sign, in lower case, and with nothing between the
/// words of a name.
pub fn normalized(label: &str) -> String {
    let mut text = String::with_capacity(label.len());
    let mut previous = ' ';
    for c in label.chars().filter_map(plain_char) {
        match c {
            '*' if previous == '*' => text.replace_range(text.len() - 1.., "^"),
            '*' => text.push('x'),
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

fn parse_named(text: &str) -> Option<Button> {
    let by_label = NAMED.iter().find(|(_, label, _)| label.eq_ignore_ascii_case(text));
    let by_other = || NAMED.iter().find(|(.., others)| others.split(' ').any(|word| word == text));
    by_label.or_else(by_other).map(|&(button, ..)| button)
}

/// Returns a button of every form that a level can list.
fn examples() -> impl Iterator<Item = Button> {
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

/// Returns the few of `buttons` that `typed` may be short for, or a misspelling of.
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded_cases;

    fn printed(label: &str) -> Result<String, String> {
        label.parse::<Button>().map(|button| button.to_string()).map_err(|error| error.to_string())
    }

    #[test]
    fn labels_are_read_as_people_type_them() {
        for (label, spellings) in [
            ("+5", "+05 ＋５"),
            ("-2", "−2 –2"),
            ("x4", "ｘ４ X4 *4 ×4 ·4 ✕4"),
            ("x-3", "×−3 x(-3)"),
            ("/5", "÷5"),
            ("1=>2", "1->2 1→2 1⇒2"),
            ("x^2", "^2 ｘ² x² ² **2 x**2 n^2 pow2 pow(2) Square squared"),
            ("x^3", "X³ cube Power3"),
            ("x^10", "x¹⁰"),
            ("+/-", "+/− ± +- -/+ Negate neg sign change-sign"),
            ("<<", "Backspace ⌫ ← <- «"),
            ("Reverse", "reverse REV"),
            ("SUM", "sum Σ digit_sum"),
            ("<Shift", "<SHIFT Shift< ShiftLeft shift_left left-shift ←Shift <<Shift"),
            ("Shift>", ">Shift ShiftRight Shift→ Shift>> rotate_right"),
            ("Inv10", "INV10 inv Inv-10"),
            ("Sort>", "SORT> sort_asc"),
            ("Sort<", "SortDescending"),
            ("Cut04", "CUT04 cut(04)"),
        ] {
            for spelling in spellings.split(' ') {
                assert_eq!(printed(spelling).as_deref(), Ok(label), "{spelling}");
            }
        }
    }

    #[test]
    fn what_is_no_button_is_refused_with_a_short_way_out() {
        for (labels, cause) in [
            ("R Revrse", "did you mean Reverse?"),
            ("<", "did you mean << or <Shift or Sort<?"),
            ("Shift", "did you mean <Shift or Shift>?"),
            ("sort", "did you mean Sort> or Sort<?"),
            ("del", "did you mean <<?"),
            ("flip", "did you mean +/- or Reverse?"),
            ("1>2 12=3 to", "did you mean 1=>2?"),
            ("Cut", "did you mean Cut4?"),
            ("x", "did you mean x4 or x^2?"),
            ("sqrt 1.5 #NAME?", "the help lists them"),
            ("++1 +-1 x^1 1=> =>1 1=2 [+] x(-3 x3) x²3", "is not a button"),
            ("+1234567 1=>1234567", "at most six digits"),
            ("/0 /-0", "divides by zero"),
            ("Delete DELETE", "Delete asks for a digit's position"),
            ("insert5", "Insert asks"),
            ("Digit+2", "Digit asks"),
        ] {
            for label in labels.split(' ') {
                let refusal = printed(label).unwrap_err();
                assert!(refusal.contains(cause), "{refusal}");
            }
        }
    }

    proptest! {
        #![proptest_config(seeded_cases(3000))]

        #[test]
        fn any_text_is_refused_or_reads_back_as_the_same_button(text in r"[-+x*/^=><\[\]()0-9−→×²]{0,9}|\PC{0,9}") {
            if let Ok(button) = text.parse::<Button>() {
                prop_assert_eq!(button.to_string().parse(), Ok(button));
            }
        }
    }
}
