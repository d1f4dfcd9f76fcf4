//! The thread that does the writing. No move waits for the disk or for a lock, and games that end
//! together share one transaction.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rusqlite::Transaction;

use super::{Cause, Work, Written, connection};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Writer {
    /// The thread starts with the first job.
    jobs: Mutex<Option<Sender<Job>>>,
    failures: Arc<Mutex<Failures>>,
}

#[derive(Default)]
struct Failures {
    /// Of a transaction that nobody waited for.
    untold: Option<Arc<Cause>>,
    /// Of the latest transaction.
    latest: Option<Arc<Cause>>,
}

struct Job {
    work: Option<Work>,
    /// Whether the work is tried again until it is in the file.
    is_patient: bool,
    /// Told when the work, and all before it, is done.
    done: Option<Sender<Written>>,
}

impl Writer {
    /// Returns at once. An error is that of earlier work.
    pub(super) fn queue(&self, path: &Path, work: Work) -> Written {
        self.send(path, Job { work: Some(work), is_patient: false, done: None })?;
        self.take_failure()
    }

    /// Returns at once. The work outlasts a lock on the file, or a full disk.
    pub(super) fn insist(&self, path: &Path, work: Work) -> Written {
        self.send(path, Job { work: Some(work), is_patient: true, done: None })
    }

    /// Returns when the work is in the file.
    pub(super) fn run<T: Send + 'static>(
        &self,
        path: &Path,
        work: impl Fn(&Transaction) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Arc<Cause>> {
        let (done, written) = mpsc::channel();
        let (sender, value) = mpsc::channel();
        let work = Box::new(move |file: &Transaction| work(file).map(|it| _ = sender.send(it)));
        self.send(path, Job { work: Some(work), is_patient: false, done: Some(done) })?;
        written.recv().expect("the thread lasts as long as the writer")?;
        Ok(value.recv().expect("work that succeeded has sent its value"))
    }

    fn send(&self, path: &Path, job: Job) -> Written {
        let mut jobs = lock(&self.jobs);
        if jobs.is_none() {
            let (sender, receiver) = mpsc::channel();
            let (path, failures) = (path.to_owned(), self.failures.clone());
            let write = move || write_all(&receiver, &path, &failures);
            thread::Builder::new().spawn(write).map_err(Cause::from)?;
            *jobs = Some(sender);
        }
        if let Some(jobs) = &*jobs {
            let _ = jobs.send(job);
        }
        Ok(())
    }

    pub(super) fn wait(&self, timeout: Duration) {
        let Some(jobs) = lock(&self.jobs).clone() else { return };
        let (done, written) = mpsc::channel();
        let _ = jobs.send(Job { work: None, is_patient: false, done: Some(done) });
        let _ = written.recv_timeout(timeout);
    }

    pub(super) fn take_failure(&self) -> Written {
        lock(&self.failures).untold.take().map_or(Ok(()), Err)
    }

    pub(super) fn latest_outcome(&self) -> Written {
        lock(&self.failures).latest.clone().map_or(Ok(()), Err)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait(Duration::MAX);
    }
}

/// All that is waiting goes into one transaction, so a slow disk never falls far behind.
fn write_all(jobs: &Receiver<Job>, path: &Path, failures: &Mutex<Failures>) {
    let mut batch = Vec::new();
    loop {
        match jobs.recv_timeout(if batch.is_empty() { Duration::MAX } else { RETRY_PAUSE }) {
            Ok(job) => batch.push(job),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        batch.extend(jobs.try_iter());
        let works: Vec<_> = batch.iter().filter_map(|job| job.work.as_ref()).collect();
        let mut written = Ok(());
        if !works.is_empty() {
            let work = |file: &Transaction| works.iter().try_for_each(|it| it(file));
            written = connection::write(path, work).map_err(Arc::new);
            let mut failures = lock(failures);
            failures.latest = written.clone().err();
            if written.is_err() && batch.iter().any(|job| job.done.is_none() && !job.is_patient) {
                failures.untold = failures.latest.clone();
            }
        }
        for done in batch.iter_mut().filter_map(|job| job.done.take()) {
            let _ = done.send(written.clone());
        }
        batch.retain(|job| job.is_patient && written.is_err());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
