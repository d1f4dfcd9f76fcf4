//! JSON and CSV, streamed to stdout, in which users' text stays text.

use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::text::is_control;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// Something that can be a JSON object or a CSV row.
pub trait Record: Serialize {
    fn columns() -> Vec<&'static str>;

    /// One for each column. Users' text must come through `text_cell`.
    fn cells(&self) -> Vec<String>;
}

/// A list of records on its way out.
pub enum Export {
    Json { out: BufWriter<StdoutLock<'static>>, is_empty: bool },
    Csv(Sheet),
}

impl Export {
    /// `None` for text, which each command writes in its own way.
    pub fn new<R: Record>(format: Format) -> io::Result<Option<Self>> {
        Ok(match format {
            Format::Text => None,
            Format::Json => {
                Some(Self::Json { out: BufWriter::new(io::stdout().lock()), is_empty: true })
            }
            Format::Csv => Some(Self::Csv(Sheet::new(&R::columns())?)),
        })
    }

    pub fn push(&mut self, record: &impl Record) -> io::Result<()> {
        match self {
            Self::Json { out, is_empty } => {
                out.write_all(if std::mem::take(is_empty) { b"[\n" } else { b",\n" })?;
                write_json(out, record)
            }
            Self::Csv(sheet) => sheet.push(&record.cells()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Json { mut out, is_empty } => {
                out.write_all(if is_empty { b"[]\n" } else { b"\n]\n" })?;
                out.flush()
            }
            Self::Csv(sheet) => sheet.finish(),
        }
    }
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write_json(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, EscapeControls))?)
}

/// JSON itself leaves DEL and the C1 controls bare, and some terminals obey them.
struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, control) in fragment.char_indices().filter(|&(_, c)| is_control(c)) {
            write!(out, "{}\\u{:04x}", &fragment[written..at], u32::from(control))?;
            written = at + control.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}

/// A CSV table with a header.
pub struct Sheet(Box<csv::Writer<StdoutLock<'static>>>);

impl Sheet {
    pub fn new(columns: &[&str]) -> io::Result<Self> {
        let mut sheet = Self(Box::new(csv::Writer::from_writer(io::stdout().lock())));
        sheet.push(columns)?;
        Ok(sheet)
    }

    pub fn push(&mut self, cells: &[impl AsRef<[u8]>]) -> io::Result<()> {
        // csv's own conversion to `io::Error` would hide a closed pipe.
        self.0.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
