//! The command line: the one source of the help, the completions and the man page.

mod games;
mod level;
mod tools;

use clap::{Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

pub use self::games::{
    CalcArgs, DEFAULT_MAX_TAKE, First, GameName, GuessArgs, LameArgs, Opponent, PlayArgs, limit,
};
pub use self::level::LevelArgs;
pub use self::tools::{DifficultyArgs, LevelsArgs, ScoresArgs};
use crate::error::Error;
use crate::text::numbers::{self, NumberError};

/// Number games that teach their own tricks. Run it with no command for a menu.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Example:\n  numgames guess")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    player: PlayerArgs,

    /// Plain lines only: no drawings, colours or offers
    #[arg(long, global = true, display_order = 100)]
    pub plain: bool,
}

impl Cli {
    /// `--player` and `--no-save`, which may stand before a game's name or after it.
    pub fn player_args(&self) -> Result<PlayerArgs, Error> {
        let before = self.player.clone();
        match self.command.as_ref().map(Command::play_args) {
            Some(Some(PlayArgs { player: after, .. })) => Ok(PlayerArgs {
                name: after.name.clone().or(before.name),
                no_save: after.no_save || before.no_save,
            }),
            Some(None) if before.name.is_some() || before.no_save => Err(Error::bad_input(
                "before a command, --player and --no-save only have an effect on games; \
                 drop them, or write scores --player NAME",
            )),
            _ => Ok(before),
        }
    }

    /// Reads a command line that is written in this program, and so known to be valid.
    pub fn command_from(words: &str) -> Command {
        let cli = Self::try_parse_from(["numgames"].into_iter().chain(words.split(' ')));
        cli.ok().and_then(|cli| cli.command).expect("built-in command lines are tested")
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the secret number from the ranges that hold it
    #[command(after_help = "\
Examples:
  numgames guess
  numgames guess --daily --review
  numgames guess --mode high-low")]
    Guess(GuessArgs),

    /// Count up to a limit against a very polite computer
    #[command(after_help = "\
Examples:
  numgames lame --limit 10
  numgames lame --limit 23 --max-take 4 --first you")]
    Lame(LameArgs),

    /// Reach the target on a calculator with a few odd keys
    #[command(after_help = "\
With no level named, it goes on up the ladder of levels.

Examples:
  numgames calc
  numgames calc --grade hard
  numgames calc --file pack.csv --level 3")]
    Calc(CalcArgs),

    /// Rate calculator puzzles: can they be solved, and how hard are they?
    #[command(after_help = "\
Examples:
  numgames difficulty --start 1 --target 1000 --ops 3
  numgames difficulty --start 1 --target 1000 --ops 3 --buttons \"x10 +9\"
  numgames difficulty --file pack.csv --check")]
    Difficulty(DifficultyArgs),

    /// Write a pack of fair calculator levels, from easy to hard
    #[command(after_help = "\
Examples:
  numgames levels > pack.csv
  numgames levels --buttons \"+ - x\" --max 50 --no-negatives")]
    Levels(LevelsArgs),

    /// Show high scores, streaks and past games
    #[command(
        after_help = "Examples:\n  numgames scores\n  numgames scores guess --history --format csv"
    )]
    Scores(ScoresArgs),

    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  source <(numgames completions bash)")]
    Completions {
        /// The shell to write it for
        #[arg(ignore_case = true)]
        shell: Shell,
    },

    /// Print the manual page
    #[command(after_help = "Example:\n  numgames man > numgames.1 && man ./numgames.1")]
    Man,
}

impl Command {
    /// The flags that all games share, if this is a game.
    fn play_args(&self) -> Option<&PlayArgs> {
        match self {
            Self::Guess(GuessArgs { play, .. })
            | Self::Lame(LameArgs { play, .. })
            | Self::Calc(CalcArgs { play, .. }) => Some(play),
            _ => None,
        }
    }
}

#[derive(Args, Clone)]
pub struct PlayerArgs {
    /// Whose scores these are [default: $NUMGAMES_PLAYER, or your login name]
    #[arg(long = "player", value_name = "NAME", value_parser = player_name)]
    pub name: Option<String>,

    /// Store no games
    #[arg(long)]
    pub no_save: bool,
}

/// A value as it is spelled on the command line.
pub fn value_name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn seed(text: &str) -> Result<u64, NumberError> {
    numbers::parse(text, 0..=u64::MAX)
}

fn player_name(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("a name cannot be blank") } else { Ok(text.to_owned()) }
}
