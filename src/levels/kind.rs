//! What a column of a level file can hold.

use crate::rules::calculator::LevelError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColumnKind {
    Name,
    Start,
    Target,
    Ops,
    Buttons,
    Portal,
    Decoys,
    /// The cards of a hand, or the tiles of a round.
    Numbers,
    Chapter,
    /// Whether the row stays first or last in its chapter when the file is put in order.
    Pin,
}

impl ColumnKind {
    pub const ALL: [Self; 10] = [
        Self::Name,
        Self::Start,
        Self::Target,
        Self::Ops,
        Self::Buttons,
        Self::Portal,
        Self::Decoys,
        Self::Numbers,
        Self::Chapter,
        Self::Pin,
    ];
    pub const OF_A_LEVEL: [Self; 5] =
        [Self::Start, Self::Target, Self::Ops, Self::Buttons, Self::Portal];
    pub const REQUIRED: [Self; 3] = [Self::Start, Self::Target, Self::Ops];

    pub fn name(self) -> &'static str {
        [
            "name", "start", "target", "ops", "buttons", "portal", "decoys", "numbers", "chapter",
            "pin",
        ][self as usize]
    }

    /// Returns whether it tells of a level without being a part of it. Exports keep such a column
    /// among the file's own.
    pub fn is_annotation(self) -> bool {
        matches!(self, Self::Decoys | Self::Chapter | Self::Pin)
    }

    /// Returns whether it holds a list, which may stand in several columns.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Buttons | Self::Numbers)
    }

    pub fn at_fault(error: &LevelError) -> Self {
        match error {
            LevelError::StartOffDisplay => Self::Start,
            LevelError::TargetOffDisplay => Self::Target,
            LevelError::TooManyOps => Self::Ops,
            LevelError::Portal => Self::Portal,
            LevelError::Label(_)
            | LevelError::ButtonCount(_)
            | LevelError::RepeatedButton(_)
            | LevelError::RecallListed => Self::Buttons,
        }
    }

    /// Returns the columns that a file needs and lacks. A file with numbers, and with no start or
    /// ops, holds hands and needs no more.
    pub fn missing(has: impl Fn(Self) -> bool) -> Vec<Self> {
        let has_hands = has(Self::Numbers) && !has(Self::Start) && !has(Self::Ops);
        Self::REQUIRED.into_iter().filter(|&kind| !has_hands && !has(kind)).collect()
    }
}
