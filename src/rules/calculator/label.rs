//! Buttons as text: read as people type them, printed one way.

use std::fmt;
use std::str::FromStr;

use super::spelling::{self, NAMED, normalized};
use super::{Button, Digits};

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

/// The sequel's buttons at which the player picks a digit, and what else may be meant.
const POSITIONAL: [(&str, &str); 6] = [
    ("Delete", "; << drops the last digit"),
    ("Insert", "; 5 writes a 5 at the end"),
    ("Replace", "; 1=>2 replaces every 1"),
    ("Round", ""),
    ("Lock", ""),
    ("Digit", ""),
];

fn advice(similar: &[Button]) -> String {
    if similar.is_empty() {
        return "buttons look like +3, x4 or Reverse, and numgames difficulty --help lists them"
            .to_owned();
    }
    let labels: Vec<_> = similar.iter().map(Button::to_string).collect();
    format!("did you mean {}?", labels.join(" or "))
}

impl Button {
    /// As `from_str`, for a caller that needs no reason.
    pub(super) fn read(label: &str) -> Option<Self> {
        let text = normalized(label);
        with_number(&text).or_else(|| spelling::named(&text))
    }
}

/// Reads a label in `normalized` form.
pub(super) fn with_number(text: &str) -> Option<Button> {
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

fn refusal(label: &str) -> LabelError {
    let text = normalized(label);
    let word = text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let longest_number = text.split(|c: char| !c.is_ascii_digit()).map(str::len).max();
    let label: String = label.chars().take(40).collect();
    match POSITIONAL.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
        Some((name, instead)) => LabelError::Positional { name, instead },
        None if longest_number > Some(Digits::MAX_LENGTH as usize) => {
            LabelError::TooManyDigits(label)
        }
        None => {
            let similar = spelling::resembling(&label, spelling::examples());
            LabelError::Unknown { label, similar }
        }
    }
}

impl FromStr for Button {
    type Err = LabelError;

    fn from_str(label: &str) -> Result<Self, LabelError> {
        match Self::read(label) {
            Some(Self::Divide(0)) => Err(LabelError::DivisionByZero),
            Some(button) => Ok(button),
            None => Err(refusal(label)),
        }
    }
}

/// No label holds a space, so spaces can separate the labels of a solution.
impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Add(n) => write!(f, "+{n}"),
            Self::Subtract(n) => write!(f, "-{n}"),
            Self::Multiply(n) => write!(f, "x{n}"),
            Self::Divide(n) => write!(f, "/{n}"),
            Self::Power(n) => write!(f, "x^{n}"),
            Self::Append(digits) => write!(f, "{digits}"),
            Self::Replace(old, new) => write!(f, "{old}=>{new}"),
            Self::Cut(digits) => write!(f, "Cut{digits}"),
            Self::Grow(n) => write!(f, "[+]{n}"),
            _ => NAMED
                .iter()
                .filter(|(button, ..)| button == self)
                .try_for_each(|(_, label, _)| f.write_str(label)),
        }
    }
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded_cases;

    pub const ANY_LABEL: &str = r"(\+|-|x-?|/-?|\[\+\])[1-9][0-9]{0,5}|x\^[23]|[0-9]{1,6}(=>[0-9]{1,6})?|Cut[0-9]{1,6}|\+/-|<<|Reverse|SUM|<Shift|Shift>|Sort[<>]|Mirror|Inv10|Store";

    fn printed(label: &str) -> Result<String, String> {
        label.parse::<Button>().map(|button| button.to_string()).map_err(|error| error.to_string())
    }

    #[test]
    fn labels_are_read_as_people_type_them() {
        for (label, spellings) in [
            ("+5", "+05"),
            ("-2", "−2 –2"),
            ("x4", "X4 *4 ×4 ·4 ✕4"),
            ("x-3", "×−3 x(-3)"),
            ("/5", "÷5"),
            ("1=>2", "1->2 1→2 1⇒2"),
            ("x^2", "^2 x² ² **2 x**2 n^2 pow2 pow(2) Square squared"),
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
            ("sqrt 1.5 #NAME?", "--help lists them"),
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
        fn a_label_prints_as_it_was_read(label in ANY_LABEL) {
            prop_assert_eq!(printed(&label), Ok(label));
        }

        #[test]
        fn any_text_is_refused_or_reads_back_as_the_same_button(text in r"[-+x*/^=><\[\]()0-9−→×²]{0,9}|\PC{0,9}") {
            if let Ok(button) = text.parse::<Button>() {
                prop_assert_eq!(button.to_string().parse(), Ok(button));
            }
        }
    }
}
