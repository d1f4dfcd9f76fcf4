//! Which of the 900 targets six tiles can make, for many selections at once.
//!
//! Selections share most of their subsets. The tables of up to four tiles are kept. Those of five
//! would be too large, so each is made once, and used at once for every selection that has it.

use foldhash::HashMap;

use super::TARGETS;
use super::tables::{Table, Tables, Tiles, table};

const LOW: u64 = *TARGETS.start();
const HIGH: u64 = *TARGETS.end();

/// When the tables hold more, they are all dropped.
const MAX_NUMBERS_KEPT: usize = 2_000_000;

const PLACES: usize = HIGH as usize + 2;

/// A flag for each number that can be made. The last place stands for all numbers above the
/// targets.
#[derive(Clone)]
pub struct Reach([bool; PLACES]);

impl Reach {
    fn add(&mut self, number: u64) {
        self.0[number.min(HIGH + 1) as usize] = true;
    }

    fn add_targets(&mut self, is_made: &[bool]) {
        self.0.iter_mut().zip(is_made).for_each(|(own, other)| *own |= other);
    }
}

/// Returns how many targets each selection can make, given the results of all the parts of one
/// `census`.
pub fn counts(parts: impl IntoIterator<Item = Vec<Reach>>) -> Vec<usize> {
    let whole = parts.into_iter().reduce(|mut whole, part| {
        whole.iter_mut().zip(part).for_each(|(reach, more)| reach.add_targets(&more.0));
        whole
    });
    let count =
        |Reach(is_made)| is_made[LOW as usize..=HIGH as usize].iter().filter(|&&it| it).count();
    whole.into_iter().flatten().map(count).collect()
}

/// Works out share number `part` of a census that is divided into `parts` equal shares. Each
/// selection must have six tiles.
pub fn census(selections: &[Tiles], part: usize, parts: usize) -> Vec<Reach> {
    let mut reaches = vec![Reach([false; PLACES]); selections.len()];
    let mut census = Census::default();
    let mut fives = Vec::new();
    for (index, selection) in selections.iter().enumerate() {
        for (large, small) in selection.splits() {
            if let [sixth] = *small {
                fives.push((large, sixth, index));
            } else if index % parts == part {
                census.join(large, small, &mut reaches[index]);
            }
        }
    }
    fives.sort_unstable();
    for group in fives.chunk_by(|a, b| a.0 == b.0).skip(part).step_by(parts) {
        let (five, highest_sixth, _) = group[group.len() - 1];
        census.mark_five(five, HIGH * (highest_sixth + 1));
        for &(_, sixth, index) in group {
            census.join_sixth(sixth, &mut reaches[index]);
        }
    }
    reaches
}

#[derive(Default)]
struct Census {
    tables: Tables,
    terms: HashMap<Tiles, Table>,
    /// A flag for each number that the current five tiles can make.
    is_made: Vec<bool>,
}

impl Census {
    fn make_room(&mut self) {
        if self.tables.size > MAX_NUMBERS_KEPT {
            *self = Self::default();
        }
    }

    /// Returns the numbers that two or three tiles make with a product or a quotient as their last
    /// step.
    fn terms(&mut self, tiles: Tiles) -> Table {
        let make = || {
            let mut numbers = Vec::new();
            self.tables.for_each_last_step(tiles, |[_, _, terms @ ..]| numbers.extend(terms));
            table(numbers)
        };
        self.terms.entry(tiles).or_insert_with(make).clone()
    }

    /// Marks the targets that the two parts of a split make, alone or in a last step together.
    fn join(&mut self, large: Tiles, small: Tiles, reach: &mut Reach) {
        self.make_room();
        let terms = self.terms(small);
        let (large, small) = (self.tables.of(large), self.tables.of(small));
        let up_to = |most: u64| large.iter().copied().take_while(move |&a| a <= most);
        up_to(HIGH).chain(small.iter().copied()).for_each(|number| reach.add(number));
        // A sum can be reordered so that its shortest term comes last, and another split has that.
        for &b in &*terms {
            for a in up_to(b + HIGH) {
                reach.add(a + b);
                reach.add(a.abs_diff(b));
            }
        }
        for &b in &*small {
            large.iter().map(|a| a * b).take_while(|&it| it <= HIGH).for_each(|it| reach.add(it));
            up_to(b / LOW).filter(|a| b % a == 0).for_each(|a| reach.add(b / a));
            let dividends = large.iter().rev().take_while(|&&a| a >= LOW * b);
            dividends.filter(|&a| a % b == 0).for_each(|a| reach.add(a / b));
        }
    }

    /// Makes `five` the current tiles, and marks the numbers up to `most` that they make.
    fn mark_five(&mut self, five: Tiles, most: u64) {
        self.make_room();
        self.is_made.clear();
        self.is_made.resize(most as usize + 2, false);
        let is_made = &mut self.is_made[..];
        self.tables.for_each_last_step(five, |results| {
            results.into_iter().for_each(|number| is_made[number.min(most + 1) as usize] = true);
        });
        is_made[0] = false;
    }

    /// Marks what the current five tiles make, alone or in a last step with `sixth`.
    fn join_sixth(&self, sixth: u64, reach: &mut Reach) {
        let (is_made, b) = (&self.is_made[..], sixth as usize);
        reach.add(sixth);
        reach.add_targets(is_made);
        reach.add_targets(&is_made[b..]);
        reach.0[b..].iter_mut().zip(is_made).for_each(|(sum, a)| *sum |= a);
        reach.0[..b]
            .iter_mut()
            .rev()
            .zip(&is_made[1..])
            .for_each(|(difference, a)| *difference |= a);
        reach.0.iter_mut().step_by(b).zip(is_made).for_each(|(product, a)| *product |= a);
        reach.0.iter_mut().zip(is_made.iter().step_by(b)).for_each(|(quotient, a)| *quotient |= a);
        for a in (1..=b / LOW as usize).filter(|&a| is_made[a] && b % a == 0) {
            reach.0[b / a] = true;
        }
    }
}
