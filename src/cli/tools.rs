//! The flags of the commands that are not games.

use std::path::PathBuf;

use clap::Args;

use super::{GameName, LevelArgs, player_name, seed};
use crate::rules::calculator::{Grade, MAX_NUMBER};
use crate::text::numbers;
use crate::tools::export::Format;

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
pub struct LevelsArgs {
    /// How many levels (1 to 10,000)
    #[arg(long, value_name = "N", default_value_t = 20,
          value_parser = |text: &str| numbers::parse(text, 1..=10_000_usize))]
    pub count: usize,

    /// Only this grade, instead of a climb through them all
    #[arg(long, value_enum, ignore_case = true)]
    pub grade: Option<Grade>,

    /// What to choose from: labels such as +5 or Reverse, and the kinds + - x / x^ digits => [+] portal
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub buttons: Option<String>,

    /// Keep the display from -N to N along a shortest solution
    #[arg(long, value_name = "N", value_parser = |text: &str| numbers::parse(text, 1..=MAX_NUMBER))]
    pub max: Option<i32>,

    /// Keep the display from going below 0 along a shortest solution
    #[arg(long)]
    pub no_negatives: bool,

    /// Write the pack that this seed gives
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct ScoresArgs {
    /// Only this game
    #[arg(value_enum, ignore_case = true)]
    pub game: Option<GameName>,

    /// Only this player
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    pub player: Option<String>,

    /// List every stored game
    #[arg(long, conflicts_with = "reset")]
    pub history: bool,

    /// How to print the history
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text,
          requires = "history", conflicts_with = "reset")]
    pub format: Format,

    /// Delete the stored games, after asking
    #[arg(long)]
    pub reset: bool,

    /// Do not ask before deleting
    #[arg(long, requires = "reset", conflicts_with = "history")]
    pub yes: bool,
}
