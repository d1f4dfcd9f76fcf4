//! The slowest commands at the usual size, and at ten times that.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::Bench;
use crate::measure::{medians, peak_mib, time_relative_to_true};

const PUPILS: usize = 30;
const ROWS: usize = 200;

/// A command at the usual size may take this many times `true`.
const GOAL: f64 = 100.0;

/// A seed's levels must be made one after another, so `levels` has a limit of its own.
const LIMIT_FOR_LEVELS: f64 = 200.0;

impl Bench {
    pub fn everyday(&mut self) {
        self.at_both_sizes("results of 30 pupils", GOAL, |bench, scale| {
            let [pack, codes] = bench.homework(scale * PUPILS);
            format!("results '{pack}' '{codes}' --format json")
        });
        self.at_both_sizes("ordering 200 Countdown rounds", GOAL, |bench, scale| {
            format!("difficulty --order --file '{}'", bench.rounds(scale * ROWS))
        });
        self.at_both_sizes("making 200 levels", LIMIT_FOR_LEVELS, |_, scale| {
            format!("levels --seed 40 --count {}", scale * ROWS)
        });
    }

    /// Measures the command that `args` gives for an input of so many times the usual size.
    fn at_both_sizes(&mut self, what: &str, goal: f64, args: impl Fn(&Self, usize) -> String) {
        let [usual, tenfold] = [1, 10].map(|scale| args(self, scale));
        for args in [&usual, &tenfold] {
            assert!(!self.numgames(args).output().unwrap().stdout.is_empty(), "{args}");
        }
        let time = time_relative_to_true(21, 50, |_| self.numgames(&usual));
        let (longer, shorter) = medians(7, || self.numgames(&tenfold), || self.numgames(&usual));
        let memory = peak_mib(&self.numgames(&tenfold)) / peak_mib(&self.numgames(&usual));
        self.report(&format!("{what}, in times `true`"), time, ..=goal);
        self.report("  ten times the input, in times the time", longer / shorter, ..=12.0);
        self.report("  and in times the memory", memory, ..=12.0);
    }

    /// Writes a file of random Countdown rounds, and returns its path.
    fn rounds(&self, count: usize) -> String {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let stock: Vec<_> = (1..=10).chain(1..=10).chain([25, 50, 75, 100]).collect();
        let round = |_| {
            let tiles: Vec<_> = stock.sample(&mut rng, 6).map(u32::to_string).collect();
            format!("{},{}\n", tiles.join(" "), rng.random_range(101..=999))
        };
        let rows: String = (0..count).map(round).collect();
        self.file(&format!("rounds-{count}.csv"), format!("numbers,target\n{rows}"))
    }
}
