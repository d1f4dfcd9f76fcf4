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

use std::time::Duration;

use self::app::Screen;
use super::plain::{self, Console, report_error};
use crate::engine::Address;
use crate::error::Result;
use crate::pages::Site;
use crate::text::numbers::joined;

pub fn run(site: &mut Site, start: Address, console: &Console) -> Result<()> {
    let result = Screen::open(site.context.limits.clone()).and_then(|app| app.run(site, start));
    site.context.flush(Duration::MAX);
    site.context.warnings.iter().for_each(|warning| report_error(&warning.text));
    result?;
    leave_result(site, console)
}

/// The lines that stay in the terminal.
fn leave_result(site: &mut Site, console: &Console) -> Result<()> {
    let mut replay = None;
    if let Some((session, context)) = site.last_played() {
        let puzzle = session.attempt.puzzle.clone();
        console.line(&if session.is_over() {
            joined(session.conclusion().iter().map(|message| &message.text), " ")
        } else if session.is_saved && !context.has_store_failed {
            format!("You left the game unfinished. It is saved: {:#}", puzzle.launch())
        } else {
            "You left the game unfinished.".to_owned()
        })?;
        plain::print_review(session, context, console)?;
        // The day's game can still be finished later, so its seed is not told.
        let is_open_daily = puzzle.date().is_some() && !session.is_over();
        replay = Some(if is_open_daily { puzzle.launch() } else { puzzle.replay() });
    }
    let mut to_share =
        site.context.finished.iter().flat_map(|it| it.share_line(&site.context.limits));
    to_share.try_for_each(|line| console.line(&line))?;
    Ok(replay.iter().try_for_each(|replay| console.line(&format!("Replay it: {replay:#}")))?)
}
