//! A level file's report as a page: its faults, and the rating of each level.

use std::path::Path;

use crate::difficulty::level::rating::LevelRating;
use crate::difficulty::level::table::{LevelTable, ROWS_PER_TABLE};
use crate::difficulty::level::verdict::{BITS, Duplicates};
use crate::difficulty::numbers::rating::{NumbersRating, NumbersTable};
use crate::engine::{
    Action, Address, Context, Flags, GameCommand, Layout, Part, Report, Shape, Tile, Tone, View,
};
use crate::error::{Error, Result};
use crate::games::calc;
use crate::levels::RowError;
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

    /// For when the file may have changed.
    #[cfg(target_family = "wasm")]
    pub fn forget_report(&mut self) {
        self.report = None;
    }
}

fn view(flags: Flags, context: &Context) -> Result<View> {
    let name = flags.get("file").ok_or(Error::NotFound("page"))?.into_owned();
    let (file, _) = context.open_levels(Path::new(&name), &flags.reading()?)?;
    let mut hands = NumbersTable::default();
    let (mut pack, mut duplicates) = (LevelTable::default(), Duplicates::default());
    let mut solver = Solver::within(&context.limits);
    let mut faults: Vec<_> = file.warnings().collect();
    let mut rows = file.rows();
    for row in rows.by_ref().take(ROWS_PER_TABLE) {
        faults.extend(file.row_warning(&row));
        if file.has_hands() {
            match file.hand(&row) {
                Ok((name, hand)) => _ = hands.push(row.number, name, &NumbersRating::new(hand)),
                Err(fault) => faults.push(file.locate(&row, &fault)),
            }
            continue;
        }
        let rate = |entry| LevelRating::new(entry, true, &mut solver).map_err(RowError::of_row);
        match file.entry(&row).and_then(rate) {
            Ok(mut rating) => {
                duplicates.mark(row.number, &mut rating);
                let doubt = rating.open_question().map(RowError::of_row);
                faults.extend(doubt.map(|doubt| file.locate(&row, &doubt)));
                pack.push(row.number, &rating);
            }
            Err(fault) => {
                faults.push(file.locate(&row, &fault));
                pack.left_out += 1;
            }
        }
    }
    if rows.next().is_some() {
        faults.push(format!("A page rates only the first {ROWS_PER_TABLE} rows."));
    }
    let faults: Report = faults.iter().map(|fault| Tone::Warning.message(fault)).collect();
    let board = if file.has_hands() {
        vec![Part::Text(faults), Part::Text(hands.finish())]
    } else {
        let play = Action::Go(Address::play(GameCommand::new(calc::INFO.name, flags.clone())));
        let play = Part::grid(Shape::Buttons, [Tile::button("Play these levels", "", play)]);
        vec![play, Part::Text(faults), Part::Text(pack.finish())]
    };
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
