//! The full-screen front end: it draws any view, and takes keys and the mouse.

mod app;
mod body;
mod canvas;
mod edit;
mod focus;
mod input;
mod layout;
mod legend;
mod parts;
mod scroll;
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
    let result = App::open(engine.cancel(), &mut warnings).and_then(|app| app.run(engine, start));
    warnings.iter().for_each(report_error);
    result?;
    leave_result(engine, console)
}

/// The lines that stay in the terminal.
fn leave_result(engine: &Engine, console: &Console) -> Result<()> {
    let Some(summary) = engine.summary() else { return Ok(()) };
    let unfinished =
        (summary.progress != Progress::Finished).then_some("You left the game unfinished.");
    let result = summary.result.iter().map(|message| message.text.as_str());
    console.line(&joined(unfinished.into_iter().chain(result), " "))?;
    plain::print_review(engine, console)?;
    if let Some(line) = summary.daily_line {
        console.line(&line)?;
    }
    Ok(console.line(&format!("Replay it: {}", summary.replay))?)
}
