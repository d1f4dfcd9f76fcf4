//! The way that a person would find, as a plan for a hint and as the trick after a round.

use super::{Countdown, STOP};
use crate::engine::{Report, Review, ReviewedMove, Suggestion, Verdict};
use crate::games::cards::{equation, in_words, plan_backwards, recipe};
use crate::rules::arithmetic::{Expression, Number, Operation, Solution};

const TRICK: &str =
    "The trick: multiply a large number to get near, and keep small numbers to close the gap.";

pub fn review(game: &Countdown, verdicts: &[Verdict]) -> Review {
    let Some(Solution { steps, expression }) = game.solution() else {
        return Review::in_full(TRICK.to_owned(), Vec::new(), Report::default());
    };
    let goal = match game.least_miss {
        0 => game.round.target.to_string(),
        _ => "the nearest number".to_owned(),
    };
    let easiest = |numbers: &[_]| game.easiest(numbers);
    let mut moves =
        game.cards.explain(verdicts, easiest, &goal, &format!("{goal} could still be made"));
    if game.miss() == game.least_miss
        && let (Some(last), Some(&step)) = (moves.last_mut(), game.cards.steps.last())
    {
        last.text = format!("{}: that wins.", equation(step));
    }
    if let (Some(cause), Some(&verdict)) = (game.stopped_by, verdicts.last()) {
        let better =
            easiest(&game.cards.numbers()).and_then(|it| it.steps.first().map(Suggestion::new));
        let how = if cause == STOP { "The round ended" } else { "Time was up" };
        let remark = better.as_ref().map(|_| format!(", with {goal} still within reach"));
        let text = format!("{how} at {}{}.", game.nearest.value(), remark.unwrap_or_default());
        moves.push(ReviewedMove { verdict, text, better });
    }

    let mut conclusion = Report::default();
    let remark = if game.nearest.is_like(&expression) { ", and yours" } else { "" };
    conclusion.heading(format!("The easiest way{remark}: {expression}"));
    for &step in &steps {
        conclusion.item(equation(step));
    }
    let trick = if steps.is_empty() {
        TRICK.to_owned()
    } else {
        format!("{TRICK} Here, {}", plan(&expression))
    };
    Review::in_full(trick, moves, conclusion)
}

/// Words a solution as a plan, such as "aim for 75 x 13 = 975, and then take away 23."
pub fn plan(solution: &Expression) -> String {
    // The larger part of each step comes first.
    let mut bulk = solution;
    while let Expression::Step(step, parts) = bulk
        && !step.operation.binds_tightly()
    {
        bulk = &parts[0];
    }
    let gap = solution.value() - bulk.value();
    let is_below = gap > Number::ZERO;
    let distance = gap.max(-gap);
    match bulk {
        Expression::Step(step, parts)
            if step.operation == Operation::Multiply && gap != Number::ZERO =>
        {
            let verb = if is_below { "add" } else { "take away" };
            let mut plan = format!("aim for {}, and then {verb} {distance}.", equation(*step));
            for part in parts.iter().filter(|part| matches!(part, Expression::Step(..))) {
                plan += &format!(" Make {}.", recipe(part));
            }
            plan
        }
        Expression::Number(start) if solution.numbers().len() > 2 => {
            let side = if is_below { "below" } else { "above" };
            let others = in_words(&solution.numbers()[1..]);
            format!(
                "{start} is {distance} {side} {}. Close the gap with {others}.",
                solution.value()
            )
        }
        _ => plan_backwards(solution),
    }
}
