//! Countdown's numbers round: reach a target from up to six tiles with + - x and /. Every result
//! must be a positive whole number, and not every tile need be used.
//!
//! ```
//! use numgames::rules::countdown::Round;
//!
//! let round = Round::new(&[75, 9, 4, 3, 2, 1], 679).unwrap();
//! assert_eq!(round.solution().unwrap(), "75 x 9 + 4");
//! assert_eq!(Round::new(&[1, 1, 2, 2, 3, 3], 100).unwrap().nearest(), 81);
//! ```

pub(crate) mod census;
#[cfg(feature = "app")]
mod deal;
pub(crate) mod model;
mod tables;
pub(crate) mod ways;

use std::fmt;
use std::ops::RangeInclusive;

use self::model::Model;
pub(crate) use self::tables::{MAX_TILES, Tables, Tiles};
use self::ways::Ways;
use super::Grade;
use super::arithmetic::Expression;

/// The targets that the television show deals.
pub(crate) const TARGETS: RangeInclusive<u64> = 100..=999;
/// The show's large tiles, of which it has one each.
pub(crate) const LARGE: [u64; 4] = [25, 50, 75, 100];
/// The show's small tiles, of which it has two each.
const SMALL: RangeInclusive<u64> = 1..=10;

/// Tiles and a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Round {
    pub(crate) tiles: Tiles,
    pub(crate) target: u64,
}

/// The easiest solution of a solvable round, and the figures that say how hard it is.
pub(crate) struct Rating {
    pub easiest: Expression,
    pub ways: u64,
    /// The chance that at least one of two televised contestants is exact, if the show could deal
    /// the round.
    pub solved: Option<f64>,
}

impl Round {
    /// The tiles that a round may have. Any six multiply to a number that fits in 64 bits.
    pub(crate) const ANY_TILE: RangeInclusive<u64> = 1..=1000;
    pub(crate) const ANY_TARGET: RangeInclusive<u64> = 1..=999_999;

    /// Returns `None` unless there are one to six tiles from 1 to 1,000, and a target from 1 to
    /// 999,999.
    pub fn new(tiles: &[u64], target: u64) -> Option<Self> {
        let is_valid = (1..=MAX_TILES).contains(&tiles.len())
            && tiles.iter().all(|tile| Self::ANY_TILE.contains(tile))
            && Self::ANY_TARGET.contains(&target);
        is_valid.then(|| Self { tiles: Tiles::new(tiles.iter().copied()), target })
    }

    /// Returns the solution that a person is likeliest to find, or `None` if there is none.
    pub fn solution(self) -> Option<String> {
        self.easiest().map(|easiest| easiest.to_string())
    }

    /// Returns the number nearest to the target that can be made. If two are equally near, it is
    /// the smaller.
    pub fn nearest(self) -> u64 {
        let tables = &mut Tables::default();
        if !self.ways(tables).roots.is_empty() {
            return self.target;
        }
        let rank = |&number: &u64| (number == 0, number.abs_diff(self.target), number);
        let mut nearest = self.tiles.iter().copied().min_by_key(rank).unwrap_or_default();
        for subset in self.tiles.subsets() {
            tables.for_each_last_step(subset, |results| {
                nearest =
                    results.into_iter().fold(nearest, |a, b| std::cmp::min_by_key(a, b, rank));
            });
        }
        nearest
    }

    /// Returns how hard the show's contestants find the round.
    ///
    /// It is `None` if the round cannot be solved, or if the show could not deal it. The show has six
    /// tiles out of 25, 50, 75, 100 and two each of 1 to 10, and a target from 100 to 999.
    pub fn grade(self) -> Option<Grade> {
        self.grade_with(&mut Tables::default())
    }

    /// Returns the difficulty in log-odds, for the rounds that have a grade.
    pub(crate) fn difficulty(self) -> Option<f64> {
        self.difficulty_with(&mut Tables::default())
    }

    fn difficulty_with(self, tables: &mut Tables) -> Option<f64> {
        self.solved(&self.ways(tables)).map(super::skill::difficulty_of)
    }

    fn grade_with(self, tables: &mut Tables) -> Option<Grade> {
        let ways = self.ways(tables);
        self.solved(&ways).map(model::grade)
    }

    /// Returns the model's chance of success. The model was fitted on the show's solvable rounds,
    /// so it is `None` for any other.
    fn solved(self, ways: &Ways) -> Option<f64> {
        let is_in_stock = |same: &[u64]| match *same {
            [tile] => SMALL.contains(&tile) || LARGE.contains(&tile),
            [tile, _] => SMALL.contains(&tile),
            _ => false,
        };
        let is_like_the_show = self.tiles.len() == MAX_TILES
            && self.tiles.chunk_by(u64::eq).all(is_in_stock)
            && TARGETS.contains(&self.target);
        (is_like_the_show && !ways.roots.is_empty()).then(|| Model::FITTED.solved(self, ways))
    }

    pub(crate) fn ways(self, tables: &mut Tables) -> Ways {
        Ways::find(self.tiles, self.target, tables)
    }

