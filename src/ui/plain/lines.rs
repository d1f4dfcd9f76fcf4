//! Typed lines, read in bounded memory.

use std::io::{self, BufRead, Read};

const MAX_LINE_BYTES: usize = 4096;

#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    Text(String),
    TooLong,
    End,
}

#[derive(Default)]
pub struct Lines {
    /// The rest of a long line is skipped on the next read, so that its refusal comes at once.
    inside_long_line: bool,
}

impl Lines {
    pub fn read(&mut self, input: &mut impl BufRead) -> io::Result<Typed> {
        if self.inside_long_line {
            input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let most = MAX_LINE_BYTES + "\r\n".len();
        input.take(most as u64).read_until(b'\n', &mut bytes)?;
        self.inside_long_line = bytes.len() == most && !bytes.ends_with(b"\n");
        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        Ok(if bytes.is_empty() {
            Typed::End
        } else if line.len() > MAX_LINE_BYTES || self.inside_long_line {
            Typed::TooLong
        } else {
            // Windows shells start piped text with a byte order mark.
            Typed::Text(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_over_4_kib_is_refused_and_costs_no_other_line() {
        let longest = "7".repeat(4096);
        let input = format!("{longest}\r\n{longest}7\n{longest}{longest}{longest}\n\u{feff}last");
        let (mut lines, mut input) = (Lines::default(), input.as_bytes());
        let expected = [
            Typed::Text(longest),
            Typed::TooLong,
            Typed::TooLong,
            Typed::Text("last".into()),
            Typed::End,
        ];
        for line in expected {
            assert_eq!(lines.read(&mut input).unwrap(), line);
        }
    }
}
