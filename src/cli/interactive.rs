//! Runs a game or the home screen, on the full screen if the terminal allows, or else in plain lines.

use crate::engine::{Address, Context, History, Settings};
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::store;
use crate::store::scores::ScoreFile;
use crate::ui::plain::{self, Console};
use crate::ui::screen;

/// Opens `start`, and returns when the player leaves. The plain menu calls `run_subcommand` with
/// the name of the entry that was picked.
pub fn run(
    start: Address,
    settings: Settings,
    console: &mut Console,
    run_subcommand: fn(&str) -> Result<()>,
) -> Result<()> {
    let file = ScoreFile::locate();
    let mut site =
        Site::new(Context::new(settings, store::host(), History::new(file.clone())), file);
    let is_game = matches!(start, Address::Play { .. });
    let result = if console.is_styled() {
        screen::run(&mut site, start, console)
    } else if let Address::Play { command, .. } = start {
        plain::play(command, &mut site.context, console)
    } else {
        plain::menu(&mut site, console, run_subcommand)
    };
    match result {
        // Only a game that the command line named decides the exit status.
        Ok(()) | Err(Error::Quit | Error::EndOfInput) if is_game => {
            site.context.status.into_result()
        }
        Err(Error::Reported(status)) => status.max(site.context.status).into_result(),
        other => other,
    }
}
