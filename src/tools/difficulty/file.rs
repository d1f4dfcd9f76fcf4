//! `numgames difficulty --file`: rates every row, and reports the bad ones as it goes.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::data::RatingSheet;
use super::pack::PackReport;
use super::parallel::{self, Fault};
use super::rating::Rating;
use crate::error::{Result, Status};
use crate::store::levels::{LevelFile, Row, RowError};
use crate::tools::export::{Format, JsonArray};
use crate::ui::plain::{Console, Progress, report_error};

enum Output {
    Text(PackReport),
    Json(JsonArray),
    Csv(RatingSheet),
}

pub fn rate(path: &Path, format: Format, check: bool, console: &Console) -> Result<()> {
    let file = LevelFile::open(path)?;
    file.warnings().for_each(report_error);
    let mut output = match format {
        Format::Text => Output::Text(PackReport::default()),
        Format::Json => Output::Json(JsonArray::new()),
        Format::Csv => Output::Csv(RatingSheet::new(Some(&file))?),
    };
    // Rows that stream to the terminal are their own progress, and a bar would garble them.
    let is_streaming_in_view = format != Format::Text && io::stdout().is_terminal();
    let progress =
        if is_streaming_in_view { Progress::default() } else { console.progress(file.size()) };

    let (mut status, mut has_rows) = (Status::Success, false);
    parallel::rate_rows(&file, &progress, |row, rating| {
        has_rows = true;
        let mut report = |severity, fault| {
            progress.suspend(|| report_error(file.locate(row, &fault)));
            status = status.max(severity);
        };
        if let Some(warning) = file.row_warning(row) {
            progress.suspend(|| report_error(warning));
        }
        match rating {
            Err(Fault::BadRow(fault)) => report(Status::BadInput, fault),
            Err(Fault::Search(too_large)) => report(Status::Failure, RowError::of_row(too_large)),
            Ok(rating) => {
                if check && let Some(cause) = rating.failed_check() {
                    report(Status::Failure, RowError::of_row(cause));
                }
                output.push(row, &rating, console, &progress)?;
            }
        }
        Ok(())
    })?;
    drop(progress);
    output.finish(console)?;
    if check && !has_rows {
        report_error(format_args!("{} has no levels, so nothing was checked", file.label()));
        status = Status::Failure;
    }
    status.into_result()
}

impl Output {
    fn push(
        &mut self,
        row: &Row,
        rating: &Rating,
        console: &Console,
        progress: &Progress,
    ) -> io::Result<()> {
        match self {
            Self::Text(pack) => match pack.push(row.number, rating) {
                Some(table) => progress.suspend(|| console.report(&table)),
                None => Ok(()),
            },
            Self::Json(array) => array.push(&rating.object(Some(&rating.entry.name))),
            Self::Csv(sheet) => sheet.push(rating, Some(row)),
        }
    }

    fn finish(self, console: &Console) -> io::Result<()> {
        match self {
            Self::Text(pack) => pack.finish(console),
            Self::Json(array) => array.finish(),
            Self::Csv(sheet) => sheet.finish(),
        }
    }
}
