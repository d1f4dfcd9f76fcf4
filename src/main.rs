//! Number games for the terminal: parse the command line, run a command, give an exit status.

mod calc;
mod cli;
mod difficulty;
mod export;
mod guess;
mod lame;
mod level_file;
mod levels;
mod menu;
mod numerals;
mod play;
mod puzzle_text;
mod rules;
mod stop;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::cli::{Cli, Command};
use crate::play::Host;
use crate::stop::Result;
use crate::terminal::Screen;

fn main() -> ExitCode {
    let Err(stop) = run(Cli::parse()) else {
        return ExitCode::SUCCESS;
    };
    if stop.needs_telling() {
        terminal::complain(&stop);
    }
    ExitCode::from(stop.status() as u8)
}

fn run(cli: Cli) -> Result<()> {
    let mut host = Host {
        screen: Screen::new(cli.plain),
    };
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
        Command::Levels(args) => levels::run(&args, &host.screen),
        Command::Difficulty(args) => difficulty::run(&args, &mut host.screen),
    }
}
