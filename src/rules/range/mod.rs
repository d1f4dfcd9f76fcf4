//! The guessing game: the range finder, and what its clues leave possible.
//!
//! ```
//! use numgames::rules::range;
//!
//! assert_eq!(range::find(50, 15, 5, 100), Some(45..=60));
//! assert_eq!(range::find(98, 15, 5, 100), Some(93..=100));
//! ```

mod hunt;
mod span;

use std::ops::RangeInclusive;

pub(crate) use self::hunt::{Clue, Hunt, Mode, Possible, Rules, Turn};
pub(crate) use self::span::Span;

/// Returns the range finder's range: from `offset` below the secret to `width` above that, cut to
/// fit 1 to `max`. It is `None` if the secret is not from 1 to `max`, or if `offset` is more than
/// `width`.
pub fn find(secret: u32, width: u32, offset: u32, max: u32) -> Option<RangeInclusive<u32>> {
    let above = width.checked_sub(offset)?;
    // The range is cut rather than shifted, since shifting would change the odds near the ends.
    let range = secret.saturating_sub(offset).max(1)..=secret.saturating_add(above).min(max);
    range.contains(&secret).then_some(range)
}
