//! Buttons as text, alone and in lists: read as people type them, printed one way.

use std::fmt;
use std::str::FromStr;

use super::{Button, Digits};
use crate::rules::narrow;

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
    /// As `from_str`, for a caller that needs no reason.
    fn read(label: &str) -> Option<Self> {
        let text = normalized(label);
        with_number(&text).or_else(|| named(&text))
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
            None => Err(refusal(label)),
        }
    }
}

/// No label holds a space, so spaces can separate the labels of a solution.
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

/// One spelling of the signs, in lower case, with nothing between the words of a name.
pub fn normalized(label: &str) -> String {
    let mut text = String::with_capacity(label.len());
    let mut previous = ' ';
    for c in label.chars().map(narrow) {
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

fn named(text: &str) -> Option<Button> {
    let by_label = NAMED.iter().find(|(_, label, _)| label.eq_ignore_ascii_case(text));
    let by_other = || NAMED.iter().find(|(.., others)| others.split(' ').any(|word| word == text));
    by_label.or_else(by_other).map(|&(button, ..)| button)
}

/// A button of every form that a level can list.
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

const SEPARATORS: [char; 7] = [',', ';', '|', '，', '；', '｜', '、'];

/// As many as in `[ + ] 1`.
const MAX_WORDS_IN_LABEL: usize = 4;

pub fn split_list(list: &str) -> impl Iterator<Item = &str> {
    split_list_where(list, |_| true)
}

/// Takes several words for one label only where `may_join` allows it too.
pub fn split_list_where(
    list: &str,
    may_join: impl Fn(&str) -> bool + Copy,
) -> impl Iterator<Item = &str> {
    list.split(SEPARATORS).flat_map(move |mut rest| {
        std::iter::from_fn(move || {
            let text = rest.trim_start();
            let label;
            (label, rest) = text.split_at(label_length(text, may_join));
            (!label.is_empty()).then_some(label)
        })
    })
}

/// The longest run of words at the start of `text` that is a label, or else its first word.
fn label_length(text: &str, may_join: impl Fn(&str) -> bool) -> usize {
    let word_end = |from: usize| {
        let word = text[from..].trim_start();
        text.len() - word.len() + word.find(char::is_whitespace).unwrap_or(word.len())
    };
    let first = word_end(0);
    let ends = std::iter::successors(Some(first), |&end| {
        can_go_on(&text[..end], text[end..].trim_start()).then(|| word_end(end))
    });
    // "+ -" is two signs that lack their numbers, although "+-" is a label.
    let is_label = |words: &str| words != "+ -" && Button::read(words).is_some() && may_join(words);
    ends.take(MAX_WORDS_IN_LABEL)
        .skip(1)
        .filter(|&end| is_label(&text[..end]))
        .last()
        .unwrap_or(first)
}

fn can_go_on(label: &str, rest: &str) -> bool {
    if label.ends_with(char::is_numeric) {
        ["=>", "->", "→", "⇒"].iter().any(|arrow| rest.starts_with(arrow))
    } else {
        // In `<< Shift >`, the `<<` is a button of its own.
        !rest.is_empty() && Button::read(label) != Some(Button::Backspace)
    }
}

/// A warning for a list such as `+1,000`, which is two buttons and looks like one.
pub fn thousands_warning(list: &str) -> Option<String> {
    let digits = list.as_bytes().windows(3).enumerate().skip(2);
    digits.filter(|(_, three)| three.iter().all(u8::is_ascii_digit)).find_map(|(at, _)| {
        let (group, after) = list[at..].split_at(3);
        let mark =
            list[..at].chars().next_back().filter(|&mark| ", \u{a0}\u{202f}".contains(mark))?;
        let before = &list[..at - mark.len_utf8()];
        let leading_digits = before.bytes().rev().take(4).take_while(u8::is_ascii_digit).count();
        // A plain space is the usual separator, so there it takes a leading zero to raise a doubt.
        let is_doubtful = (1..=3).contains(&leading_digits)
            && !after.starts_with(|c: char| c.is_ascii_digit() || "=-→".contains(c))
            && (mark != ' ' || group.starts_with('0'));
        if !is_doubtful {
            return None;
        }
        let first = split_list(before).last()?;
        let name = if mark == ',' { "comma" } else { "space" };
        Some(format!(
            "the {name} in \"{first}{mark}{group}\" makes two buttons, {first} and {group}; for \
             one button, write {first}{group}"
        ))
    })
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

    const ANY_LABEL: &str = r"(\+|-|x-?|/-?|\[\+\])[1-9][0-9]{0,5}|x\^[23]|[0-9]{1,6}(=>[0-9]{1,6})?|Cut[0-9]{1,6}|\+/-|<<|Reverse|SUM|<Shift|Shift>|Sort[<>]|Mirror|Inv10|Store";

    fn read(list: &str) -> Vec<String> {
        let printed = |label| Button::read(label).map_or(format!("?{label}"), |b| b.to_string());
        split_list(list).map(printed).collect()
    }

    #[test]
    fn a_label_may_hold_spaces() {
        for (list, labels) in [
            ("Shift > < Shift", "Shift> <Shift"),
            ("<< Shift > 5", "<< Shift> 5"),
            ("5 1 => 2 3 12->3 4 → 5", "5 1=>2 3 12=>3 4=>5"),
            ("+ 3 5 - 2 x 4 x -3 / - 2 x ^ 2", "+3 5 -2 x4 x-3 /-2 x^2"),
            ("[+] 1 [ + ] 2 + / - 3", "[+]1 [+]2 +/- 3"),
            ("Inv 10 Cut 4 4 Sort < Shift left", "Inv10 Cut4 4 Sort< <Shift"),
            ("x² 3 x(-3) 5 ± 5", "x^2 3 x-3 5 +/- 5"),
            ("+3 | x2;×3 ,, \n/2|", "+3 x2 x3 /2"),
            ("x, 4", "?x 4"),
            ("+ - x", "?+ ?- ?x"),
        ] {
            assert_eq!(read(list).join(" "), labels, "{list}");
        }
    }

    #[test]
    fn only_a_separator_that_could_mark_thousands_gets_a_warning() {
        for list in ["+1,000", "x2 -12,500 SUM", "+1 000", "x 1\u{a0}500"] {
            assert!(thousands_warning(list).is_some(), "{list}");
        }
        for list in ["+1, 000", "+1,00", "+1,1000", "+1000,500", "SUM,100", "+1 100", "+1,100=>2"] {
            assert_eq!(thousands_warning(list), None, "{list}");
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

        #[test]
        fn whole_labels_are_never_joined_and_print_as_they_were_read(labels in prop::collection::vec(ANY_LABEL, 0..8)) {
            prop_assert_eq!(read(&labels.join(" ")), labels);
        }

        #[test]
        fn splitting_loses_nothing(list in r"[-+x*/^=><\[\]0-9→² ,]{0,20}") {
            drop(thousands_warning(&list));
            let signs = |text: &str| text.replace([' ', ','], "");
            prop_assert_eq!(signs(&split_list(&list).collect::<String>()), signs(&list));
        }
    }
}
