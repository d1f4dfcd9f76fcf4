//! The counting game and its remainder strategy. Two sides take turns to count on from 0.
//!
//! ```
//! use numgames::rules::counting::{Ending, Rules};
//!
//! let got_it = Rules::new(23, 4, Ending::LastWins).unwrap();
//! assert!(got_it.starter_wins() && got_it.key_numbers().eq([3, 8, 13, 18, 23]));
//! assert_eq!(got_it.winning_take(9), Some(4));
//! ```

use std::ops::RangeInclusive;

/// What becomes of whoever takes the limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Whoever takes the limit wins.
    LastWins,
    /// Whoever takes the limit loses.
    LastLoses,
}

/// One version of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub(crate) limit: u32,
    pub(crate) max_take: u32,
    pub(crate) ending: Ending,
}

impl Rules {
    /// Returns a game in which each turn takes 1 to `max_take` numbers. It is `None` if `limit` or
    /// `max_take` is 0, or if `max_take` is `u32::MAX`.
    pub fn new(limit: u32, max_take: u32, ending: Ending) -> Option<Self> {
        (limit > 0 && (1..u32::MAX).contains(&max_take)).then_some(Self { limit, max_take, ending })
    }

    /// Returns the number that the winner takes last.
    pub(crate) fn goal(self) -> u32 {
        match self.ending {
            Ending::LastWins => self.limit,
            Ending::LastLoses => self.limit - 1,
        }
    }

    /// Returns the distance between key numbers. Whatever one side takes, the other can make the
    /// pair of turns add up to it.
    pub(crate) fn stride(self) -> u32 {
        self.max_take + 1
    }

    pub(crate) fn is_key(self, number: u32) -> bool {
        number <= self.goal() && (self.goal() - number).is_multiple_of(self.stride())
    }

    /// Returns the key numbers in rising order. Whoever stops on one can stop on every later one,
    /// and so wins.
    pub fn key_numbers(self) -> impl Iterator<Item = u32> {
        let first = self.winning_take(0).unwrap_or(self.stride());
        (first..=self.goal()).step_by(self.stride() as usize)
    }

    /// Returns how many to take at `count` to stop on a key number, if one is in reach.
    pub fn winning_take(self, count: u32) -> Option<u32> {
        let take = self.goal().checked_sub(count)? % self.stride();
        (take > 0).then_some(take)
    }

    /// Returns whether the side that starts can force a win.
    pub fn starter_wins(self) -> bool {
        self.winning_take(0).is_some()
    }
}

/// Returns the numbers that a take of `take` covers when the count stands at `count`.
pub(crate) fn numbers_taken(count: u32, take: u32) -> RangeInclusive<u32> {
    count + 1..=count + take
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_games() -> impl Iterator<Item = Rules> {
        [Ending::LastWins, Ending::LastLoses].into_iter().flat_map(|ending| {
            (1..=6).flat_map(move |max_take| {
                (1..=60).map(move |limit| Rules { limit, max_take, ending })
            })
        })
    }

    /// Returns whether the side to move wins at each count, found with no remainders.
    fn search(rules: Rules) -> Vec<bool> {
        let limit = rules.limit as usize;
        let mut mover_wins = vec![rules.ending == Ending::LastLoses; limit + 1];
        for count in (0..limit).rev() {
            let mut reachable = count + 1..=limit.min(count + rules.max_take as usize);
            mover_wins[count] = reachable.any(|next| !mover_wins[next]);
        }
        mover_wins
    }

    #[test]
    fn the_strategy_agrees_with_a_search_of_the_whole_game() {
        for rules in small_games() {
            let mover_wins = search(rules);
            assert_eq!(rules.starter_wins(), mover_wins[0], "{rules:?}");
            for count in 0..rules.limit {
                let found = (1..=rules.max_take.min(rules.limit - count))
                    .find(|take| !mover_wins[(count + take) as usize]);
                assert_eq!(rules.winning_take(count), found, "{rules:?} at {count}");
                assert_eq!(rules.is_key(count), found.is_none());
            }
            let keys = (1..=rules.limit).filter(|&number| !mover_wins[number as usize]);
            assert!(rules.key_numbers().eq(keys), "{rules:?}");
        }
    }
}
