//! Making text safe to show, and making it fit.

pub mod cells;
pub mod numbers;
pub mod puzzle;
pub mod table;

use std::borrow::Cow;

use textwrap::{Options, WordSplitter};

/// Whether a character could steer a terminal, or reorder the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with nothing in it that a terminal would obey.
pub fn sanitize(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if is_control(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// Breaks at spaces only, since a hyphen may be part of a flag or a label.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    wrap_indented(text, width, "")
}

pub fn wrap_indented(text: &str, width: usize, indent: &str) -> Vec<String> {
    let options =
        Options::new(width).word_splitter(WordSplitter::NoHyphenation).subsequent_indent(indent);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// A shell command on lines that end in a backslash, broken before its flags where possible.
pub fn continued(command: &str, width: usize) -> String {
    let room = width - 1;
    let mut lines = vec![String::new()];
    for phrase in command.replace(" --", " \n--").lines() {
        for piece in phrase.chars().collect::<Vec<_>>().chunks(room) {
            match lines.last_mut() {
                Some(line) if line.len() + piece.len() <= room => line.extend(piece),
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines.join("\\\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_continued_command_fits_and_means_the_same_to_a_shell() {
        let command = format!("numgames guess --max 1000 --hints {}1 --seed 7", "100,".repeat(20));
        let broken = continued(&command, 40);
        assert!(broken.starts_with("numgames guess --max 1000 \\\n--hints 100,"));
        assert!(broken.lines().all(|line| line.len() <= 40));
        assert_eq!(broken.replace("\\\n", ""), command);
    }
}
