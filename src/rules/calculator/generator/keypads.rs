//! Keypads that make a fair level of three given numbers.
//!
//! A keypad is up to three small buttons, and a `+` or `-` whose number is worked out: the display
//! after any sequence of presses is linear in that number.

use std::collections::BTreeMap;

use crate::rules::calculator::{
    Button, Excess, Keypad, Level, MAX_NUMBER, Solution, Solver, fits_display,
};
use crate::rules::formula::Goal;

/// The small buttons to choose from, the most pleasing first.
const POOL: &str = "x2 x10 +1 x3 -1 /2 +2 x5 -2 0 /3 +3 x-1 5 x4 -3 x100 1 +5 /5 -5 2 /10 +4 /4 -4 \
                    x20 x-2 x25 x50 x6 x7 x8 x9 3 4 6 7 8 9 x-3 /6 /7 /8 /9 /20 /100";

/// The rounds of the search, for keypads with 0 to 3 small buttons. Each has the number of the
/// pool's buttons to choose from, and the highest `cost` of the worked-out button.
const ROUNDS: [(usize, u32); 4] =
    [(0, u32::MAX), (usize::MAX, u32::MAX), (usize::MAX, 60), (18, 20)];

/// The budgets of each round, in presses tried and in positions searched.
const MAX_PRESSES_PER_ROUND: usize = 150_000;
const MAX_POSITIONS: usize = 20_000;

/// This limit keeps one set of buttons from spending a round's whole budget. It also bounds the
/// recursion.
const MAX_PRESSES_PER_SET: usize = 3000;

/// Returns up to `count` levels that take exactly `ops` presses and need every button, with as many
/// grades as were found, the most pleasing first. There may be others that the budget does not
/// reach.
pub fn keypads(goal: Goal, count: usize) -> Vec<(Level, Solution)> {
    if !(fits_display(goal.start) && fits_display(goal.target)) {
        return Vec::new();
    }
    let pool: Vec<Button> = POOL.split_whitespace().flat_map(str::parse).collect();
    let mut solver = Solver::limited_to(MAX_POSITIONS);
    let mut by_grade = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (size, (reach, max_cost)) in ROUNDS.into_iter().enumerate() {
        let (mut found, mut positions) = (0, 0);
        for buttons in candidates(goal, &pool[..reach.min(pool.len())], size, max_cost) {
            if found == count || positions > MAX_POSITIONS {
                break;
            }
            if let Some((level, solution)) = fair_level(goal, buttons.clone(), &mut solver) {
                let levels = by_grade.entry(solution.grade()).or_default();
                levels.insert((cost_of_all(&buttons), buttons), (level, solution));
                found += 1;
            }
            positions += solver.positions().max(50);
        }
    }
    // The grades take turns to give their best level.
    let ranked = by_grade.into_values().flat_map(|levels| levels.into_iter().enumerate());
    let mut best: Vec<_> = ranked.collect();
    best.sort_by_key(|(rank, _)| *rank);
    best.truncate(count);
    best.sort_by(|(_, (a, _)), (_, (b, _))| a.cmp(b));
    best.into_iter().map(|(_, (_, level))| level).collect()
}

/// Returns the level and its solution, if it takes all of its presses and needs all of these
/// buttons.
fn fair_level(goal: Goal, buttons: Vec<Button>, solver: &mut Solver) -> Option<(Level, Solution)> {
    let level = Level::new(goal, Keypad::new(buttons, None).ok()?).ok()?;
    let solution = solver.solve(&level).ok()?.filter(|it| it.keys().len() == level.ops())?;
    (Excess::find(&level, &solution, solver) == Excess::default()).then_some((level, solution))
}

/// Returns the keypads with which some sequence seems to reach the target, the most pleasing first.
fn candidates(goal: Goal, pool: &[Button], size: usize, max_cost: u32) -> Vec<Vec<Button>> {
    let (mut keypads, mut spent) = (Vec::new(), 0);
    for set in sets(pool, size) {
        let mut search =
            AddendSearch { set: &set, target: goal.target, presses: 0, addends: Vec::new() };
        search.extend(Linear { constant: goal.start, slope: 0, divisor: 1 }, goal.ops.get(), 0, 0);
        search.addends.sort_unstable();
        search.addends.dedup();
        for &addend in &search.addends {
            let last = if addend > 0 { Button::Add(addend) } else { Button::Subtract(-addend) };
            if cost(last) <= max_cost {
                let mut buttons = set.clone();
                if addend != 0 {
                    buttons.push(last);
                }
                buttons.sort_unstable();
                keypads.push((cost_of_all(&buttons), buttons));
            }
        }
        spent += search.presses;
        if spent > MAX_PRESSES_PER_ROUND {
            break;
        }
    }
    keypads.sort_unstable();
    keypads.dedup();
    keypads.into_iter().map(|(_, buttons)| buttons).collect()
}

