//! `numgames difficulty --file`: rates every row, and reports the bad ones as it goes.

use std::path::Path;

use super::Checks;
use super::data::DataOutput;
use super::pack::PackReport;
use super::parallel::{self, Fault};
use crate::error::{Result, Status};
use crate::pages::estimator::problems::Twins;
use crate::store::files;
use crate::text::levels::RowError;
use crate::tools::export::Format;
use crate::ui::plain::{Console, report_error};

pub fn rate(path: &Path, format: Format, checks: Checks, console: &Console) -> Result<()> {
    let file = files::open_levels(path)?;
    file.warnings().for_each(report_error);
    let mut data = DataOutput::new(format, checks.lint, Some(&file))?;
    let progress = super::progress(format, file.size(), console);
    let (mut pack, mut twins) = (PackReport::new(), Twins::default());
    let (mut status, mut has_rows) = (Status::Success, false);
    parallel::rate_rows(&file, checks.lint, &progress, |row, rating| {
        has_rows = true;
        let complain = |fault| progress.suspend(|| report_error(file.locate(row, &fault)));
        if let Some(warning) = file.row_warning(row) {
            progress.suspend(|| report_error(warning));
        }
        let mut rating = match rating {
            Ok(rating) => rating,
            Err(Fault { severity, cause }) => {
                complain(cause);
                status = status.max(severity);
                return Ok(());
            }
        };
        twins.mark(row.number, &mut rating);
        status = status.max(checks.judge(&rating, |cause| complain(RowError::of_row(cause))));
        match &mut data {
            Some(data) => data.push(&rating, Some(row)),
            None => match pack.push(row.number, &rating) {
                Some(table) => progress.suspend(|| console.report(&table)),
                None => Ok(()),
            },
        }
    })?;
    drop(progress);
    match data {
        Some(data) => data.finish()?,
        None => console.report(&pack.finish())?,
    }
    if (checks.check || checks.lint) && !has_rows {
        report_error(format_args!("{} has no levels, so nothing was checked", file.label()));
        status = Status::Failure;
    }
    status.into_result()
}
