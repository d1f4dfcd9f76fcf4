//! A progress bar on stderr that appears only once the work turns out to be long.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// A progress bar. The default one shows nothing.
#[derive(Default)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub(super) fn start(total: usize) -> Self {
        if !io::stderr().is_terminal() {
            return Self::default();
        }
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed:>3}");
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        Self(Some(bar))
    }

    pub fn set(&self, done: usize) {
        if let Some(bar) = &self.0 {
            bar.set_position(done as u64);
            if bar.elapsed() > DELAY {
                self.show();
            }
        }
    }

    /// Shows the bar at once, as before a single step that may take seconds.
    pub fn show(&self) {
        if let Some(bar) = self.0.as_ref().filter(|bar| bar.is_hidden()) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(REDRAW);
        }
    }

    pub fn warn(&self, message: impl Display) {
        self.suspend(|| super::report_error(message));
    }

    /// Takes the bar away while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
