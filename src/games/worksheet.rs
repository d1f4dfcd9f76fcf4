//! The flags that say what a worksheet holds.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::engine::Seed;
use crate::levels::ImportOptions;
use crate::rules::Grade;
use crate::text::cards::DeckArgs;
use crate::text::numbers;

const DEFAULT_COUNT: usize = 8;

#[derive(Args)]
pub struct WorksheetOptions {
    /// How many puzzles, from 1 to 100 [default: 8]
    #[arg(long, value_name = "N",
          value_parser = |text: &str| numbers::parse(text, 1..=WorksheetOptions::MAX_COUNT))]
    pub count: Option<usize>,

    /// Only this grade, instead of all in turn
    #[arg(long, value_enum, ignore_case = true)]
    pub grade: Option<Grade>,

    /// Make the sheet that this seed gives
    #[arg(long, value_name = "N", value_parser = Seed::parse)]
    pub seed: Option<u64>,

    /// Print this pack or level file
    ///
    /// All of it, unless --count says otherwise.
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath, conflicts_with_all = ["seed", "DeckArgs"])]
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub import_options: ImportOptions,

    #[command(flatten, next_help_heading = "For make24")]
    pub deck: DeckArgs,
}

impl WorksheetOptions {
    pub const MAX_COUNT: usize = 100;

    pub fn count(&self) -> usize {
        self.count.unwrap_or(DEFAULT_COUNT)
    }
}
