//! `numgames difficulty`: whether calculator puzzles can be solved, and how hard they are.

mod curve;
mod rating;
mod text;

use std::io::{self, IsTerminal};
use std::path::Path;

use self::rating::{Rating, Verdict};
use crate::cli::{DifficultyArgs, LevelArgs};
use crate::error::{Error, Result, Status};
use crate::rules::calculator::{Level, Solver};
use crate::rules::formula::Puzzle;
use crate::store::levels::{Entry, LevelFile, Row, RowError};
use crate::text::numbers::counted;
use crate::text::puzzle;
use crate::tools::export::{self, Export, Format, Record, Sheet};
use crate::ui::plain::{Console, Progress};

pub fn run(args: &DifficultyArgs, console: &mut Console) -> Result<()> {
    match &args.file {
        Some(path) => rate_file(path, args, console),
        None => rate_one(args, console),
    }
}

fn rate_one(args: &DifficultyArgs, console: &mut Console) -> Result<()> {
    let keypad = args.level.keypad()?;
    if args.check && keypad.is_none() {
        return Err(Error::bad_input(
            "--check has no effect on a puzzle without buttons; add --buttons or --file",
        ));
    }
    let puzzle = if console.is_attended() {
        ask_for_the_rest(&args.level, console)?
    } else {
        args.level.puzzle()?
    };
    let level =
        keypad.map(|keypad| Level::new(puzzle, keypad)).transpose().map_err(Error::bad_input)?;
    let rating = {
        let _progress = level.is_some().then(|| console.progress(1));
        Rating::new(Entry { name: String::new(), puzzle, level }, &mut Solver::default())?
    };

    match args.format {
        Format::Text => console.report(|out| text::write_one(&rating, out))?,
        Format::Json => export::print_json(&rating.figures())?,
        Format::Csv => {
            let mut sheet = Sheet::new(&Rating::columns())?;
            sheet.push(&rating.cells())?;
            sheet.finish()?;
        }
    }
    failed_check(args, &rating).map_or(Ok(()), |cause| Err(Error::Failed(cause)))
}

fn ask_for_the_rest(given: &LevelArgs, console: &mut Console) -> Result<Puzzle> {
    Ok(Puzzle {
        start: given
            .start
            .map_or_else(|| console.ask_for("Start from what number?", puzzle::number), Ok)?,
        target: given
            .target
            .map_or_else(|| console.ask_for("What is the target?", puzzle::number), Ok)?,
        ops: given
            .ops
            .map_or_else(|| console.ask_for("In how many operations?", puzzle::ops), Ok)?,
    })
}

fn failed_check(args: &DifficultyArgs, rating: &Rating) -> Option<String> {
    let has_failed = args.check && rating.verdict == Verdict::Unsolvable;
    has_failed.then(|| {
        format!("the level cannot be solved within {}", counted(rating.entry.puzzle.ops, "press"))
    })
}

fn rate_file(path: &Path, args: &DifficultyArgs, console: &Console) -> Result<()> {
    let file = LevelFile::open(path)?;
    let mut rows = file.rows()?;
    let mut export = Export::new::<Rating>(args.format)?;
    // Rows that stream to the terminal are their own progress, and a bar would garble them.
    let is_streaming_in_view = export.is_some() && io::stdout().is_terminal();
    let progress =
        if is_streaming_in_view { Progress::default() } else { console.progress(file.size()) };

    let mut solver = Solver::default();
    let mut table = Vec::new();
    let mut status = Status::Success;
    while let Some(Row { number, line, entry }) = rows.next() {
        let mut report = |severity, fault| {
            progress.report_error(file.locate(line, &fault));
            status = status.max(severity);
        };
        match entry.map(|entry| Rating::new(entry, &mut solver)) {
            Err(fault) => report(Status::BadInput, fault),
            Ok(Err(too_large)) => report(Status::Failure, RowError::of_row(too_large)),
            Ok(Ok(rating)) => {
                if let Some(cause) = failed_check(args, &rating) {
                    report(Status::Failure, RowError::of_row(cause));
                }
                match &mut export {
                    Some(export) => export.push(&rating)?,
                    None => table.push((number, rating)),
                }
            }
        }
        progress.set(file.size() - rows.bytes_left());
    }
    drop(progress);
    match export {
        Some(export) => export.finish()?,
        None => console.report(|out| text::write_pack(&table, out))?,
    }
    status.into_result()
}
