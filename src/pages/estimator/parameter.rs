//! One of a level's three numbers, and the curve along it.

use std::num::NonZeroU64;

use super::rating::Rating;
use crate::engine::{Mark, Plot, Point};
use crate::rules::formula::Goal;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    Start,
    Target,
    Ops,
}

impl Parameter {
    pub const ALL: [Self; 3] = [Self::Start, Self::Target, Self::Ops];

    pub fn name(self) -> &'static str {
        ["start", "target", "ops"][self as usize]
    }

    pub fn of(self, goal: Goal) -> i128 {
        [goal.start.into(), goal.target.into(), goal.ops.get().into()][self as usize]
    }

    /// `None` if the value is out of this parameter's bounds.
    pub fn set(self, goal: Goal, value: i128) -> Option<Goal> {
        Some(match self {
            Self::Start => Goal { start: value.try_into().ok()?, ..goal },
            Self::Target => Goal { target: value.try_into().ok()?, ..goal },
            Self::Ops => Goal { ops: NonZeroU64::new(value.try_into().ok()?)?, ..goal },
        })
    }

    /// Of bits if the levels have buttons, and else of scores.
    pub fn plot(self, points: Vec<Point>, ends: [i128; 2], has_buttons: bool) -> Plot {
        let figure = if has_buttons { "Bits" } else { "Score" };
        let title = format!("{figure} by {}", self.name());
        Plot { title, points, labels: ends.map(|end| end.to_string()), current: None }
    }
}

/// The bits, or the score of a level without buttons.
pub fn point(rating: &Rating) -> Point {
    match rating.solution() {
        _ if rating.is_unsolvable() => Point::new(None, Mark::Unsolvable),
        None => Point::new(Some(rating.entry.goal.score()), Mark::None),
        Some(it) if rating.spare_moves() > 0 => Point::new(it.bits(), Mark::SpareMoves),
        Some(it) => Point::new(it.bits(), Mark::None),
    }
}
