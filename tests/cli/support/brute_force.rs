//! The calculator written a second time, on text and with no cleverness, to check the solver
//! and the generator against. It tries every sequence of keys.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

#[derive(Debug, Clone)]
pub struct Level {
    pub start: i64,
    pub target: i64,
    pub ops: usize,
    pub buttons: Vec<String>,
    pub portal: Option<(usize, usize)>,
}

#[derive(Clone, Default)]
pub struct Path {
    pub labels: Vec<String>,
    /// The start, and the display after each press.
    pub displays: Vec<i64>,
}

#[derive(Clone, Copy)]
struct State {
    display: i64,
    memory: Option<i64>,
    growth: i64,
}

impl Level {
    /// Reads the cells that `row` writes.
    pub fn read(row: &str) -> Self {
        let [start, target, ops, buttons, portal] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("not a level: {row}")
        };
        Self {
            start: start.parse().unwrap(),
            target: target.parse().unwrap(),
            ops: ops.parse().unwrap(),
            buttons: buttons.trim_start_matches('\'').split(' ').map(String::from).collect(),
            portal: portal
                .split_once("to")
                .map(|(entry, exit)| (entry.parse().unwrap(), exit.parse().unwrap())),
        }
    }

    /// Returns the cells `start,target,ops,buttons,portal`.
    pub fn row(&self) -> String {
        let portal =
            self.portal.map(|(entry, exit)| format!("{entry}to{exit}")).unwrap_or_default();
        format!("{},{},{},{},{portal}\n", self.start, self.target, self.ops, self.buttons.join(" "))
    }

    fn keys(&self) -> Vec<&str> {
        self.buttons
            .iter()
            .flat_map(
                |label| {
                    if label == "Store" { vec!["Store", "Recall"] } else { vec![label.as_str()] }
                },
            )
            .collect()
    }

    fn first_state(&self) -> State {
        State { display: self.start, memory: None, growth: 0 }
    }

    /// Presses the keys at these indices, passing over illegal ones.
    pub fn display_after(&self, walk: &[usize]) -> i64 {
        let keys = self.keys();
        walk.iter()
            .fold(self.first_state(), |state, index| {
                self.press(state, keys[index % keys.len()]).unwrap_or(state)
            })
            .display
    }

    /// Returns every display that `ops` presses or fewer can show.
    pub fn displays(&self) -> BTreeSet<i64> {
        let (keys, mut states) = (self.keys(), vec![self.first_state()]);
        let mut displays = BTreeSet::from([self.start]);
        for _ in 0..self.ops {
            let next = |&state| keys.iter().filter_map(move |key| self.press(state, key));
            states = states.iter().flat_map(next).collect();
            displays.extend(states.iter().map(|state| state.display));
        }
        displays
    }

    /// Returns every shortest solution in the order of the keys, or none if `ops` presses are not
    /// enough.
    pub fn shortest_solutions(&self) -> Vec<Path> {
        let keys = self.keys();
        let mut solutions =
            (0..=self.ops).map(|presses| self.solutions(&keys, self.first_state(), presses));
        solutions.find(|found| !found.is_empty()).unwrap_or_default()
    }

    pub fn is_solvable(&self) -> bool {
        !self.shortest_solutions().is_empty()
    }

    /// Returns the buttons without which the level can still be solved, followed by `portal` if
    /// that can go too.
    pub fn unneeded(&self) -> Vec<&str> {
        let mut unneeded = Vec::<&str>::new();
        if !self.is_solvable() {
            return unneeded;
        }
        for (index, label) in self.buttons.iter().enumerate() {
            let mut lesser = self.clone();
            lesser.buttons.remove(index);
            if lesser.is_solvable() {
                unneeded.push(label);
            }
        }
        if self.portal.is_some() && (Self { portal: None, ..self.clone() }).is_solvable() {
            unneeded.push("portal");
        }
        unneeded
    }

    pub fn fewest_presses_with_free_store(&self) -> Option<usize> {
        let (keys, mut states) = (self.keys(), vec![self.first_state()]);
        for presses in 0..=self.ops {
            if states.iter().any(|state| state.display == self.target) {
                return Some(presses);
            }
            let stored: Vec<_> = states.iter().filter_map(|&it| self.press(it, "Store")).collect();
            let next = |&state| keys.iter().filter_map(move |key| self.press(state, key));
            states = states.iter().chain(&stored).flat_map(next).collect();
        }
        None
    }

    pub fn bits(&self) -> Option<f64> {
        let solutions = self.shortest_solutions();
        let presses = solutions.first()?.labels.len() as f64;
        Some(presses * (self.keys().len() as f64).log2() - (solutions.len() as f64).log2())
    }

    fn solutions(&self, keys: &[&str], state: State, presses: usize) -> Vec<Path> {
        let mut paths = Vec::new();
        if presses == 0 {
            paths.extend((state.display == self.target).then(Path::default));
        } else {
            for (key, next) in keys.iter().filter_map(|key| Some((key, self.press(state, key)?))) {
                for mut path in self.solutions(keys, next, presses - 1) {
                    path.labels.insert(0, key.to_string());
                    paths.push(path);
                }
            }
        }
        for path in &mut paths {
            path.displays.insert(0, state.display);
        }
        paths
    }

    fn press(&self, state: State, key: &str) -> Option<State> {
        if key == "Store" {
            return Some(State { memory: Some(state.display), ..state });
        }
        if let Some(step) = key.strip_prefix("[+]") {
            let growth = state.growth + step.parse::<i64>().unwrap();
            let sizes = self.buttons.iter().filter_map(|label| {
                label.trim_start_matches(['+', '-', 'x', '/']).parse::<i64>().ok()
            });
            return sizes.map(|size| size + growth).all(fits).then_some(State { growth, ..state });
        }
        let display = compute(state, key).filter(|&display| fits(display))?;
        Some(State { display: self.through_portal(display), ..state })
    }

    fn through_portal(&self, display: i64) -> i64 {
        let mut digits = display.abs().to_string();
        while let Some((entry, exit)) = self.portal.filter(|(entry, _)| digits.len() >= *entry) {
            let fallen = i64::from(digits.remove(digits.len() - entry).to_digit(10).unwrap());
            digits =
                (digits.parse::<i64>().unwrap() + fallen * 10_i64.pow(exit as u32 - 1)).to_string();
        }
        digits.parse::<i64>().unwrap() * display.signum()
    }
}

