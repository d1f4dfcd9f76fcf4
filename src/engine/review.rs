//! What a game says of a finished attempt: its trick, and a verdict on each move.

use std::ops::Range;

use super::{Report, Suggestion};

#[derive(Clone)]
pub struct Review {
    pub trick: String,
    /// An entry for each move that a person made.
    pub moves: Vec<ReviewedMove>,
    /// What decided the game.
    pub conclusion: Report,
    /// The whole review as a short text, for where there is no board to step through.
    pub digest: Report,
    /// The review to show until the player asks for the trick, if the trick is there to be
    /// discovered.
    pub without_trick: Option<Box<Review>>,
}

#[derive(Clone)]
pub struct ReviewedMove {
    pub verdict: Verdict,
    pub text: String,
    pub better: Option<Suggestion>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Best,
    Fair,
    Mistake,
    /// No move could have won.
    Hopeless,
    /// A search gave up.
    Unknown,
}

impl Review {
    /// Makes a review whose digest holds all of it.
    pub fn in_full(trick: String, moves: Vec<ReviewedMove>, conclusion: Report) -> Self {
        let mut digest = Report::default();
        for (number, reviewed) in (1..).zip(&moves) {
            digest.item(format!("{number}. {}", reviewed.text));
        }
        digest.say(&trick);
        digest.blocks.extend(conclusion.blocks.clone());
        Self { trick, moves, conclusion, digest, without_trick: None }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Fair | Self::Hopeless => "fair",
            Self::Mistake => "mistake",
            Self::Unknown => "unknown",
        }
    }
}

/// Returns at most `most` of the indices below `length`, with `focus` as near their middle as can
/// be.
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
