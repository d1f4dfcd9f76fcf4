//! How a game is started: its flags, its presets and forms, and what teachers can draw from it.

use std::sync::Arc;

use clap::{ArgMatches, Command, FromArgMatches};

use super::{DealArgs, Drawing, Listing, Practice, SeedFlags, WorksheetOptions};
use crate::engine::{Choice, Context, Exercise, FieldSpec, Flags, Info, Pack, Seed};
use crate::error::{Error, FlagFault, Result};

/// One entry in the list of games.
pub struct Definition {
    pub info: &'static Info,
    pub summary: &'static str,
    /// The text that `--help` ends with.
    pub examples: &'static str,
    /// Adds the game's own flags to its subcommand.
    pub add_flags: fn(Command) -> Command,
    /// Reads those flags. It is `read_options`, for the game's own type.
    pub read_options: fn(&ArgMatches) -> Result<Box<dyn Options>>,
    pub seed_flags: SeedFlags,
    pub start: Start,
    /// Its entries on the home screen. Most games have one.
    pub listings: &'static [Listing],
    /// The ways to play that the game's form offers.
    pub variants: &'static [Variant],
    /// The name and the flags of each round that a teacher can start. Any seed must go with them.
    pub rounds: &'static [(&'static str, &'static str)],
    pub drawing: Drawing,
    /// What the game needs for ratings and `--practice`, if it has them.
    pub practice: Option<&'static Practice>,
    pub series: Option<Series>,
    pub worksheet: Option<MakeWorksheet>,
}

/// The name of a score board, and the pack whose levels share it.
type Series = (&'static str, fn() -> Arc<Pack>);

type MakeWorksheet = fn(&WorksheetOptions, Seed, &mut Context) -> Result<Vec<Exercise>>;

/// A game's own flags, parsed.
pub trait Options {
    /// Names what they ask for in a few words, for score boards and saved games.
    fn name(&self, deal: &DealArgs) -> String;

    /// Whether they spell out one level, hand or round, which is the same at every play.
    fn is_one_puzzle(&self) -> bool {
        false
    }

    /// Returns the puzzle or the pack that they ask for. Anything random must come from `seed`.
    fn choose(&self, deal: &DealArgs, seed: Seed, context: &mut Context) -> Result<Choice>;
}

/// What a person gets for the game's command with no flags.
pub enum Start {
    Play,
    /// A board lists the ways to play.
    Ways,
    Ask(Question),
}

/// What to ask a person whose flags lack a number.
pub struct Question {
    pub flag: &'static str,
    pub text: &'static str,
    pub suggestions: &'static [u32],
    pub max: u32,
}

/// A way to play on the game's form, with the fields that belong to it.
pub struct Variant {
    pub label: &'static str,
    pub about: &'static str,
    /// The flags, written as a query. A flag that has a field gives that field's default.
    pub flags: &'static str,
    pub fields: &'static [FieldSpec],
}

/// The rounds of a game that takes `--grade`.
pub const GRADED_ROUNDS: &[(&str, &str)] = &[
    ("Easy", "grade=easy"),
    ("Medium", "grade=medium"),
    ("Hard", "grade=hard"),
    ("Expert", "grade=expert"),
];

pub fn read_options<O>(matches: &ArgMatches) -> Result<Box<dyn Options>>
where
    O: Options + FromArgMatches + 'static,
{
    Ok(Box::new(O::from_arg_matches(matches).map_err(Error::bad_input)?))
}

impl Definition {
    /// Returns the game's subcommand, with its own flags and those of `DealArgs`.
    pub fn subcommand(&self) -> Command {
        // The shared flags are added first, so that a game can change their help.
        let shared = self.seed_flags.args(self.info.puzzle_noun);
        (self.add_flags)(Command::new(self.info.name).args(shared))
            .next_display_order(SeedFlags::DISPLAY_ORDER + 10)
            .about(self.summary)
            .after_help(self.examples)
            .allow_negative_numbers(true)
    }

    pub fn parse(&self, flags: &Flags) -> Result<(Box<dyn Options>, DealArgs)> {
        let matches = flags.parse(self.subcommand())?;
        Ok(((self.read_options)(&matches)?, DealArgs::read(&matches)))
    }

    /// Returns what to ask a person, if `error` says only that the answer to it is missing.
    pub fn question_for(&self, error: Error) -> Result<&Question> {
        match (&self.start, &error) {
            (Start::Ask(question), Error::Flag { flag, fault: FlagFault::Missing, .. })
                if flag == question.flag =>
            {
                Ok(question)
            }
            _ => Err(error),
        }
    }
}
