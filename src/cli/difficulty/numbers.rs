//! `difficulty --numbers`, and a file with a column of them.

use std::thread;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value};

use super::own_columns::{Field, OwnColumns, has_all};
use super::{Options, take_batch, thread_count};
use crate::cli::export::{self, Format, Records};
use crate::difficulty::numbers::rating::{NumbersRating, NumbersTable, cell, fields};
use crate::difficulty::numbers::{hand, round};
use crate::engine::Report;
use crate::error::{Error, Result, Status};
use crate::levels::{LevelFile, Row, RowError};
use crate::rules::countdown::{TARGETS, census};
use crate::text::cards::Numbers;
use crate::text::table::text_cell;
use crate::ui::plain::Console;

/// Selections are rated together, and all those of the show fit in one batch.
const BATCH_ROWS: usize = 14_000;
const BATCH_BYTES: usize = 4 << 20;

pub fn rate(numbers: Numbers, args: &Options, console: &Console) -> Result<()> {
    let rating = NumbersRating::new(numbers);
    match args.format {
        Format::Text => console.report(&report(&rating))?,
        Format::Json => export::print_json(&rating.record())?,
        Format::Csv => {
            let mut table = Records::new(Format::Csv, fields(numbers))?;
            table.push(&(), || cells(&rating.record(), fields(numbers)))?;
            table.finish()?;
        }
    }
    match rating.fault().filter(|_| args.check) {
        Some(fault) => Err(Error::Failed(fault)),
        None => Ok(()),
    }
}

fn report(rating: &NumbersRating) -> Report {
    match rating {
        NumbersRating::Hand(it, rated) => {
            hand::report(*it, rated.as_ref().map(|(estimate, _)| *estimate))
        }
        NumbersRating::Round(it, rating) => round::report(*it, rating),
        NumbersRating::UnsolvableRound(it, nearest) => round::unsolvable(*it, *nearest),
        NumbersRating::Selection(tiles, reachable) => {
            let all = TARGETS.count();
            let mut out = Report::default();
            out.heading(format!("{reachable} of the {all} targets can be made from {tiles}."));
            out.say("To rate one of them, add --target.");
            out
        }
    }
}

fn cells(record: &Map<String, Value>, fields: &[&str]) -> Vec<Value> {
    fields.iter().map(|&field| cell(record.get(field))).collect()
}

/// A rated row of a file, as JSON.
struct Object<'a> {
    name: &'a str,
    record: Map<String, Value>,
    own: Vec<Field>,
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", self.name)?;
        self.record.iter().try_for_each(|(title, value)| map.serialize_entry(title, value))?;
        self.own.iter().try_for_each(|(title, value)| map.serialize_entry(title, value))?;
        map.end()
    }
}

pub fn rate_file(file: &LevelFile, args: &Options, console: &Console) -> Result<()> {
    let ours = fields_in(file);
    let figures: Vec<_> =
        ours.iter().copied().filter(|it| !["numbers", "target"].contains(it)).collect();
    let stale = if has_all(file, &figures) { figures } else { Vec::new() };
    let kept = OwnColumns::new(file, &[&["name"], &ours[..]].concat(), stale);
    let titles = ("name", &ours, kept.titles());
    let mut records =
        (args.format != Format::Text).then(|| Records::new(args.format, titles)).transpose()?;
    let mut table = NumbersTable::default();
    let mut status = Status::Success;
    let progress = args.progress(file.size(), console);
    let mut rows = file.rows();
    while let batch @ [.., last] = &take_batch(&mut rows, BATCH_ROWS, BATCH_BYTES)[..] {
        for (row, rated) in batch.iter().zip(rate_rows(file, batch)) {
            if let Some(warning) = file.row_warning(row) {
                progress.warn(warning);
            }
            let mut complain = |fault, severity| {
                progress.warn(file.locate(row, &fault));
                status = status.max(severity);
            };
            let (name, rating) = match rated {
                Ok(rated) => rated,
                Err(fault) => {
                    complain(fault, Status::BadInput);
                    continue;
                }
            };
            if let Some(fault) = rating.fault().filter(|_| args.check || args.lint) {
                complain(RowError::of_row(fault), Status::Failure);
            }
            if let Some(records) = &mut records {
                let object = Object { name: &name, record: rating.record(), own: kept.fields(row) };
                let row = || (text_cell(&name), cells(&object.record, &ours), kept.cells(row));
                records.push(&object, row)?;
            } else if let Some(full) = table.push(row.number, name, &rating) {
                progress.suspend(|| console.report(&full))?;
            }
        }
        progress.set(last.end);
    }
    drop(progress);
    match records {
        Some(records) => records.finish()?,
        None => console.report(&table.finish())?,
    }
    status.max(args.judge_empty(file, "numbers")).into_result()
}

/// Those of every kind of row that it has.
fn fields_in(file: &LevelFile) -> Vec<&'static str> {
    let mut all = vec!["numbers"];
    for (_, numbers) in file.rows().flat_map(|row| file.hand(&row)) {
        for field in fields(numbers) {
            if !all.contains(field) {
                all.push(field);
            }
        }
    }
    all
}

fn rate_rows(
    file: &LevelFile,
    rows: &[Row],
) -> impl Iterator<Item = Result<(String, NumbersRating), RowError>> {
    let read: Vec<_> = rows.iter().map(|row| file.hand(row)).collect();
    let (mut selections, mut others) = (Vec::new(), Vec::new());
    for &(_, numbers) in read.iter().flatten() {
        match numbers {
            Numbers::Selection(tiles) => selections.push(tiles),
            other => others.push(other),
        }
    }
    let censuses = in_parts(|part, parts| census::census(&selections, part, parts));
    let mut counts = census::counts(censuses).into_iter();
    let ratings = in_parts(|part, parts| {
        let share = others.chunks(others.len().div_ceil(parts).max(1)).nth(part);
        share.unwrap_or_default().iter().copied().map(NumbersRating::new).collect::<Vec<_>>()
    });
    let mut ratings = ratings.into_iter().flatten();
    read.into_iter().map(move |row| {
        let (name, numbers) = row?;
        let rating = match numbers {
            Numbers::Selection(tiles) => {
                counts.next().map(|count| NumbersRating::Selection(tiles, count))
            }
            _ => ratings.next(),
        };
        Ok((name, rating.expect("each row was rated")))
    })
}

/// Runs `work(part, parts)` for each part, on a core of its own.
fn in_parts<T: Send>(work: impl Fn(usize, usize) -> T + Sync) -> Vec<T> {
    let parts = thread_count();
    let work = &work;
    thread::scope(|scope| {
        let spawn =
            |part| (part, thread::Builder::new().spawn_scoped(scope, move || work(part, parts)));
        let helpers: Vec<_> = (1..parts).map(spawn).collect();
        let mut done = vec![work(0, parts)];
        for (part, helper) in helpers {
            done.push(match helper {
                Ok(helper) => helper.join().expect("no rating panics"),
                // The system refused a thread, so this one does its part.
                Err(_) => work(part, parts),
            });
        }
        done
    })
}
