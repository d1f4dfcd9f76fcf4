//! Streams JSON and CSV to stdout, so that no terminal or spreadsheet acts on users' text.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::teaching::{ResultFields, ResultRow};
use crate::text::is_control;
use crate::ui::plain::Stream;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    writeln!(Stream::default(), "{}", to_json(value)?)
}

pub fn print_results(
    format: Format,
    fields: ResultFields,
    rows: impl Iterator<Item = ResultRow>,
) -> io::Result<()> {
    let mut records = Records::new(format, fields.titles())?;
    for row in rows {
        records.push(&fields.object(&row), || fields.cells(&row))?;
    }
    records.finish()
}

/// Serializes a value, and also escapes DEL and the C1 controls, which some terminals obey.
fn to_json(value: &impl Serialize) -> io::Result<String> {
    let mut json = serde_json::to_string(value)?;
    while let Some(control) = json.chars().find(|&c| is_control(c)) {
        json = json.replace(control, &format!("\\u{:04x}", u32::from(control)));
    }
    Ok(json)
}

/// Writes a list to stdout: a JSON array with an item on each line, or a CSV table.
pub enum Records {
    Json { out: BufWriter<Stream>, is_empty: bool },
    Csv(Box<csv::Writer<Stream>>),
}

impl Records {
    /// Starts a list. A CSV table has its `titles` even if it gets no rows.
    pub fn new(format: Format, titles: impl Serialize) -> io::Result<Self> {
        if format == Format::Json {
            return Ok(Self::Json { out: BufWriter::new(Stream::default()), is_empty: true });
        }
        let writer = csv::WriterBuilder::new().has_headers(false).from_writer(Stream::default());
        let mut table = Self::Csv(Box::new(writer));
        table.push(&(), || titles)?;
        Ok(table)
    }

    /// Writes the `object` as JSON, or the `row` as CSV. Users' text in the row must come through
    /// `text_cell`.
    pub fn push<Row: Serialize>(
        &mut self,
        object: &impl Serialize,
        row: impl FnOnce() -> Row,
    ) -> io::Result<()> {
        match self {
            Self::Json { out, is_empty } => {
                let lead = if std::mem::take(is_empty) { '[' } else { ',' };
                write!(out, "{lead}\n{}", to_json(object)?)
            }
            // csv's own conversion to `io::Error` would hide a closed pipe.
            Self::Csv(out) => out.serialize(row()).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            }),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Json { mut out, is_empty } => {
                writeln!(out, "{}]", if is_empty { '[' } else { '\n' })?;
                out.flush()
            }
            Self::Csv(mut out) => out.flush(),
        }
    }
}
