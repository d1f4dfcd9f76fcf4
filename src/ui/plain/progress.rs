//! A progress bar or a spinner on stderr, which appears only once the work turns out to be long.

use std::io::{self, IsTerminal, Write};
use std::mem::take;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// The latest bar, which must make way for whatever is printed.
static LATEST: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Shows progress until it is dropped. The default shows nothing.
#[derive(Default)]
#[must_use]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// Starts a bar, or without a `total` a spinner.
    pub(super) fn start(total: Option<usize>) -> Self {
        if !io::stderr().is_terminal() {
            return Self::default();
        }
        let template = match total {
            Some(_) => "{wide_bar} {percent:>3}% {elapsed:>3}",
            None => "{spinner} Working... {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let length = total.map(|total| total as u64);
        let bar =
            ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style);
        *latest() = Some(bar.clone());
        let waiting = bar.clone();
        thread::spawn(move || {
            thread::sleep(DELAY);
            let _not_while_printing = latest();
            if !waiting.is_finished() {
                waiting.set_draw_target(ProgressDrawTarget::stderr());
                waiting.enable_steady_tick(REDRAW);
            }
        });
        Self(Some(bar))
    }

    pub fn set(&self, done: usize) {
        if let Some(bar) = &self.0 {
            bar.set_position(done as u64);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            latest().take();
            bar.finish_and_clear();
        }
    }
}

/// Stdout, for output that streams beside a bar. It holds back a half-written line, which the bar
/// would overwrite.
#[derive(Default)]
pub struct Stream {
    pending: Vec<u8>,
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line_end = bytes.iter().rposition(|&byte| byte == b'\n');
        let taken = &bytes[..line_end.map_or(bytes.len(), |at| at + 1)];
        self.pending.extend(taken);
        if line_end.is_some() {
            self.flush()?;
        }
        Ok(taken.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let (bytes, mut out) = (take(&mut self.pending), io::stdout());
        suspend(|| out.write_all(&bytes).and_then(|()| out.flush()))
    }
}

/// Takes any bar away while `print` runs.
pub(super) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match &*latest() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn latest() -> MutexGuard<'static, Option<ProgressBar>> {
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}
