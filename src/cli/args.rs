//! The definition of the command line, from which the help, the completions and the man page are made.

use std::env;

use clap::{Arg, ColorChoice, CommandFactory, Parser, Subcommand};

use super::game::GameSubcommand;
use super::{completions, difficulty, levels, play, results, scores, web, worksheet};
use crate::engine::{PlayerArgs, Settings};
use crate::error::{Error, Result};
use crate::text;

/// Number games that teach their own tricks. Try numgames, or numgames guess
#[derive(Parser)]
#[command(version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    player: PlayerArgs,

    /// Plain lines only: no full screen, drawings or colours
    #[arg(long, hide_short_help = true, global = true, display_order = 100)]
    pub plain: bool,
}

impl Cli {
    /// Parses the program's arguments, or exits. A faulty command line is parsed a second time, to
    /// give a better error.
    pub fn from_command_line() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // Control characters must not be echoed to the terminal.
            let args: Vec<_> = env::args_os()
                .map(|arg| text::sanitize(&arg.to_string_lossy()).into_owned())
                .collect();
            let is_plain = args.iter().any(|arg| arg == "--plain");
            // Allowing hyphens makes `--max -1,000` a number out of range, and not an unknown flag
            // `-1`.
            let is_negative = |arg: &String| matches!(arg.as_bytes(), [b'-', b'0'..=b'9', ..]);
            let has_negatives = args.iter().any(is_negative);
            let lenient = |arg: Arg| {
                if has_negatives && arg.get_action().takes_values() {
                    arg.allow_hyphen_values(true)
                } else {
                    arg
                }
            };
            let command = Self::command()
                .color(if is_plain { ColorChoice::Never } else { ColorChoice::Auto })
                .mut_subcommands(|command| command.mut_args(lenient));
            let first = error.with_cmd(&command);
            command.try_get_matches_from(args).err().unwrap_or(first).exit()
        })
    }

    /// Returns the players' settings. `--player` and `--no-save` may stand before a game's name or
    /// after it.
    pub fn settings(&self) -> Result<Settings> {
        let before = self.player.clone();
        match &self.command {
            Some(
                Command::Game(GameSubcommand { settings, .. })
                | Command::Play(play::Options { settings, .. }),
            ) => Ok(Settings { review: settings.review, player: settings.player.or(before) }),
            Some(Command::Web(web::Options { player, .. })) => {
                Ok(Settings { review: false, player: player.or(before) })
            }
            Some(Command::Tool(_)) if before.name.is_some() || before.no_save => {
                Err(Error::bad_input(
                    "before a command, --player and --no-save only have an effect on games; \
                     drop them, or put --player after scores, results or difficulty",
                ))
            }
            _ => Ok(Settings { review: false, player: before }),
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Game(GameSubcommand),

    /// Play a pack that someone has set, and get a code to hand in
    #[command(after_help = "\
A pack is a level file, or has the command for one puzzle on each line.

Examples:
  numgames play homework.txt --player Ann
  numgames play remainders")]
    Play(play::Options),

    /// Play in a browser, alone or with a class
    #[command(after_help = "Examples:\n  numgames web\n  numgames web --share")]
    Web(web::Options),

    #[command(flatten)]
    Tool(ToolCommand),
}

#[derive(Subcommand)]
pub enum ToolCommand {
    /// Show who solved what, from the codes that were handed in
    #[command(after_help = "\
Examples:
  numgames results homework.txt mailbox.mbox
  numgames results homework.txt answers.csv --format csv")]
    Results(results::Options),

    /// Rate levels, hands and rounds: solvable, and how hard?
    #[command(after_help = "\
Examples:
  numgames difficulty
  numgames difficulty --start 1 --target 1000 --ops 3 --buttons \"x10 +9\"
  numgames difficulty --file pack.csv --lint
  numgames difficulty --numbers \"3 3 8 8\"")]
    Difficulty(difficulty::Options),

    /// Write a pack of fair calculator levels, from easy to hard
    #[command(after_help = "\
Examples:
  numgames levels > pack.csv
  numgames levels --buttons \"+ - x\" --max 50 --no-negatives")]
    Levels(levels::Options),

    /// Write puzzles to print, with an answer key
    #[command(after_help = "\
Examples:
  numgames worksheet make24 --grade easy > sheet.html
  numgames worksheet --file homework.txt > sheet.html")]
    Worksheet(worksheet::Options),

    /// Show high scores, streaks and past games
    #[command(
        after_help = "Examples:\n  numgames scores\n  numgames scores guess --seed 7\n  numgames scores guess --history --format csv"
    )]
    Scores(scores::Options),

    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  source <(numgames completions bash)")]
    Completions(completions::Options),

    /// Print the manual page
    #[command(after_help = "Example:\n  numgames man > numgames.1 && man ./numgames.1")]
    Man,
}
