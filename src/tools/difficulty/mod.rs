//! `numgames difficulty`: whether calculator puzzles can be solved, and how hard they are.

mod curve;
mod page;
mod rating;
mod text;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

pub use self::page::EstimatorPage;
use self::rating::{Rating, Verdict};
use crate::error::{Error, Result, Status};
use crate::rules::calculator::{Level, Solver};
use crate::rules::formula::Puzzle;
use crate::store::levels::{Entry, LevelFile, Row, RowError};
use crate::text::numbers::counted;
use crate::text::puzzle::{self, LevelArgs};
use crate::tools::export::{self, Export, Format, Record, Sheet};
use crate::ui::plain::{Console, Progress};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    #[command(flatten)]
    level: LevelArgs,

    /// Rate every level of a level file; - is stdin
    #[arg(long, value_name = "PACK", conflicts_with = "LevelArgs")]
    file: Option<PathBuf>,

    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    /// Exit with status 1 if a level cannot be solved
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Options, console: &mut Console) -> Result<()> {
    match &args.file {
        Some(path) => rate_file(path, args, console),
        None => rate_one(args, console),
    }
}

fn rate_one(args: &Options, console: &mut Console) -> Result<()> {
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
        Format::Text => console.report(&text::one(&rating))?,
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

fn failed_check(args: &Options, rating: &Rating) -> Option<String> {
    let has_failed = args.check && rating.verdict == Verdict::Unsolvable;
    has_failed.then(|| {
        format!("the level cannot be solved within {}", counted(rating.entry.puzzle.ops, "press"))
    })
}

fn rate_file(path: &Path, args: &Options, console: &Console) -> Result<()> {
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
        None => report_pack(&table, console)?,
    }
    status.into_result()
}

fn report_pack(pack: &[(usize, Rating)], console: &Console) -> io::Result<()> {
    console.report(&text::pack_table(pack))?;
    if !pack.is_empty() {
        console.draw(|width| curve::draw(pack, width))?;
        console.report(&text::pack_summary(pack))?;
    }
    Ok(())
}
