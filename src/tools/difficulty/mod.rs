//! `numgames difficulty`: whether calculator puzzles can be solved, and how hard they are.

mod curve;
mod data;
mod file;
mod pack;
mod page;
mod parallel;
mod rating;
mod text;

use std::path::PathBuf;

use clap::Args;

use self::data::RatingSheet;
pub use self::page::EstimatorPage;
use self::rating::Rating;
use crate::error::{Error, Result};
use crate::rules::calculator::{Level, Solver};
use crate::rules::formula::Puzzle;
use crate::store::levels::Entry;
use crate::text::puzzle::{self, LevelArgs};
use crate::tools::export::{self, Format};
use crate::ui::plain::{Console, report_error};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    #[command(flatten)]
    level: LevelArgs,

    /// Rate every level of a CSV or JSON file; - is stdin
    #[arg(long, value_name = "PACK", conflicts_with = "LevelArgs")]
    file: Option<PathBuf>,

    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    /// Exit with status 1 unless every level is solved
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Options, console: &mut Console) -> Result<()> {
    match &args.file {
        Some(path) => file::rate(path, args.format, args.check, console),
        None => rate_one(args, console),
    }
}

fn rate_one(args: &Options, console: &mut Console) -> Result<()> {
    let keypad = args.level.keypad()?;
    args.level.warning().into_iter().for_each(report_error);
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
    let entry = Entry { name: String::new(), puzzle, level };
    let rating = Rating::if_small(entry, &mut Rating::small_solver()).or_else(|entry| {
        let progress = console.progress(1);
        progress.show();
        Rating::new(entry, &mut Solver::default())
    })?;

    match args.format {
        Format::Text => console.report(&text::one(&rating))?,
        Format::Json => export::print_json(&rating.object(None))?,
        Format::Csv => {
            let mut sheet = RatingSheet::new(None)?;
            sheet.push(&rating, None)?;
            sheet.finish()?;
        }
    }
    rating.failed_check().filter(|_| args.check).map_or(Ok(()), |cause| Err(Error::Failed(cause)))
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
