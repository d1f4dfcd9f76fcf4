//! The part of a long game that is worth showing.

use std::ops::Range;

/// At most `most` of the indices below `length`, with `focus` as near their middle as can be.
pub fn excerpt(length: usize, focus: usize, most: usize) -> Range<usize> {
    let first = focus.saturating_sub(most / 2).min(length.saturating_sub(most));
    first..length.min(first + most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_surrounds_its_focus_and_stays_within_the_game() {
        assert_eq!([0, 10, 19].map(|focus| excerpt(20, focus, 3)), [0..3, 9..12, 17..20]);
        assert_eq!(excerpt(2, 1, 3), 0..2);
    }
}
