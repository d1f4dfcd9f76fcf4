//! The front end of plain lines: for pipes, screen readers and the tools' output.

mod console;
mod lines;
mod menu;
mod printer;
mod progress;

pub use self::console::{Console, report_error};
pub use self::menu::menu;
pub use self::progress::Progress;
use crate::engine::{Action, Engine, Launch, Tone};
use crate::error::{Error, Result};

/// Plays one game. Leaving it early comes back as an error, so that a menu can tell how it was left.
pub fn play(engine: &mut Engine, launch: &Launch, console: &mut Console) -> Result<()> {
    let started = engine.start(launch);
    console.tell(engine.messages())?;
    started?;
    let played = take_turns(engine, console);
    engine.flush();
    console.tell(engine.messages())?;
    let Some(summary) = engine.summary() else { return played };
    if let Err(cause) = &played {
        console.line(match cause {
            Error::EndOfInput => "The input ended, so the game was left unfinished.",
            _ => "You left the game unfinished.",
        })?;
    }
    print_review(engine, console)?;
    console.tell(&summary.sign_off)?;
    played
}

fn take_turns(engine: &mut Engine, console: &mut Console) -> Result<()> {
    while let Some(prompt) = engine.prompt() {
        engine.handle(Action::Line(console.ask(&prompt)?));
        console.tell(engine.messages())?;
    }
    Ok(())
}

/// Prints the review of a finished game, if `--review` asks for it.
pub fn print_review(engine: &Engine, console: &Console) -> Result<()> {
    if let Some(digest) = engine.digest() {
        console.tell(&[Tone::Heading.message("Review")])?;
        console.tell_report(&digest)?;
    }
    Ok(())
}
