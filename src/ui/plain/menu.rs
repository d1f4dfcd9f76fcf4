//! The numbered menu that stands in for the home screen at a plain terminal.

use super::{Console, play, report_error};
use crate::engine::{Engine, GameEntry, Preset};
use crate::error::{Error, Result};
use crate::text::numbers;

#[derive(Clone, Copy)]
enum Choice {
    Game(&'static GameEntry, &'static Preset),
    Tool(&'static str),
    ChangePlayer,
    Quit,
}

/// `run_tool` runs the subcommand of that name.
pub fn menu(
    engine: &mut Engine,
    console: &mut Console,
    run_tool: impl Fn(&str, &mut Console) -> Result<()>,
) -> Result<()> {
    let catalog = engine.catalog();
    let games = catalog.games.iter().flat_map(|game| {
        game.info.presets.iter().map(move |preset| (preset.title, Choice::Game(game, preset)))
    });
    let tools = catalog.tools.iter().map(|tool| (tool.title, Choice::Tool(tool.name)));
    let others = [("Change player", Choice::ChangePlayer), ("Quit", Choice::Quit)];
    let choices: Vec<_> = games.chain(tools).chain(others).collect();

    console.line(&format!("Welcome to numgames, {}.", engine.context_mut().player()))?;
    loop {
        for ((title, _), number) in choices.iter().zip(1..) {
            console.line(&format!("{number}. {title}"))?;
        }
        let question = "What shall we play? Type a number, or q.";
        let number =
            console.ask_for(question, |answer| numbers::parse(answer, 1..=choices.len()))?;
        let result = match choices[number - 1].1 {
            Choice::Game(game, preset) => play(engine, &game.launch(preset.flags)?, console),
            Choice::Tool(name) => run_tool(name, console),
            Choice::ChangePlayer => change_player(engine, console),
            Choice::Quit => return Ok(()),
        };
        match result {
            Ok(()) | Err(Error::Quit) => {}
            Err(error @ (Error::EndOfInput | Error::Io(_))) => return Err(error),
            // One entry's trouble is no reason to close the others.
            Err(error) => report_error(error),
        }
    }
}

fn change_player(engine: &mut Engine, console: &mut Console) -> Result<()> {
    let (name, context) = (console.ask("Who is playing?")?, engine.context_mut());
    if !name.is_empty() {
        context.settings.player.name = Some(name);
    }
    Ok(console.line(&format!("Hello, {}!", context.player()))?)
}
