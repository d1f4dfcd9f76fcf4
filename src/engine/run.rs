//! A run of ten: an assigned pack in which only the first attempt at each puzzle counts, for one
//! score.

use std::cmp::Ordering;
use std::fmt;

use super::{GameCommand, Info};
use crate::text::numbers::minutes;

#[derive(Clone, Copy)]
pub struct Run {
    pub game: &'static Info,
    pub seed: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RunScore {
    pub points: u32,
    pub seconds: u32,
}

impl Run {
    pub const LEN: usize = 10;
    pub const POINTS_PER_PUZZLE: u32 = 10;
    pub const RULE: &str = "Only your first try at each counts: 10 points, or half with a hint.";

    /// Returns the score board that all the runs of a game share.
    pub fn board(game: &str) -> GameCommand {
        GameCommand::bare(game).with("run", "")
    }

    /// Returns the command that gives the same ten puzzles to anyone.
    pub fn command(self) -> GameCommand {
        Self::board(self.game.name).with("seed", self.seed)
    }
}

/// The better score is the greater. Time only breaks a tie.
impl Ord for RunScore {
    fn cmp(&self, other: &Self) -> Ordering {
        self.points.cmp(&other.points).then(other.seconds.cmp(&self.seconds))
    }
}

impl PartialOrd for RunScore {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for RunScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} points in {}", self.points, minutes(self.seconds))
    }
}
