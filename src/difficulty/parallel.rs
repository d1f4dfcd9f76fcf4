//! Rates a file of any size on several cores, in bounded memory.

use std::num::NonZeroUsize;
use std::{io, thread};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::level::{Duplicates, LevelRating};
use super::numbers::NumbersRating;
use super::row::{RowRating, rate_row};
use crate::error::{Error, Result, Status};
use crate::levels::{Content, LevelFile, Row, RowError};
use crate::rules::calculator::Solver;
use crate::rules::countdown::{Tiles, census};
use crate::text::cards::Numbers;

/// Writing is a third of the work and is done on one thread, so more threads would only wait.
const MAX_THREADS: usize = 4;

/// The most rows, and about the most bytes, that are read at once.
struct BatchSize {
    rows: usize,
    bytes: usize,
}

const LEVELS_BATCH: BatchSize = BatchSize { rows: 2048, bytes: 512 << 10 };

/// Selections are quicker to rate together, and all those of the show fit in one batch.
const NUMBERS_BATCH: BatchSize = BatchSize { rows: 14_000, bytes: 4 << 20 };

/// A row's rating or its error, or `None` if it needs a long search.
type QuickRating = Option<Result<RowRating, RowError>>;

/// Rates every row, and calls `visit` on each in order, until that fails.
///
/// While one thread visits a batch of rows, the others rate the next. They leave long searches to
/// the visiting thread, so that only one takes memory at a time.
pub fn rate_in_parallel(
    file: &LevelFile,
    lints: bool,
    mut visit: impl FnMut(&Row, Result<&RowRating, &RowError>) -> io::Result<()> + Send,
) -> Result<()> {
    let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_THREADS);
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|cause| Error::Failed(format!("cannot start a thread: {cause}")))?;
    let size = if file.has_hands() { NUMBERS_BATCH } else { LEVELS_BATCH };
    let (mut solver, mut seen) = (Solver::default(), Duplicates::default());
    let mut rows = file.rows();
    let mut read_batch = || {
        let batch = take_batch(&mut rows, &size);
        let ratings = rate_batch(&batch, file.has_hands(), lints);
        (batch, ratings)
    };
    let mut visit_batch = |batch: &[Row], ratings: &mut [QuickRating]| {
        batch.iter().zip(ratings).try_for_each(|(row, quick)| {
            let mut long = None;
            let rating =
                quick.as_mut().unwrap_or_else(|| long.insert(rate_row(row, lints, &mut solver)));
            if let Ok(rating) = rating {
                rating.mark_duplicate(row, &mut seen);
            }
            visit(row, rating.as_ref())
        })
    };
    pool.install(|| {
        let (mut batch, mut ratings) = read_batch();
        while !batch.is_empty() {
            let (visited, next) =
                rayon::join(|| visit_batch(&batch, &mut ratings), &mut read_batch);
            visited?;
            // A batch is freed only here, since freeing a thread's memory while it works is slow.
            (batch, ratings) = next;
        }
        Ok(())
    })
}

fn take_batch<'a>(rows: impl Iterator<Item = Row<'a>>, size: &BatchSize) -> Vec<Row<'a>> {
    let mut batch: Vec<Row> = Vec::with_capacity(size.rows);
    for row in rows.take(size.rows) {
        let is_full = batch.first().is_some_and(|first| row.end() - first.end() > size.bytes);
        batch.push(row);
        if is_full {
            break;
        }
    }
    batch
}

fn rate_batch(rows: &[Row], has_hands: bool, lints: bool) -> Vec<QuickRating> {
    let selection = |row: &Row| match has_hands.then(|| row.content()) {
        Some(Ok(Content::Numbers(Numbers::Selection(tiles)))) => Some(tiles),
        _ => None,
    };
    let selections = rate_selections(&rows.iter().map(selection).collect::<Vec<_>>());
    let rate = |solver: &mut Solver, (row, selection): (&Row, Option<NumbersRating>)| {
        if let Some(rating) = selection {
            return Some(Ok(RowRating::Numbers(rating)));
        }
        match rate_row(row, lints, solver) {
            Ok(RowRating::Level(rating)) if !rating.is_small() => None,
            Err(gave_up) if gave_up.status == Status::Failure => None,
            rating => Some(rating),
        }
    };
    rows.par_iter().zip(selections).map_init(LevelRating::small_solver, rate).collect()
}

/// Rates the rows that hold a selection, in one census of which each thread does a part.
fn rate_selections(rows: &[Option<Tiles>]) -> Vec<Option<NumbersRating>> {
    let selections: Vec<_> = rows.iter().copied().flatten().collect();
    let parts = rayon::current_num_threads();
    let census = (0..parts).into_par_iter().map(|part| census::census(&selections, part, parts));
    let mut counts = census::counts(census.collect::<Vec<_>>()).into_iter();
    rows.iter().map(|&tiles| Some(NumbersRating::Selection(tiles?, counts.next()?))).collect()
}
