//! In words, how hard people find a hand of the 24 game, and why.

use crate::engine::Report;
use crate::rules::Grade;
use crate::rules::arithmetic::{Number, Solution};
use crate::rules::make24::model::{Estimate, divides_24, is_real_division};
use crate::rules::make24::{Hand, TARGET, solutions};
use crate::text::numbers::{decimal, joined, listed};

/// From so many on, the solutions make a hand easier.
const MANY_SOLUTIONS: usize = 4;

pub fn report(hand: Hand, estimate: Option<Estimate>) -> Report {
    let (mut out, solutions) = (Report::default(), &solutions(&hand.numbers()));
    let Some((easiest, estimate)) = solutions.first().zip(estimate) else {
        out.heading(format!("Not solvable: nothing makes 24 from {hand}, even with fractions."));
        return out;
    };
    out.heading(format!("Solvable. Grade: {}.", estimate.grade().name()));
    out.say(format!("The easiest solution: {} = 24.", easiest.expression));
    out.say(format!(
        "People typically take about {} seconds, and {:.0}% of them solve it.",
        decimal(estimate.rounded_seconds()),
        estimate.solved * 100.0
    ));
    let [hard, easy] = reasons(hand, solutions, estimate.grade());
    let hard = if hard.is_empty() { "nothing in particular" } else { &hard };
    out.say(format!("What makes it hard: {hard}."));
    if !easy.is_empty() {
        out.say(format!("What helps: {easy}."));
    }
    out
}

/// What the model charges for, and what it rewards. "The way" is that of the easiest solution.
fn reasons(hand: Hand, solutions: &[Solution], grade: Grade) -> [String; 2] {
    let steps = &solutions[0].steps;
    let on_the_way = |test: fn(&Number) -> bool| {
        let mut results: Vec<_> = steps[..2].iter().map(|it| it.result()).filter(test).collect();
        results.dedup();
        (!results.is_empty()).then(|| listed(results.iter().map(Number::to_string), "and"))
    };
    let when = |holds: bool, text: &str| holds.then(|| text.to_owned());
    let count = solutions.len();
    let hard = vec![
        when(count == 1 && grade > Grade::Easy, "there is only one solution"),
        on_the_way(|it| !it.is_integer())
            .map(|it| format!("the way leads through fractions ({it})")),
        on_the_way(|it| *it > TARGET).map(|it| format!("the way leads above 24, through {it}")),
        when(steps.iter().any(is_real_division), "it takes dividing"),
        when(on_the_way(divides_24).is_none(), "no result on the way divides 24"),
        when(hand.different_numbers() == 4, "four different numbers give many steps to try"),
    ];
    let easy = vec![
        (count >= MANY_SOLUTIONS).then(|| format!("there are {count} really different solutions")),
        on_the_way(|it| divides_24(it) && ![Number::ONE, TARGET].contains(it))
            .map(|it| format!("the way leads through factors of 24 ({it})")),
        when(hand.different_numbers() < 4, "equal numbers leave fewer steps to try"),
        when(hand.ones() > 0 && grade < Grade::Hard, "a 1 is easy to fit in"),
    ];
    [hard, easy].map(|causes| joined(causes.into_iter().flatten(), "; "))
}
