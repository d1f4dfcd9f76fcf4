//! A puzzle's numbers, read the same way from flags, answers and files.

use std::num::NonZeroU64;

use super::numbers::{self, NumberError};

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
