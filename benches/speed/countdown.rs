//! Countdown's census against a plain solver, and the rating and dealing of rounds.

use std::io::{self, BufWriter, Write};
use std::process::{Command, Stdio};
use std::{fs, iter};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::Bench;
use crate::measure::{medians, peak_mib, seconds, stdout, this_program, time_relative_to_true};

/// The number of rounds to rate, which is as many as the model is fitted on.
const ROUNDS: usize = 10_537;

/// Runs the baseline solver. For each row it builds a sorted table of values for each subset, and
/// prints how many targets are among them.
pub fn plain_census(path: &str) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for row in fs::read_to_string(path)?.lines().skip(1) {
        let mut tables = vec![Vec::new(); 64];
        for (place, tile) in row.split(' ').enumerate() {
            tables[1 << place].push(tile.parse::<u32>().unwrap());
        }
        let mut is_made = [false; 1000];
        for set in 1..64_usize {
            let mut table = std::mem::take(&mut tables[set]);
            for part in (1..set).filter(|part| part & set == *part && *part > set ^ part) {
                for &a in &tables[part] {
                    for &b in &tables[set ^ part] {
                        let (high, low) = (a.max(b), a.min(b));
                        let quotient = if high % low == 0 { high / low } else { 0 };
                        for result in [high + low, high - low, high * low, quotient] {
                            // No larger set is built on the whole selection, so it needs no table.
                            match is_made.get_mut(result as usize) {
                                Some(is_made) if set == 63 => *is_made = true,
                                _ if set < 63 && result > 0 => table.push(result),
                                _ => {}
                            }
                        }
                    }
                }
            }
            table.sort_unstable();
            table.dedup();
            table.iter().take_while(|&&it| it < 1000).for_each(|&it| is_made[it as usize] = true);
            tables[set] = table;
        }
        writeln!(out, "{}", is_made[100..].iter().filter(|&&it| it).count())?;
    }
    out.flush()
}

fn selections() -> Vec<String> {
    let mut all = vec![Vec::new()];
    for tile in (1..=10).chain([25, 50, 75, 100]) {
        let copies = |taken: Vec<String>| {
            (0..=1 + usize::from(tile <= 10))
                .map(move |it| [taken.clone(), vec![tile.to_string(); it]].concat())
        };
        all = all.into_iter().flat_map(copies).filter(|tiles| tiles.len() <= 6).collect();
    }
    all.iter().filter(|tiles| tiles.len() == 6).map(|tiles| tiles.join(" ")).collect()
}

fn on_one_core(command: Command) -> Command {
    let mut pinned = Command::new("taskset");
    pinned.args(["--cpu-list", "0"]).arg(command.get_program()).args(command.get_args());
    pinned
}

impl Bench {
    pub fn countdown(&mut self) {
        let (selections, rng) = (selections(), &mut ChaCha8Rng::seed_from_u64(1));
        let census = self.file("census.csv", format!("numbers\n{}\n", selections.join("\n")));
        let hint = self.file("hint.txt", "hint\n".to_owned());
        let round = || (selections.choose(rng).unwrap(), rng.random_range(100..=999));
        let rounds: Vec<_> = iter::repeat_with(round).take(ROUNDS).collect();
        let rows: String =
            rounds.iter().map(|(tiles, target)| format!("{tiles},{target}\n")).collect();
        let file_of_rounds = self.file("rounds.csv", format!("numbers,target\n{rows}"));

        let baseline = || {
            let mut command = this_program("plain-census");
            command.arg(&census);
            command
        };
        let last_cells = |command: Command, titles| -> Vec<u32> {
            stdout(command)
                .lines()
                .skip(titles)
                .map(|row| row.rsplit(',').next().unwrap().parse().unwrap())
                .collect()
        };
        let counts = last_cells(self.rate(&census), 1);
        assert!(counts == last_cells(baseline(), 0) && counts.iter().sum::<u32>() == 10_871_986);
        let (ours, theirs) =
            medians(3, || on_one_core(self.rate(&census)), || on_one_core(baseline()));
        self.report("census: times faster than the baseline, on one core", theirs / ours, 10.0..);
        let (all_cores, one) =
            medians(15, || self.rate(&census), || on_one_core(self.rate(&census)));
        self.report("census: times faster on all cores than on one", one / all_cores, 1.0..);
        self.report("census: MiB", peak_mib(&self.rate(&census)), ..=256.0);
        let all_rounds = seconds(&mut on_one_core(self.rate(&file_of_rounds)));
        self.report("10,537 rounds: in times the baseline's census", all_rounds / theirs, ..=5.0);

        let given =
            |index: usize| format!("--numbers '{}' --target {}", rounds[index].0, rounds[index].1);
        self.median("rating a round", |it| format!("difficulty {}", given(it)), None);
        self.median(
            "a round and its hint",
            |it| format!("countdown --no-save {}", given(it)),
            Some(&hint),
        );
        for flags in [
            "",
            "--grade easy",
            "--grade expert",
            "--large 0 --grade easy",
            "--large 4 --grade easy",
        ] {
            self.median(
                &format!("dealing a round {flags}"),
                |it| format!("countdown {flags} --seed {it}"),
                None,
            );
        }
    }

    fn median(&mut self, what: &str, args: impl Fn(usize) -> String, input: Option<&str>) {
        let run = |index| {
            let mut command = self.numgames(&args(index));
            command
                .stdin(input.map_or_else(Stdio::null, |path| fs::File::open(path).unwrap().into()));
            command
        };
        stdout(run(0));
        self.report(
            &format!("{what}: in times `true`"),
            time_relative_to_true(301, 50, run),
            ..=20.0,
        );
    }
}
