//! A dozen matches against the perfect computer. The player chooses who starts, and so can always
//! win.

use std::sync::Arc;

use super::race::{Opponent, Side, Terms};
use super::{INFO, fate, one_to};
use crate::engine::{Item, Launch, Pack, Params};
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

/// With a `seed`, the computer's choices are fixed in all of them.
pub fn pack(seed: Option<u64>) -> Arc<Pack> {
    let item = |(number, (chapter, limit, max_take, ending)): (usize, (&str, u32, u32, Ending))| {
        let terms = Terms {
            rules: Rules { limit, max_take, ending },
            first: Side::Player,
            opponent: Opponent::Perfect,
            trial: Some(number),
        };
        let flags = terms.flags().with_some("seed", seed);
        let (choices, fate) = (one_to(max_take), fate(ending));
        Item {
            about: format!("Take {choices} at a time. Whoever takes {limit} {fate}"),
            params: Some(Arc::new(terms)),
            ..Item::new(number, chapter, "", Launch::new(INFO.name, flags))
        }
    };
    let items: Vec<_> = (1..).zip(TRIALS).map(item).collect();
    Arc::new(Pack {
        heading: INFO.title,
        noun: "trial",
        ..Pack::new("LameGame: the trials", COUNT, items)
    })
}
