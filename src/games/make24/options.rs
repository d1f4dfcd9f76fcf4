//! The 24 game's flags and presets, and the hand that they ask for.

use clap::Args;
use jiff::civil::Date;

use super::{INFO, Make24};
use crate::engine::{
    self, Choice, Context, FieldSpec, Flags, Game, Info, Params, Preset, Puzzle, Seed, Source,
    Variant,
};
use crate::error::{Error, Result};
use crate::rules::Grade::{self, Easy, Expert, Hard, Medium};
use crate::rules::Limits;
use crate::rules::make24::{Hand, solutions};
use crate::text::{capitalized, puzzle};

/// From Monday to Sunday.
const DAILY_GRADES: [Grade; 7] = [Easy, Easy, Medium, Medium, Hard, Hard, Expert];

pub const PRESETS: &[Preset] = &[
    Preset { label: "Classic", about: "Any four numbers that can make 24.", flags: "" },
    Preset {
        label: "Daily",
        about: "The same for everyone; it grows harder from Monday to Sunday.",
        flags: "daily",
    },
    Preset { label: "Easy", about: "A hand that nearly everyone solves.", flags: "grade=easy" },
    Preset {
        label: "Expert",
        about: "A hand that stumps many, and may need fractions.",
        flags: "grade=expert",
    },
];

pub const VARIANTS: &[Variant] = &[
    Variant {
        label: "New hand",
        about: "Four numbers that can make 24.",
        flags: "",
        fields: &[FieldSpec::GRADE, FieldSpec::SEED],
    },
    Variant {
        label: "Your own hand",
        about: "Four numbers that you choose.",
        flags: "numbers=3+3+8+8",
        fields: &[FieldSpec::new("numbers", "Numbers", "Four of them, from 1 to 13.")],
    },
];

#[derive(Args)]
pub struct Options {
    /// Play these four numbers from 1 to 13, such as "3 3 8 8"
    #[arg(long, value_name = "HAND", num_args = 1.., conflicts_with_all = ["grade", "seed", "daily"])]
    numbers: Option<Vec<String>>,

    /// Deal a hand of this grade
    #[arg(long, value_enum, ignore_case = true)]
    grade: Option<Grade>,

    /// Deal the hand that this seed gives
    #[arg(long, value_name = "N", value_parser = Seed::parse)]
    seed: Option<u64>,

    /// Play today's hand, the same for everyone
    #[arg(long, conflicts_with_all = ["grade", "seed"])]
    daily: bool,

    /// Play the daily hand of this date, such as 2026-12-20
    #[arg(long, value_name = "DATE", value_parser = Seed::parse_date, conflicts_with_all = ["numbers", "grade", "seed"])]
    date: Option<Date>,
}

impl engine::Options for Options {
    fn name(&self) -> String {
        match (&self.numbers, self.grade) {
            (Some(numbers), _) => numbers.join(" "),
            (_, Some(grade)) => format!("{} hands", capitalized(grade.name())),
            _ if self.daily || self.date.is_some() => "Daily".to_owned(),
            _ => "Classic".to_owned(),
        }
    }

    fn choose(&self, seed: Seed, _: &mut Context) -> Result<Choice> {
        if let Some(numbers) = &self.numbers {
            return Ok(Choice::Puzzle(Puzzle::new(puzzle::hand(numbers)?, None, Source::Given)));
        }
        let weekday = seed.date().map(|date| date.weekday().to_monday_zero_offset());
        let grade = weekday.map(|it| DAILY_GRADES[it as usize]).or(self.grade);
        let hand = Hand::deal(grade, seed.rng());
        Ok(Choice::Puzzle(Puzzle::new(hand, Some(seed), Source::Dealt(grade))))
    }
}

impl Params for Hand {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn flags(&self) -> Flags {
        Flags::default().with("numbers", self)
    }

    fn start(&self, _: Option<Seed>, _: &Limits) -> Result<Box<dyn Game>> {
        if solutions(&self.numbers()).is_empty() {
            let cause = "cannot be solved: nothing makes 24 from them; pick other numbers";
            return Err(Error::bad_value("numbers", format!("{self} {cause}")));
        }
        Ok(Box::new(Make24::start(*self)))
    }

    /// Every win takes three steps.
    fn counts_moves(&self) -> bool {
        false
    }
}
