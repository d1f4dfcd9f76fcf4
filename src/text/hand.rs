//! The four numbers of the 24 game, as people type them.

use super::numbers;
use crate::error::{Error, FlagFault, Result};
use crate::rules::make24::Hand;

/// From the values of `--numbers`: one that holds all four, or one for each.
pub fn parse(values: &[String]) -> Result<Hand> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let words = values.iter().flat_map(|value| value.split(is_gap)).filter(|word| !word.is_empty());
    let refuse = |cause: String| {
        Error::flag(
            "numbers",
            FlagFault::BadValue(format!("it {cause}")),
            format!("--numbers {cause}"),
        )
    };
    let card = |word: &str| {
        numbers::parse(word, Hand::NUMBERS)
            .map_err(|cause| refuse(format!("has \"{word:.20}\": {cause}")))
    };
    let cards = words.map(card).collect::<Result<Vec<_>>>()?;
    let count = cards.len();
    let hand = cards.try_into().ok().and_then(Hand::new);
    hand.ok_or_else(|| refuse(format!("takes four numbers, as in \"3 3 8 8\", not {count}")))
}
