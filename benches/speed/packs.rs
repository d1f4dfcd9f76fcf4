//! Homework: the results of a whole year group, and a player who takes very many moves back.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::{fs, thread};

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::Bench;
use crate::measure::{medians, peak_mib, stdout, this_program};

const PUPILS: usize = 300;

pub const PUZZLES: [&str; 20] = [
    "guess --mode digits",
    "guess --mode digits",
    "guess --mode digits",
    "guess --mode digits",
    "guess",
    "guess --mode fair",
    "lame --limit 22 --first you",
    "lame --limit 31 --first you",
    "calc --grade easy",
    "calc --grade medium",
    "calc --grade hard",
    "calc --grade expert",
    "make24 --grade easy",
    "make24 --grade medium",
    "make24 --grade hard",
    "make24 --grade expert",
    "countdown --grade easy",
    "countdown --grade medium",
    "countdown --grade hard",
    "countdown --grade expert",
];

/// A pupil skips a puzzle after typing this many lines in it.
const PATIENCE: usize = 30;

impl Bench {
    pub fn packs(&mut self) {
        self.results();
        self.undos();
    }

    /// Returns the paths of a pack with every game, and of a file with so many pupils' codes for it.
    pub fn homework(&self, pupils: usize) -> [String; 2] {
        let lines = PUZZLES.iter().zip(1..).map(|(it, seed)| format!("{it} --seed {seed}"));
        let pack = self.pack_file("mixed.txt", lines);
        let code = |number| {
            let play = self.numgames(&format!("play '{pack}' --no-save --player P{number}"));
            Pupil::new(number as u64).hand_in(play)
        };
        let codes = self.file(&format!("codes-{pupils}.txt"), (0..pupils).map(code).collect());
        [pack, codes]
    }

    fn results(&mut self) {
        let [pack, codes] = self.homework(PUPILS);
        let results =
            |format| self.numgames(&format!("results '{pack}' '{codes}' --format {format}"));
        assert_eq!(stdout(results("csv")).lines().count(), 1 + PUPILS * PUZZLES.len());
        let (csv, text) = medians(11, || results("csv"), || results("text"));
        self.report("results of 300 pupils: CSV, in times text", csv / text, ..=3.0);
    }

    fn undos(&mut self) {
        let level = "calc --start 1 --target 8 --ops 3 --buttons 'x2 +1'".to_owned();
        let pack = self.pack_file("level.txt", [level].into_iter());
        for (pace, how) in [("at-once", "at once"), ("in-turns", "in turns")] {
            for count in [400, 4000] {
                // Each run has a new score file, or the level would be solved already.
                let play = |undos: usize| {
                    let folder = tempfile::tempdir_in(self.folder.path()).unwrap().keep();
                    let mut player = this_program("undo");
                    player.args([&pack, &undos.to_string(), pace]).env("NUMGAMES_DATA_DIR", folder);
                    player
                };
                stdout(play(10 * count));
                let (longer, shorter) = medians(11, || play(10 * count), || play(count));
                let peak = peak_mib(&play(10 * count));
                let what = format!("{} undos {how}", 10 * count);
                self.report(&format!("{what}, in times {count}"), longer / shorter, ..=12.0);
                self.report(&format!("{what}: MiB"), peak, ..=64.0);
            }
        }
    }

    fn pack_file(&self, name: &str, commands: impl Iterator<Item = String>) -> String {
        self.file(name, commands.map(|command| format!("numgames {command}\n")).collect())
    }

    /// Writes a file, and returns its path.
    pub fn file(&self, name: &str, text: String) -> String {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        path.display().to_string()
    }
}

/// Takes a move back `count` times, and then wins. It types all lines at once, or each after its
/// prompt.
pub fn undo(pack: &str, count: usize, is_in_turns: bool) {
    let mut play = Command::new(env!("CARGO_BIN_EXE_numgames"));
    let (mut child, mut input, output) =
        spawn_with_pipes(play.args(["play", pack, "--player", "Ada"]));
    let mut lines = ["+1\n", "undo\n"].repeat(count).into_iter().chain(["x2 x2 x2\n"]);
    let undone = if is_in_turns {
        let answer = |line: &String| {
            if line.starts_with("Your move") {
                input.write_all(lines.next().unwrap().as_bytes()).unwrap();
            }
        };
        count_undos(output.inspect(answer))
    } else {
        thread::spawn(move || input.write_all(lines.collect::<String>().as_bytes()));
        count_undos(output)
    };
    assert!(child.wait().unwrap().success() && undone == count);
}

