//! The command line: the one source of the help, the completions and the man page.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::numerals::{self, NumberError, joined};
use crate::puzzle_text;
use crate::rules::calculator::{Grade, Keypad, LARGEST, Portal};
use crate::rules::formula::Puzzle;
use crate::rules::range::{self, Mode};
use crate::stop::{self, Stop};

pub const USUAL_MAX_TAKE: u32 = 2;

/// Number games that teach their own tricks. Run it with no command for a menu.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Example:\n  numgames guess"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Plain lines only: no drawings, colours or offers
    #[arg(long, global = true, display_order = 100)]
    pub plain: bool,
}

impl Cli {
    /// Reads a command line that is written in this program, and so known to be valid.
    pub fn command_from(words: &str) -> Command {
        let cli = Self::try_parse_from(["numgames"].into_iter().chain(words.split(' ')));
        cli.ok()
            .and_then(|cli| cli.command)
            .expect("built-in command lines are tested")
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the secret number from the ranges that hold it
    #[command(
        after_help = "Examples:\n  numgames guess\n  numgames guess --daily --review\n  numgames guess --mode high-low"
    )]
    Guess(GuessArgs),

    /// Count up to a limit against a very polite computer
    #[command(
        after_help = "Examples:\n  numgames lame --limit 10\n  numgames lame --limit 23 --max-take 4 --first you"
    )]
    Lame(LameArgs),

    /// Reach the target on a calculator with a few odd keys
    #[command(
        after_help = "With no level named, it goes on up the ladder of levels.\n\nExamples:\n  numgames calc\n  numgames calc --grade hard\n  numgames calc --file pack.csv --level 3"
    )]
    Calc(CalcArgs),

    /// Rate calculator puzzles: can they be solved, and how hard are they?
    #[command(
        after_help = "Examples:\n  numgames difficulty --start 1 --target 1000 --ops 3\n  numgames difficulty --start 1 --target 1000 --ops 3 --buttons \"x10 +9\"\n  numgames difficulty --file pack.csv --check"
    )]
    Difficulty(DifficultyArgs),

    /// Write a pack of fair calculator levels, from easy to hard
    #[command(
        after_help = "Examples:\n  numgames levels > pack.csv\n  numgames levels --buttons \"+ - x\" --max 50 --no-negatives"
    )]
    Levels(LevelsArgs),
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct GuessArgs {
    /// What a miss tells you
    #[arg(long, value_enum, ignore_case = true, default_value_t = range::Rules::default().mode)]
    pub mode: Mode,

    /// The secret is from 1 to N (2 to 1,000,000,000)
    #[arg(long, value_name = "N", default_value_t = range::Rules::default().max,
          value_parser = |text: &str| numerals::parse(text, 2..=1_000_000_000_u32))]
    pub max: u32,

    /// How many guesses you get (1 to 100)
    #[arg(long, value_name = "N", default_value_t = range::Rules::default().guesses,
          value_parser = |text: &str| numerals::parse(text, 1..=100_usize))]
    pub guesses: usize,

    /// The widths of the ranges; the last one repeats [default: 15,10,5,3]
    #[arg(long, value_name = "LIST", value_delimiter = ',',
          value_parser = |text: &str| numerals::parse(text, 1..=u32::MAX))]
    pub hints: Option<Vec<u32>>,

    /// Replay the game that has this seed
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,

    /// Play today's game, the same for everyone
    #[arg(long)]
    pub daily: bool,

    /// Print a review after the game
    #[arg(long)]
    pub review: bool,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct LameArgs {
    /// The number to count up to (1 to 1,000,000); a terminal asks if it is missing
    #[arg(long, value_name = "N", value_parser = limit)]
    pub limit: Option<u32>,

    /// Each turn takes 1 to K numbers (K up to 100)
    #[arg(long, value_name = "K", default_value_t = USUAL_MAX_TAKE,
          value_parser = |text: &str| numerals::parse(text, 1..=100_u32))]
    pub max_take: u32,

    /// Whoever takes the limit loses
    #[arg(long)]
    pub last_loses: bool,

    /// Who starts
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO", default_value_t = First::Auto)]
    pub first: First,

    /// Who you play against
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO", default_value_t = Opponent::Perfect)]
    pub opponent: Opponent,

    /// Fix the computer's choices and remarks
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,

    /// Print a review after the game
    #[arg(long)]
    pub review: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum First {
    /// The computer decides
    Auto,
    /// You start
    You,
    /// The computer starts
    Computer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Opponent {
    /// A computer that makes no mistakes
    Perfect,
    /// A computer that slips at times
    Casual,
    /// A second person at the same keyboard
    Friend,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct DifficultyArgs {
    #[command(flatten)]
    pub level: LevelArgs,

    /// Rate every level of a level file; - is stdin
    #[arg(long, value_name = "PACK", conflicts_with = "LevelArgs")]
    pub file: Option<PathBuf>,

    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    pub format: Format,

    /// Exit with status 1 if a level cannot be solved
    #[arg(long)]
    pub check: bool,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct CalcArgs {
    /// Start at this level of the ladder or of the pack
    #[arg(long, value_name = "N", conflicts_with_all = ["LevelArgs", "grade", "seed", "daily"],
          value_parser = |text: &str| numerals::parse(text, 1..=u32::MAX))]
    pub level: Option<u32>,

    /// Play a new level of this grade
    #[arg(long, value_enum, ignore_case = true, conflicts_with_all = ["LevelArgs", "file"])]
    pub grade: Option<Grade>,

    /// Play the level that this seed gives, medium unless --grade says otherwise
    #[arg(long, value_name = "N", value_parser = seed, conflicts_with_all = ["LevelArgs", "file"])]
    pub seed: Option<u64>,

    /// Play today's level, the same for everyone
    #[arg(long, conflicts_with_all = ["LevelArgs", "file"])]
    pub daily: bool,

    /// Play the levels of a level file
    #[arg(long, value_name = "PACK", conflicts_with = "LevelArgs")]
    pub file: Option<PathBuf>,

    /// Print a review after the game
    #[arg(long)]
    pub review: bool,

    #[command(flatten, next_help_heading = "A level of your own")]
    pub given: LevelArgs,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct LevelsArgs {
    /// How many levels (1 to 10,000)
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = |text: &str| numerals::parse(text, 1..=10_000_usize))]
    pub count: usize,

    /// Only this grade, instead of a climb through them all
    #[arg(long, value_enum, ignore_case = true)]
    pub grade: Option<Grade>,

    /// What to choose from: labels such as +5 or Reverse, and the kinds + - x / x^ digits => [+] portal
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub buttons: Option<String>,

    /// Keep the display from -N to N along a shortest solution
    #[arg(long, value_name = "N", value_parser = |text: &str| numerals::parse(text, 1..=LARGEST))]
    pub max: Option<i32>,

    /// Keep the display from going below 0 along a shortest solution
    #[arg(long)]
    pub no_negatives: bool,

    /// Write the pack that this seed gives
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct LevelArgs {
    /// The number on the display at first
    #[arg(long, value_name = "N", value_parser = puzzle_text::number)]
    pub start: Option<i64>,

    /// The number to reach
    #[arg(long, value_name = "N", value_parser = puzzle_text::number)]
    pub target: Option<i64>,

    /// The most presses allowed
    #[arg(long, value_name = "N", value_parser = puzzle_text::ops)]
    pub ops: Option<NonZeroU64>,

    /// The buttons, such as "+3 -2 x4 /5 x^2 +/- 12 << 1=>3 Reverse SUM <Shift Shift> Mirror Inv10 [+]1 Store"
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub buttons: Option<String>,

    /// A portal from one digit place to a lower one, such as 3to1
    #[arg(long, value_name = "AtoB", requires = "buttons")]
    pub portal: Option<Portal>,
}

impl LevelArgs {
    pub fn is_begun(&self) -> bool {
        self.start.is_some()
            || self.target.is_some()
            || self.ops.is_some()
            || self.buttons.is_some()
    }

    pub fn keypad(&self) -> stop::Result<Option<Keypad>> {
        let keypad = self
            .buttons
            .as_ref()
            .map(|list| Keypad::parse(list, self.portal));
        keypad.transpose().map_err(Stop::bad_input)
    }

    /// The three numbers, or an error that names those that are missing.
    pub fn puzzle(&self) -> stop::Result<Puzzle> {
        if let (Some(start), Some(target), Some(ops)) = (self.start, self.target, self.ops) {
            return Ok(Puzzle { start, target, ops });
        }
        let flags = [
            ("--start", self.start.is_none()),
            ("--target", self.target.is_none()),
            ("--ops", self.ops.is_none()),
        ];
        let missing = joined(
            flags
                .iter()
                .filter(|(_, is_missing)| *is_missing)
                .map(|(flag, _)| flag),
            ", ",
        );
        Err(Stop::BadInput(format!(
            "the puzzle is incomplete: add {missing}, or give a level file with --file"
        )))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// A value as it is spelled on the command line.
pub fn value_name(value: impl ValueEnum) -> String {
    value
        .to_possible_value()
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default()
}

fn seed(text: &str) -> Result<u64, NumberError> {
    numerals::parse(text, 0..=u64::MAX)
}

pub fn limit(text: &str) -> Result<u32, NumberError> {
    numerals::parse(text, 1..=1_000_000)
}
