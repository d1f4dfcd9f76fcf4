//! Reads the numbers of the 24 game and of Countdown, in the same way from flags and files.
//!
//! An error that is text is the end of a sentence, such as "takes four numbers".

use std::ops::RangeInclusive;

use clap::Args;

use super::numbers::{self, NumberError};
use crate::error::{Error, FlagFault, Result};
use crate::rules::countdown::{MAX_TILES, Round, Tiles};
use crate::rules::make24::{Deck, Hand};
use crate::rules::typed::plain;

/// What some numbers are, going by their count and by whether they have a target.
#[derive(Clone, Copy)]
pub enum Numbers {
    Hand(Hand),
    Round(Round),
    /// Six tiles, for any target.
    Selection(Tiles),
}

impl Numbers {
    pub fn read(text: &str, target: Option<u64>) -> Result<Self, String> {
        match (target, words(text).len()) {
            (Some(target), _) => round(text, target).map(Self::Round),
            (None, MAX_TILES) => Ok(Self::Selection(Tiles::new(cards(text, Round::ANY_TILE)?))),
            (None, 4) => hand(text).map(Self::Hand),
            (None, count) => Err(format!(
                "takes four numbers, as in \"3 3 8 8\", not {count}; or for Countdown six, or up to six and a target"
            )),
        }
    }
}

/// Reads the values of `--numbers`: one that holds them all, or one for each.
pub fn parse_flag<T>(values: &[String], read: impl Fn(&str) -> Result<T, String>) -> Result<T> {
    read(&values.join(" ")).map_err(|cause| {
        let fault = FlagFault::BadValue(format!("it {cause}"));
        Error::flag("numbers", fault, format!("--numbers {cause}"))
    })
}

pub fn hand(text: &str) -> Result<Hand, String> {
    let (low, high) = Hand::NUMBERS.into_inner();
    let cards: Vec<_> =
        cards(text, low.into()..=high.into())?.into_iter().map(|it| it as u8).collect();
    let count = cards.len();
    let hand = cards.try_into().ok().and_then(Hand::new);
    hand.ok_or_else(|| format!("takes four numbers, as in \"3 3 8 8\", not {count}"))
}

pub fn target(text: &str) -> Result<u64, NumberError> {
    numbers::parse(text, Round::ANY_TARGET)
}

pub fn round(text: &str, target: u64) -> Result<Round, String> {
    let tiles = cards(text, Round::ANY_TILE)?;
    Round::new(&tiles, target)
        .ok_or_else(|| format!("takes one to six numbers, not {}", tiles.len()))
}

/// Splits a list of numbers, which may stand in brackets.
pub fn words(text: &str) -> Vec<String> {
    let text = plain(text);
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let list = [('[', ']'), ('(', ')'), ('{', '}')].into_iter().find_map(inside).unwrap_or(text);
    let words = list.split(|c: char| c.is_whitespace() || ",;".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Returns whether the line is four or six numbers, with only spaces between them.
pub fn is_bare_line(line: &str) -> bool {
    let cards = cards(line, 0..=u64::MAX).unwrap_or_default();
    [4, MAX_TILES].contains(&cards.len()) && !line.trim().contains([',', ';', '\t'])
}

fn cards(text: &str, allowed: RangeInclusive<u64>) -> Result<Vec<u64>, String> {
    words(text).iter().map(|word| card(word, allowed.clone())).collect()
}

fn card(word: &str, allowed: RangeInclusive<u64>) -> Result<u64, String> {
    match word.to_ascii_uppercase().as_str() {
        "A" => Ok(1),
        "J" => Ok(11),
        "Q" => Ok(12),
        "K" => Ok(13),
        _ => numbers::parse(word, allowed).map_err(|cause| format!("has \"{word:.20}\": {cause}")),
    }
}

// These flags limit the hands that the 24 game deals. clap would put a doc comment into the help.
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
    /// Refuses these flags, for a game other than the 24 game.
    pub fn check_unused(self) -> Result<()> {
        if self == Self::default() {
            return Ok(());
        }
        let flag = if self.max.is_some() { "max" } else { "no-fractions" };
        let fault = FlagFault::BadValue("it is only for Make 24".to_owned());
        Err(Error::flag(flag, fault, format!("--{flag} is only for make24")))
    }

    /// Returns the deck that the flags describe, or `None` if they rule out no hand.
    pub fn deck(self) -> Option<Deck> {
        let max = self.max.unwrap_or(*Hand::NUMBERS.end());
        let deck = Deck { max, needs_whole_numbers: self.no_fractions };
        (max < *Hand::NUMBERS.end() || self.no_fractions).then_some(deck)
    }
}
