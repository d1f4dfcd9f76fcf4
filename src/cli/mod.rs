//! Parses the command line, runs a command, and gives an exit status.

mod args;

use std::process::ExitCode;

use clap::CommandFactory;

use self::args::{Cli, Command, ToolCommand};
use crate::engine::{Catalog, Context, Engine, Medium, Settings};
use crate::error::{Error, Result};
use crate::store::scores::ScoreFile;
use crate::tools::{difficulty, levels, manuals, scores, worksheet};
use crate::ui::plain::{self, Console};
use crate::ui::{screen, server};
use crate::{games, rules, tools};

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
    let mut console = Console::new(cli.plain);
    let catalog = Catalog { games: games::GAMES, tools: tools::PAGES };
    let mut page = None;
    let launch = match cli.command {
        Some(Command::Tool(ToolCommand::Difficulty(options)))
            if options.is_bare() && console.medium() == Medium::Board =>
        {
            page = Some("difficulty");
            None
        }
        Some(Command::Tool(tool)) => return run_tool(tool, &mut console),
        Some(Command::Web { options, .. }) => {
            return server::serve(&options, catalog, settings.player, &console);
        }
        Some(Command::Game(game)) => Some(game.launch),
        None if console.is_attended() => None,
        None => return Ok(Cli::command().print_help()?),
    };
    let mut engine = Engine::new(catalog, context(settings, console.medium()));
    let result = match &launch {
        launch if console.medium() == Medium::Board => {
            let start = |engine: &mut Engine| {
                page.into_iter().for_each(|name| engine.visit(name));
                launch.as_ref().map_or(Ok(()), |launch| engine.start(launch))
            };
            screen::run(&mut engine, start, &console)
        }
        Some(launch) => plain::play(&mut engine, launch, &mut console),
        None => plain::menu(&mut engine, &mut console, |name, console| {
            run_tool(ToolCommand::bare(name)?, console)
        }),
    };
    match result {
        // Only a game that the command line named has a say in the exit status.
        Ok(()) | Err(Error::Quit | Error::EndOfInput) if launch.is_some() => {
            engine.status().into_result()
        }
        Err(Error::Reported(status)) => status.max(engine.status()).into_result(),
        other => other,
    }
}

fn context(settings: Settings, medium: Medium) -> Context {
    Context::new(settings, medium, ScoreFile::locate().ok(), rules::seeded_rng(rand::random()))
}

fn run_tool(tool: ToolCommand, console: &mut Console) -> Result<()> {
    match tool {
        ToolCommand::Difficulty(options) => difficulty::run(&options, console),
        ToolCommand::Levels(options) => levels::run(&options, console),
        ToolCommand::Scores(options) => {
            scores::run(&options, &mut context(Settings::default(), Medium::Pipe), console)
        }
        ToolCommand::Worksheet(options) => {
            worksheet::run(&options, &mut context(Settings::default(), Medium::Pipe), console)
        }
        ToolCommand::Completions { shell } => Ok(manuals::completions(Cli::command(), shell)?),
        ToolCommand::Man => Ok(manuals::man(Cli::command())?),
    }
}
