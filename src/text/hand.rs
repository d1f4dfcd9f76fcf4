//! The four numbers of the 24 game, as people type them.

use super::numbers;
use crate::error::{Error, Result};
use crate::rules::make24::Hand;

/// From the values of `--numbers`: one that holds all four, or one for each.
pub fn parse(values: &[String]) -> Result<Hand> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let words = values.iter().flat_map(|value| value.split(is_gap)).filter(|word| !word.is_empty());
    let card = |word: &str| {
        numbers::parse(word, Hand::NUMBERS)
            .map_err(|cause| Error::BadInput(format!("--numbers has \"{word:.20}\": {cause}")))
    };
    let cards = words.map(card).collect::<Result<Vec<_>>>()?;
    let count = cards.len();
    cards.try_into().ok().and_then(Hand::new).ok_or_else(|| {
        Error::BadInput(format!("--numbers takes four numbers, as in \"3 3 8 8\", not {count}"))
    })
}
