//! `numgames difficulty --file`: rates every row, and reports the bad ones as it goes.

use std::io;
use std::sync::{Mutex, mpsc};
use std::thread;

use super::data::DataOutput;
use super::{Options, take_batch, thread_count};
use crate::difficulty::level::rating::LevelRating;
use crate::difficulty::level::table::LevelTable;
use crate::difficulty::level::verdict::Duplicates;
use crate::error::{Result, Status};
use crate::levels::{LevelFile, Row, RowError};
use crate::rules::calculator::Solver;
use crate::ui::plain::{Console, Progress};

const BATCH_ROWS: usize = 512;
const BATCH_BYTES: usize = 256 * 1024;

pub fn rate(file: &LevelFile, args: &Options, console: &Console) -> Result<()> {
    let mut data = DataOutput::new(args, Some(file))?;
    let progress = args.progress(file.size(), console);
    let mut pack = LevelTable::default();
    let mut duplicates = Duplicates::default();
    let mut status = Status::Success;
    // Large searches take turns on one solver, which keeps them within the memory of one.
    let mut large_solver = Solver::default();
    let rate_small = |row: &Row, solver: &mut Solver| {
        file.entry(row).map(|entry| LevelRating::if_small(entry, args.lint, solver))
    };
    in_order(file.rows(), &progress, rate_small, |row, attempt| {
        let complain = |fault| progress.warn(file.locate(row, &fault));
        let rating = match attempt {
            Ok(Ok(small)) => Ok(small),
            Ok(Err(large)) => {
                progress.set(row.end);
                progress.show();
                let rating = LevelRating::new(*large, args.lint, &mut large_solver);
                rating.map_err(|cause| (Status::Failure, RowError::of_row(cause)))
            }
            Err(fault) => Err((Status::BadInput, fault)),
        };
        if let Some(warning) = file.row_warning(row) {
            progress.warn(warning);
        }
        let mut rating = match rating {
            Ok(rating) => rating,
            Err((severity, fault)) => {
                complain(fault);
                pack.left_out += 1;
                status = status.max(severity);
                return Ok(());
            }
        };
        duplicates.mark(row.number, &mut rating);
        status = status.max(args.judge(&rating, |cause| complain(RowError::of_row(cause))));
        if let Some(data) = &mut data {
            data.push(&rating, Some(row))?;
        } else if let Some(table) = pack.push(row.number, &rating) {
            progress.suspend(|| console.report(&table))?;
        }
        Ok(())
    })?;
    drop(progress);
    match data {
        Some(data) => data.records.finish()?,
        None => console.report(&pack.finish())?,
    }
    status.max(args.judge_empty(file, "levels")).into_result()
}

/// Runs `prepare` on several cores, and then `visit` on each row in order, until it fails.
///
/// Each thread prepares a batch, and waits for `visit` to be passed on from the batch before. A
/// batch stays on one thread throughout, since freeing another thread's memory is slow.
fn in_order<T>(
    rows: impl Iterator<Item = Row> + Send,
    progress: &Progress,
    prepare: impl Fn(&Row, &mut Solver) -> T + Sync,
    visit: impl FnMut(&Row, T) -> io::Result<()> + Send,
) -> io::Result<()> {
    let (first, first_turn) = mpsc::channel();
    let _ = first.send(visit);
    let queue = Mutex::new((rows, first_turn));
    let work = || {
        let mut solver = LevelRating::small_solver();
        loop {
            let (pass_on, next_turn) = mpsc::channel();
            let (batch, my_turn) = {
                let (rows, turn) = &mut *queue.lock().expect("no reading panics");
                (take_batch(rows, BATCH_ROWS, BATCH_BYTES), std::mem::replace(turn, next_turn))
            };
            let Some(last) = batch.last() else { return Ok(()) };
            let prepared: Vec<_> = batch.iter().map(|row| prepare(row, &mut solver)).collect();
            // No turn comes after a failed one, whose thread reports the failure.
            let Ok(mut visit) = my_turn.recv() else { return Ok(()) };
            for (row, prepared) in batch.iter().zip(prepared) {
                visit(row, prepared)?;
            }
            progress.set(last.end);
            let _ = pass_on.send(visit);
        }
    };
    thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..thread_count()).filter_map(spawn).collect();
        work()?;
        helpers.into_iter().try_for_each(|helper| helper.join().expect("no rating panics"))
    })
}