pub fn level_file(levels: &[Level]) -> String {
    let rows: String = levels.iter().map(Level::row).collect();
    format!("start,target,ops,buttons,portal\n{rows}")
}

fn fits(number: i64) -> bool {
    number.abs() <= 999_999
}

fn compute(State { display, memory, growth }: State, key: &str) -> Option<i64> {
    let operand = |sign| {
        key.strip_prefix(sign)?
            .parse::<i64>()
            .ok()
            .map(|n| if n < 0 { n - growth } else { n + growth })
    };
    match (key, operand('+'), operand('-'), operand('x'), operand('/')) {
        (_, Some(n), ..) => return Some(display + n),
        (_, _, Some(n), ..) => return Some(display - n),
        (.., Some(n), _) => return Some(display * n),
        (.., Some(n)) => return (display % n == 0).then_some(display / n),
        ("x^2", ..) => return Some(display.pow(2)),
        ("x^3", ..) => return Some(display.pow(3)),
        ("+/-", ..) => return Some(-display),
        _ => {}
    }
    let digits = display.abs().to_string();
    let (first, rest) = digits.split_at(1);
    let (most, last) = digits.split_at(digits.len() - 1);
    let reversed = || digits.chars().rev().collect::<String>();
    let values = digits.chars().map(|digit| digit.to_digit(10).unwrap());
    let mut sorted: Vec<_> = digits.chars().collect();
    sorted.sort();
    let text = match key {
        "<<" => format!("0{most}"),
        "Reverse" => reversed(),
        "SUM" => values.sum::<u32>().to_string(),
        "<Shift" => format!("{rest}{first}"),
        "Shift>" => format!("{last}{most}"),
        "Mirror" => format!("{digits}{}", reversed()),
        "Inv10" => values.map(|digit| ((10 - digit) % 10).to_string()).collect(),
        "Sort>" => sorted.iter().collect(),
        "Sort<" => sorted.iter().rev().collect(),
        _ if key.starts_with("Cut") => format!("0{}", digits.replace(&key[3..], "")),
        "Recall" => format!("{digits}{}", memory.filter(|&stored| stored >= 0)?),
        _ => match key.split_once("=>") {
            Some((old, new)) => digits.replace(old, new),
            None if growth == 0 => format!("{digits}{key}"),
            None => format!("{digits}{}", key.parse::<i64>().unwrap() + growth),
        },
    };
    Some(text.parse::<i64>().ok()? * if display < 0 { -1 } else { 1 })
}

/// Generates a level whose target is the end of a random walk, or else any small number.
fn any_level() -> impl Strategy<Value = Level> {
    let button = prop_oneof![
        2 => r"(\+|-|x-?)[0-9]|/-?[1-5]|\+/-|[-+]99999[0-9]",
        3 => r"x\^[23]|[0-9]{1,2}|<<|[0-3]{1,2}=>[0-3]{1,2}|Reverse|SUM|<Shift|Shift>|Mirror|Inv10|Sort[<>]|Cut[0-3]{1,2}|\[\+\][12]|Store",
    ];
    let buttons =
        prop::collection::btree_set(button.prop_map(|label| label.replace("x-0", "x0")), 1..=4);
    let start = prop_oneof![-20..200_i64, -999_999..=999_999_i64];
    let portal = prop::option::weighted(
        0.25,
        prop::sample::select(vec![(2, 1), (3, 1), (3, 2), (4, 2), (6, 1)]),
    );
    let walk = prop::option::weighted(0.9, prop::collection::vec(any::<usize>(), 0..=6));
    (start, -50..50_i64, 1..=5_usize, buttons, portal, walk).prop_map(
        |(start, target, ops, buttons, portal, walk)| {
            let level =
                Level { start, target, ops, buttons: buttons.into_iter().collect(), portal };
            Level { target: walk.map_or(target, |walk| level.display_after(&walk)), ..level }
        },
    )
}

/// Returns `count` random levels, which are the same on every run.
pub fn any_levels(count: usize) -> Vec<Level> {
    let (mut runner, strategy) = (TestRunner::deterministic(), any_level());
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}
