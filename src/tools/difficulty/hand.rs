//! `difficulty --numbers`, and a file of hands: how hard people find a hand of the 24 game.

use serde_json::{Map, Value};

use super::Options;
use super::kept::{Kept, has_all};
use crate::engine::Report;
use crate::error::{Error, Result, Status};
use crate::pages::estimator::hands::{HandRating, HandTable};
use crate::rules::Grade;
use crate::rules::make24::model::{Estimate, divides_24, is_real_division};
use crate::rules::make24::{Hand, Number, Solution, TARGET, solutions};
use crate::text::levels::{LevelFile, RowError};
use crate::text::numbers::{decimal, joined, listed};
use crate::text::table::text_cell;
use crate::tools::export::{self, Format, Records};
use crate::ui::plain::{Console, report_error};

/// From so many on, the solutions make a hand easier.
const MANY_SOLUTIONS: usize = 4;

pub fn rate(hand: Hand, args: &Options, console: &Console) -> Result<()> {
    let rating = HandRating::new(hand);
    match args.format {
        Format::Text => {
            console.report(&report(hand, &solutions(&hand.numbers()), rating.estimate))?
        }
        Format::Json => export::print_json(&rating.record())?,
        Format::Csv => {
            let mut table = Records::new(Format::Csv, HandRating::FIELDS)?;
            table.push(&(), || cells(&rating))?;
            table.finish()?;
        }
    }
    match rating.fault().filter(|_| args.check) {
        Some(fault) => Err(Error::Failed(fault)),
        None => Ok(()),
    }
}

pub fn rate_file(file: &LevelFile, args: &Options, console: &Console) -> Result<()> {
    let is_rated = has_all(file, &HandRating::FIELDS[1..]);
    let stale = if is_rated { HandRating::FIELDS[1..].to_vec() } else { Vec::new() };
    let kept = Kept::new(file, &[&["name"], &HandRating::FIELDS[..]].concat(), stale);
    let titles = ("name", HandRating::FIELDS, kept.titles());
    let mut records =
        (args.format != Format::Text).then(|| Records::new(args.format, titles)).transpose()?;
    let (mut table, mut status) = (HandTable::default(), Status::Success);
    for row in file.rows() {
        let mut complain = |fault, severity| {
            report_error(file.locate(&row, &fault));
            status = status.max(severity);
        };
        let (name, rating) = match file.hand(&row) {
            Ok((name, hand)) => (name, HandRating::new(hand)),
            Err(fault) => {
                complain(fault, Status::BadInput);
                continue;
            }
        };
        if let Some(fault) = rating.fault().filter(|_| args.check || args.lint) {
            complain(RowError::of_row(fault), Status::Failure);
        }
        if let Some(records) = &mut records {
            let mut object = Map::from_iter([("name".to_owned(), name.as_str().into())]);
            object.extend(rating.record().into_iter().chain(kept.fields(&row)));
            records.push(&object, || (text_cell(&name), cells(&rating), kept.cells(&row)))?;
        } else if let Some(full) = table.push(row.number, name, &rating) {
            console.report(&full)?;
        }
    }
    match records {
        Some(records) => records.finish()?,
        None => console.report(&table.finish())?,
    }
    status.into_result()
}

fn cells(rating: &HandRating) -> Vec<Value> {
    let mut record = rating.record();
    record["numbers"] = rating.hand.to_string().into();
    record.into_values().collect()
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
