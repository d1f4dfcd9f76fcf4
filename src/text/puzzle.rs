//! A puzzle's numbers, read the same way from flags, answers and files.

use std::num::NonZeroU64;

use clap::Args;

use super::numbers::{self, NumberError};
use crate::error::{Error, FlagFault, Result};
use crate::rules::calculator::{Keypad, LevelError, Portal, thousands_warning};
use crate::rules::formula::Goal;
use crate::rules::make24::{Deck, Hand};
use crate::rules::narrow;

pub fn number(text: &str) -> Result<i64, NumberError> {
    numbers::parse(text, i64::MIN..=i64::MAX)
}

pub fn ops(text: &str) -> Result<NonZeroU64, String> {
    if number(text).is_ok_and(|count| count < 1) {
        return Err("a puzzle needs at least 1 operation".to_owned());
    }
    let count = numbers::parse(text, 1..=u64::MAX).map_err(|error| error.to_string())?;
    Ok(NonZeroU64::MIN.saturating_add(count - 1))
}

#[derive(Args)]
#[group(id = "LevelArgs", args = ["start", "target", "ops", "buttons", "portal"])]
pub struct LevelArgs {
    /// The number on the display at first
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = number)]
    pub start: Option<i64>,

    /// The number to reach
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = number)]
    pub target: Option<i64>,

    /// The most presses allowed
    #[arg(long, value_name = "N", value_parser = ops)]
    pub ops: Option<NonZeroU64>,

    #[command(flatten)]
    pub keypad: KeypadArgs,
}

#[derive(Args)]
pub struct KeypadArgs {
    /// The buttons, such as "+3 -2 x4 /5 x^2 +/- 12 << 1=>3
    /// Reverse SUM <Shift Shift> Mirror Inv10 Sort> Sort< Cut4 [+]1 Store"
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub buttons: Option<String>,

    /// A portal from one digit place to a lower one, such as 3to1
    #[arg(long, value_name = "AtoB", requires = "buttons")]
    pub portal: Option<Portal>,
}

impl LevelArgs {
    pub fn is_begun(&self) -> bool {
        self.start.is_some()
            || self.target.is_some()
            || self.ops.is_some()
            || self.keypad.buttons.is_some()
    }

    pub fn goal(&self) -> Result<Goal> {
        complete(self.start, self.target, self.ops)
    }
}

impl KeypadArgs {
    pub fn keypad(&self) -> Result<Option<Keypad>> {
        let keypad = self.buttons.as_ref().map(|list| Keypad::parse(list, self.portal));
        keypad.transpose().map_err(blame_flag)
    }

    pub fn warning(&self) -> Option<String> {
        Some(format!("warning: {}", thousands_warning(self.buttons.as_ref()?)?))
    }
}

/// So that a form can show the error beside its field.
pub fn blame_flag(error: LevelError) -> Error {
    let flag = match error {
        LevelError::StartOffDisplay => "start",
        LevelError::TargetOffDisplay => "target",
        LevelError::TooManyOps => "ops",
        LevelError::Portal => "portal",
        LevelError::Label(_)
        | LevelError::ButtonCount(_)
        | LevelError::RepeatedButton(_)
        | LevelError::RecallListed => "buttons",
    };
    Error::bad_value(flag, error)
}

/// The three numbers, or an error that names those that are missing.
pub fn complete(start: Option<i64>, target: Option<i64>, ops: Option<NonZeroU64>) -> Result<Goal> {
    if let (Some(start), Some(target), Some(ops)) = (start, target, ops) {
        return Ok(Goal { start, target, ops });
    }
    let flags = [("start", start.is_none()), ("target", target.is_none()), ("ops", ops.is_none())];
    let missing: Vec<_> =
        flags.iter().filter(|(_, is_missing)| *is_missing).map(|it| it.0).collect();
    let advice = format!(
        "the puzzle is incomplete: add --{}, or give a level file with --file",
        missing.join(", --")
    );
    Err(Error::flag(missing[0], FlagFault::Missing, advice))
}

/// From the values of `--numbers`: one that holds all four, or one for each.
pub fn hand(values: &[String]) -> Result<Hand> {
    read_hand(&values.join(" ")).map_err(|cause| {
        let fault = FlagFault::BadValue(format!("it {cause}"));
        Error::flag("numbers", fault, format!("--numbers {cause}"))
    })
}

/// The error is the end of a sentence about the hand.
pub fn read_hand(text: &str) -> Result<Hand, String> {
    let text: String = text.chars().map(narrow).collect();
    let words = text.split(|c: char| c.is_whitespace() || ",;、".contains(c));
    let card = |word: &str| match word {
        "A" | "a" => Ok(1),
        "J" | "j" => Ok(11),
        "Q" | "q" => Ok(12),
        "K" | "k" => Ok(13),
        _ => numbers::parse(word, Hand::NUMBERS).map_err(|it| format!("has \"{word:.20}\": {it}")),
    };
    let cards = words.filter(|word| !word.is_empty()).map(card).collect::<Result<Vec<_>, _>>()?;
    let count = cards.len();
    let hand = cards.try_into().ok().and_then(Hand::new);
    hand.ok_or_else(|| format!("takes four numbers, as in \"3 3 8 8\", not {count}"))
}

// Which hands the 24 game may deal. clap would put a doc comment into the help.
#[derive(Args, Clone, Copy, Default, PartialEq, Eq)]
pub struct DeckArgs {
    /// Deal no number above N (3 to 13)
    #[arg(long, value_name = "N", value_parser = |text: &str| numbers::parse(text, 3..=13_u8))]
    pub max: Option<u8>,

    /// Deal only hands that can be solved in whole numbers
    #[arg(long)]
    pub no_fractions: bool,
}

impl DeckArgs {
    /// `None` if they rule out no hand.
    pub fn deck(self) -> Option<Deck> {
        let max = self.max.unwrap_or(*Hand::NUMBERS.end());
        let deck = Deck { max, needs_whole_numbers: self.no_fractions };
        (max < *Hand::NUMBERS.end() || self.no_fractions).then_some(deck)
    }
}