fn count_undos(output: impl Iterator<Item = String>) -> usize {
    output.filter(|line| line.starts_with("Took back")).count()
}

/// Starts a command with a pipe at each end.
fn spawn_with_pipes(
    command: &mut Command,
) -> (Child, ChildStdin, impl Iterator<Item = String> + use<>) {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    (child, input, BufReader::new(output).lines().map(Result::unwrap))
}

/// A simulated pupil, who plays from what the program prints, with wrong turns, undos and hints.
pub struct Pupil {
    rng: ChaCha8Rng,
    /// The chance that a clue is heeded.
    care: f64,
    /// What the program has printed in the current puzzle.
    printed: Vec<String>,
    typed: usize,
}

impl Pupil {
    pub fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        Self { care: rng.random_range(0.6..1.0), rng, printed: Vec::new(), typed: 0 }
    }

    /// Plays the whole pack, and returns the line with the code.
    pub fn hand_in(mut self, mut play: Command) -> String {
        let (mut child, mut input, output) = spawn_with_pipes(&mut play);
        for line in output {
            if line.contains(", puzzle ") {
                (self.printed, self.typed) = Default::default();
            }
            if line.starts_with("Your move") || line.starts_with("Guess ") {
                input.write_all((self.answer() + "\n").as_bytes()).unwrap();
            } else {
                self.printed.push(line);
            }
        }
        assert!(child.wait().unwrap().success());
        self.printed.pop().unwrap() + "\n"
    }

    fn answer(&mut self) -> String {
        self.typed += 1;
        let last = self.printed.last().unwrap();
        if self.typed > PATIENCE {
            return "skip".to_owned();
        }
        if let Some((advised, _)) = last.strip_prefix("Try ").and_then(|it| it.split_once(':')) {
            return advised.to_owned();
        }
        if let Some((_, undo)) = last.split_once("chance: type ") {
            return undo.to_owned();
        }
        match self.printed[0].split(',').next().unwrap() {
            "Bulls and Cows" => self.digits(),
            "Find my number" => self.number(),
            _ if self.rng.random_bool(0.15) => "undo".to_owned(),
            // The longer a puzzle takes, the likelier a hint is.
            _ if self.rng.random_range(0..12) < self.typed => "hint".to_owned(),
            "LameGame" => self.rng.random_range(1..=2).to_string(),
            "Calculator" => self.rng.random_range('a'..='d').to_string(),
            _ => self.step(),
        }
    }

    /// Picks any guess that fits the clues which the pupil thinks of.
    fn digits(&mut self) -> String {
        let clues = self.printed.iter().filter(|line| line.ends_with(" misplaced."));
        let clues: Vec<_> = clues.filter(|_| self.rng.random_bool(self.care)).collect();
        let mut digits = *b"0123456789";
        loop {
            digits.shuffle(&mut self.rng);
            let guess = &digits[..4];
            let fits = |clue: &&String| {
                let earlier = &clue.as_bytes()[..4];
                let in_place = guess.iter().zip(earlier).filter(|(a, b)| a == b).count() as u32;
                let shared = guess.iter().filter(|digit| earlier.contains(digit)).count() as u32;
                numbers(clue)[1..] == [in_place, shared - in_place]
            };
            if clues.iter().all(fits) {
                return String::from_utf8_lossy(guess).into_owned();
            }
        }
    }

    /// Picks any number in the last range.
    fn number(&mut self) -> String {
        let range = self.printed.iter().rev().find_map(|line| line.split_once("between"));
        let ends = range.map_or(vec![1, 100], |(_, ends)| numbers(ends));
        self.rng.random_range(ends[0]..=ends[1]).to_string()
    }

    /// Joins any two of the numbers on the table.
    fn step(&mut self) -> String {
        let table =
            self.printed.iter().rev().find_map(|line| line.strip_prefix("Numbers: ")).unwrap();
        let mut cards: Vec<_> = table.split('.').next().unwrap().split(", ").collect();
        cards.shuffle(&mut self.rng);
        match cards[..] {
            [left, right, ..] => {
                let sign = ["+", "-", "x", "/"].choose(&mut self.rng).unwrap();
                format!("({left}){sign}({right})")
            }
            _ => "stop".to_owned(),
        }
    }
}

fn numbers(text: &str) -> Vec<u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}
