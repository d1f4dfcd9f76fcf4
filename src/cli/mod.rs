//! Parses the command line, runs a command, and gives an exit status.

mod args;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command, ToolCommand};
use crate::engine::{Address, Context, Flags, Settings};
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::store::{self, scores::ScoreFile};
use crate::tools::{difficulty, levels, manuals, scores, worksheet};
use crate::ui::plain::{self, Console};
use crate::ui::{screen, server};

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
    let start = match cli.command {
        Some(Command::Tool(ToolCommand::Difficulty(options)))
            if options.is_bare() && console.is_styled() =>
        {
            Address::Estimator(Flags::default())
        }
        Some(Command::Tool(tool)) => return run_tool(tool, &mut console),
        Some(Command::Web { options, .. }) => {
            return server::serve(&options, settings.player, &console);
        }
        Some(Command::Game(game)) => Address::play(game.launch),
        None if console.is_attended() => Address::Home,
        None => return Ok(Cli::command().print_help()?),
    };
    let file = ScoreFile::locate();
    let mut site = Site::new(Context::new(settings, store::host(&file)), file);
    let is_game = matches!(start, Address::Play { .. });
    let result = match start {
        _ if console.is_styled() => screen::run(&mut site, start, &console),
        Address::Play { launch, .. } => plain::play(launch, &mut site.context, &mut console),
        _ => plain::menu(&mut site.context, &mut console, |name| {
            run(Cli::parse_from(["numgames", "--plain", name]))
        }),
    };
    match result {
        // Only a game that the command line named has a say in the exit status.
        Ok(()) | Err(Error::Quit | Error::EndOfInput) if is_game => {
            site.context.status.into_result()
        }
        Err(Error::Reported(status)) => status.max(site.context.status).into_result(),
        other => other,
    }
}

fn run_tool(tool: ToolCommand, console: &mut Console) -> Result<()> {
    let file = ScoreFile::locate();
    let context = || Context::new(Settings::default(), store::host(&file));
    match tool {
        ToolCommand::Difficulty(options) => difficulty::run(&options, console),
        ToolCommand::Levels(options) => levels::run(&options, console),
        ToolCommand::Scores(options) => scores::run(&options, &file, &mut context(), console),
        ToolCommand::Worksheet(options) => worksheet::run(&options, &mut context(), console),
        ToolCommand::Completions { shell } => Ok(manuals::completions(Cli::command(), shell)?),
        ToolCommand::Man => Ok(manuals::man(Cli::command())?),
    }
}
