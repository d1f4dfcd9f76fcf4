//! The searches behind `--lint`. `findings` puts their results into words.

use crate::levels::{Entry, Place};
use crate::rules::calculator::{Button, Dullness, Excess, Piece, Repair, Solution, Solver};

/// What is known of a level's faults, beyond whether it can be solved.
#[derive(Default)]
pub struct Lint {
    /// The pieces that a solvable level does not need, other than its decoys.
    pub excess: Excess,
    /// The decoys that its shortest solutions need.
    pub needed_decoys: Vec<Button>,
    /// What would make an unsolvable level solvable.
    pub repair: Option<Repair>,
    /// An earlier row that holds the same level.
    pub duplicate_of: Option<Place>,
    /// An earlier row that has the same name.
    pub same_name_as: Option<Place>,
    pub dullness: Option<Dullness>,
    /// An earlier row that holds this level on another scale, or without an extra key or moves.
    pub copy_of: Option<Place>,
}

impl Lint {
    /// Searches for the faults that a level has by itself. `Duplicates` adds those of a file.
    pub fn find(entry: &Entry, solution: Option<&Solution>, solver: &mut Solver) -> Self {
        let Some(level) = &entry.level else { return Self::default() };
        let Some(solution) = solution else {
            return Self { repair: Some(Repair::find(level, solver)), ..Self::default() };
        };
        let mut excess = Excess::find(level, solution, solver);
        excess.unneeded.retain(|&piece| !entry.decoys.iter().any(|&it| piece == Piece::Button(it)));
        Self {
            excess,
            needed_decoys: needed_decoys(entry, solution, solver),
            dullness: level.dullness(solution),
            ..Self::default()
        }
    }

    /// Returns whether every search came to its end.
    pub fn is_complete(&self) -> bool {
        self.excess.undecided.is_empty() && self.repair.iter().all(|it| it.nearest.is_ok())
    }
}

/// Returns the decoys that `solution` presses, unless a solution without any decoy is as short.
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
