//! `difficulty --numbers`: how hard people find a hand of the 24 game.

use serde_json::json;

use super::Options;
use crate::engine::Report;
use crate::error::{Result, Status};
use crate::rules::Grade;
use crate::rules::make24::model::{Estimate, Model, divides_24, is_real_division};
use crate::rules::make24::{Hand, Number, Solution, TARGET, solutions};
use crate::text::numbers::{decimal, joined, listed};
use crate::tools::export::{self, Format, Records};
use crate::ui::plain::{Console, report_error};

/// From so many on, the solutions make a hand easier.
const MANY_SOLUTIONS: usize = 4;

pub fn rate(hand: Hand, args: &Options, console: &Console) -> Result<()> {
    let (solutions, estimate) = (solutions(&hand.numbers()), Model::FITTED.estimate(hand));
    let mut record = json!({
        "numbers": hand.cards(),
        "solvable": estimate.is_some(),
        "solution": solutions.first().map(|easiest| easiest.expression.to_string()),
        "seconds": estimate.map(Estimate::rounded_seconds),
        "solved": estimate.map(|it| (it.solved * 1000.0).round() / 1000.0),
        "grade": estimate.map(|it| it.grade().name()),
    });
    match args.format {
        Format::Text => console.report(&report(hand, &solutions, estimate))?,
        Format::Json => export::print_json(&record)?,
        Format::Csv => {
            record["numbers"] = hand.to_string().into();
            let (titles, cells): (Vec<_>, Vec<_>) =
                record.as_object().into_iter().flatten().unzip();
            let mut table = Records::new(Format::Csv, titles)?;
            table.push(&record, || cells)?;
            table.finish()?;
        }
    }
    if args.check && estimate.is_none() {
        report_error(format!("{hand} cannot be solved"));
        return Status::Failure.into_result();
    }
    Ok(())
}

fn report(hand: Hand, solutions: &[Solution], estimate: Option<Estimate>) -> Report {
    let mut out = Report::default();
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
