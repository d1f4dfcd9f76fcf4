//! The flags of the games.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{LevelArgs, PlayerArgs, seed};
use crate::rules::calculator::Grade;
use crate::rules::range::{self, Mode};
use crate::text::numbers::{self, NumberError};

pub const DEFAULT_MAX_TAKE: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum GameName {
    Guess,
    Lame,
    Calc,
}

impl GameName {
    /// What one move is called.
    pub fn move_noun(self) -> &'static str {
        match self {
            Self::Guess => "guess",
            Self::Lame => "turn",
            Self::Calc => "press",
        }
    }
}

#[derive(Args)]
pub struct PlayArgs {
    /// Print a review after the game
    #[arg(long)]
    pub review: bool,

    #[command(flatten)]
    pub player: PlayerArgs,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct GuessArgs {
    /// What a miss tells you
    #[arg(long, value_enum, ignore_case = true, default_value_t = range::Rules::default().mode)]
    pub mode: Mode,

    /// The secret is from 1 to N (2 to 1,000,000,000)
    #[arg(long, value_name = "N", default_value_t = range::Rules::default().max,
          value_parser = |text: &str| numbers::parse(text, 2..=1_000_000_000_u32))]
    pub max: u32,

    /// How many guesses you get (1 to 100)
    #[arg(long, value_name = "N", default_value_t = range::Rules::default().guesses,
          value_parser = |text: &str| numbers::parse(text, 1..=100_usize))]
    pub guesses: usize,

    /// The widths of the ranges; the last one repeats [default: 15,10,5,3]
    #[arg(long, value_name = "LIST", value_delimiter = ',',
          value_parser = |text: &str| numbers::parse(text, 1..=u32::MAX))]
    pub hints: Option<Vec<u32>>,

    /// Replay the game that has this seed
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,

    /// Play today's game, the same for everyone
    #[arg(long)]
    pub daily: bool,

    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct LameArgs {
    /// The number to count up to (1 to 1,000,000); a terminal asks if it is missing
    #[arg(long, value_name = "N", value_parser = limit)]
    pub limit: Option<u32>,

    /// Each turn takes 1 to K numbers (K up to 100)
    #[arg(long, value_name = "K", default_value_t = DEFAULT_MAX_TAKE,
          value_parser = |text: &str| numbers::parse(text, 1..=100_u32))]
    pub max_take: u32,

    /// Whoever takes the limit loses
    #[arg(long)]
    pub last_loses: bool,

    /// Who starts
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO", default_value_t = First::Auto)]
    pub first: First,

    /// Who you play against
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO",
          default_value_t = Opponent::Perfect)]
    pub opponent: Opponent,

    /// Fix the computer's choices and remarks
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,

    #[command(flatten)]
    pub play: PlayArgs,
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
pub struct CalcArgs {
    /// Start at this level of the ladder or of the pack
    #[arg(long, value_name = "N", conflicts_with_all = ["LevelArgs", "grade", "seed", "daily"],
          value_parser = |text: &str| numbers::parse(text, 1..=u32::MAX))]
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

    #[command(flatten)]
    pub play: PlayArgs,

    #[command(flatten, next_help_heading = "A level of your own")]
    pub given: LevelArgs,
}

pub fn limit(text: &str) -> Result<u32, NumberError> {
    numbers::parse(text, 1..=1_000_000)
}
