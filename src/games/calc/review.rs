//! What searches can tell of a calculator game: a verdict on each press, and the reason for a hint.

use super::{Calc, suggestion};
use crate::engine::{Game, Message, Outcome, Report, Review, ReviewedMove, Tone, Verdict, excerpt};
use crate::rules::Limits;
use crate::rules::calculator::{Button, Proof, Solution, Solver, Step, TooLarge};
use crate::text::numbers::{counted, joined};
use crate::text::table::{Column, optional_cell};

const PRESSES_IN_DIGEST: usize = 12;
const PRESSES_IN_SOLUTION: usize = 20;

pub fn review(game: &Calc, limits: &Limits) -> Review {
    let best: Vec<_> = game.level.steps(game.solution.keys()).collect();
    let Some(last) = best.last() else {
        let trick = "The start was the target, so there was nothing to press.".to_owned();
        return Review::in_full(trick, Vec::new(), Report::default());
    };
    let before_last =
        best.iter().rev().nth(1).map_or(game.level.start(), |step| step.after).display();
    let trick = format!(
        "The trick: work backwards. Ask which key could have made {}. Here {} makes it from \
         {before_last}, so aim for {before_last}, and ask again.",
        last.after.display(),
        last.label
    );

    let (made, fewest) = (game.steps.len(), game.solution.presses());
    let is_lost = game.solve_after(made, &mut Solver::within(limits)) == Ok(None);
    let loss = is_lost.then(|| game.loss(limits));
    let ways = game.ways_on(loss.map_or(made, |loss| loss.solvable_after), limits);
    let moves = (0..made).map(|index| judge(game, index, &ways, loss)).collect();

    let fatal = loss.and_then(Loss::fatal_press);
    let outcome = |mark: &str| match (loss, fatal) {
        (_, Some(press)) => format!(
            "The level became unsolvable at press {press}{mark}: {}.",
            describe(&game.steps[press - 1])
        ),
        (Some(Loss { solvable_after, lost_after }), None) => format!(
            "It is not known which of presses {} to {lost_after} made the level unsolvable: the \
             search gave up.",
            solvable_after + 1
        ),
        _ if game.outcome() != Some(Outcome::Won) => {
            format!("You stopped with {} left.", counted(game.presses_left(), "press"))
        }
        _ if game.presses == fewest => "Nobody can do it in fewer presses.".to_owned(),
        _ => format!("You took {} presses where {fewest} would do.", game.presses),
    };
    let proof = fatal.and_then(|press| {
        Proof::find(game.level.keypad(), game.position_after(press), game.level.target())
    });
    let reason = proof.map(|proof| {
        Tone::Normal.message(format!("From there on, no number of presses could win. {proof}"))
    });
    let mut conclusion = Report::default();
    conclusion.heading(outcome(""));
    conclusion.extend(reason.clone());
    if game.presses != fewest || game.outcome() != Some(Outcome::Won) {
        conclusion.extend([solution(game, Tone::Normal)]);
    }
    let mut digest = compare(&game.steps, &best, fatal);
    digest.gap();
    digest.heading(outcome(", marked !"));
    digest.extend(reason);
    digest.say(&trick);
    Review { trick, moves, conclusion, digest, without_trick: None }
}

fn judge(game: &Calc, index: usize, ways: &[Option<Way>], loss: Option<Loss>) -> ReviewedMove {
    let way = |presses: usize| ways.get(presses).copied().flatten();
    let to_go = format!("{} to go", way(index + 1).map_or(0, |way| way.presses));
    let cost = game.cost(&game.steps[index..=index]);
    let (verdict, remark) = match (way(index), way(index + 1)) {
        _ if loss.and_then(Loss::fatal_press) == Some(index + 1) => {
            (Verdict::Mistake, "no way leads on from there")
        }
        _ if loss.is_some_and(|loss| index >= loss.lost_after) => {
            (Verdict::Hopeless, "no press could win by then")
        }
        (Some(before), Some(after)) if after.presses + cost <= before.presses => {
            (Verdict::Best, if after.presses == 0 { "the target" } else { &to_go })
        }
        (Some(_), Some(_)) => (Verdict::Fair, "a detour"),
        _ => (Verdict::Unknown, "the search gave up here"),
    };
    let is_improvable = matches!(verdict, Verdict::Fair | Verdict::Mistake);
    let better = way(index).and_then(|way| way.first_key).filter(|_| is_improvable);
    ReviewedMove {
        verdict,
        text: format!("{}: {remark}.", describe(&game.steps[index])),
        better: better.map(|key| suggestion(game.position_after(index), key)),
    }
}

/// Makes a table of the player's presses beside a shortest solution.
fn compare(made: &[Step], best: &[Step], fatal: Option<usize>) -> Report {
    let length = best.len().max(made.len());
    let shown = excerpt(length, fatal.unwrap_or(0), PRESSES_IN_DIGEST);
    let cell = |step: Option<&Step>| optional_cell(step.map(describe));
    let row = |index: usize| {
        let mark = if fatal == Some(index + 1) { "!" } else { "" };
        [format!("{mark}{}", index + 1), cell(made.get(index)), cell(best.get(index))]
    };
    let mut report = Report::default();
    report.table(
        [Column::number("#"), Column::name("you"), Column::name("shortest")],
        shown.clone().map(row),
    );
    if length > PRESSES_IN_DIGEST {
        report.say(format!("(Presses {} to {} of {length}.)", shown.start + 1, shown.end));
    }
    report
}

