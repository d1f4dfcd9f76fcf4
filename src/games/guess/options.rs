//! The guessing game's flags and presets.

use clap::{Args, ValueEnum};

use super::{Guess, INFO, digits};
use crate::engine::{
    Choice, Context, FieldSpec, Flags, Game, GameCommand, Info, Params, Puzzle, Seed, Source,
};
use crate::error::{Error, Result};
use crate::games::{self, DealArgs, Listing, Preset, Variant};
use crate::rules::range::{self, Rules};
use crate::rules::{Grade, Limits};
use crate::text::numbers::{self, counted, joined};
use crate::text::value_name;

/// Seven guesses always find one of a hundred numbers.
const HIGH_LOW: &str = "mode=high-low&guesses=7";

pub const ROUNDS: &[(&str, &str)] =
    &[("Classic", ""), ("Higher or lower", HIGH_LOW), (digits::TITLE, "mode=digits")];

pub const LISTINGS: &[Listing] = &[
    Listing {
        info: &INFO,
        about: "Five guesses, and a clue after each.",
        presets: &[
            Preset::new("Classic", "Five guesses, and each miss earns a range.", ""),
            Preset::daily("The same number for everyone.", "daily"),
            Preset::new("Higher or lower", "Seven guesses: too low, or too high?", HIGH_LOW),
        ],
        flags: "",
        progress: None,
    },
    Listing {
        info: &digits::LISTING,
        about: "Crack a four-digit code from its clues.",
        presets: &[
            Preset::new("Classic", "Four secret digits, and eight guesses.", "mode=digits"),
            Preset::daily("The same digits for everyone.", "mode=digits&daily"),
        ],
        flags: "mode=digits",
        progress: None,
    },
];

const MAX: FieldSpec = FieldSpec::new("max", "Highest number", "My number is from 1 to this.");
const GUESSES: FieldSpec = FieldSpec {
    placeholder: "5",
    ..FieldSpec::new("guesses", "Guesses", "How many you get, up to 100.")
};
const WIDTHS: FieldSpec = FieldSpec {
    placeholder: "15,10,5,3",
    ..FieldSpec::new("hints", "Range sizes", "How wide each range is, in turn. The last repeats.")
};

pub const VARIANTS: &[Variant] = &[
    Variant {
        label: "Classic",
        about: "Each miss earns a range that holds my number.",
        flags: "mode=range",
        fields: &[MAX, GUESSES, WIDTHS, FieldSpec::SEED],
    },
    Variant {
        label: "Fair ranges",
        about: "These ranges hide no trick.",
        flags: "mode=fair",
        fields: &[MAX, GUESSES, WIDTHS, FieldSpec::SEED],
    },
    Variant {
        label: "Higher or lower",
        about: "Each miss tells you which way to go.",
        flags: HIGH_LOW,
        fields: &[MAX, GUESSES, FieldSpec::SEED],
    },
    Variant {
        label: "No clues",
        about: "Nothing but luck.",
        flags: "mode=blind",
        fields: &[MAX, GUESSES, FieldSpec::SEED],
    },
    Variant {
        label: digits::TITLE,
        about: "Four different digits. Each guess tells how many are right.",
        flags: "mode=digits&guesses=8",
        fields: &[GUESSES, FieldSpec::SEED],
    },
];

/// Returns the flags of rules under which good guesses always win.
pub fn draw(wish: &games::Wish) -> Result<Flags> {
    Ok(wish.seeded(Flags::from_query(match wish.grade {
        Grade::Easy => "mode=high-low&max=20",
        Grade::Medium => HIGH_LOW,
        Grade::Hard => "",
        Grade::Expert => "mode=digits",
    })))
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Mode {
    /// A miss earns a range that holds the secret
    Range,
    /// A miss earns a range, with the secret anywhere in it
    Fair,
    /// A miss tells you only which way to go
    HighLow,
    /// A miss earns nothing
    Blind,
    /// Bulls and Cows: four different digits, and a count of those that are right
    Digits,
}

impl Mode {
    /// Returns the mode of the range rules, or `None` for Bulls and Cows, which has rules of its
    /// own.
    fn on_a_line(self) -> Option<range::Mode> {
        match self {
            Self::Range => Some(range::Mode::Range),
            Self::Fair => Some(range::Mode::Fair),
            Self::HighLow => Some(range::Mode::HighLow),
            Self::Blind => Some(range::Mode::Blind),
            Self::Digits => None,
        }
    }
}

#[derive(Args)]
pub struct Options {
    /// What a miss tells you
    #[arg(long, value_enum, ignore_case = true, default_value_t = Mode::Range)]
    mode: Mode,

    /// The secret is from 1 to N (2 to 1,000,000,000)
    #[arg(long, alias = "limit", value_name = "N", default_value_t = Rules::default().max,
          value_parser = |text: &str| numbers::parse(text, 2..=1_000_000_000_u32))]
    max: u32,

    /// How many guesses you get (1 to 100; 8 in digits) [default: 5]
    #[arg(long, value_name = "N",
          value_parser = |text: &str| numbers::parse(text, 1..=100_usize))]
    guesses: Option<usize>,

    /// The widths of the ranges; the last one repeats [default: 15,10,5,3]
    #[arg(long, value_name = "LIST", value_delimiter = ',',
          value_parser = |text: &str| numbers::parse(text, 1..=u32::MAX))]
    hints: Option<Vec<u32>>,
}

