//! A level file's report as a page: its faults, and the rating of each level.

use std::path::Path;

use crate::difficulty::level::BITS;
use crate::difficulty::{FileReport, ROWS_PER_TABLE, RowRating, Skills, rate_rows};
use crate::engine::{
    Action, Address, Context, Flags, GameCommand, Layout, Part, Report, Shape, Tile, Tone, View,
};
use crate::error::{Error, Result};
use crate::games::{calc, file_flags};
use crate::pages::Site;
use crate::rules::calculator::Solver;

impl Site {
    pub(in crate::pages) fn report(&mut self, flags: Flags) -> Result<View> {
        let view = match self.report.take() {
            Some(kept) if kept.address == Address::Report(flags.clone()) => kept,
            _ => view(flags, &self.context)?,
        };
        Ok(self.report.insert(view).clone())
    }

    /// Drops the cached report, since its file may have changed.
    #[cfg(target_family = "wasm")]
    pub fn forget_report(&mut self) {
        self.report = None;
    }
}

fn view(flags: Flags, context: &Context) -> Result<View> {
    let name = flags.get("file").ok_or(Error::NotFound("page"))?.into_owned();
    let (file, _) = context.open_levels(Path::new(&name), &file_flags::read(&flags)?)?;
    let mut report = FileReport::new(&file, Some(Skills::read(context)));
    let (mut remarks, mut faults) = (Vec::from_iter(file.warnings()), Vec::new());
    let mut rows = file.rows();
    let first_rows = rows.by_ref().take(ROWS_PER_TABLE);
    for (row, rating) in rate_rows(first_rows, Solver::within(&context.limits)) {
        remarks.extend(row.warnings());
        match rating {
            Ok(rating) => {
                if let RowRating::Level(level) = &rating {
                    faults.extend(level.open_question().map(|question| row.lead() + &question));
                }
                report.push(&row, &rating);
            }
            Err(error) => {
                faults.push(row.locate(&error));
                report.skip_row();
            }
        }
    }
    if rows.next().is_some() {
        faults.push(format!("A page rates only the first {ROWS_PER_TABLE} rows."));
    }
    let faults = faults.iter().map(|fault| Tone::Warning.message(fault));
    let faults: Report = faults.chain(remarks.iter().map(|it| Tone::Normal.message(it))).collect();
    let mut board = vec![Part::Text(faults), Part::Text(report.finish())];
    if !file.has_hands() {
        let play = Action::Go(Address::play(GameCommand::new(calc::INFO.name, flags.clone())));
        board.insert(0, Part::grid(Shape::Buttons, [Tile::button("Play these levels", "", play)]));
    }
    Ok(View {
        title: format!("Report: {name}"),
        address: Address::Report(flags),
        game: (!file.has_hands()).then_some(&calc::INFO),
        help: vec![Tone::Normal.message(BITS)],
        board,
        layout: Layout::List,
        ..View::default()
    })
}
