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
use crate::ui::plain::Screen;

fn main() -> ExitCode {
    let Err(stop) = run(parse_command_line()) else {
        return ExitCode::SUCCESS;
    };
    if stop.needs_telling() {
        ui::plain::complain(&stop);
    }
    ExitCode::from(stop.status() as u8)
}

/// As `Cli::parse`, except that an error cannot echo control characters to the terminal.
fn parse_command_line() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let harmless =
            env::args_os().map(|arg| text::harmless(&arg.to_string_lossy()).into_owned());
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}

fn run(cli: Cli) -> Result<()> {
    let PlayerArgs { name, no_save } = cli.player_args()?;
    let scores = Scorekeeper::new(name, no_save);
    let mut host = Host { screen: Screen::new(cli.plain), scores };
    match cli.command {
        Some(command) => dispatch(command, &mut host),
        None if host.screen.is_attended() => menu::run(&mut host, dispatch),
        None => Ok(Cli::command().print_help()?),
    }
}

fn dispatch(command: Command, host: &mut Host) -> Result<()> {
    match command {
        Command::Guess(args) => guess::run(&args, host),
        Command::Lame(args) => lame::run(&args, host),
        Command::Calc(args) => calc::run(&args, host),
        Command::Difficulty(args) => difficulty::run(&args, &mut host.screen),
        Command::Levels(args) => levels::run(&args, &host.screen),
        Command::Scores(args) => scores::run(&args, &mut host.screen),
        Command::Completions { shell } => Ok(manuals::completions(shell)?),
        Command::Man => Ok(manuals::man()?),
    }
}
