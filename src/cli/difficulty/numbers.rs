//! `numgames difficulty --numbers`: prints the rating of one hand or one round.

use serde_json::json;

use super::Options;
use super::data::{CHANCE, numbers_cells};
use super::selection::{Selected, print_object};
use crate::cli::export::Format;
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
    let names = titles.iter().map(|&title| title.to_owned()).collect();
    match args.format {
        Format::Text => {
            let mut report = rating.report();
            report.extend(args.describe_chance(|skills| skills.chance_at_numbers(&rating)));
            console.report(&report)?;
        }
        Format::Json => print_object(&record, names, &args.fields)?,
        Format::Csv => {
            let mut table = Selected::new(Format::Csv, names, &[], &args.fields)?;
            table.push(&(), || numbers_cells(&record, &titles))?;
            table.finish()?;
        }
    }
    match rating.fault().filter(|_| args.check) {
        Some(fault) => Err(Error::Failed(fault)),
        None => Ok(()),
    }
}
