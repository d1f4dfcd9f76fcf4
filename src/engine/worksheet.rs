//! Puzzles to solve on paper, as data.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{Context, Info, Seed};
use crate::error::{Error, Result};
use crate::rules::Grade;
use crate::text::numbers;

const DEFAULT_COUNT: usize = 8;

#[derive(Args)]
pub struct WorksheetOptions {
    /// How many puzzles, from 1 to 100 [default: 8]
    #[arg(long, value_name = "N",
          value_parser = |text: &str| numbers::parse(text, 1..=WorksheetOptions::MAX_COUNT))]
    pub count: Option<usize>,

    /// Only this grade, instead of a climb through them all
    #[arg(long, value_enum, ignore_case = true)]
    pub grade: Option<Grade>,

    /// Make the sheet that this seed gives
    #[arg(long, value_name = "N", value_parser = Seed::parse)]
    seed: Option<u64>,

    /// For calc: take the levels from this file, all of them unless --count says otherwise
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath, conflicts_with = "seed")]
    pub file: Option<PathBuf>,
}

#[derive(Default)]
pub struct Worksheet {
    pub title: &'static str,
    pub instructions: String,
    /// What each button does. Each starts with its label.
    pub explanations: Vec<String>,
    pub exercises: Vec<Exercise>,
    /// What makes this sheet again, unless it came from a file.
    pub command: Option<String>,
    pub seed: Option<u64>,
}

pub struct Exercise {
    /// May be empty.
    pub name: String,
    pub grade: Option<Grade>,
    pub task: String,
    /// The buttons, or the numbers.
    pub tiles: Vec<String>,
    /// How many steps to leave room for.
    pub room: usize,
    /// A solution, step by step.
    pub working: Vec<String>,
    /// The same in short.
    pub answer: String,
}

impl WorksheetOptions {
    pub const MAX_COUNT: usize = 100;

    pub fn count(&self) -> usize {
        self.count.unwrap_or(DEFAULT_COUNT)
    }

    pub fn make(&self, game: &Info, context: &mut Context) -> Result<Worksheet> {
        let seed = context.seed(self.seed, false);
        let sheet = game.worksheet.ok_or(Error::NotFound("worksheet"))?(self, seed, context)?;
        let grade =
            self.grade.map(|grade| format!(" --grade {}", grade.name())).unwrap_or_default();
        let (name, count, seed) = (game.name, self.count(), seed.number());
        let command = format!("numgames worksheet {name} --count {count}{grade} --seed {seed}");
        Ok(Worksheet {
            title: game.title,
            command: self.file.is_none().then_some(command),
            seed: self.file.is_none().then_some(seed),
            ..sheet
        })
    }
}
