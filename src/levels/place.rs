//! How messages name a row of a level file.

use std::fmt;

/// The most characters of a name that a message shows.
const MAX_NAME_CHARS: usize = 40;

/// A row's line and its name, which print as "line 6 (Warm-up)".
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    pub line: u32,
    /// The row's number, if the line does not tell it from the others, as in JSON on one line.
    number: Option<u32>,
    name: Box<str>,
}

impl Place {
    pub(super) fn new(line: usize, number: Option<usize>, name: &str) -> Self {
        let name = format!("{name:.MAX_NAME_CHARS$}").into();
        Self { line: line as u32, number: number.map(|it| it as u32), name }
    }

    /// Returns the place without its name, for where there is little room.
    pub fn unnamed(&self) -> Self {
        Self { name: Box::default(), ..*self }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(number) = self.number {
            write!(f, ", item {number}")?;
        }
        if self.name.is_empty() { Ok(()) } else { write!(f, " ({})", self.name) }
    }
}