pub fn solution(game: &Calc, tone: Tone) -> Message {
    let keys = game.solution.keys();
    let steps = game.level.steps(keys).take(PRESSES_IN_SOLUTION).map(|step| describe(&step));
    let start =
        format!("A solution from {}: {}", game.level.start().display(), joined(steps, ", "));
    match keys.len().saturating_sub(PRESSES_IN_SOLUTION) {
        0 => tone.message(format!("{start}.")),
        count => {
            let text = format!("{start}, and {}", counted(count, "more press"));
            tone.message(format!("{text}, which numgames difficulty lists.")).in_browser(text + ".")
        }
    }
}

fn describe(step: &Step) -> String {
    match step.label {
        Button::Store => format!("Store keeps {}", step.after.display()),
        Button::Grow(_) => step.label.to_string(),
        label => format!("{label} gives {}", step.after.display()),
    }
}

/// Where a level was lost, as far as searches can tell.
#[derive(Debug, Clone, Copy)]
pub struct Loss {
    /// The level could still be won after this many presses.
    pub solvable_after: usize,
    /// The level could not be won after this many presses.
    lost_after: usize,
}

impl Loss {
    /// Returns the press that lost the level, counted from 1, if that is known.
    fn fatal_press(self) -> Option<usize> {
        (self.lost_after == self.solvable_after + 1).then_some(self.lost_after)
    }
}

/// The shortest way on from a position.
#[derive(Clone, Copy)]
struct Way {
    presses: usize,
    first_key: Option<Button>,
}

impl Calc {
    pub(super) fn solve_after(
        &self,
        presses: usize,
        solver: &mut Solver,
    ) -> Result<Option<Solution>, TooLarge> {
        let left = self.level.ops() - self.cost(&self.steps[..presses]);
        solver.solve_from(&self.level, self.position_after(presses), left)
    }

    /// Finds where the level was lost. It must be lost by now.
    pub(super) fn loss(&self, limits: &Limits) -> Loss {
        let mut solver = Solver::within(limits);
        locate_loss(self.steps.len(), |presses| {
            self.solve_after(presses, &mut solver).map(|solution| solution.is_some())
        })
    }

    /// Returns the shortest way on after each number of presses up to `presses`, where it is known.
    fn ways_on(&self, presses: usize, limits: &Limits) -> Vec<Option<Way>> {
        let mut solver = Solver::within(limits);
        // All the searches share one budget of positions.
        let mut budget = limits.max_positions;
        let reversed = |solution: &Solution| solution.keys().iter().rev().copied().collect();
        // This holds the keys still to press, last first. A press that follows them needs no
        // search.
        let mut rest: Option<Vec<Button>> = Some(reversed(&self.solution));
        let way_after = |made: usize| {
            if let Some(step) = made.checked_sub(1).map(|index| self.steps[index])
                && rest.as_mut().and_then(Vec::pop) != Some(step.key)
            {
                let found = (budget > 0).then(|| self.solve_after(made, &mut solver));
                budget = budget.saturating_sub(solver.positions());
                rest = found.and_then(Result::ok).flatten().as_ref().map(reversed);
            }
            let (keys, keypad) = (rest.as_ref()?, self.level.keypad());
            // Counting anew at each step would be slow for a solution of a million presses.
            let presses = if keypad.has_free_store() {
                keypad.cost(keys.iter().copied())
            } else {
                keys.len()
            };
            Some(Way { presses, first_key: keys.last().copied() })
        };
        (0..=presses).map(way_after).collect()
    }

    /// Returns the reason for a hint, in a form that a player can use on the next level. `solution`
    /// leads on from the present position.
    pub(super) fn reason_backwards(&self, solution: &Solution) -> String {
        let (target, now) = (self.level.target(), self.position());
        let steps: Vec<_> = self.level.steps_from(now, solution.keys()).collect();
        let [first, .., last] = steps[..] else { return format!("that makes {target}.") };
        let (source, label) = (steps[steps.len() - 2].after.display(), last.label);
        let is_carried = label.compute(source, last.after.memory()) != Ok(target);
        let from = format!("from {source}{}", if is_carried { ", through the portal" } else { "" });
        let what_ends = if self.is_only_maker(last.key) {
            format!(
                "{label} must come last, since no other key can make {target}; it does so {from}"
            )
        } else {
            format!("{label} can come last, since it makes {target} {from}")
        };
        let what_starts = match (solution.presses() - 1, first.label) {
            (_, key) if source == now.display() => format!("You need {key} before that"),
            (1, key) if steps.len() == 2 => format!("And {key} makes {source}"),
            (presses, key) => {
                let presses = counted(presses, "press");
                format!("So aim for {source}: it is {presses} away, starting with {key}")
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

/// Finds the losing press by halving, since a lost level stays lost. A search that gave up proves
/// nothing.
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
