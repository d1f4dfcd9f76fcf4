//! Splits a table into rows of cells.
//!
//! The csv crate will not do here: it lets one unclosed quote swallow the rows after it,
//! misses a quote that follows a space, and does not count lines that end in a bare CR.

use std::borrow::Cow;

const MAX_ROW_BYTES: usize = 64 * 1024;
const LINE_ENDS: [char; 2] = ['\r', '\n'];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("a quote opens a cell and is never closed")]
    UnclosedQuote,
    #[error("the row is too long; the most is {} KiB", MAX_ROW_BYTES / 1024)]
    TooLong,
}

pub struct Record<'a> {
    pub line: usize,
    /// Without their quotes, or the spaces around them.
    pub cells: Result<Vec<Cow<'a, str>>, Damage>,
}

/// The rows that are not blank.
#[derive(Clone)]
pub struct Records<'a> {
    rest: &'a str,
    line: usize,
    separator: char,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, line: 1, separator }
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// The next row's cells, and the text from its line end on.
    fn split_row(&self) -> Result<(Vec<Cow<'a, str>>, &'a str), Damage> {
        let (mut cells, mut rest) = (Vec::with_capacity(8), self.rest);
        loop {
            let (cell, after) = self.split_cell(rest)?;
            if self.rest.len() - after.len() > MAX_ROW_BYTES {
                return Err(Damage::TooLong);
            }
            cells.push(cell);
            match after.strip_prefix(self.separator) {
                Some(next) => rest = next,
                None => return Ok((cells, after)),
            }
        }
    }

    fn split_cell(&self, text: &'a str) -> Result<(Cow<'a, str>, &'a str), Damage> {
        let ends_cell = |c: char| c == self.separator || LINE_ENDS.contains(&c);
        let skip_blanks = |text: &'a str| text.trim_start_matches(|c| is_blank(c) && !ends_cell(c));
        if let Some(inside) = skip_blanks(text).strip_prefix('"') {
            let close = closing_quote(inside).ok_or(Damage::UnclosedQuote)?;
            let (quoted, after) = (&inside[..close], skip_blanks(&inside[close + 1..]));
            if after.chars().next().is_none_or(ends_cell) {
                return Ok((
                    quoted
                        .trim_matches(is_blank)
                        .replace("\"\"", "\"")
                        .replace("\r\n", "\n")
                        .into(),
                    after,
                ));
            }
            // The quote found is a later row's, or else this is a name such as `"Big" one`.
            if quoted.contains(ends_cell) {
                return Err(Damage::UnclosedQuote);
            }
        }
        let (cell, after) = text.split_at(text.find(ends_cell).unwrap_or(text.len()));
        Ok((cell.trim_matches(is_blank).into(), after))
    }

    /// Moves past the line end at the start of `tail`.
    fn advance_to(&mut self, tail: &'a str) {
        let row = &self.rest[..self.rest.len() - tail.len()];
        // Quoted cells may hold line ends, of which CRLF counts once.
        let inner_ends =
            row.match_indices(LINE_ENDS).filter(|&(at, _)| !row[at..].starts_with("\r\n"));
        self.line += 1 + inner_ends.count();
        self.rest =
            tail.strip_prefix("\r\n").or_else(|| tail.strip_prefix(LINE_ENDS)).unwrap_or(tail);
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        while !self.rest.is_empty() {
            let line = self.line;
            let (cells, tail) = match self.split_row() {
                Ok((cells, tail)) => (Ok(cells), tail),
                // Damage costs one line and no more.
                Err(damage) => {
                    (Err(damage), self.rest.trim_start_matches(|c| !LINE_ENDS.contains(&c)))
                }
            };
            self.advance_to(tail);
            if !cells.as_ref().is_ok_and(|cells| cells.iter().all(|cell| cell.is_empty())) {
                return Some(Record { line, cells });
            }
        }
        None
    }
}

/// Byte order marks, zero-width spaces and the end-of-file mark of DOS count as blanks too.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut quotes = text.match_indices('"').map(|(at, _)| at).peekable();
    while let Some(at) = quotes.next() {
        if quotes.next_if_eq(&(at + 1)).is_none() {
            return Some(at);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        let describe = |record: Record| match record.cells {
            Ok(cells) => format!("{}: {}", record.line, cells.join("|")),
            Err(damage) => format!("{}: {damage:?}", record.line),
        };
        Records::new(text, ',').map(describe).collect()
    }

    #[test]
    fn quotes_hold_separators_quotes_and_line_ends() {
        let text = "a , \"b, \"\"c\"\"\" ,\"d\r\ne\"\r\n\r , ,\r\"Big\" one,5\"";
        assert_eq!(rows(text), ["1: a|b, \"c\"|d\ne", "5: \"Big\" one|5\""]);
    }

    #[test]
    fn damage_costs_only_its_own_line() {
        let text = format!("\"a,1\nb,2\n\"c\",3\n{}\n\"e,5\nf,6", "d".repeat(MAX_ROW_BYTES + 1));
        assert_eq!(
            rows(&text),
            ["1: UnclosedQuote", "2: b|2", "3: c|3", "4: TooLong", "5: UnclosedQuote", "6: f|6"]
        );
    }
}
