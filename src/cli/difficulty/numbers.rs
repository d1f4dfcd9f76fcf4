//! `numgames difficulty --numbers`: prints the rating of one hand or one round.

use serde_json::json;

use super::Options;
use super::data::{CHANCE, numbers_cells};
use crate::cli::export::{self, Format, Records};
use crate::difficulty::numbers::{NumbersRating, fields};
use crate::error::{Error, Result};
use crate::text::cards::Numbers;
use crate::ui::plain::Console;

pub fn rate(numbers: Numbers, args: &Options, console: &Console) -> Result<()> {
    let rating = NumbersRating::new(numbers);
    let (mut record, mut titles) = (rating.record(), fields(numbers).to_vec());
    if let Some(skills) = args.skills {
        record.insert(CHANCE.to_owned(), json!(skills.chance_at_numbers(&rating)));
        titles.push(CHANCE);
    }
    match args.format {
        Format::Text => {
            let mut report = rating.report();
            report.extend(args.describe_chance(|skills| skills.chance_at_numbers(&rating)));
            console.report(&report)?;
        }
        Format::Json => export::print_json(&record)?,
        Format::Csv => {
            let mut table = Records::new(Format::Csv, &titles)?;
            table.push(&(), || numbers_cells(&record, &titles))?;
            table.finish()?;
        }
    }
    match rating.fault().filter(|_| args.check) {
        Some(fault) => Err(Error::Failed(fault)),
        None => Ok(()),
    }
}
