//! `cargo bench`: the release binary against its speed and memory goals, as whole processes.

#![expect(clippy::print_stdout, reason = "a benchmark may panic on a closed pipe")]

mod baseline;
#[allow(unused, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/browser.rs"]
mod browser;
#[cfg(target_os = "linux")]
mod countdown;
mod everyday;
#[allow(unused, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/http.rs"]
mod http;
mod mail;
mod mark_book;
mod measure;
mod offline;
mod packs;
#[cfg(target_os = "linux")]
mod practice;
mod scores;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod web;

use std::io;
use std::ops::RangeBounds;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use std::{env, fs};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use self::measure::{medians, peak_mib, seconds, stdout, this_program, time_relative_to_true};

/// How long the browser waits for a page that never comes.
const TIMEOUT: Duration = Duration::from_secs(90);

type Group = (&'static str, fn(&mut Bench));

/// The groups of measurements. `cargo bench -- NAME` runs one of them.
const GROUPS: &[Group] = &[
    ("everyday", Bench::everyday),
    ("start-up", Bench::start_up),
    #[cfg(target_os = "linux")]
    ("screen", Bench::screen),
    ("deep", Bench::deep),
    ("shortcuts", Bench::shortcuts),
    ("many", Bench::many),
    ("large-files", Bench::large_files),
    ("order", Bench::order),
    ("runaway", Bench::runaway),
    ("generator", Bench::generator),
    ("keypads", Bench::keypads),
    ("make24", Bench::make24),
    ("digits", Bench::digits),
    #[cfg(target_os = "linux")]
    ("countdown", Bench::countdown),
    ("packs", Bench::packs),
    ("mark-book", Bench::mark_book),
    ("mail", Bench::mail),
    #[cfg(target_os = "linux")]
    ("practice", Bench::practice),
    ("scores", Bench::scores),
    #[cfg(target_os = "linux")]
    ("saving", Bench::saving),
    #[cfg(target_os = "linux")]
    ("web", Bench::web),
    ("offline", Bench::offline),
];

fn main() -> io::Result<ExitCode> {
    let args: Vec<_> = env::args().skip(1).collect();
    match &args[..] {
        [role, file] if role == "baseline" => baseline::rate_file(file)?,
        #[cfg(target_os = "linux")]
        [role, file] if role == "plain-census" => countdown::plain_census(file)?,
        [role, file] if role == "load-games" => scores::load_every_game(file),
        [role, pack, count, pace] if role == "undo" => {
            packs::undo(pack, count.parse().unwrap(), pace == "in-turns")
        }
        [role, program, args @ ..] if role == "peak-memory" => {
            print!("{}", measure::run_for_peak_mib(program, args))
        }
        // `cargo test --all-targets` runs this too, on a build that is not worth timing.
        _ if !args.iter().any(|arg| arg == "--bench") => {}
        _ => {
            let wanted = args.iter().find(|arg| !arg.starts_with('-'));
            if let Some(wanted) = wanted
                && !GROUPS.iter().any(|(name, _)| name == wanted)
            {
                return Err(io::Error::other(format!("no group is called {wanted}")));
            }
            let mut bench = Bench { folder: TempDir::new()?, has_missed: false };
            for (name, run) in GROUPS {
                if wanted.is_none_or(|wanted| name == wanted) {
                    run(&mut bench);
                }
            }
            return Ok(ExitCode::from(u8::from(bench.has_missed)));
        }
    }
    Ok(ExitCode::SUCCESS)
}

struct Bench {
    folder: TempDir,
    has_missed: bool,
}

impl Bench {
    fn numgames(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_numgames"));
        command
            .args(shell_words::split(args).unwrap())
            .env("NUMGAMES_DATA_DIR", self.folder.path());
        command
    }

    fn report(&mut self, what: &str, value: f64, goal: impl RangeBounds<f64> + std::fmt::Debug) {
        let is_met = goal.contains(&value);
        self.has_missed |= !is_met;
        let verdict = if is_met { "" } else { "   MISSED" };
        println!("{what:<58}{value:>8.2}   goal {goal:?}{verdict}");
    }

    fn level_file(&self, name: &str, rows: impl Iterator<Item = String>) -> String {
        let path = self.folder.path().join(name);
        fs::write(&path, format!("start,target,ops,buttons\n{}", rows.collect::<String>()))
            .unwrap();
        path.display().to_string()
    }

    fn rate(&self, file: &str) -> Command {
        self.rate_as("csv", file)
    }

    fn rate_as(&self, format: &str, file: &str) -> Command {
        let mut command = self.numgames(&format!("difficulty --format {format} --file"));
        command.arg(file);
        command
    }

    /// Returns how many times faster the binary is than the baseline, after checking that both give
    /// the same answers.
    fn speed_up(&self, file: &str, baseline_file: &str) -> f64 {
        let baseline = || baseline(baseline_file);
        let shortest_and_ways =
            |row: &str| row.split(',').skip(9).take(2).collect::<Vec<_>>().join(",");
        assert!(
            stdout(self.rate(file))
                .lines()
                .skip(1)
                .map(shortest_and_ways)
                .eq(stdout(baseline()).lines())
        );
        let (theirs, ours) = medians(11, baseline, || self.rate(file));
        theirs / ours
    }

    fn start_up(&mut self) {
        let score = |_| self.numgames("difficulty --start 1 --target 1000 --ops 3");
        stdout(score(0));
        self.report(
            "start-up: difficulty, in times `true`",
            time_relative_to_true(500, 50, score),
            ..=3.0,
        );
    }

    #[cfg(target_os = "linux")]
    fn screen(&mut self) {
        use self::measure::percentile;

        // Each round of keys ends where it began.
        let rounds: [(_, _, &[_]); 9] = [
            ("home", "", &["\x1b[B", "\x1b[A"]),
            ("guess", "guess --seed 7", &["5", "0", "\r", "h", "u"]),
            ("lame", "lame --limit 30 --opponent friend", &["1", "2", "h", "r"]),
            ("calc", "calc --level 51", &["a", "h", "u"]),
            ("make24", "make24 --seed 1", &["a", "+", "b", "h", "u"]),
            ("map", "calc --campaign", &["\x1b[C", "\x1b[D"]),
            ("explorer", "difficulty", &["\x1b[C", "\x1b[D"]),
            ("keypads", "difficulty", &["\x1b[C", "\x1b[D"]),
            ("review", "guess --seed 7", &["\x1b[C"]),
        ];
        let mut idle = 0.0_f64;
        for (name, args, keys) in rounds {
            // Each round has a data folder of its own, so that it resumes no other round's game.
            let mut command = self.numgames(args);
            command.env("NUMGAMES_DATA_DIR", self.folder.path().join(name));
            let mut screen = screen::Screen::open(command, 160, 50);
            let preparation: &[_] = match name {
                "review" => &["1", "\r", "2", "\r", "g", "y", "v"],
                "explorer" => &["\t", "\t", "\t", "+", "5", " ", "x", "2", "\t", "\t"],
                _ => &[],
            };
            for key in preparation {
                screen.press(key);
            }
            let mut times = vec![Vec::new(); keys.len()];
            let mut nothing = Vec::new();
            for _ in 0..200 {
                for (times, key) in times.iter_mut().zip(keys) {
                    times.push(screen.press(key));
                }
                nothing.push(seconds(&mut Command::new("true")));
            }
            let slowest = times.into_iter().map(|times| percentile(times, 50)).fold(0.0, f64::max);
            let what = format!("{name}: its slowest key to its frame, in times `true`");
            // Without buttons, each key in the explorer starts a search for keypads.
            let goal = if name == "keypads" { 50.0 } else { 3.0 };
            self.report(&what, slowest / percentile(nothing, 50), ..=goal);
            idle = idle.max(screen.idle_milliseconds());
        }
        self.report("an idle screen: milliseconds of processor in a second", idle, ..=0.0);
    }

    fn deep(&mut self) {
        let level = |name, more| {
            self.level_file(name, [format!("1,999983,30,+7 -3 x2 x3 /5{more}\n")].into_iter())
        };
        // `[+]0` changes nothing, but cannot be run backwards, so the search has one end.
        let (both_ends, one_end) = (level("deep.csv", ""), level("one-ended.csv", " [+]0"));
        self.report(
            "deep: times faster than the baseline",
            self.speed_up(&both_ends, &both_ends),
            10.0..,
        );
        self.report("deep: MiB", peak_mib(&self.rate(&both_ends)), ..=32.0);
        self.report(
            "deep, from one end only: times faster",
            self.speed_up(&one_end, &both_ends),
            1.0..,
        );
        self.report("deep, from one end only: MiB", peak_mib(&self.rate(&one_end)), ..=512.0);
    }

    /// Measures deep levels that a backward search or a proof cuts short. It asks for JSON, since
    /// text also searches without each button.
    fn shortcuts(&mut self) {
        let levels = [
            ("Reverse and <<", "1 --target 864197 --buttons '+7 -3 x2 Reverse <<'", true),
            ("both Shifts", "1 --target 864197 --buttons '+7 -3 x2 <Shift Shift>'", true),
            ("Inv10 and Mirror", "1 --target 864197 --buttons '+7 -3 x2 Inv10 Mirror'", true),
            ("digits and =>", "1 --target 864197 --buttons '+7 -3 x2 5 1=>4'", true),
            ("SUM", "1 --target 864197 --buttons '+7 -3 x2 SUM'", true),
            ("a proof", "2 --target 7 --buttons '+2 x2 -4 +/- 8 Store'", false),
        ];
        for (name, flags, is_solvable) in levels {
            let level =
                |_| self.numgames(&format!("difficulty --format json --ops 1000 --start {flags}"));
            assert!(stdout(level(0)).contains(&format!("\"solvable\":{is_solvable}")));
            let ratio = time_relative_to_true(51, 50, level);
            self.report(&format!("deep, with {name}: in times `true`"), ratio, ..=25.0);
        }
    }

    fn many(&mut self) {
        let small_levels = |count| {
            let mut rng = ChaCha8Rng::seed_from_u64(1);
            let rows = (0..count).map(|_| {
                let [start, target, ops, plus, minus, times] =
                    [0..=20, 0..=99, 3..=5, 1..=9, 1..=9, 2..=5]
                        .map(|range| rng.random_range::<u32, _>(range));
                format!("{start},{target},{ops},+{plus} -{minus} x{times}\n")
            });
            self.level_file(&format!("{count}.csv"), rows)
        };
        let (many, tenfold) = (small_levels(100_000), small_levels(1_000_000));
        self.report(
            "many: 100,000 levels, times faster than the baseline",
            self.speed_up(&many, &many),
            2.5..,
        );
        let (theirs, ours) = medians(11, || baseline(&many), || self.rate_as("text", &many));
        self.report("many: the same as a text table, times faster", theirs / ours, 1.0..);
        let (longer, shorter) = medians(3, || self.rate(&tenfold), || self.rate(&many));
        self.report("many: ten times the rows, in times the time", longer / shorter, ..=12.0);
    }

    fn order(&mut self) {
        let [usual, tenfold] = [200, 2000].map(|count| {
            let levels =
                stdout(self.numgames(&format!("levels --count {count} --seed 39 --decoys")));
            self.file(&format!("order-{count}.csv"), levels)
        });
        let run =
            |file: &str, flag: &str| self.numgames(&format!("difficulty --file '{file}' {flag}"));
        let (ordered, linted) = medians(21, || run(&usual, "--order"), || run(&usual, "--lint"));
        let (longer, shorter) = medians(11, || run(&tenfold, "--order"), || run(&usual, "--order"));
        self.report("ordering 200 levels, in times --lint", ordered / linted, ..=2.0);
        self.report("ordering 2,000, in times 200", longer / shorter, ..=15.0);
    }

    fn large_files(&mut self) {
        let rows = |count, row: &str| std::iter::repeat_n(row.to_owned(), count);
        let json = self.folder.path().join("large.json");
        let object = r#"{"start":1,"goal":2,"ops":1,"buttons":"+1"}"#;
        fs::write(&json, format!("[{}]", vec![object; 1_000_000].join(","))).unwrap();
        let files = [
            ("3 million short rows", self.level_file("short.csv", rows(3_000_000, "1,2,1,+1\n"))),
            ("128 MiB of rows", self.level_file("largest.csv", rows(22_000_000, "1,2,3\n"))),
            ("long solutions", self.level_file("long.csv", rows(3000, "0,9000,9000,+1\n"))),
            ("a million objects", json.display().to_string()),
        ];
        for (name, file) in files {
            let allowed = 100.0 + 4.0 * fs::metadata(&file).unwrap().len() as f64 / 1_048_576.0;
            for format in ["text", "json", "csv"] {
                let peak = peak_mib(&self.rate_as(format, &file));
                self.report(&format!("{name} as {format}: MiB"), peak, ..allowed.floor());
            }
        }
    }

    /// Measures a search that runs to its limit. `000002=>1` never acts, but no proof by remainders
    /// can know that.
    fn runaway(&mut self) {
        let mut search = self.numgames(
            "difficulty --start 2 --target 7 --ops 1000 --buttons '+2 x2 -4 +/- 8 Store 000002=>1'",
        );
        assert!(
            String::from_utf8_lossy(&search.output().unwrap().stderr)
                .contains("stopped at its limit")
        );
        self.report("runaway: seconds to the limit", seconds(&mut search), ..=10.0);
        self.report("runaway: MiB", peak_mib(&search), ..=512.0);
        let rows = std::iter::repeat_n("2,7,1000,+2 x2 -4 +/- 8 Store 000002=>1\n".to_owned(), 4);
        let file = self.level_file("runaways.csv", rows);
        self.report("four runaways in one file: MiB", peak_mib(&self.rate(&file)), ..=512.0);
    }

    fn make24(&mut self) {
        for hand in ["3,3,8,8", "2,4,6,12"] {
            let rate = |_| self.numgames(&format!("difficulty --numbers {hand}"));
            stdout(rate(0));
            let ratio = time_relative_to_true(201, 50, rate);
            self.report(&format!("rating {hand}: in times `true`"), ratio, ..=10.0);
        }
        for grade in ["easy", "medium", "hard", "expert"] {
            let deal = |seed| {
                let mut game = self.numgames(&format!("make24 --grade {grade} --seed {seed}"));
                game.stdin(Stdio::null());
                game
            };
            stdout(deal(0));
            let what = format!("dealing one {grade} hand: 99th percentile, in times `true`");
            self.report(&what, time_relative_to_true(1000, 99, deal), ..=10.0);
        }
    }

    fn digits(&mut self) {
        let path = self.folder.path().join("lines.txt");
        for guesses in ["", "0123\n", "0123\n4567\n", "0123\n1045\n2356\n"] {
            fs::write(&path, format!("{guesses}hint\n")).unwrap();
            let play = |seed| {
                let mut game =
                    self.numgames(&format!("guess --mode digits --no-save --seed {seed}"));
                game.stdin(fs::File::open(&path).unwrap());
                game
            };
            assert!(stdout(play(0)).contains("Try "));
            let what = format!(
                "a hint after {} guesses: 99th percentile, in times `true`",
                guesses.lines().count()
            );
            self.report(&what, time_relative_to_true(300, 99, play), ..=50.0);
        }
    }

    fn keypads(&mut self) {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let ranges = [-1000..=1000, -1000..=1000, 2..=6];
        let goals: Vec<_> =
            (0..1000).map(|_| ranges.clone().map(|it| rng.random_range::<i32, _>(it))).collect();
        let suggest = |run: usize| {
            let [start, target, ops] = goals[run];
            let flags = format!("--start {start} --target {target} --ops {ops}");
            self.numgames(&format!("difficulty {flags} --suggest --format json"))
        };
        let found = (0..goals.len()).filter(|&run| stdout(suggest(run)).contains('{')).count();
        let ratio = time_relative_to_true(goals.len(), 99, suggest);
        self.report("three numbers that get a keypad, in percent", found as f64 / 10.0, 95.0..);
        self.report("keypads: 99th percentile, in times `true`", ratio, ..=50.0);
    }

    fn generator(&mut self) {
        for grade in ["easy", "medium", "hard", "expert"] {
            let level =
                |seed| self.numgames(&format!("levels --count 1 --grade {grade} --seed {seed}"));
            stdout(level(0));
            let what = format!("one {grade} level: 99th percentile, in times `true`");
            self.report(&what, time_relative_to_true(1000, 99, level), ..=50.0);
        }
        let pack = |count| self.numgames(&format!("levels --count {count} --seed 1"));
        let (longer, shorter) = medians(5, || pack(10_000), || pack(1000));
        self.report("a pack ten times the size, in times the time", longer / shorter, ..=12.0);
    }
}

fn baseline(file: &str) -> Command {
    let mut command = this_program("baseline");
    command.arg(file);
    command
}
