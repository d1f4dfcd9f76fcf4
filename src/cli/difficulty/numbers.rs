//! `numgames difficulty --numbers`: prints the rating of one hand or one round.

use super::Options;
use super::data::numbers_cells;
use crate::cli::export::{self, Format, Records};
use crate::difficulty::numbers::{NumbersRating, fields};
use crate::error::{Error, Result};
use crate::text::cards::Numbers;
use crate::ui::plain::Console;

pub fn rate(numbers: Numbers, args: &Options, console: &Console) -> Result<()> {
    let rating = NumbersRating::new(numbers);
    match args.format {
        Format::Text => console.report(&rating.report())?,
        Format::Json => export::print_json(&rating.record())?,
        Format::Csv => {
            let mut table = Records::new(Format::Csv, fields(numbers))?;
            table.push(&(), || numbers_cells(&rating.record(), fields(numbers)))?;
            table.finish()?;
        }
    }
    match rating.fault().filter(|_| args.check) {
        Some(fault) => Err(Error::Failed(fault)),
        None => Ok(()),
    }
}
