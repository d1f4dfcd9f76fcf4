//! Says how hard a website's players find a hand of the 24 game, and why.

use super::phrases::{Reasons, percent};
use crate::engine::Report;
use crate::rules::Grade;
use crate::rules::arithmetic::{Number, Solution};
use crate::rules::make24::model::{Estimate, divides_24, is_real_division};
use crate::rules::make24::{Hand, TARGET, solutions};
use crate::text::numbers::{decimal, listed};

/// A hand with at least so many solutions is said to be easier for it.
const MANY_SOLUTIONS: usize = 4;

pub fn report(hand: Hand, estimate: Option<Estimate>) -> Report {
    let solutions = solutions(&hand.numbers());
    let mut out = Report::default();
    let Some((easiest, estimate)) = solutions.first().zip(estimate) else {
        out.heading(format!("Not solvable: nothing makes 24 from {hand}, even with fractions."));
        return out;
    };
    out.heading(format!("Solvable. Grade: {}.", estimate.grade().name()));
    out.say(format!("The easiest solution: {} = 24.", easiest.expression));
    out.say(format!(
        "Players on a puzzle website would take about {} seconds, and {} of them would solve it.",
        decimal(estimate.rounded_seconds()),
        percent(estimate.solved)
    ));
    reasons(hand, &solutions, estimate.grade()).describe(&mut out);
    out
}

/// Lists what the model charges for, and what it rewards. "The way" is the easiest solution.
fn reasons(hand: Hand, solutions: &[Solution], grade: Grade) -> Reasons {
    let steps = &solutions[0].steps;
    let on_the_way = |test: fn(&Number) -> bool| {
        let mut results: Vec<_> = steps[..2].iter().map(|it| it.result()).filter(test).collect();
        results.dedup();
        (!results.is_empty()).then(|| listed(results.iter().map(Number::to_string), "and"))
    };
    let count = solutions.len();

    let mut hard = Vec::new();
    if count == 1 && grade > Grade::Easy {
        hard.push("there is only one solution".to_owned());
    }
    if let Some(fractions) = on_the_way(|it| !it.is_integer()) {
        hard.push(format!("the way leads through fractions ({fractions})"));
    }
    if let Some(results) = on_the_way(|it| *it > TARGET) {
        hard.push(format!("the way leads above 24, through {results}"));
    }
    if steps.iter().any(is_real_division) {
        hard.push("it takes dividing".to_owned());
    }
    if on_the_way(divides_24).is_none() {
        hard.push("no result on the way divides 24".to_owned());
    }
    if hand.different_numbers() == 4 {
        hard.push("four different numbers give many steps to try".to_owned());
    }

    let mut easy = Vec::new();
    if count >= MANY_SOLUTIONS {
        easy.push(format!("there are {count} really different solutions"));
    }
    if let Some(factors) = on_the_way(|it| divides_24(it) && ![Number::ONE, TARGET].contains(it)) {
        easy.push(format!("the way leads through factors of 24 ({factors})"));
    }
    if hand.different_numbers() < 4 {
        easy.push("equal numbers leave fewer steps to try".to_owned());
    }
    if hand.ones() > 0 && grade < Grade::Hard {
        easy.push("a 1 is easy to fit in".to_owned());
    }
    Reasons { hard, easy }
}
