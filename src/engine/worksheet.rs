//! Puzzles to solve on paper, as data.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueHint};

use super::{Context, Flags, GameCommand, Info, Pack, Seed};
use crate::error::{Error, Result};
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
    seed: Option<u64>,

    /// Print this pack or level file
    ///
    /// All of it, unless --count says otherwise.
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath, conflicts_with_all = ["seed", "DeckArgs"])]
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub reading: ImportOptions,

    #[command(flatten, next_help_heading = "For make24")]
    pub deck: DeckArgs,
}

#[derive(Default)]
pub struct Worksheet {
    pub title: String,
    /// Each with its number.
    pub exercises: Vec<(usize, Exercise)>,
    /// The numbers of a pack's puzzles that do not suit paper.
    pub left_out: Vec<usize>,
    /// What makes this sheet again, unless it came from a file.
    pub command: Option<String>,
    pub seed: Option<u64>,
}

pub struct Exercise {
    /// May be empty.
    pub name: String,
    pub grade: Option<Grade>,
    /// Said once on a sheet, however many puzzles share them.
    pub rules: Vec<&'static str>,
    /// What its buttons do, each under a name for its kind. Each starts with its label.
    pub explanations: Vec<(String, String)>,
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

    /// With new puzzles.
    pub fn make(&self, game: &Info, context: &mut Context) -> Result<Worksheet> {
        self.reading.check_use(false, false)?;
        let seed = context.seed(self.seed, false);
        let exercises = game.worksheet.ok_or(Error::NotFound("worksheet"))?(self, seed, context)?;
        let flags = Flags::default()
            .with("count", self.count())
            .with_some("grade", self.grade.map(Grade::name))
            .with_some("max", self.deck.max)
            .with_if(self.deck.no_fractions, "no-fractions", "")
            .with("seed", seed.number());
        let command = GameCommand::new(&format!("worksheet {}", game.name), flags);
        Ok(Worksheet {
            title: game.title.to_owned(),
            exercises: (1..).zip(exercises).collect(),
            left_out: Vec::new(),
            command: Some(command.to_string()),
            seed: Some(seed.number()),
        })
    }
}

impl Worksheet {
    /// The puzzles keep their numbers in the pack.
    pub fn of_pack(pack: &Arc<Pack>, context: &Context) -> Result<Self> {
        let mut sheet = Self { title: pack.title.clone(), ..Self::default() };
        for (puzzle, item) in pack.fixed_puzzles().zip(pack.items()) {
            match puzzle.params.start(puzzle.seed, &context.limits)?.exercise() {
                Some(it) => sheet.exercises.push((item.number, Exercise { name: item.name, ..it })),
                None => sheet.left_out.push(item.number),
            }
        }
        if sheet.exercises.is_empty() {
            return Err(Error::bad_input("these games need a computer, so none suits paper"));
        }
        Ok(sheet)
    }
}
