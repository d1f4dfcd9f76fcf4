//! Number games for the terminal: parse the command line, run a command, give an exit status.

mod cli;
mod engine;
mod error;
mod games;
mod menu;
mod rules;
mod store;
mod text;
mod tools;
mod ui;

use std::env;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::cli::{Cli, Command, PlayerArgs};
use crate::engine::{Host, Scorekeeper};
use crate::error::Result;
use crate::games::{calc, guess, lame};
use crate::tools::{difficulty, levels, manuals, scores};
use crate::ui::plain::Console;

fn main() -> ExitCode {
    let Err(error) = run(parse_command_line()) else {
        return ExitCode::SUCCESS;
    };
    if error.needs_report() {
        ui::plain::report_error(&error);
    }
    ExitCode::from(error.status() as u8)
}

/// As `Cli::parse`, except that an error cannot echo control characters to the terminal.
fn parse_command_line() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let sanitized =
            env::args_os().map(|arg| text::sanitize(&arg.to_string_lossy()).into_owned());
        Cli::try_parse_from(sanitized).err().unwrap_or(error).exit()
    })
}

fn run(cli: Cli) -> Result<()> {
    let PlayerArgs { name, no_save } = cli.player_args()?;
    let scores = Scorekeeper::new(name, no_save);
    let mut host = Host { console: Console::new(cli.plain), scores };
    match cli.command {
        Some(command) => dispatch(command, &mut host),
        None if host.console.is_attended() => menu::run(&mut host, dispatch),
        None => Ok(Cli::command().print_help()?),
    }
}

fn dispatch(command: Command, host: &mut Host) -> Result<()> {
    match command {
        Command::Guess(args) => guess::run(&args, host),
        Command::Lame(args) => lame::run(&args, host),
        Command::Calc(args) => calc::run(&args, host),
        Command::Difficulty(args) => difficulty::run(&args, &mut host.console),
        Command::Levels(args) => levels::run(&args, &host.console),
        Command::Scores(args) => scores::run(&args, &mut host.console),
        Command::Completions { shell } => Ok(manuals::completions(shell)?),
        Command::Man => Ok(manuals::man()?),
    }
}
