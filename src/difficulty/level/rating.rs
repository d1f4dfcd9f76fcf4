//! What is known of one level, and how that changes along one of its three numbers.

use std::num::NonZeroU64;

use super::verdict::STORE_COSTS_A_PRESS;
use crate::engine::{Mark, Plot, Point};
use crate::levels::Entry;
use crate::rules::Grade;
use crate::rules::calculator::{Button, Excess, Level, Piece, Repair, Solution, Solver, TooLarge};
use crate::rules::formula::Goal;
use crate::text::numbers::counted;

/// A small level takes under a millisecond, and thousands of its ratings fit in memory at once.
const MAX_SMALL_POSITIONS: usize = 10_000;
const MAX_SMALL_PRESSES: usize = 100;

pub struct LevelRating {
    pub entry: Entry,
    /// `None` too for an entry without buttons.
    solution: Option<Solution>,
    /// Only if it was asked for, since it takes further searches.
    pub lint: Option<Box<Lint>>,
}

#[derive(Default)]
pub struct Lint {
    /// For a solvable level.
    pub excess: Excess,
    /// The decoys that its shortest solutions need. No decoy is among its `excess`.
    pub needed_decoys: Vec<Button>,
    /// For one that is not.
    pub repair: Option<Repair>,
    /// The number of an earlier level that is the same.
    pub duplicate_of: Option<usize>,
    pub same_name_as: Option<usize>,
}

pub fn solve(entry: &Entry, solver: &mut Solver) -> Result<Option<Solution>, TooLarge> {
    entry.level.as_ref().map_or(Ok(None), |level| solver.solve(level))
}

/// Those that `solution` presses, if no solution without any decoy is as short.
fn needed_decoys(entry: &Entry, solution: &Solution, solver: &mut Solver) -> Vec<Button> {
    let mut pressed = entry.decoys.clone();
    pressed.retain(|decoy| solution.keys().contains(decoy));
    let mut can_do_without = |level| match solver.solve(&level) {
        Ok(other) => other.is_some_and(|other| other.presses() == solution.presses()),
        Err(_) => true,
    };
    if !pressed.is_empty() && entry.without_decoys().is_some_and(&mut can_do_without) {
        pressed.clear();
    }
    pressed
}

impl LevelRating {
    pub fn new(entry: Entry, lints: bool, solver: &mut Solver) -> Result<Self, TooLarge> {
        let found = solve(&entry, solver)?;
        Ok(Self::known(entry, found, lints, solver))
    }

    /// For a level that has been searched already.
    pub fn known(entry: Entry, found: Option<Solution>, lints: bool, solver: &mut Solver) -> Self {
        let mut lint = lints.then(Box::<Lint>::default);
        if let (Some(lint), Some(level)) = (&mut lint, &entry.level) {
            match &found {
                Some(solution) => {
                    lint.excess = Excess::find(level, solution, solver);
                    let is_decoy =
                        |piece: &Piece| entry.decoys.iter().any(|&it| *piece == Piece::Button(it));
                    lint.excess.unneeded.retain(|piece| !is_decoy(piece));
                    lint.needed_decoys = needed_decoys(&entry, solution, solver);
                }
                None => lint.repair = Some(Repair::find(level, solver)),
            }
        }
        Self { entry, solution: found, lint }
    }

    pub fn small_solver() -> Solver {
        Solver::limited_to(MAX_SMALL_POSITIONS)
    }

    /// Hands the entry back if it is too much for a `small_solver`.
    pub fn if_small(entry: Entry, lints: bool, solver: &mut Solver) -> Result<Self, Box<Entry>> {
        let Ok(found) = solve(&entry, solver) else { return Err(entry.into()) };
        if found.as_ref().is_some_and(|it| it.keys().len() > MAX_SMALL_PRESSES) {
            return Err(entry.into());
        }
        let rating = Self::known(entry, found, lints, solver);
        if rating.is_complete() { Ok(rating) } else { Err(rating.entry.into()) }
    }

    /// Whether every search of the lint came to its end.
    pub fn is_complete(&self) -> bool {
        self.lint.as_ref().is_none_or(|lint| {
            lint.excess.undecided.is_empty() && lint.repair.iter().all(|it| it.nearest.is_ok())
        })
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    pub fn is_unsolvable(&self) -> bool {
        self.entry.level.is_some() && self.solution.is_none()
    }

    pub fn bits(&self) -> Option<f64> {
        self.solution()?.bits()
    }

    pub fn grade(&self) -> Option<Grade> {
        self.solution()?.grade()
    }

    pub fn spare_moves(&self) -> u64 {
        self.solution().map_or(0, |solution| self.entry.goal.ops.get() - solution.presses() as u64)
    }

    /// Such a level may be sound in an edition of the game where storing is free.
    pub fn is_unsolvable_with_store(&self) -> bool {
        let has_store = |level: &Level| {
            level.keypad().keys().contains(&Button::Store) && !level.keypad().has_free_store()
        };
        self.is_unsolvable() && self.entry.level.as_ref().is_some_and(has_store)
    }

    /// Why `--check` does not pass the level.
    pub fn failed_check(&self) -> Option<String> {
        if self.entry.level.is_none() {
            return Some("the level has no buttons, so it cannot be checked".into());
        }
        self.is_unsolvable().then(|| {
            let presses = counted(self.entry.goal.ops, "press");
            let store = self
                .is_unsolvable_with_store()
                .then(|| format!("; {STORE_COSTS_A_PRESS}; try --free-store"));
            format!("the level cannot be solved within {presses}{}", store.unwrap_or_default())
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    Start,
    Target,
    Ops,
}

impl Parameter {
    pub const ALL: [Self; 3] = [Self::Start, Self::Target, Self::Ops];

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Target => "target",
            Self::Ops => "ops",
        }
    }

    pub fn of(self, goal: Goal) -> i128 {
        match self {
            Self::Start => goal.start.into(),
            Self::Target => goal.target.into(),
            Self::Ops => goal.ops.get().into(),
        }
    }

    /// `None` if the value is out of this parameter's bounds.
    pub fn set(self, goal: Goal, value: i128) -> Option<Goal> {
        Some(match self {
            Self::Start => Goal { start: value.try_into().ok()?, ..goal },
            Self::Target => Goal { target: value.try_into().ok()?, ..goal },
            Self::Ops => Goal { ops: NonZeroU64::new(value.try_into().ok()?)?, ..goal },
        })
    }
}

/// Of bits if the levels have buttons, and else of scores, along what has this name.
pub fn plot(name: &str, points: Vec<Point>, ends: [i128; 2], has_buttons: bool) -> Plot {
    let title = format!("{} by {name}", if has_buttons { "Bits" } else { "Score" });
    Plot { title, points, labels: ends.map(|end| end.to_string()), current: None }
}

/// The bits, or the score of a level without buttons.
pub fn point(rating: &LevelRating) -> Point {
    match rating.solution() {
        None if rating.is_unsolvable() => Point::new(None, Mark::Unsolvable),
        None => Point::new(Some(rating.entry.goal.score()), Mark::None),
        Some(it) if rating.spare_moves() > 0 => Point::new(it.bits(), Mark::SpareMoves),
        Some(it) => Point::new(it.bits(), Mark::None),
    }
}
