//! Says how hard the show's contestants find a round of Countdown, and why.

use super::phrases::{NO_GRADE, Reasons, percent};
use crate::engine::Report;
use crate::rules::Grade;
use crate::rules::arithmetic::{Number, Operation, Step};
use crate::rules::countdown::model::TIMES_TABLES;
use crate::rules::countdown::{Rating, Round, points};
use crate::text::numbers::{counted, joined, listed};

/// The number of ways is named as a help from `MANY_WAYS` on, and as a difficulty below `FEW_WAYS`.
const MANY_WAYS: u64 = 100;
const FEW_WAYS: u64 = 10;

/// The most that one small tile adds or takes away.
const SMALL_GAP: i64 = 10;

pub fn report(round: Round, rating: &Rating) -> Report {
    let mut out = Report::default();
    let graded = rating.grade().zip(rating.solved);
    if let Some((grade, _)) = graded {
        out.heading(format!("Solvable. Grade: {}.", grade.name()));
        out.say(format!("The easiest solution: {} = {}.", rating.easiest, round.target));
    } else {
        out.heading("Solvable.");
        out.say(format!("A solution: {} = {}.", rating.easiest, round.target));
    }
    if let steps @ [_, _, ..] = &rating.easiest.steps()[..] {
        let steps = steps.iter().map(|step| format!("{} = {}", step.spaced(), step.result()));
        out.say(format!("Step by step: {}.", joined(steps, ", ")));
    }
    let Some((grade, solved)) = graded else {
        out.say(NO_GRADE);
        return out;
    };
    out.say(format!(
        "On the show, one of the two contestants would find a solution about {} of the time.",
        percent(solved)
    ));
    if rating.easiest.steps().is_empty() {
        out.say("The target is one of the tiles.");
        return out;
    }
    let mut reasons = reasons(round, rating);
    if grade == Grade::Easy {
        reasons.hard.clear();
    }
    reasons.describe(&mut out);
    out
}

pub fn unsolvable(round: Round, nearest: u64) -> Report {
    let Round { tiles, target } = round;
    let mut out = Report::default();
    out.heading(format!("Not solvable: nothing makes {target} from {tiles}."));
    let way = Round { target: nearest, ..round }.solution().unwrap_or_default();
    out.say(format!(
        "The nearest is {way} = {nearest}, for {} points.",
        points(nearest.abs_diff(target))
    ));
    out
}

/// Lists what the model charges for, and what it rewards, in the easiest solution.
fn reasons(round: Round, Rating { easiest, ways, .. }: &Rating) -> Reasons {
    let steps = easiest.steps();
    let steps_where = |test: &dyn Fn(&Step) -> bool| {
        let found: Vec<_> = steps.iter().filter(|step| test(step)).map(|it| it.spaced()).collect();
        (!found.is_empty()).then(|| listed(found, "and"))
    };
    let is_product = |step: &Step| step.operation == Operation::Multiply;
    let has_multiple_of = |step: &Step, unit: i64| {
        [step.left, step.right].iter().any(|it| it.to_integer() % unit == 0)
    };
    let is_known = |step: &Step| step.left <= TIMES_TABLES.cast_signed().into();
    let is_round = |step: &Step| has_multiple_of(step, 25) || has_multiple_of(step, 10);
    let highest = steps.iter().map(|step| step.result()).max().unwrap_or_default();
    let far = Number::from(round.target.cast_signed()) * 2;

    let mut hard = Vec::new();
    if *ways < FEW_WAYS {
        hard.push(format!("it has only {}", counted(ways, "way")));
    }
    if steps.len() > 3 {
        hard.push(format!("it takes {} steps", steps.len()));
    }
    if let Some(products) = steps_where(&|it| is_product(it) && !is_known(it) && !is_round(it)) {
        hard.push(format!("it needs the awkward {products}"));
    }
    if let Some(sums) =
        steps_where(&|it| !it.operation.binds_tightly() && it.right > SMALL_GAP.into())
    {
        hard.push(format!("it adds or takes away more than a small tile, in {sums}"));
    }
    if let Some(divisions) = steps_where(&|it| it.operation == Operation::Divide) {
        hard.push(format!("it takes dividing, in {divisions}"));
    }
    if highest > far {
        hard.push(format!("the way leads far past the target, to {highest}"));
    }

    let mut easy = Vec::new();
    if *ways >= MANY_WAYS {
        easy.push(format!("it has {ways} ways, counting each order of the steps"));
    }
    if steps.len() < 3 {
        easy.push(format!("it takes only {}", counted(steps.len(), "step")));
    }
    if let Some(products) = steps_where(&|it| is_product(it) && is_round(it) && it.result() <= far)
    {
        easy.push(format!("a round number is easy to multiply, as in {products}"));
    }
    Reasons { hard, easy }
}
