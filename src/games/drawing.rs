//! How the maker of a pack draws a game's puzzles, and for whom.

use clap::{Command, FromArgMatches, ValueEnum};

use crate::engine::{FieldSpec, Flags, Seed};
use crate::error::{Error, Result};
use crate::rules::{Grade, Limits};

pub struct Drawing {
    /// The settings that the maker may change.
    pub fields: &'static [FieldSpec],
    /// Adds the flags of those fields to a command.
    pub add_flags: fn(Command) -> Command,
    /// The settings for ages 7 to 9 and for ages 9 to 11, each written as a query.
    pub for_ages: [&'static str; 2],
    /// Returns the flags of a puzzle that can be won, and that leave nothing to chance.
    pub draw: fn(&Wish) -> Result<Flags>,
}

/// The puzzle that is to be drawn.
pub struct Wish<'a> {
    pub grade: Grade,
    pub seed: Seed,
    /// The values of `Drawing::fields`.
    pub settings: &'a Flags,
    pub limits: &'a Limits,
}

/// Who a pack is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Ages {
    #[value(name = "ages 7 to 9")]
    SevenToNine,
    #[value(name = "ages 9 to 11")]
    NineToEleven,
    Older,
}

impl Drawing {
    /// Makes the drawing of a game whose grade alone decides its numbers.
    pub const fn by_grade(draw: fn(&Wish) -> Result<Flags>) -> Self {
        Self { fields: &[], add_flags: |command| command, for_ages: ["", ""], draw }
    }

    pub fn settings_for(&self, ages: Ages) -> Flags {
        Flags::from_query(self.for_ages.get(ages as usize).unwrap_or(&""))
    }
}

impl Ages {
    /// Returns the grade that suits these ages, unless all do.
    pub fn grade(self) -> Option<Grade> {
        [Grade::Easy, Grade::Medium].get(self as usize).copied()
    }
}

impl Wish<'_> {
    /// Returns these flags with the seed.
    pub fn seeded(&self, flags: Flags) -> Flags {
        flags.with("seed", self.seed.number())
    }

    /// Returns the flags by which the game itself deals the puzzle, if it takes all the settings.
    pub fn dealt(&self) -> Flags {
        self.seeded(Flags::default().with("grade", self.grade.name()).and(self.settings))
    }

    pub fn parse<A: clap::Args + FromArgMatches>(&self) -> Result<A> {
        let matches = self.settings.parse(A::augment_args(Command::new("")))?;
        A::from_arg_matches(&matches).map_err(Error::bad_input)
    }
}
