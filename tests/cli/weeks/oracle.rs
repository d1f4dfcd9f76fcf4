//! Learns how to win and how to lose a puzzle, by following hints in a sandbox of its own.

use std::collections::HashMap;

use jiff::Timestamp;

use super::puzzles::Puzzle;
use crate::support::http::between;
use crate::support::{Sandbox, hinted_moves};

#[derive(Debug, Clone)]
pub struct Deal {
    /// Two deals with the same identity have the same answer.
    pub identity: String,
    pub winning: Vec<String>,
    /// These moves lose or lead to a dead end. The list is empty if none are known.
    pub losing: Vec<String>,
}

pub struct Oracle {
    sandbox: Sandbox,
    transcripts: HashMap<String, String>,
}

impl Oracle {
    pub fn new() -> Self {
        Self { sandbox: Sandbox::new(), transcripts: HashMap::new() }
    }

    /// Returns what a program that is started at this time deals.
    pub fn deal(&mut self, puzzle: Puzzle, time: Timestamp) -> Deal {
        let command = puzzle.command();
        let is_fixed = ["--seed", "--date", "--level", "--start", "--numbers"]
            .iter()
            .any(|flag| command.contains(flag));
        let name = if is_fixed { command.clone() } else { format!("{command} at {time}") };
        self.sandbox.time = Some(time);
        let ask = || self.sandbox.follow_hints(&format!("{command} --no-save"));
        let mut played = self.transcripts.entry(name.clone()).or_insert_with(ask).as_str();
        if let Puzzle::InRun(_, number) = puzzle {
            played = played.split(", puzzle ").nth(number).unwrap();
        }
        let hinted = words(hinted_moves(played));
        let line_with = |text| played.lines().find(|line| line.contains(text)).unwrap().to_owned();
        let (identity, winning, losing) = match (puzzle, &*puzzle.game()) {
            (Puzzle::Trial(_), _) => (command, hinted, Vec::new()),
            (_, "lame") => (name, hinted, words(["2", "1"])),
            (_, "guess") => {
                let secret = hinted.last().unwrap();
                let misses = match command.contains("digits") {
                    true => misses(1234, secret, 8),
                    false => misses(1, secret, 5),
                };
                (name, vec![secret.clone()], misses)
            }
            (_, "calc") => {
                let losing = if command.contains("--start") { vec!["b"; 3] } else { Vec::new() };
                (line_with("Display "), letters(played), words(losing))
            }
            (_, "make24") => (line_with("Numbers: "), hinted, adding_up(played)),
            _ => (line_with("Numbers: "), hinted, Vec::new()),
        };
        Deal { identity, winning, losing }
    }
}

fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

/// Returns wrong guesses, in none of which a digit stands twice.
fn misses(first: u32, secret: &str, count: usize) -> Vec<String> {
    let has_no_repeat = |guess: &String| guess.chars().all(|it| guess.matches(it).count() == 1);
    let guesses = (first..).map(|it| it.to_string()).filter(has_no_repeat);
    guesses.filter(|guess| guess != secret).take(count).collect()
}

/// Returns the letters of the hinted keys, since on the full screen a label may wait for more.
fn letters(played: &str) -> Vec<String> {
    let keypads = played.lines().filter_map(|line| Some(line.split_once("Keys ")?.1));
    let letter = |(keypad, label): (&str, &str)| {
        let mut keys = keypad.split(", ").filter_map(|key| key.split_once(": "));
        keys.find(|key| key.1 == label).expect(keypad).0.to_owned()
    };
    keypads.zip(hinted_moves(played)).map(letter).collect()
}

/// Returns the steps that add a hand up, unless that makes 24.
fn adding_up(played: &str) -> Vec<String> {
    let numbers = between(played, "Numbers: ", ".").unwrap().split(", ");
    let numbers: Vec<u32> = numbers.map(|number| number.parse().unwrap()).collect();
    let sum = |count| numbers[..count].iter().sum::<u32>();
    let steps = (1..4).map(|index| format!("{}+{}", sum(index), numbers[index]));
    steps.filter(|_| sum(4) != 24).collect()
}
