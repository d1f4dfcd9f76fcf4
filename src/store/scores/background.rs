//! The thread that does the writing. No move waits for the disk or for a lock, and games that end
//! together share one transaction.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{iter, thread};

use rusqlite::Transaction;

use super::{Cause, Work, Written, connection};

#[derive(Default)]
pub struct Writer {
    /// The thread starts with the first job.
    jobs: Mutex<Option<Sender<Job>>>,
    /// Of a transaction that nobody waited for.
    failure: Arc<Mutex<Option<Arc<Cause>>>>,
}

struct Job {
    work: Option<Work>,
    /// Told when the work, and all before it, is done.
    done: Option<Sender<Written>>,
}

impl Writer {
    /// Returns at once. An error is that of earlier work.
    pub(super) fn queue(&self, path: &Path, work: Work) -> Written {
        self.send(path, Job { work: Some(work), done: None })?;
        self.take_failure()
    }

    /// Returns when the work is in the file.
    pub(super) fn run<T: Send + 'static>(
        &self,
        path: &Path,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Arc<Cause>> {
        let ((done, written), (sender, value)) = (mpsc::channel(), mpsc::channel());
        let work = Box::new(move |file: &Transaction| work(file).map(|it| _ = sender.send(it)));
        self.send(path, Job { work: Some(work), done: Some(done) })?;
        written.recv().expect("a panic ends the program")?;
        Ok(value.recv().expect("work that succeeded has sent its value"))
    }

    fn send(&self, path: &Path, job: Job) -> Written {
        let mut jobs = lock(&self.jobs);
        if jobs.is_none() {
            let (sender, receiver) = mpsc::channel();
            let (path, failure) = (path.to_owned(), self.failure.clone());
            let write = move || write_all(&receiver, &path, &failure);
            thread::Builder::new().spawn(write).map_err(Cause::from)?;
            *jobs = Some(sender);
        }
        let _ = jobs.as_ref().map(|jobs| jobs.send(job));
        Ok(())
    }

    pub(super) fn wait(&self, timeout: Duration) {
        let (done, written) = mpsc::channel();
        let _ =
            lock(&self.jobs).clone().map(|jobs| jobs.send(Job { work: None, done: Some(done) }));
        let _ = written.recv_timeout(timeout);
    }

    pub(super) fn take_failure(&self) -> Written {
        lock(&self.failure).take().map_or(Ok(()), Err)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait(Duration::MAX);
    }
}

/// All that is waiting goes into one transaction, so a slow disk never falls far behind.
fn write_all(jobs: &Receiver<Job>, path: &Path, failure: &Mutex<Option<Arc<Cause>>>) {
    while let Ok(first) = jobs.recv() {
        let mut batch: Vec<_> = iter::once(first).chain(jobs.try_iter()).collect();
        let works: Vec<_> = batch.iter_mut().filter_map(|job| job.work.take()).collect();
        let written = match works.is_empty() {
            true => Ok(()),
            false => connection::write(path, |file| works.into_iter().try_for_each(|it| it(file))),
        };
        let written = written.map_err(Arc::new);
        if let Err(cause) = &written
            && batch.iter().any(|job| job.done.is_none())
        {
            *lock(failure) = Some(cause.clone());
        }
        for done in batch.into_iter().filter_map(|job| job.done) {
            let _ = done.send(written.clone());
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
