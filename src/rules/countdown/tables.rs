//! Sets of tiles, and the numbers that each can make.

use std::ops::Deref;
use std::rc::Rc;

use foldhash::HashMap;

pub const MAX_TILES: usize = 6;

/// Up to six numbers, in rising order. A larger set sorts after a smaller one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiles {
    len: usize,
    numbers: [u64; MAX_TILES],
}

impl Tiles {
    /// Returns a set of the first six numbers, and ignores any more.
    pub fn new(numbers: impl IntoIterator<Item = u64>) -> Self {
        let mut tiles = Self::default();
        for number in numbers.into_iter().take(MAX_TILES) {
            tiles.push(number);
        }
        tiles.numbers[..tiles.len].sort_unstable();
        tiles
    }

    fn push(&mut self, number: u64) {
        self.numbers[self.len] = number;
        self.len += 1;
    }

    /// Returns each different way to take some of the tiles, with those that are left.
    fn choices(self) -> impl Iterator<Item = (Self, Self)> {
        let twins: u32 =
            (1..self.len).filter(|&at| self[at] == self[at - 1]).map(|at| 1 << at).sum();
        // Of equal tiles, the first ones are taken.
        let masks = (1..1_u32 << self.len).filter(move |mask| mask & twins & !(mask << 1) == 0);
        masks.map(move |mask| {
            let (mut taken, mut left) = (Self::default(), Self::default());
            for (at, &number) in self.iter().enumerate() {
                if mask >> at & 1 == 1 { taken.push(number) } else { left.push(number) }
            }
            (taken, left)
        })
    }

    pub fn subsets(self) -> impl Iterator<Item = Self> {
        self.choices().map(|(taken, _)| taken)
    }

    /// Returns each different way to split the tiles in two, with the larger part first.
    pub fn splits(self) -> impl Iterator<Item = (Self, Self)> {
        self.choices().filter(|(taken, left)| taken >= left && !left.is_empty())
    }
}

impl Deref for Tiles {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.numbers[..self.len]
    }
}

/// Returns the sum, the difference, the product and the quotient, with 0 for one that is not
/// allowed.
pub fn results(a: u64, b: u64) -> [u64; 4] {
    let (high, low) = (a.max(b), a.min(b));
    [high + low, high - low, high * low, if high % low == 0 { high / low } else { 0 }]
}

/// The numbers that a set makes with every one of its tiles, in rising order.
pub type Table = Rc<[u64]>;

/// The tables that have been worked out so far.
#[derive(Default)]
pub struct Tables {
    known: HashMap<Tiles, Table>,
    /// How many numbers the tables hold in all.
    pub size: usize,
}

impl Tables {
    pub fn of(&mut self, tiles: Tiles) -> Table {
        if let Some(table) = self.known.get(&tiles) {
            return table.clone();
        }
        let mut numbers = if tiles.len() == 1 { tiles.to_vec() } else { Vec::new() };
        self.for_each_last_step(tiles, |results| numbers.extend(results));
        let table = table(numbers);
        self.size += table.len();
        self.known.insert(tiles, table.clone());
        table
    }

    /// Calls `visit` with the `results` of each pair of numbers that the two parts of a split can
    /// make.
    pub fn for_each_last_step(&mut self, tiles: Tiles, mut visit: impl FnMut([u64; 4])) {
        for (large, small) in tiles.splits() {
            let (large, small) = (self.of(large), self.of(small));
            for &b in &*small {
                large.iter().for_each(|&a| visit(results(a, b)));
            }
        }
    }
}

pub fn table(mut numbers: Vec<u64>) -> Table {
    numbers.retain(|&number| number > 0);
    numbers.sort_unstable();
    numbers.dedup();
    numbers.into()
}
