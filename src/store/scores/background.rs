//! The thread that writes small changes, so that no move waits for the disk or for a lock.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{iter, thread};

use super::{Cause, Change, connection};

#[derive(Default)]
pub struct Writer {
    /// The thread starts with the first change.
    jobs: Mutex<Option<Sender<Job>>>,
    failure: Arc<Mutex<Option<Cause>>>,
}

enum Job {
    Write(Box<Change>),
    /// Dropped once every earlier job is done.
    Signal(Sender<()>),
}

impl Writer {
    pub fn send(&self, path: &Path, change: Change) -> Result<(), Cause> {
        let mut jobs = lock(&self.jobs);
        if jobs.is_none() {
            let (sender, receiver) = mpsc::channel();
            let (path, failure) = (path.to_owned(), self.failure.clone());
            thread::Builder::new().spawn(move || write_all(&receiver, &path, &failure))?;
            *jobs = Some(sender);
        }
        if let Some(jobs) = &*jobs {
            let _ = jobs.send(Job::Write(Box::new(change)));
        }
        self.take_failure()
    }

    pub fn wait(&self, timeout: Duration) {
        let (signal, done) = mpsc::channel();
        let _ = lock(&self.jobs).clone().map(|jobs| jobs.send(Job::Signal(signal)));
        let _ = done.recv_timeout(timeout);
    }

    pub fn take_failure(&self) -> Result<(), Cause> {
        lock(&self.failure).take().map_or(Ok(()), Err)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait(Duration::MAX);
    }
}

/// All that is waiting goes into one transaction, so a slow disk never falls far behind.
fn write_all(jobs: &Receiver<Job>, path: &Path, failure: &Mutex<Option<Cause>>) {
    while let Ok(first) = jobs.recv() {
        let (mut changes, mut signals) = (Vec::new(), Vec::new());
        for job in iter::once(first).chain(jobs.try_iter()) {
            match job {
                Job::Write(change) => changes.push(change),
                Job::Signal(signal) => signals.push(signal),
            }
        }
        if !changes.is_empty()
            && let Err(cause) =
                connection::write(path, |file| changes.iter().try_for_each(|it| it.apply(file)))
        {
            *lock(failure) = Some(cause);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
