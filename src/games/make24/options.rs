//! The 24 game's flags and presets, and where a hand came from.

use clap::Args;

use super::Make24;
use crate::engine::{Context, Game, Measure, Preset, Seed, Setup};
use crate::error::{Error, Result};
use crate::rules::Grade::{self, Easy, Expert, Hard, Medium};
use crate::rules::make24::{Hand, solutions};
use crate::text::{capitalized, hand};

/// From Monday to Sunday.
const DAILY_GRADES: [Grade; 7] = [Easy, Easy, Medium, Medium, Hard, Hard, Expert];

pub const PRESETS: &[Preset] = &[
    Preset {
        label: "Classic",
        title: "Make 24",
        about: "Any four numbers that can make 24.",
        flags: &[],
    },
    Preset {
        label: "Daily",
        title: "Make 24: today's hand",
        about: "The same for everyone; it grows harder from Monday to Sunday.",
        flags: &["--daily"],
    },
    Preset {
        label: "Easy",
        title: "Make 24: an easy hand",
        about: "A hand that nearly everyone solves.",
        flags: &["--grade=easy"],
    },
    Preset {
        label: "Expert",
        title: "Make 24: an expert hand",
        about: "A hand that stumps many, and may need fractions.",
        flags: &["--grade=expert"],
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
}

#[derive(Clone, Copy)]
pub enum Origin {
    Given,
    Dealt { grade: Option<Grade>, seed: Seed },
}

impl Options {
    pub fn name(&self) -> String {
        match (&self.numbers, self.grade) {
            (Some(numbers), _) => numbers.join(" "),
            (_, Some(grade)) => format!("{} hands", capitalized(grade.name())),
            _ if self.daily => "Daily".to_owned(),
            _ => "Classic".to_owned(),
        }
    }

    pub fn start(&self, context: &mut Context) -> Result<Make24> {
        let Some(numbers) = &self.numbers else {
            let seed = context.seed(self.seed, self.daily);
            let weekday = seed.date().map(|date| date.weekday().to_monday_zero_offset());
            return Ok(Make24::deal(
                weekday.map(|it| DAILY_GRADES[it as usize]).or(self.grade),
                seed,
            ));
        };
        let hand = hand::parse(numbers)?;
        if solutions(&hand.numbers()).is_empty() {
            return Err(Error::BadInput(format!(
                "{hand} cannot be solved: nothing makes 24 from them; pick other numbers"
            )));
        }
        Ok(Make24::start(hand, Origin::Given))
    }
}

impl Make24 {
    pub(super) fn deal(grade: Option<Grade>, seed: Seed) -> Self {
        Self::start(Hand::deal(grade, seed.rng()), Origin::Dealt { grade, seed })
    }
}

impl Origin {
    pub fn grade(self) -> Option<Grade> {
        if let Self::Dealt { grade, .. } = self { grade } else { None }
    }

    pub fn title(self) -> String {
        let title = Make24::INFO.title;
        match self {
            Self::Dealt { grade: Some(grade), seed: Seed::Daily(date) } => {
                format!("{title}, {}: {}", date.strftime("%A %F"), grade.name())
            }
            Self::Dealt { grade: Some(grade), .. } => format!("{title}, {} hand", grade.name()),
            _ => title.to_owned(),
        }
    }

    pub fn setup(self, hand: Hand) -> Setup {
        let numbers = vec![format!("--numbers \"{hand}\"")];
        let setup = match self {
            Self::Given => Setup::new(numbers, None),
            Self::Dealt { grade, seed } => {
                let flag = match seed {
                    Seed::Daily(_) => Some("--daily".to_owned()),
                    _ => grade.map(|grade| format!("--grade {}", grade.name())),
                };
                Setup { level_flags: Some(numbers), ..Setup::new(flag, Some(seed)) }
            }
        };
        // Every win takes three steps.
        Setup { measure: Measure::Nothing, is_level: true, ..setup }
    }
}
