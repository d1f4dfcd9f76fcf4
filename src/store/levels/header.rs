//! Finds a table's header, and with it the separator and the place of each column.

use super::records::Records;
use crate::text::numbers::joined;

/// How many title rows may stand above the header.
const MAX_TITLE_ROWS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Start,
    Target,
    Ops,
    Buttons,
    Portal,
}

impl Field {
    pub const ALL: [Self; 6] =
        [Self::Name, Self::Start, Self::Target, Self::Ops, Self::Buttons, Self::Portal];
    const REQUIRED: [Self; 3] = [Self::Start, Self::Target, Self::Ops];

    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Name => &["name"],
            Self::Start => &["start"],
            Self::Target => &["target", "goal"],
            Self::Ops => &["ops", "moves"],
            Self::Buttons => &["buttons"],
            Self::Portal => &["portal"],
        }
    }

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    fn titled(title: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|field| field.names().iter().any(|name| name.eq_ignore_ascii_case(title)))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum HeaderError {
    #[error(
        "no header names the columns start, target and ops; save the levels as CSV under a row \
         like name,start,target,ops,buttons,portal"
    )]
    Missing,
    #[error("line {line}: the header has no column for {missing}; add it")]
    Incomplete { line: usize, missing: String },
    #[error("line {line}: two columns both mean {}; rename one of them", field.name())]
    Doubled { line: usize, field: Field },
}

/// What each column holds, if it is one of ours.
pub struct Header(Vec<Option<Field>>);

impl Header {
    /// The header, and the records under it.
    pub fn find(text: &str) -> Result<(Self, Records<'_>), HeaderError> {
        let candidates = [',', ';', '\t'].into_iter().flat_map(|separator| {
            let mut records = Records::new(text, separator);
            let rows = std::iter::from_fn(move || Some((records.next()?, records.clone())));
            rows.take(MAX_TITLE_ROWS + 1).filter_map(|(record, below)| {
                Some((Self::read(&record.cells.ok()?), record.line, below))
            })
        });
        let best = candidates.min_by_key(|(header, line, _)| (header.missing().count(), *line));
        let (header, line, below) = best
            .filter(|(header, ..)| header.missing().count() < Field::REQUIRED.len())
            .ok_or(HeaderError::Missing)?;
        if header.missing().next().is_some() {
            return Err(HeaderError::Incomplete {
                line,
                missing: joined(header.missing().map(Field::name), " or "),
            });
        }
        match Field::ALL
            .into_iter()
            .find(|&field| header.0.iter().filter(|&&column| column == Some(field)).count() > 1)
        {
            Some(field) => Err(HeaderError::Doubled { line, field }),
            None => Ok((header, below)),
        }
    }

    fn read(cells: &[impl AsRef<str>]) -> Self {
        Self(cells.iter().map(|cell| Field::titled(cell.as_ref())).collect())
    }

    fn missing(&self) -> impl Iterator<Item = Field> {
        Field::REQUIRED.into_iter().filter(|&field| self.position(field).is_none())
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    pub fn position(&self, field: Field) -> Option<usize> {
        self.0.iter().position(|&column| column == Some(field))
    }

    pub fn is_repeated_by(&self, cells: &[impl AsRef<str>]) -> bool {
        cells.len() >= self.width()
            && self
                .0
                .iter()
                .zip(cells)
                .all(|(&column, cell)| column == Field::titled(cell.as_ref()))
    }
}
