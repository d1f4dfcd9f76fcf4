//! The full-screen front end: it draws any view, and takes keys and the mouse.

mod app;
mod body;
mod canvas;
mod edit;
mod input;
mod layout;
mod parts;
mod signals;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod window;

use self::app::App;
use super::plain::{self, Console, report_error};
use crate::engine::{Engine, Progress};
use crate::error::Result;
use crate::text::numbers::joined;

/// Opens wherever `start` takes the engine from its home screen.
pub fn run(
    engine: &mut Engine,
    start: impl FnOnce(&mut Engine) -> Result<()> + Send,
    console: &Console,
) -> Result<()> {
    let mut warnings = Vec::new();
    let result = App::open(engine.limits(), &mut warnings).and_then(|app| app.run(engine, start));
    let is_kept = engine.flush();
    warnings.extend(engine.messages().iter().map(|warning| warning.text.clone()));
    warnings.iter().for_each(report_error);
    result?;
    leave_result(engine, is_kept, console)
}

/// The lines that stay in the terminal.
fn leave_result(engine: &Engine, is_kept: bool, console: &Console) -> Result<()> {
    let summary = engine.summary();
    if let Some(summary) = &summary {
        console.line(&match summary.progress {
            Progress::Finished => joined(summary.result.iter().map(|it| &it.text), " "),
            _ if is_kept && summary.saved_as.is_some() => {
                format!("You left the game unfinished. It is saved: {}", summary.launch)
            }
            _ => "You left the game unfinished.".to_owned(),
        })?;
        plain::print_review(engine, console)?;
    }
    let replay = summary.map(|summary| format!("Replay it: {}", summary.replay));
    Ok(engine.daily_lines().iter().chain(&replay).try_for_each(|line| console.line(line))?)
}
