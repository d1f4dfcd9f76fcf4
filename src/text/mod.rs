//! Text as people type and read it: made safe to show, and made to fit.

pub mod cards;
pub mod dates;
pub mod names;
pub mod numbers;
pub mod puzzle;
pub mod table;

use std::borrow::Cow;

use clap::ValueEnum;
use textwrap::{Options, WordSplitter};
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

/// The most accents on one letter. More would be drawn over other rows.
const MAX_ACCENTS: usize = 3;

/// The most combining marks of any kind on one letter. In some scripts a syllable's vowels are
/// marks too.
const MAX_MARKS: usize = 6;

/// Returns whether a character could steer a terminal, or reorder the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns the text on one line, with nothing in it that a terminal would obey.
pub fn sanitize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(is_control) {
        return text.into();
    }
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if is_control(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    without_excess_marks(text).map(replace).collect()
}

fn without_excess_marks(text: &str) -> impl Iterator<Item = char> {
    let (mut marks, mut accents) = (0, 0);
    text.chars().filter(move |&c| {
        if is_combining_mark(c) {
            marks += 1;
            accents += usize::from(canonical_combining_class(c) != 0);
        } else {
            (marks, accents) = (0, 0);
        }
        marks <= MAX_MARKS && accents <= MAX_ACCENTS
    })
}

/// Wraps the text into lines. It never breaks at a hyphen, which may be part of a flag or a label.
pub fn wrap(text: &str, width: usize, indent: &str) -> Vec<String> {
    let options =
        Options::new(width).word_splitter(WordSplitter::NoHyphenation).subsequent_indent(indent);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Turns an error's cause into a sentence, with a capital letter and a full stop. A file name at
/// the start keeps its case.
pub fn sentence(cause: &str) -> String {
    let starts_with_file = cause
        .split([' ', ',', ':'])
        .next()
        .is_some_and(|word| word.trim_end_matches('.').contains('.'));
    let start = if starts_with_file { cause.to_owned() } else { capitalized(cause) };
    start + if cause.ends_with(['.', '?']) { "" } else { "." }
}

/// Returns a value as it is spelled on the command line.
pub fn value_name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
