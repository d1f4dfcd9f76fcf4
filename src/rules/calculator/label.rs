//! Buttons as text: read as people type them, printed one way.

use std::fmt;
use std::str::FromStr;

use super::{Button, Digits};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LabelError {
    #[error(
        "\"{0}\" is not a button; the forms are +3 -2 x4 x-3 /5 /-2 x^2 x^3 +/- 5 12 << 12=>3 \
         Reverse SUM <Shift Shift> Mirror Inv10 [+]1 Store, with at most six digits in a number"
    )]
    Unknown(String),
    #[error("/0 is not a button, since nothing divides by zero")]
    DivisionByZero,
}

/// The buttons whose labels hold no number of the designer's.
const NAMED: [(Button, &str); 10] = [
    (Button::Negate, "+/-"),
    (Button::Backspace, "<<"),
    (Button::Reverse, "Reverse"),
    (Button::Sum, "SUM"),
    (Button::ShiftLeft, "<Shift"),
    (Button::ShiftRight, "Shift>"),
    (Button::Mirror, "Mirror"),
    (Button::Inv10, "Inv10"),
    (Button::Store, "Store"),
    (Button::Recall, "Recall"),
];

/// The items of a list that is separated by spaces or commas.
pub fn split_list(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// One spelling, in lower case, for the many ways to type a label.
pub fn normalized(label: &str) -> String {
    let mut text = String::with_capacity(label.len());
    for c in label.chars() {
        match c {
            '*' | '×' => text.push('x'),
            '÷' => text.push('/'),
            '−' | '–' => text.push('-'),
            '→' => text.push_str("=>"),
            '>' if text.ends_with('-') => text.replace_range(text.len() - 1.., "=>"),
            '^' if text.is_empty() => text.push_str("x^"),
            _ => text.push(c.to_ascii_lowercase()),
        }
    }
    text
}

fn with_number(text: &str) -> Option<Button> {
    let after = |sign: &str| Some(Digits::parse(text.strip_prefix(sign)?)?.value() as i32);
    let replace = |(old, new)| Some(Button::Replace(Digits::parse(old)?, Digits::parse(new)?));
    after("+")
        .map(Button::Add)
        .or_else(|| after("-").map(Button::Subtract))
        .or_else(|| after("x").or_else(|| Some(-after("x-")?)).map(Button::Multiply))
        .or_else(|| after("/").or_else(|| Some(-after("/-")?)).map(Button::Divide))
        .or_else(|| {
            after("x^").filter(|&power| power >= 2).map(|power| Button::Power(power as u32))
        })
        .or_else(|| after("[+]").map(Button::Grow))
        .or_else(|| Digits::parse(text).map(Button::Append))
        .or_else(|| text.split_once("=>").and_then(replace))
}

impl FromStr for Button {
    type Err = LabelError;

    fn from_str(label: &str) -> Result<Self, LabelError> {
        let text = normalized(label);
        let named = || {
            NAMED
                .iter()
                .find(|(_, name)| name.eq_ignore_ascii_case(&text))
                .map(|(button, _)| *button)
        };
        match with_number(&text).or_else(named) {
            Some(Self::Divide(0)) => Err(LabelError::DivisionByZero),
            Some(button) => Ok(button),
            None => Err(LabelError::Unknown(label.chars().take(40).collect())),
        }
    }
}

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
            Self::Grow(n) => write!(f, "[+]{n}"),
            _ => NAMED
                .iter()
                .filter(|(button, _)| button == self)
                .try_for_each(|(_, name)| f.write_str(name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded_cases;

    fn printed(label: &str) -> Result<String, LabelError> {
        label.parse::<Button>().map(|button| button.to_string())
    }

    #[test]
    fn labels_are_read_as_people_type_them() {
        let typed = "X4 *4 ×−3 ÷5 −2 1->2 1→2 ^2 reverse sum <SHIFT +/− INV10 +05";
        let labels: Vec<_> = split_list(typed).map(|label| printed(label).unwrap()).collect();
        assert_eq!(
            labels.join(" "),
            "x4 x4 x-3 /5 -2 1=>2 1=>2 x^2 Reverse SUM <Shift +/- Inv10 +5"
        );
    }

    #[test]
    fn what_is_no_button_is_refused() {
        for label in [
            "", "+", "x", "++1", "+-1", "+1234567", "x^1", "1=>", "=>1", "[+]", "Shift", "1.5",
            "#NAME?",
        ] {
            assert_eq!(printed(label), Err(LabelError::Unknown(label.to_owned())));
        }
        assert_eq!(printed("/0"), Err(LabelError::DivisionByZero));
        assert_eq!(printed("/-0"), Err(LabelError::DivisionByZero));
    }

    proptest! {
        #![proptest_config(seeded_cases(3000))]

        #[test]
        fn a_label_prints_as_it_was_read(
            label in r"(\+|-|x-?|/-?|\[\+\])[1-9][0-9]{0,5}|x\^[23]|[0-9]{1,6}(=>[0-9]{1,6})?|\+/-|<<|Reverse|SUM|<Shift|Shift>|Mirror|Inv10|Store"
        ) {
            prop_assert_eq!(printed(&label), Ok(label));
        }

        #[test]
        fn any_text_is_refused_or_reads_back_as_the_same_button(text in r"[-+x*/^=><\[\]0-9−→×]{0,9}|\PC{0,9}") {
            if let Ok(button) = text.parse::<Button>() {
                prop_assert_eq!(button.to_string().parse(), Ok(button));
            }
        }
    }
}
