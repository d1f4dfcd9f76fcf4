//! The thread that does the writing. No move waits for the disk or for a lock, and games that end
//! together share one transaction.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::Transaction;

use super::{FileError, Write, WriteResult, connection};

/// Work that nobody waits for starts this much later, so that the move is drawn first.
const WRITE_DELAY: Duration = Duration::from_millis(2);

const RETRY_PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Writer {
    /// The channel to the writing thread, which starts with the first job.
    jobs: Mutex<Option<Sender<Job>>>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// How many pieces of work are not in the file yet.
    waiting: usize,
    /// Why the last transaction failed, if it did.
    failure: Option<Arc<FileError>>,
}

struct Job {
    work: Option<Write>,
    /// Receives the result of the next transaction. Work without a receiver is retried until it is
    /// in the file.
    done: Option<Sender<WriteResult>>,
}

impl Writer {
    /// Queues the work and returns at once. The work is retried while the file is locked or the
    /// disk is full. An error is that of the latest transaction.
    pub(super) fn queue(&self, path: &Path, work: Write) -> WriteResult {
        self.send(path, Job { work: Some(work), done: None })?;
        self.wait(Duration::ZERO).map(drop)
    }

    /// Runs the work once, and returns when it is in the file or has failed.
    pub(super) fn run<T: Send + 'static>(
        &self,
        path: &Path,
        work: impl Fn(&Transaction) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Arc<FileError>> {
        let (done, written) = mpsc::channel();
        let (sender, value) = mpsc::channel();
        let work = Box::new(move |file: &Transaction| work(file).map(|it| _ = sender.send(it)));
        self.send(path, Job { work: Some(work), done: Some(done) })?;
        written.recv().expect("the thread lasts as long as the writer")?;
        Ok(value.recv().expect("work that succeeded has sent its value"))
    }

    fn send(&self, path: &Path, job: Job) -> WriteResult {
        let mut jobs = lock(&self.jobs);
        if jobs.is_none() {
            let (sender, receiver) = mpsc::channel();
            let (path, state) = (path.to_owned(), self.state.clone());
            let write = move || write_all(&receiver, &path, &state);
            thread::Builder::new().spawn(write).map_err(FileError::from)?;
            *jobs = Some(sender);
        }
        if let Some(jobs) = &*jobs {
            lock(&self.state).waiting += 1;
            let _ = jobs.send(job);
        }
        Ok(())
    }

    /// Waits for one more attempt to write the queued work, and returns whether all of it is in the
    /// file.
    pub(super) fn wait(&self, timeout: Duration) -> WriteResult<bool> {
        let jobs = lock(&self.jobs).clone();
        if let Some(jobs) = jobs.filter(|_| !timeout.is_zero() && lock(&self.state).waiting > 0) {
            let (done, written) = mpsc::channel();
            let _ = jobs.send(Job { work: None, done: Some(done) });
            if let Ok(written) = written.recv_timeout(timeout) {
                return written.map(|()| true);
            }
        }
        match &*lock(&self.state) {
            State { waiting: 0, .. } => Ok(true),
            State { failure, .. } => failure.clone().map_or(Ok(false), Err),
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // After a failure, the caller has already waited for one more attempt to write.
        if let Ok(false) = self.wait(Duration::ZERO) {
            let _ = self.wait(Duration::MAX);
        }
    }
}

/// Writes jobs until the `Writer` is dropped. All that is waiting goes into one transaction, so a
/// slow disk never falls far behind.
fn write_all(jobs: &Receiver<Job>, path: &Path, state: &Mutex<State>) {
    let mut batch = Vec::new();
    loop {
        match jobs.recv_timeout(if batch.is_empty() { Duration::MAX } else { RETRY_PAUSE }) {
            Ok(job) => batch.push(job),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let start = Instant::now() + WRITE_DELAY;
        while batch.iter().all(|job| job.done.is_none())
            && let Some(left) = start.checked_duration_since(Instant::now())
            && let Ok(job) = jobs.recv_timeout(left)
        {
            batch.push(job);
        }
        batch.extend(jobs.try_iter());
        let works: Vec<_> = batch.iter().filter_map(|job| job.work.as_ref()).collect();
        let attempted = works.len();
        let mut written = Ok(());
        if attempted > 0 {
            let work = |file: &Transaction| works.iter().try_for_each(|it| it(file));
            written = connection::write(path, work).map_err(Arc::new);
        }
        let is_over = |job: &mut Job| written.is_ok() || job.done.is_some();
        let over: Vec<_> = batch.extract_if(.., is_over).collect();
        let mut state = lock(state);
        state.waiting -= attempted - batch.len();
        state.failure = written.clone().err();
        for done in over.into_iter().filter_map(|job| job.done) {
            let _ = done.send(written.clone());
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
