//! The command line. `args` defines it, and each subcommand has a file that reads its flags and prints
//! text, JSON or CSV.

mod args;
mod completions;
mod difficulty;
mod export;
mod game;
mod interactive;
mod levels;
mod man;
mod pack;
mod play;
mod results;
mod scores;
mod web;
mod worksheet;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command, ToolCommand};
use crate::engine::{Address, Context, Flags, History, Settings};
use crate::error::Result;
use crate::store;
use crate::store::scores::ScoreFile;
use crate::ui::plain::{self, Console};

pub fn main() -> ExitCode {
    // With any handler, a write past `ulimit -f` fails like one to a full disk and kills nothing.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let Err(error) = run(Cli::from_command_line()) else {
        return ExitCode::SUCCESS;
    };
    if error.needs_report() {
        plain::report_error(&error);
    }
    ExitCode::from(error.status() as u8)
}

fn run(cli: Cli) -> Result<()> {
    let settings = cli.settings()?;
    if settings.player.name.is_none() && !matches!(cli.command, Some(Command::Tool(_))) {
        store::player_from_environment()?;
    }
    let mut console = Console::new(cli.plain);
    let start = match cli.command {
        Some(Command::Tool(ToolCommand::Difficulty(options)))
            if options.is_bare() && console.is_styled() =>
        {
            Address::Estimator(Flags::default())
        }
        Some(Command::Tool(tool)) => return run_tool(tool, &mut console),
        Some(Command::Web(options)) => return web::run(&options, settings, &console),
        Some(Command::Play(options)) => return play::run(options, settings, &mut console),
        Some(Command::Game(game)) => Address::play(game.command),
        None if console.is_attended() => Address::Home,
        None => return Ok(Cli::command().print_help()?),
    };
    interactive::run(start, settings, &mut console, |name| {
        run(Cli::parse_from(["numgames", "--plain", name]))
    })
}

fn run_tool(tool: ToolCommand, console: &mut Console) -> Result<()> {
    let file = ScoreFile::locate();
    let context = || Context::new(Settings::default(), store::host(), History::new(file.clone()));
    match tool {
        ToolCommand::Difficulty(options) => difficulty::run(options, context(), console),
        ToolCommand::Levels(options) => levels::run(&options, console),
        ToolCommand::Scores(options) => scores::run(&options, &file, &mut context(), console),
        ToolCommand::Results(options) => results::run(&options, &mut context(), console),
        ToolCommand::Worksheet(options) => worksheet::run(&options, &mut context(), console),
        ToolCommand::Completions(options) => Ok(completions::run(&options, Cli::command())?),
        ToolCommand::Man => Ok(man::run(Cli::command())?),
    }
}
