//! A progress bar on stderr that appears only once the work turns out to be long.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// The default shows nothing.
#[derive(Default)]
pub struct Progress(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    /// Dropping this stops the painter.
    working: Sender<()>,
    painter: JoinHandle<()>,
}

impl Progress {
    pub(super) fn start(total: usize) -> Self {
        if !io::stderr().is_terminal() {
            return Self::default();
        }
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed:>3}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden())
            .with_style(style);
        let (working, done) = mpsc::channel();
        let painted = bar.clone();
        // A thread of its own, because one level can keep the solver busy for seconds.
        let painter = thread::Builder::new().spawn(move || {
            if done.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                painted.set_draw_target(ProgressDrawTarget::stderr());
                while done.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    painted.tick();
                }
            }
        });
        Self(painter.ok().map(|painter| Shown { bar, working, painter }))
    }

    pub fn set(&self, done: usize) {
        if let Some(shown) = &self.0 {
            shown.bar.set_position(done as u64);
        }
    }

    /// Writes a message to stderr above the bar.
    pub fn report_error(&self, message: impl Display) {
        match &self.0 {
            Some(shown) => shown.bar.suspend(|| super::report_error(message)),
            None => super::report_error(message),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Shown { bar, working, painter }) = self.0.take() {
            drop(working);
            let _ = painter.join();
            bar.finish_and_clear();
        }
    }
}