    pub(crate) fn easiest(self) -> Option<Expression> {
        self.rate().map(|rating| rating.easiest)
    }

    pub(crate) fn rate(self) -> Option<Rating> {
        let model = Model::FITTED;
        let ways = self.ways(&mut Tables::default());
        let easiest =
            ways.likeliest(|node, join, chances| model.appeal(&ways, node, join, chances))?;
        Some(Rating { easiest, ways: ways.count(), solved: self.solved(&ways) })
    }
}

impl Rating {
    pub fn grade(&self) -> Option<Grade> {
        self.solved.map(model::grade)
    }
}

/// Returns the points for ending at this distance from the target.
pub(crate) fn points(distance: u64) -> u32 {
    match distance {
        0 => 10,
        1..=5 => 7,
        6..=10 => 5,
        _ => 0,
    }
}

/// Prints the tiles with the largest first, as on the show.
impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().rev().map(u64::to_string).collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::rules::arithmetic::Number;
    use crate::rules::seeded_cases;

    /// Tries every step on every two numbers.
    fn add_all_results(numbers: &[u64], made: &mut BTreeSet<u64>) {
        made.extend(numbers);
        for (i, j) in (0..numbers.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
            let (high, low) = (numbers[i].max(numbers[j]), numbers[i].min(numbers[j]));
            let quotient = (high % low == 0).then_some(high / low);
            let mut rest = numbers.to_vec();
            rest.remove(j);
            for result in [high + low, high - low, high * low].into_iter().chain(quotient) {
                rest[i] = result;
                if result > 0 {
                    add_all_results(&rest, made);
                }
            }
        }
    }

    fn tiles(count: RangeInclusive<usize>) -> impl Strategy<Value = Vec<u64>> {
        let tile = prop_oneof![6 => SMALL, 3 => prop::sample::select(&LARGE), 1 => Round::ANY_TILE];
        prop::collection::vec(tile, count)
    }

    proptest! {
        #![proptest_config(seeded_cases(24))]

        #[test]
        fn the_solver_agrees_with_a_search_of_every_expression(
            tiles in prop_oneof![tiles(1..=5), tiles(6..=6)],
            targets in prop::collection::vec(prop_oneof![1..30_u64, TARGETS, Round::ANY_TARGET], 12),
        ) {
            let mut made = BTreeSet::new();
            add_all_results(&tiles, &mut made);
            for target in targets {
                let round = Round::new(&tiles, target).unwrap();
                let nearest = made.iter().copied().min_by_key(|it| it.abs_diff(target));
                prop_assert_eq!(Some(round.nearest()), nearest);
                prop_assert_eq!(round.easiest().is_some(), made.contains(&target));
                let Some(easiest) = round.easiest() else { continue };
                prop_assert_eq!(easiest.value(), Number::from(target.cast_signed()));
                let is_allowed = |it: Number| it.is_integer() && it > Number::ZERO;
                prop_assert!(easiest.steps().iter().all(|step| is_allowed(step.result())));
                let used = Tiles::new(easiest.numbers().iter().map(|it| it.numer().unsigned_abs()));
                prop_assert!(round.tiles.subsets().any(|subset| subset == used));
            }
        }

        #[test]
        fn the_census_agrees_with_it_too_in_any_number_of_parts(tiles in tiles(6..=6), parts in 1..4_usize) {
            let mut made = BTreeSet::new();
            add_all_results(&tiles, &mut made);
            let selections = [Tiles::new([1, 2, 3, 4, 5, 6]), Tiles::new(tiles)];
            let done = (0..parts).map(|part| census::census(&selections, part, parts));
            prop_assert_eq!(census::counts(done)[1], made.range(TARGETS).count());
        }
    }

    #[test]
    fn only_a_round_that_the_show_could_deal_has_a_grade() {
        for (tiles, target, has_grade) in [
            (&[100, 75, 10, 10, 1, 1][..], 101, true),
            (&[100, 75, 10, 10, 1, 1], 999, true),
            (&[100, 75, 10, 10, 1, 1], 99, false),
            (&[100, 75, 10, 10, 1, 1], 1000, false),
            (&[100, 75, 10, 10, 1], 101, false),
            (&[100, 100, 10, 10, 1, 1], 101, false),
            (&[100, 75, 10, 1, 1, 1], 101, false),
            (&[100, 75, 11, 10, 1, 1], 101, false),
        ] {
            let round = Round::new(tiles, target).unwrap();
            assert_eq!(round.grade().is_some(), has_grade, "{round:?}");
            assert_eq!(round.rate().unwrap().grade(), round.grade());
        }
    }

    #[test]
    fn the_easiest_way_is_a_large_tile_times_a_small_one_and_then_an_adjustment() {
        for (tiles, target, solution) in [
            ([100, 8, 7, 5, 3, 2], 807, "100 x 8 + 7"),
            ([75, 25, 8, 6, 2, 1], 449, "75 x 6 - 1"),
            ([25, 10, 5, 4, 2, 1], 164, "(5 + 1) x 25 + 10 + 4"),
        ] {
            assert_eq!(Round::new(&tiles, target).unwrap().solution().unwrap(), solution);
        }
    }
}
