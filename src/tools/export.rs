//! JSON and CSV, streamed to stdout, in which users' text stays text.

use std::io::{self, BufWriter, Stdout, Write};

use serde::Serialize;

use crate::text::is_control;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", to_json(value)?)
}

/// JSON itself leaves DEL and the C1 controls bare, and some terminals obey them.
fn to_json(value: &impl Serialize) -> io::Result<String> {
    let mut json = serde_json::to_string(value)?;
    while let Some(control) = json.chars().find(|&c| is_control(c)) {
        json = json.replace(control, &format!("\\u{:04x}", u32::from(control)));
    }
    Ok(json)
}

/// A JSON array with an item on each line.
pub struct JsonArray {
    out: BufWriter<Stdout>,
    is_empty: bool,
}

impl JsonArray {
    pub fn new() -> Self {
        Self { out: BufWriter::new(io::stdout()), is_empty: true }
    }

    pub fn push(&mut self, item: &impl Serialize) -> io::Result<()> {
        let lead = if std::mem::take(&mut self.is_empty) { '[' } else { ',' };
        write!(self.out, "{lead}\n{}", to_json(item)?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        writeln!(self.out, "{}]", if self.is_empty { '[' } else { '\n' })?;
        self.out.flush()
    }
}

/// A CSV table. The header is written apart from the rows, so that an empty table has one too.
pub struct Sheet(Box<csv::Writer<Stdout>>);

impl Sheet {
    pub fn new(titles: impl Serialize) -> io::Result<Self> {
        let writer = csv::WriterBuilder::new().has_headers(false).from_writer(io::stdout());
        let mut sheet = Self(Box::new(writer));
        sheet.push(titles)?;
        Ok(sheet)
    }

    /// Users' text must come through `text_cell`.
    pub fn push(&mut self, row: impl Serialize) -> io::Result<()> {
        // csv's own conversion to `io::Error` would hide a closed pipe.
        self.0.serialize(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
