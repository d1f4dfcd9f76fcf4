//! A dozen matches against the perfect computer. The player chooses who starts, and so can always
//! win.

use super::race::{Opponent, Side, Terms};
use super::{fate, one_to};
use crate::engine::{Context, Game, Standing, Stop};
use crate::rules::counting::Ending::{self, LastLoses, LastWins};
use crate::rules::counting::Rules;

/// The take that lets the computer start.
pub const PASS: u32 = 0;

/// Chapter, limit, largest take and ending. Each chapter has a match in which to go second.
const TRIALS: [(&str, u32, u32, Ending); 12] = [
    ("Take 1 or 2", 10, 2, LastWins),
    ("Take 1 or 2", 11, 2, LastWins),
    ("Take 1 or 2", 12, 2, LastWins),
    ("Take 1 or 2", 20, 2, LastWins),
    ("Take more", 14, 3, LastWins),
    ("Take more", 20, 4, LastWins),
    ("Take more", 33, 5, LastWins),
    ("Take more", 45, 6, LastWins),
    ("Last loses", 11, 2, LastLoses),
    ("Last loses", 17, 3, LastLoses),
    ("Last loses", 30, 4, LastLoses),
    ("Last loses", 50, 6, LastLoses),
];

pub const COUNT: usize = TRIALS.len();

/// One of the trials, counted from 1.
#[derive(Debug, Clone, Copy)]
pub struct Trial(pub usize);

impl Trial {
    pub fn first_unsolved(context: &mut Context) -> Self {
        let standings = context.standings(super::Lame::INFO.name);
        let mut trials = (1..=COUNT).map(Self);
        trials.find(|trial| standings(&trial.flags()) == Standing::Open).unwrap_or(Self(1))
    }

    /// The player has the first turn, and may pass it.
    pub fn terms(self) -> Terms {
        let (_, limit, max_take, ending) = TRIALS[self.0 - 1];
        Terms {
            rules: Rules { limit, max_take, ending },
            first: Side::Player,
            opponent: Opponent::Perfect,
        }
    }

    pub fn flags(self) -> Vec<String> {
        vec![format!("--trial {}", self.0)]
    }

    pub fn next(self) -> Option<Self> {
        (self.0 < COUNT).then_some(Self(self.0 + 1))
    }
}

pub fn stops() -> Vec<Stop> {
    let stop =
        |(number, (chapter, limit, max_take, ending)): (usize, (&str, u32, u32, Ending))| Stop {
            number,
            chapter: chapter.to_owned(),
            about: format!(
                "Take {} at a time. Whoever takes {limit} {}",
                one_to(max_take),
                fate(ending)
            ),
            flags: Trial(number).flags(),
        };
    (1..).zip(TRIALS).map(stop).collect()
}
