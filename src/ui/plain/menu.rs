//! The numbered menu that stands in for the home screen.

use super::{Console, play, report_error};
use crate::engine::{Context, GameCommand};
use crate::error::{Error, Result};
use crate::games::{GAMES, Preset};
use crate::text::names::player_name;
use crate::text::numbers::{self, counted};

enum MenuItem {
    Game(GameCommand),
    Tool(&'static str),
    ChangePlayer,
    Quit,
}

/// Runs the menu until the player quits. `run_tool` runs the subcommand of the given name.
pub fn menu(
    context: &mut Context,
    console: &mut Console,
    run_tool: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    let mut entries = Vec::new();
    for game in GAMES {
        for Preset { label, flags, .. } in game.presets {
            entries.push((
                format!("{}: {label}", game.info.title),
                MenuItem::Game(game.info.command(flags)),
            ));
        }
    }
    entries.extend([
        ("Rate a puzzle's difficulty".to_owned(), MenuItem::Tool("difficulty")),
        ("Scores".to_owned(), MenuItem::Tool("scores")),
        ("Change player".to_owned(), MenuItem::ChangePlayer),
        ("Quit".to_owned(), MenuItem::Quit),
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
            MenuItem::Game(command) => play(command.clone(), context, console),
            MenuItem::Tool(name) => run_tool(name),
            MenuItem::ChangePlayer => change_player(context, console),
            MenuItem::Quit => return Ok(()),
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
        context.settings.player.name = Some(player_name(&name).map_err(Error::bad_input)?);
    }
    console.line(&format!("Hello, {}!", context.player()))?;
    if let Some(count) = context.unnamed_games()
        && console
            .confirm(&format!("Take over {} without a name, for good?", counted(count, "game")))?
    {
        context.take_over_unnamed_games();
    }
    Ok(console.print_pending(context)?)
}
