//! Rates a file's rows on several cores, in their order and within the memory of one search.
//!
//! Each thread takes a batch of rows, rates the small levels, and waits for its `Turn`. A batch
//! stays on one thread from reading to writing, since freeing another thread's memory is slow.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, available_parallelism};

use crate::error::Status;
use crate::pages::estimator::rating::Rating;
use crate::rules::calculator::Solver;
use crate::text::levels::{LevelFile, Row, RowError};
use crate::ui::plain::Progress;

/// Writing is a third of the work and goes in turns, so more threads would only wait.
const MAX_THREADS: usize = 4;

const BATCH_ROWS: usize = 512;
const BATCH_BYTES: usize = 256 * 1024;

/// Why a row has no rating.
pub struct Fault {
    pub severity: Status,
    pub cause: RowError,
}

/// What only one thread may use at a time. It is passed from each batch to the next.
struct Turn<V> {
    visit: V,
    large_solver: Solver,
}

struct Queue<R, V> {
    rows: R,
    /// Gives the turn once all batches taken so far are done.
    next_turn: Receiver<Turn<V>>,
}

/// Hands `visit` each row with its rating, until it fails.
pub fn rate_rows(
    file: &LevelFile,
    wants_lint: bool,
    progress: &Progress,
    visit: impl FnMut(&Row, Result<Rating, Fault>) -> io::Result<()> + Send,
) -> io::Result<()> {
    let (first, next_turn) = mpsc::channel();
    let _ = first.send(Turn { visit, large_solver: Solver::default() });
    let queue = Mutex::new(Queue { rows: file.rows(), next_turn });
    let work = || work(file, wants_lint, progress, &queue);
    let threads = available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_THREADS);
    thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        work()?;
        helpers.into_iter().try_for_each(|helper| helper.join().expect("no rating panics"))
    })
}

fn work<V: FnMut(&Row, Result<Rating, Fault>) -> io::Result<()>>(
    file: &LevelFile,
    wants_lint: bool,
    progress: &Progress,
    queue: &Mutex<Queue<impl Iterator<Item = Row>, V>>,
) -> io::Result<()> {
    let mut small_solver = Rating::small_solver();
    loop {
        let (pass_on, next_turn) = mpsc::channel();
        let (batch, my_turn) = {
            let mut queue = queue.lock().expect("no reading panics");
            (take_batch(&mut queue.rows), std::mem::replace(&mut queue.next_turn, next_turn))
        };
        let Some(last) = batch.last() else { return Ok(()) };
        let rate = |row| {
            file.entry(row).map(|entry| Rating::if_small(entry, wants_lint, &mut small_solver))
        };
        let attempts: Vec<_> = batch.iter().map(rate).collect();
        // No turn comes after a failed one, whose thread reports the failure.
        let Ok(mut turn) = my_turn.recv() else { return Ok(()) };
        for (row, attempt) in batch.iter().zip(attempts) {
            let rate_large = |entry| {
                progress.set(row.end);
                progress.show();
                Rating::new(entry, wants_lint, &mut turn.large_solver).map_err(|cause| Fault {
                    severity: Status::Failure,
                    cause: RowError::of_row(cause),
                })
            };
            let rating = attempt
                .map_err(|cause| Fault { severity: Status::BadInput, cause })
                .and_then(|small| small.or_else(rate_large));
            (turn.visit)(row, rating)?;
        }
        progress.set(last.end);
        let _ = pass_on.send(turn);
    }
}

fn take_batch(rows: &mut impl Iterator<Item = Row>) -> Vec<Row> {
    let mut batch: Vec<Row> = Vec::with_capacity(BATCH_ROWS);
    for row in rows.take(BATCH_ROWS) {
        let is_full = batch.first().is_some_and(|first| row.end - first.end > BATCH_BYTES);
        batch.push(row);
        if is_full {
            break;
        }
    }
    batch
}
