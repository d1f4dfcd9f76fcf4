//! The front end of plain lines: for pipes, screen readers and the tools' output.

mod console;
mod lines;
mod play;
mod printer;
mod progress;

pub use self::console::{Console, report_error};
pub use self::play::{play, print_review};
pub use self::progress::Progress;
use crate::engine::{Context, Launch};
use crate::error::{Error, Result};
use crate::games::GAMES;
use crate::text::numbers;

enum Entry {
    Game(Launch),
    Tool(&'static str),
    ChangePlayer,
    Quit,
}

/// The numbered menu that stands in for the home screen. `run_tool` runs the subcommand of that
/// name.
pub fn menu(
    context: &mut Context,
    console: &mut Console,
    run_tool: impl Fn(&str, &mut Console) -> Result<()>,
) -> Result<()> {
    let mut entries = Vec::new();
    for game in GAMES {
        entries
            .extend(game.presets.iter().map(|it| (it.title, Entry::Game(game.launch(it.flags)))));
    }
    entries.extend([
        ("Rate a puzzle's difficulty", Entry::Tool("difficulty")),
        ("Scores", Entry::Tool("scores")),
        ("Change player", Entry::ChangePlayer),
        ("Quit", Entry::Quit),
    ]);

    console.line(&format!("Welcome to numgames, {}.", context.player()))?;
    loop {
        for ((title, _), number) in entries.iter().zip(1..) {
            console.line(&format!("{number}. {title}"))?;
        }
        let question = "What shall we play? Type a number, or q.";
        let number =
            console.ask_for(question, |answer| numbers::parse(answer, 1..=entries.len()))?;
        let result = match &entries[number - 1].1 {
            Entry::Game(launch) => play(launch.clone(), context, console),
            Entry::Tool(name) => run_tool(name, console),
            Entry::ChangePlayer => change_player(context, console),
            Entry::Quit => return Ok(()),
        };
        match result {
            Ok(()) | Err(Error::Quit) => {}
            Err(error @ (Error::EndOfInput | Error::Io(_))) => return Err(error),
            // One entry's trouble is no reason to close the others.
            Err(error) => report_error(error),
        }
    }
}

fn change_player(context: &mut Context, console: &mut Console) -> Result<()> {
    let name = console.ask("Who is playing?")?;
    if !name.is_empty() {
        context.settings.player.name = Some(name);
    }
    Ok(console.line(&format!("Hello, {}!", context.player()))?)
}
