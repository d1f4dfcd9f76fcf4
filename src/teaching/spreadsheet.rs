//! Results as CSV files for a teacher to download.

use std::sync::Arc;

use serde::Serialize;

use super::mark_book::{MarkBook, MarkRow, absence};
use super::{CodeChecker, HandIn, ResultFields, ResultRow, rank};
use crate::engine::{Context, Pack};
use crate::error::{Error, Result};
use crate::rules::Limits;
use crate::store::scores::{Task, TaskId};
use crate::text::table::text_cell;

/// Returns a row for each player at each puzzle, player by player.
pub fn of_homework(checker: &mut CodeChecker, players: Vec<HandIn>) -> Result<String> {
    let rows = players.into_iter().flat_map(|player| checker.rows(player));
    let fields = ResultFields::HOMEWORK;
    write(fields.titles(), rows.map(|row| fields.cells(&row)))
}

/// Returns a mark book's grid. A cell is a bare number, since a spreadsheet takes 7/10 for a date.
pub fn of_book(book: &MarkBook, context: &Context) -> Result<String> {
    let title = |task: &Task| {
        let occasion = match (task.id, task.set) {
            (TaskId::Round(round), Some(time)) => {
                format!(", round {} on {}", round.number, context.date_at(time))
            }
            _ => String::new(),
        };
        let title = format!("{}{occasion} (of {})", task.title, task.out_of.unwrap_or_default());
        text_cell(&title).into_owned()
    };
    let cells = |row: MarkRow| {
        let mark = |(solved, task): (Option<usize>, &Task)| match solved {
            Some(solved) => solved.to_string(),
            None => row.pupil.map_or("", |_| absence(task.id)).to_owned(),
        };
        let marks: Vec<_> = row.solved.iter().copied().zip(&book.tasks).map(mark).collect();
        (text_cell(&row.name).into_owned(), row.pupil.is_some(), row.overall(&book.tasks), marks)
    };
    let titles = ("pupil", "listed", "overall %", Vec::from_iter(book.tasks.iter().map(title)));
    write(titles, book.marks().into_iter().map(cells))
}

/// Returns the rows of a class, given each round's pack and the pupils' work in it. They run round
/// by round and puzzle by puzzle, in the order of the pupils' places.
pub fn of_class<'a>(
    rounds: impl Iterator<Item = (&'a Arc<Pack>, Vec<HandIn>)>,
    limits: &Limits,
) -> Result<String> {
    let (fields, mut table) = (ResultFields::CLASS, Vec::new());
    for ((pack, pupils), number) in rounds.zip(1_u32..) {
        let mut checker = CodeChecker::new(pack, limits)?;
        let mut rows: Vec<_> = pupils.into_iter().flat_map(|pupil| checker.rows(pupil)).collect();
        rows.sort_by_key(ResultRow::number);
        rows.chunk_by_mut(|a, b| a.number() == b.number()).for_each(rank);
        table.extend(rows.iter().map(|row| (number, text_cell(&pack.title), fields.cells(row))));
    }
    write(("round", "game", fields.titles()), table.into_iter())
}

/// Returns CSV that starts with a byte order mark, without which Excel misreads accents.
fn write(titles: impl Serialize, rows: impl Iterator<Item = impl Serialize>) -> Result<String> {
    let mut bytes = Vec::from("\u{feff}");
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(&mut bytes);
    let failed = |error: csv::Error| Error::Failed(error.to_string());
    writer.serialize(titles).map_err(failed)?;
    for row in rows {
        writer.serialize(row).map_err(failed)?;
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
