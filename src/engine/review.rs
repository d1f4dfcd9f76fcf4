//! A finished game, explained: its trick, and a verdict on each move.

use super::{Action, Message, Part, Report, Suggestion, Tone, VerdictRow, excerpt};
use crate::text::numbers::counted;

/// A longer list is cut down to the moves around the one on the board.
const MAX_ROWS: usize = 100;

pub struct Review<Move> {
    pub trick: String,
    /// One for each move that a person made.
    pub moves: Vec<ReviewedMove<Move>>,
    /// What decided the game.
    pub conclusion: Report,
    /// The whole review as a short text, for where there is no board to step through.
    pub digest: Report,
}

pub struct ReviewedMove<Move> {
    pub verdict: Verdict,
    pub text: String,
    pub better: Option<Suggestion<Move>>,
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

impl<Move> Review<Move> {
    /// The trick, the moves and the conclusion, with the move at index `current` picked out.
    pub(super) fn parts(&self, current: Option<usize>, move_noun: &str) -> Vec<Part> {
        let shown = excerpt(self.moves.len(), current.unwrap_or(0), MAX_ROWS);
        let hidden = self.moves.len() - shown.len();
        let row = |index: usize| VerdictRow {
            verdict: self.moves[index].verdict,
            text: self.describe(index),
            is_current: current == Some(index),
            action: Action::Step(index),
        };
        let mut parts = vec![Part::text(Tone::Heading.message(&self.trick))];
        parts.push(Part::Verdicts(shown.map(row).collect()));
        if hidden > 0 {
            let more = format!("({} not shown.)", counted(hidden, &format!("other {move_noun}")));
            parts.push(Part::text(Tone::Aside.message(more)));
        }
        parts.push(Part::Text(self.conclusion.clone()));
        parts
    }

    /// What to say while the board shows the position before the move at `index`.
    pub(super) fn caption(&self, index: usize) -> Message {
        match self.moves.get(index) {
            Some(_) => Tone::Normal.message(self.describe(index)),
            None => Tone::Normal.message("This is how the game ended."),
        }
    }

    fn describe(&self, index: usize) -> String {
        let ReviewedMove { text, better, .. } = &self.moves[index];
        let better = better.as_ref().map(|better| format!(" Better: {}.", better.word));
        format!("({}) {text}{}", index + 1, better.unwrap_or_default())
    }
}
