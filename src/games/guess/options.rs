//! The guessing game's flags and presets.

use clap::Args;

use crate::engine::{Preset, Seed};
use crate::error::{Error, Result};
use crate::rules::range::{Mode, Rules};
use crate::text::numbers::{self, counted, joined};
use crate::text::value_name;

pub const PRESETS: &[Preset] = &[
    Preset {
        label: "Classic",
        title: "Guess the number",
        about: "Five guesses; each miss earns a range.",
        flags: &[],
    },
    Preset {
        label: "Daily",
        title: "Guess today's number",
        about: "Today's number, the same for everyone.",
        flags: &["--daily"],
    },
    Preset {
        label: "Higher or lower",
        title: "Higher or lower",
        about: "Seven guesses: too low, or too high?",
        flags: &["--mode=high-low", "--guesses=7"],
    },
];

#[derive(Args)]
pub struct Options {
    /// What a miss tells you
    #[arg(long, value_enum, ignore_case = true, default_value_t = Rules::default().mode)]
    mode: Mode,

    /// The secret is from 1 to N (2 to 1,000,000,000)
    #[arg(long, value_name = "N", default_value_t = Rules::default().max,
          value_parser = |text: &str| numbers::parse(text, 2..=1_000_000_000_u32))]
    max: u32,

    /// How many guesses you get (1 to 100)
    #[arg(long, value_name = "N", default_value_t = Rules::default().guesses,
          value_parser = |text: &str| numbers::parse(text, 1..=100_usize))]
    guesses: usize,

    /// The widths of the ranges; the last one repeats [default: 15,10,5,3]
    #[arg(long, value_name = "LIST", value_delimiter = ',',
          value_parser = |text: &str| numbers::parse(text, 1..=u32::MAX))]
    hints: Option<Vec<u32>>,

    /// Replay the game that has this seed
    #[arg(long, value_name = "N", value_parser = Seed::parse)]
    pub seed: Option<u64>,

    /// Play today's game, the same for everyone
    #[arg(long)]
    pub daily: bool,
}

impl Options {
    pub fn name(&self) -> String {
        let usual = Rules::default();
        let (mode, usual_guesses) = match self.mode {
            Mode::Range if self.daily => ("Daily", usual.guesses),
            Mode::Range => ("Classic", usual.guesses),
            Mode::Fair => ("Fair ranges", usual.guesses),
            Mode::HighLow => ("Higher or lower", 7),
            Mode::Blind => ("No clues", usual.guesses),
        };
        let parts = [
            Some(mode.to_owned()),
            (self.max != usual.max).then(|| format!("1 to {}", self.max)),
            (self.guesses != usual_guesses).then(|| counted(self.guesses, "guess")),
            self.hints.as_ref().map(|widths| format!("widths {}", joined(widths, " "))),
        ];
        joined(parts.into_iter().flatten(), ", ")
    }

    pub fn rules(&self) -> Result<Rules> {
        if self.daily && self.seed.is_some() {
            return Err(Error::bad_input(
                "--seed has no effect with --daily, which takes its seed from the date; drop one of \
             them",
            ));
        }
        if self.hints.is_some() && !self.mode.gives_ranges() {
            return Err(Error::bad_input(
                "--hints sets the widths of ranges, and this --mode gives none; drop it, or use \
             --mode range or fair",
            ));
        }
        if self.hints.is_some() && self.guesses == 1 {
            return Err(Error::bad_input(
                "--hints has no effect with --guesses 1, since the last guess earns no range; drop \
             one of them",
            ));
        }
        let widths = self.hints.clone().unwrap_or_else(|| Rules::default().widths);
        Ok(Rules { mode: self.mode, max: self.max, guesses: self.guesses, widths })
    }
}

/// The one spelling of these rules, with the defaults left out.
pub fn flags(rules: &Rules) -> impl Iterator<Item = String> {
    let usual = Rules::default();
    let flags = [
        (rules.mode != usual.mode).then(|| format!("--mode {}", value_name(rules.mode))),
        (rules.max != usual.max).then(|| format!("--max {}", rules.max)),
        (rules.guesses != usual.guesses).then(|| format!("--guesses {}", rules.guesses)),
        (rules.widths != usual.widths).then(|| format!("--hints {}", joined(&rules.widths, ","))),
    ];
    flags.into_iter().flatten()
}
