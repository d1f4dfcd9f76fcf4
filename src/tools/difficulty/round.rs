//! In words, how hard people find a round of Countdown, and why.

use crate::engine::Report;
use crate::rules::Grade;
use crate::rules::arithmetic::{Number, Operation, Step};
use crate::rules::countdown::model::TIMES_TABLES;
use crate::rules::countdown::{Rating, Round, points};
use crate::text::numbers::{counted, joined, listed};

/// From so many ways on, they are named as a help, and below so few as a cause of difficulty.
const MANY_WAYS: u64 = 100;
const FEW_WAYS: u64 = 10;

/// The most that one small tile adds or takes away.
const SMALL_GAP: i64 = 10;

pub fn report(round: Round, rating: &Rating) -> Report {
    let mut out = Report::default();
    out.heading(format!("Solvable. Grade: {}.", rating.grade().name()));
    out.say(format!("The easiest solution: {} = {}.", rating.easiest, round.target));
    if let steps @ [_, _, ..] = &rating.easiest.steps()[..] {
        let steps = steps.iter().map(|step| format!("{} = {}", step.spaced(), step.result()));
        out.say(format!("Step by step: {}.", joined(steps, ", ")));
    }
    out.say(format!(
        "On the show, one of the two contestants would find a solution about {:.0}% of the time.",
        (rating.solved * 100.0).clamp(1.0, 99.0)
    ));
    if rating.easiest.steps().is_empty() {
        out.say("The target is one of the tiles.");
        return out;
    }
    let [hard, easy] = reasons(round, rating);
    let hard = if hard.is_empty() || rating.grade() == Grade::Easy {
        "nothing in particular"
    } else {
        &hard
    };
    out.say(format!("What makes it hard: {hard}."));
    if !easy.is_empty() {
        out.say(format!("What helps: {easy}."));
    }
    out
}

pub fn unsolvable(round: Round, nearest: u64) -> Report {
    let (mut out, Round { tiles, target }) = (Report::default(), round);
    out.heading(format!("Not solvable: nothing makes {target} from {tiles}."));
    let way = Round { target: nearest, ..round }.solution().unwrap_or_default();
    out.say(format!(
        "The nearest is {way} = {nearest}, for {} points.",
        points(nearest.abs_diff(target))
    ));
    out
}

/// What the model charges for, and what it rewards, in the easiest solution.
fn reasons(round: Round, Rating { easiest, ways, .. }: &Rating) -> [String; 2] {
    let steps = easiest.steps();
    let those = |test: &dyn Fn(&Step) -> bool| {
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
    let hard = vec![
        (*ways < FEW_WAYS).then(|| format!("it has only {}", counted(ways, "way"))),
        (steps.len() > 3).then(|| format!("it takes {} steps", steps.len())),
        those(&|it| is_product(it) && !is_known(it) && !is_round(it))
            .map(|it| format!("it needs the awkward {it}")),
        those(&|it| !it.operation.binds_tightly() && it.right > SMALL_GAP.into())
            .map(|it| format!("it adds or takes away more than a small tile, in {it}")),
        those(&|it| it.operation == Operation::Divide)
            .map(|it| format!("it takes dividing, in {it}")),
        (highest > Number::from(round.target.cast_signed()) * 2)
            .then(|| format!("the way leads far past the target, to {highest}")),
    ];
    let easy = vec![
        (*ways >= MANY_WAYS)
            .then(|| format!("it has {ways} ways, counting each order of the steps")),
        (steps.len() < 3).then(|| format!("it takes only {}", counted(steps.len(), "step"))),
        those(&|it| {
            is_product(it)
                && is_round(it)
                && it.result() <= Number::from(round.target.cast_signed()) * 2
        })
        .map(|it| format!("a round number is easy to multiply, as in {it}")),
    ];
    [hard, easy].map(|causes| joined(causes.into_iter().flatten(), "; "))
}