/// Returns every choice of `size` buttons, those from early in the pool first.
fn sets(pool: &[Button], size: usize) -> Vec<Vec<Button>> {
    let Some(fewer) = size.checked_sub(1) else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for (index, &last) in pool.iter().enumerate() {
        for mut set in sets(&pool[..index], fewer) {
            set.push(last);
            all.push(set);
        }
    }
    all
}

/// The display, as `(constant + slope * addend) / divisor`.
#[derive(Clone, Copy)]
struct Linear {
    constant: i64,
    slope: i64,
    divisor: i64,
}

impl Linear {
    /// Returns the display after `key`, where `None` is the button that is to be worked out. The
    /// result is an estimate, since the sign and any remainder depend on the addend, so the solver
    /// checks each keypad.
    fn after(self, key: Option<Button>, target: i64) -> Self {
        let Self { constant, slope, divisor } = self;
        let times = |n: i64| Self { constant: constant * n, slope: slope * n, divisor };
        match key {
            None => Self { slope: slope + divisor, ..self },
            Some(Button::Add(n)) => Self { constant: constant + i64::from(n) * divisor, ..self },
            Some(Button::Subtract(n)) => {
                Self { constant: constant - i64::from(n) * divisor, ..self }
            }
            Some(Button::Multiply(n)) => times(n.into()),
            Some(Button::Divide(n)) => Self { divisor: divisor * i64::from(n), ..self },
            Some(Button::Append(digit)) => {
                let is_negative = if slope == 0 { constant < 0 } else { target < 0 };
                let digit = i64::from(digit.value()) * if is_negative { -1 } else { 1 };
                Self { constant: constant * 10 + digit * divisor, ..times(10) }
            }
            Some(_) => self,
        }
    }

    fn is_hopeless(self) -> bool {
        let is_inexact = self.slope == 0 && self.divisor > 1 && self.constant % self.divisor != 0;
        is_inexact || self.constant.abs().max(self.slope.abs()).max(self.divisor) > 1 << 32
    }
}

/// A search for the addends that reach the target, over the sequences that press each button of a
/// set.
struct AddendSearch<'a> {
    set: &'a [Button],
    target: i64,
    presses: usize,
    /// The addends that reach the target. 0 means that the set reaches it with no further button.
    addends: Vec<i32>,
}

impl AddendSearch<'_> {
    /// Tries every way to make `left` more presses. `used` has a bit for each button that was
    /// pressed, and `last` is the index of the latest.
    fn extend(&mut self, display: Linear, left: u64, used: u32, last: usize) {
        if left == 0 {
            let gap = self.target * display.divisor - display.constant;
            match gap.checked_div(display.slope) {
                Some(n) if n * display.slope == gap && n != 0 && fits_display(n) => {
                    self.addends.push(n as i32)
                }
                None if gap == 0 => self.addends.push(0),
                _ => {}
            }
            return;
        }
        for index in 0..=self.set.len() {
            let key = self.set.get(index).copied();
            let used = used | u32::from(key.is_some()) << index;
            let unused = self.set.len() as u64 - u64::from(used.count_ones());
            // Of two presses whose order does not matter, one order is enough.
            let is_repeat = index < last && commute(key, self.set.get(last).copied());
            if unused >= left || is_repeat || self.presses >= MAX_PRESSES_PER_SET {
                continue;
            }
            self.presses += 1;
            let next = display.after(key, self.target);
            if !next.is_hopeless() {
                self.extend(next, left - 1, used, index);
            }
        }
    }
}

fn commute(a: Option<Button>, b: Option<Button>) -> bool {
    let adds = |key| matches!(key, None | Some(Button::Add(_) | Button::Subtract(_)));
    let multiplies = |key| matches!(key, Some(Button::Multiply(_)));
    adds(a) && adds(b) || multiplies(a) && multiplies(b)
}

/// Returns a keypad's cost, in which its worst button counts most. A lower cost is more pleasing.
fn cost_of_all(buttons: &[Button]) -> (u32, u32) {
    let costs = buttons.iter().copied().map(cost);
    (costs.clone().max().unwrap_or(0).max(10), costs.sum())
}

/// Returns a button's cost: the size of its number, but less for a round number, and more for a
/// button that needs explaining.
fn cost(button: Button) -> u32 {
    let size = match button.growing_number().unwrap_or(MAX_NUMBER).unsigned_abs() {
        0 | 10 => 3,
        100 => 8,
        25 => 12,
        size if size % 100 == 0 => 10 + size / 50,
        size if size % 10 == 0 => 10 + size / 10,
        size => size,
    };
    size + match button {
        Button::Multiply(..0) => 6,
        Button::Append(_) => 5,
        _ => 0,
    }
}