impl Options {
    fn guesses(&self) -> usize {
        match self.guesses {
            Some(guesses) => guesses,
            None if self.mode == Mode::Digits => digits::USUAL_GUESSES,
            None => Rules::default().guesses,
        }
    }
}

impl games::Options for Options {
    fn name(&self, deal: &DealArgs) -> String {
        let usual = Rules::default();
        let is_daily = deal.is_daily();
        let (mode, usual_guesses) = match self.mode {
            Mode::Range if is_daily => ("Daily", usual.guesses),
            Mode::Range => ("Classic", usual.guesses),
            Mode::Fair => ("Fair ranges", usual.guesses),
            Mode::HighLow => ("Higher or lower", 7),
            Mode::Blind => ("No clues", usual.guesses),
            Mode::Digits if is_daily => ("Daily Bulls and Cows", digits::USUAL_GUESSES),
            Mode::Digits => (digits::TITLE, digits::USUAL_GUESSES),
        };
        let parts = [
            Some(mode.to_owned()),
            (self.max != usual.max).then(|| format!("1 to {}", self.max)),
            (self.guesses() != usual_guesses).then(|| counted(self.guesses(), "guess")),
            self.hints.as_ref().map(|widths| format!("widths {}", joined(widths, " "))),
        ];
        joined(parts.into_iter().flatten(), ", ")
    }

    fn choose(&self, _: &DealArgs, seed: Seed, _: &mut Context) -> Result<Choice> {
        if self.hints.is_some() && !self.mode.on_a_line().is_some_and(range::Mode::gives_ranges) {
            let advice = "--hints sets the widths of ranges, and this --mode gives none; drop it, \
                          or use --mode range or fair";
            return Err(Error::conflict("hints", "mode", advice));
        }
        if self.hints.is_some() && self.guesses() == 1 {
            let advice = "--hints has no effect with --guesses 1, since the last guess earns no \
                          range; drop one of them";
            return Err(Error::conflict("hints", "guesses", advice));
        }
        let guesses = self.guesses();
        let Some(mode) = self.mode.on_a_line() else {
            if self.max != Rules::default().max {
                let advice = "--max has no effect with --mode digits, whose secret always has four; \
                              drop one of them";
                return Err(Error::conflict("max", "mode", advice));
            }
            let terms = digits::DigitsParams { guesses };
            return Ok(Choice::Puzzle(Puzzle::new(terms, Some(seed), Source::Given)));
        };
        let widths = self.hints.clone().unwrap_or_else(|| Rules::default().widths);
        let rules = Rules { mode, max: self.max, guesses, widths };
        Ok(Choice::Puzzle(Puzzle::new(rules, Some(seed), Source::Given)))
    }
}

impl Params for Rules {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn flags(&self) -> Flags {
        let usual = Self::default();
        let mode = Mode::value_variants().iter().find(|it| it.on_a_line() == Some(self.mode));
        Flags::default()
            .with_some("mode", mode.filter(|_| self.mode != usual.mode).copied().map(value_name))
            .with_if(self.max != usual.max, "max", self.max)
            .with_if(self.guesses != usual.guesses, "guesses", self.guesses)
            .with_if(self.widths != usual.widths, "hints", joined(&self.widths, ","))
    }

    fn shares_secret_with(&self, command: &GameCommand) -> bool {
        !digits::is_digits_mode(command)
    }

    fn start(&self, seed: Option<Seed>, _: &Limits) -> Result<Box<dyn Game>> {
        Ok(Guess::deal(self, seed.ok_or(Error::NotFound("seed"))?))
    }
}
