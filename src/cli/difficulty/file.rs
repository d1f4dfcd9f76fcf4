//! `numgames difficulty --file`: prints the rating of every row, and reports bad rows as it goes.

use super::Options;
use super::data::DataOutput;
use crate::difficulty::{FileReport, RowRating, rate_in_parallel};
use crate::error::{Result, Status};
use crate::levels::LevelFile;
use crate::ui::plain::{Console, report_error};

pub fn rate(file: &LevelFile, args: &Options, console: &Console) -> Result<()> {
    file.warnings().for_each(report_error);
    let mut data = DataOutput::for_file(args, file)?;
    let mut report = FileReport::new(file, args.skills);
    let mut status = Status::Success;
    let progress = console.progress(file.size());
    rate_in_parallel(file, args.lint, |row, rating| {
        progress.set(row.end());
        row.warnings().for_each(report_error);
        let rating = match rating {
            Ok(rating) => rating,
            Err(error) => {
                report_error(row.locate(error));
                report.skip_row();
                status = status.max(error.status);
                return Ok(());
            }
        };
        status = status.max(judge(rating, args, |cause| report_error(row.lead() + &cause)));
        if let Some(data) = &mut data {
            data.push_row(row, rating)?;
        } else if let Some(table) = report.push(row, rating) {
            console.report(&table)?;
        }
        Ok(())
    })?;
    drop(progress);
    match data {
        Some(data) => data.finish()?,
        None => console.report(&report.finish())?,
    }
    if (args.check || args.lint) && file.rows().next().is_none() {
        let what = if file.has_hands() { "numbers" } else { "levels" };
        report_error(format_args!("{} has no {what}, so nothing was checked", file.label()));
        status = Status::Failure;
    }
    status.into_result()
}

/// Applies `--check` and `--lint` to a row of any kind, as `Options::judge` does to a level.
fn judge(rating: &RowRating, args: &Options, complain: impl FnOnce(String)) -> Status {
    let fault = match rating {
        RowRating::Level(rating) => return args.judge(rating, complain),
        RowRating::Numbers(rating) => rating.fault().filter(|_| args.check || args.lint),
    };
    let Some(fault) = fault else { return Status::Success };
    complain(fault);
    Status::Failure
}
