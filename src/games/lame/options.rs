//! The counting game's flags and presets.

use clap::{Args, ValueEnum};

use super::race::{Opponent, Side, Terms};
use super::trials;
use crate::engine::{Preset, Question, Seed};
use crate::error::{Error, Result};
use crate::rules::counting::{Ending, Rules};
use crate::text::numbers::{self, NumberError, joined};
use crate::text::value_name;

const DEFAULT_MAX_TAKE: u32 = 2;

/// The flags that a trial sets by itself.
const RULES: [&str; 5] = ["limit", "max_take", "last_loses", "first", "opponent"];

pub const PRESETS: &[Preset] = &[
    Preset {
        label: "Classic",
        title: "LameGame: beat the computer",
        about: "Can you beat the computer?",
        flags: &[],
    },
    Preset {
        label: "Trials",
        title: "LameGame: twelve trials",
        about: "Twelve matches that you can win, if you see how.",
        flags: &["--trials"],
    },
    Preset {
        label: "Gentle",
        title: "LameGame: a gentler computer",
        about: "This computer slips at times.",
        flags: &["--opponent=casual"],
    },
    Preset {
        label: "Two players",
        title: "LameGame: two players",
        about: "Take turns at one keyboard.",
        flags: &["--opponent=friend"],
    },
    Preset {
        label: "Got It",
        title: "Got It: race to 23",
        about: "Race to 23, up to four at a time.",
        flags: &["--limit=23", "--max-take=4"],
    },
    Preset {
        label: "21",
        title: "21: whoever takes it loses",
        about: "Whoever takes 21 loses.",
        flags: &["--limit=21", "--max-take=3", "--last-loses"],
    },
];

pub const ROUNDS: &[(&str, &[&str])] = &[
    ("Race to 10, computer starts", &["--limit=10"]),
    ("Race to 10, pupils start", &["--limit=10", "--first=you"]),
    ("Race to 20, pupils start", &["--limit=20", "--first=you"]),
    ("Got It, pupils start", &["--limit=23", "--max-take=4", "--first=you"]),
    ("21, computer starts", &["--limit=21", "--max-take=3", "--last-loses", "--first=computer"]),
];

#[derive(Args)]
pub struct Options {
    /// The number to count up to (1 to 1,000,000); you are asked if it is missing
    #[arg(long, value_name = "N", value_parser = limit)]
    limit: Option<u32>,

    /// Each turn takes 1 to K numbers (K up to 100)
    #[arg(long, value_name = "K", default_value_t = DEFAULT_MAX_TAKE,
          value_parser = |text: &str| numbers::parse(text, 1..=100_u32))]
    max_take: u32,

    /// Whoever takes the limit loses
    #[arg(long)]
    last_loses: bool,

    /// Who starts
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO", default_value_t = First::Auto)]
    first: First,

    /// Who you play against
    #[arg(long, value_enum, ignore_case = true, value_name = "WHO",
          default_value_t = Opponent::Perfect)]
    opponent: Opponent,

    /// Play the twelve trials, in which you choose who starts
    #[arg(long, conflicts_with_all = RULES)]
    pub trials: bool,

    /// Play this one of the trials (1 to 12)
    #[arg(long, value_name = "N", conflicts_with_all = RULES,
          value_parser = |text: &str| numbers::parse(text, 1..=trials::COUNT))]
    pub trial: Option<usize>,

    /// Fix the computer's choices and remarks
    #[arg(long, value_name = "N", value_parser = Seed::parse)]
    pub seed: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum First {
    /// The computer decides
    Auto,
    /// You start
    You,
    /// The computer starts
    Computer,
}

impl Options {
    pub fn name(&self) -> String {
        let parts = [
            self.trial.map(|number| format!("Trial {number}")),
            self.limit.map(|limit| format!("Race to {limit}")),
            (self.max_take != DEFAULT_MAX_TAKE).then(|| format!("take up to {}", self.max_take)),
        ];
        let terms = [
            (self.last_loses, "last loses"),
            (self.first == First::You, "you start"),
            (self.first == First::Computer, "computer starts"),
            (self.opponent == Opponent::Casual, "gentle"),
            (self.opponent == Opponent::Friend, "two players"),
        ];
        let terms = terms.into_iter().filter(|(holds, _)| *holds).map(|(_, it)| it.to_owned());
        joined(parts.into_iter().flatten().chain(terms), ", ")
    }

    pub fn question(&self) -> Option<Question<Self>> {
        let is_trial = self.trials || self.trial.is_some();
        (self.limit.is_none() && !is_trial && self.check().is_ok()).then_some(Question {
            text: "Count up to what number? (10 is a good start)",
            suggestions: &[10, 15, 20, 30],
            digits: 7,
            accept: |options, answer| limit(answer).map(|limit| options.limit = Some(limit)),
        })
    }

    fn check(&self) -> Result<()> {
        if self.opponent == Opponent::Friend && self.first != First::Auto {
            return Err(Error::bad_input(
                "--first has no effect with --opponent friend, where Player 1 starts; drop one of them",
            ));
        }
        if self.opponent == Opponent::Friend && self.seed.is_some() {
            return Err(Error::bad_input(
                "--seed has no effect with --opponent friend, where nothing is random; drop one of \
             them",
            ));
        }
        Ok(())
    }

    pub fn terms(&self) -> Result<Terms> {
        self.check()?;
        let limit = self.limit.ok_or_else(|| {
            Error::bad_input("lame needs a number to count up to; add --limit, as in --limit 10")
        })?;
        let ending = if self.last_loses { Ending::LastLoses } else { Ending::LastWins };
        let rules = Rules { limit, max_take: self.max_take, ending };
        let first = match self.first {
            First::Auto => Terms::usual_starter(rules, self.opponent),
            First::You => Side::Player,
            First::Computer => Side::Rival,
        };
        Ok(Terms { rules, first, opponent: self.opponent })
    }
}

fn limit(text: &str) -> Result<u32, NumberError> {
    numbers::parse(text, 1..=1_000_000)
}

/// The one spelling of these terms, with the defaults left out.
pub fn flags(terms: Terms) -> impl Iterator<Item = String> {
    let Terms { rules, first, opponent } = terms;
    let first = if first == Side::Player { "you" } else { "computer" };
    let flags = [
        Some(format!("--limit {}", rules.limit)),
        (rules.max_take != DEFAULT_MAX_TAKE).then(|| format!("--max-take {}", rules.max_take)),
        (rules.ending == Ending::LastLoses).then(|| "--last-loses".to_owned()),
        (!terms.has_usual_starter()).then(|| format!("--first {first}")),
        (opponent != Opponent::Perfect).then(|| format!("--opponent {}", value_name(opponent))),
    ];
    flags.into_iter().flatten()
}
