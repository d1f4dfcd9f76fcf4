//! What searches can tell: of the presses that were made, and of the next one.

use super::Calc;
use crate::rules::Limits;
use crate::rules::calculator::{Button, Solution, Solver, TooLarge};

/// Where a level was lost, as far as searches can tell.
#[derive(Debug, Clone, Copy)]
pub struct Loss {
    /// After this many presses it could still be won.
    pub solvable_after: usize,
    /// After this many it could not.
    pub lost_after: usize,
}

impl Loss {
    /// The press, counted from 1, that lost the level, if that is known.
    pub fn fatal_press(self) -> Option<usize> {
        (self.lost_after == self.solvable_after + 1).then_some(self.lost_after)
    }
}

/// The shortest way on from a position.
#[derive(Clone, Copy)]
pub struct Way {
    pub presses: usize,
    pub first_key: Option<Button>,
}

impl Calc {
    pub(super) fn solve_after(
        &self,
        presses: usize,
        solver: &mut Solver,
    ) -> Result<Option<Solution>, TooLarge> {
        solver.solve_from(&self.level, self.position_after(presses), self.level.ops() - presses)
    }

    /// The level must be lost by now.
    pub(super) fn loss(&self, limits: &Limits) -> Loss {
        let mut solver = Solver::within(limits);
        locate_loss(self.steps.len(), |presses| {
            self.solve_after(presses, &mut solver).map(|solution| solution.is_some())
        })
    }

    /// The way on after 0 presses, 1 press and so on up to `presses`, or `None` if not known.
    pub(super) fn ways_on(&self, presses: usize, limits: &Limits) -> Vec<Option<Way>> {
        let mut solver = Solver::within(limits);
        // For all of its searches together.
        let mut budget = limits.max_positions;
        let reversed = |solution: &Solution| solution.keys().iter().rev().copied().collect();
        // The keys still to press, last first. A press that follows them needs no search.
        let mut rest: Option<Vec<Button>> = Some(reversed(&self.solution));
        let way_after = |made: usize| {
            if let Some(step) = made.checked_sub(1).map(|index| self.steps[index])
                && rest.as_mut().and_then(Vec::pop) != Some(step.key)
            {
                let found = (budget > 0).then(|| self.solve_after(made, &mut solver));
                budget = budget.saturating_sub(solver.positions());
                rest = found.and_then(Result::ok).flatten().as_ref().map(reversed);
            }
            rest.as_ref().map(|keys| Way { presses: keys.len(), first_key: keys.last().copied() })
        };
        (0..=presses).map(way_after).collect()
    }

    /// The reason for a hint, in a form that a player can use on the next level. `solution` leads
    /// on from the present position.
    pub(super) fn reason_backwards(&self, solution: &Solution) -> String {
        let (target, now) = (self.level.target(), self.position());
        let steps: Vec<_> = self.level.steps_from(now, solution.keys()).collect();
        let [first, .., last] = steps[..] else { return format!("that makes {target}.") };
        let (source, label) = (steps[steps.len() - 2].after.display(), last.label);
        let is_carried = label.compute(source, last.after.memory()) != Ok(target);
        let from = format!("from {source}{}", if is_carried { ", through the portal" } else { "" });
        let what_ends = match self.is_only_maker(last.key) {
            true => format!(
                "{label} must come last, since no other key can make {target}; it does so {from}"
            ),
            false => format!("{label} can come last, since it makes {target} {from}"),
        };
        let what_starts = match (steps.len() - 1, first.label) {
            (_, key) if source == now.display() => format!("You need {key} before that"),
            (1, key) => format!("And {key} makes {source}"),
            (presses, key) => {
                format!("So aim for {source}: it is {presses} presses away, starting with {key}")
            }
        };
        format!("work backwards. {what_ends}. {what_starts}.")
    }

    /// Whether no other key makes the target from any display at all.
    fn is_only_maker(&self, maker: Button) -> bool {
        let (keypad, target) = (self.level.keypad(), self.level.target());
        let may_make = |key: Button| {
            let mut is_found = !key.has_few_sources(target);
            // A press that leaves the target as it is cannot be the one that first makes it.
            key.sources(target, |source| is_found |= source != target);
            is_found
        };
        let mut others = keypad.keys().iter().filter(|&&key| key != maker && key != Button::Store);
        keypad.portal().is_none() && !others.any(|&key| may_make(key))
    }
}

/// Once lost, always lost, so halving finds the press. A search that gave up proves nothing.
fn locate_loss(made: usize, mut is_solvable: impl FnMut(usize) -> Result<bool, TooLarge>) -> Loss {
    let mut loss = Loss { solvable_after: 0, lost_after: made };
    // Fewer presses left make a smaller search, so after one that gave up, only later ones can tell.
    let mut searched_to = 0;
    while searched_to + 1 < loss.lost_after {
        let middle = searched_to.midpoint(loss.lost_after);
        match is_solvable(middle) {
            Ok(false) => loss.lost_after = middle,
            Ok(true) => (loss.solvable_after, searched_to) = (middle, middle),
            Err(TooLarge { .. }) => searched_to = middle,
        }
    }
    loss
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_is_blamed_only_if_it_is_proved_to_be_the_one() {
        for (fatal, searchable_from) in (1..=15).flat_map(|a| (1..=15).map(move |b| (a, b))) {
            let loss = locate_loss(15, |presses| match presses {
                _ if presses < searchable_from => Err(TooLarge { max_positions: 1 }),
                _ => Ok(presses < fatal),
            });
            assert!(loss.solvable_after < fatal && fatal <= loss.lost_after);
            let can_be_proved = searchable_from == 1 || searchable_from < fatal;
            assert_eq!(loss.fatal_press(), can_be_proved.then_some(fatal));
        }
    }
}
