//! Finds the pieces that a solvable level does not need, and the targets for which it needs them
//! all.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use foldhash::HashSet;

use super::{Button, Level, Solution, Solver, TooLarge};

/// A part that can be taken out of a level: a button, or the portal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Button(Button),
    Portal,
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Button(button) => button.fmt(f),
            Self::Portal => f.write_str("portal"),
        }
    }
}

impl Piece {
    fn is_pressed_in(self, solution: &Solution) -> bool {
        match self {
            Self::Button(button) => solution.keys().contains(&button),
            Self::Portal => true,
        }
    }
}

impl Level {
    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece> {
        let keypad = self.keypad();
        keypad.buttons().map(Piece::Button).chain(keypad.portal().map(|_| Piece::Portal))
    }

    /// Returns the level without the piece, or `None` if no button would be left.
    pub(crate) fn without(&self, piece: Piece) -> Option<Self> {
        let buttons = self.keypad().buttons().filter(|&button| Piece::Button(button) != piece);
        let portal = self.keypad().portal().filter(|_| piece != Piece::Portal);
        Self::new(self.goal(), self.keypad().with(buttons.collect(), portal).ok()?).ok()
    }
}

/// The pieces that a solvable level does not need.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Excess {
    /// The pieces that can each be removed, though perhaps not all at once.
    pub unneeded: Vec<Piece>,
    /// The pieces without which the search gave up.
    pub undecided: Vec<Piece>,
}

impl Excess {
    pub fn find(level: &Level, solution: &Solution, solver: &mut Solver) -> Self {
        let mut excess = Self::default();
        for piece in level.pieces() {
            if solution.keys().is_empty() || !piece.is_pressed_in(solution) {
                excess.unneeded.push(piece);
            } else if let Some(reduced) = level.without(piece) {
                match solver.solve(&reduced) {
                    Ok(Some(_)) => excess.unneeded.push(piece),
                    Ok(None) => {}
                    Err(TooLarge { .. }) => excess.undecided.push(piece),
                }
            }
        }
        excess
    }

    /// Removes unneeded pieces for as long as the level stays solvable. Returns those pieces and
    /// the solution that is left, or `None` if none can go.
    pub fn trim(
        &self,
        level: &Level,
        solution: &Solution,
        solver: &mut Solver,
    ) -> Option<(Vec<Piece>, Solution)> {
        let mut order = self.unneeded.clone();
        // Pieces that are never pressed go first, so that the solution stays if it can.
        order.sort_by_key(|piece| piece.is_pressed_in(solution));
        let mut level = level.clone();
        let mut gone = Vec::new();
        let mut solution = None;
        for piece in order {
            if let Some(reduced) = level.without(piece)
                && let Ok(Some(found)) = solver.solve(&reduced)
            {
                level = reduced;
                solution = Some(found);
                gone.push(piece);
            }
        }
        Some((gone, solution?))
    }
}

/// Returns the targets within `range` that take exactly the level's presses and need all of its
/// pieces, in rising order. The level's own target plays no part.
pub fn fair_targets(
    level: &Level,
    range: RangeInclusive<i32>,
    solver: &mut Solver,
) -> Result<Vec<i32>, TooLarge> {
    let (mut targets, mut nearer) = (HashSet::default(), Vec::new());
    solver.explore(level, |display, presses| {
        if presses < level.ops() {
            nearer.push(display);
        } else if range.contains(&display) {
            targets.insert(display);
        }
        ControlFlow::Continue(())
    })?;
    nearer.iter().for_each(|display| _ = targets.remove(display));
    for reduced in level.pieces().filter_map(|piece| level.without(piece)) {
        solver.explore(&reduced, |display, _| {
            if range.contains(&display) {
                targets.remove(&display);
            }
            if targets.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
    }
    let mut targets = Vec::from_iter(targets);
    targets.sort_unstable();
    Ok(targets)
}
