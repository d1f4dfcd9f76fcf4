//! Splits a list of buttons into labels, which may themselves hold spaces.

use super::Button;

const SEPARATORS: [char; 7] = [',', ';', '|', '，', '；', '｜', '、'];

/// The most words that one label can have, as in `[ + ] 1`.
const MAX_WORDS_IN_LABEL: usize = 4;

pub fn split_list(list: &str) -> impl Iterator<Item = &str> {
    split_list_where(list, |_| true)
}

/// Splits a list into labels, and takes several words as one label only where `may_join` allows it.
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

/// Returns the length of the longest run of words at the start of `text` that is a label, or else
/// that of its first word.
fn label_length(text: &str, may_join: impl Fn(&str) -> bool) -> usize {
    let word_end = |from: usize| {
        let word = text[from..].trim_start();
        text.len() - word.len() + word.find(char::is_whitespace).unwrap_or(word.len())
    };
    let first = word_end(0);
    let ends = std::iter::successors(Some(first), |&end| {
        may_continue(&text[..end], text[end..].trim_start()).then(|| word_end(end))
    });
    // "+ -" is two signs that lack their numbers, although "+-" is a label.
    let is_label = |words: &str| words != "+ -" && Button::read(words).is_some() && may_join(words);
    ends.take(MAX_WORDS_IN_LABEL)
        .skip(1)
        .filter(|&end| is_label(&text[..end]))
        .last()
        .unwrap_or(first)
}

fn may_continue(label: &str, rest: &str) -> bool {
    if label.ends_with(char::is_numeric) {
        ["=>", "->", "→", "⇒"].iter().any(|arrow| rest.starts_with(arrow))
    } else {
        // In `<< Shift >`, the `<<` is a button of its own.
        !rest.is_empty() && Button::read(label) != Some(Button::Backspace)
    }
}

/// Returns a warning for a list such as `+1,000`, which is two buttons and looks like one.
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
