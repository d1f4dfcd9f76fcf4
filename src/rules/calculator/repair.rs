//! Explains why a level cannot be solved, and finds the changes that would mend it.

use std::ops::ControlFlow;

use super::{Level, MAX_NUMBER, MAX_OPS, Proof, Solver, TooLarge, fits_display};

/// Why a level cannot be solved, and the least changes that would mend it.
#[derive(Debug, PartialEq, Eq)]
pub struct Repair {
    pub proof: Option<Proof>,
    /// The fewest presses that would reach the target, if any number would. The search for it is a
    /// quick one, and may give up.
    pub needs: Result<Option<usize>, TooLarge>,
    /// The nearest target that can be reached, if any can.
    pub nearest: Result<Option<i32>, TooLarge>,
}

impl Repair {
    pub fn find(level: &Level, solver: &mut Solver) -> Self {
        let proof = Proof::find(level.keypad(), level.start(), level.target());
        let needs = match proof {
            Some(_) => Ok(None),
            None => Solver::quick()
                .solve_from(level, level.start(), MAX_OPS as usize)
                .map(|found| found.map(|solution| solution.presses())),
        };
        Self { needs, nearest: nearest(level, proof.as_ref(), solver), proof }
    }
}

fn nearest(
    level: &Level,
    proof: Option<&Proof>,
    solver: &mut Solver,
) -> Result<Option<i32>, TooLarge> {
    let (start, target) = (level.start().display(), level.target());
    // No reachable number can be nearer than this one, so finding it ends most searches early.
    let ideal = (1..=2 * MAX_NUMBER).flat_map(|gap| [target - gap, target + gap]).find(|&number| {
        number != start
            && fits_display(number)
            && proof.is_none_or(|proof| !proof.rules_out(number))
    });
    let mut nearest = None;
    solver.explore(level, |display, _| {
        let candidates = nearest.into_iter().chain((display != start).then_some(display));
        nearest = candidates.min_by_key(|&number: &i32| (number.abs_diff(target), number));
        if nearest == ideal { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(nearest)
}
