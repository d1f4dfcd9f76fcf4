//! After a calculator game: a verdict on each press, and a shortest solution.

use super::Calc;
use super::analysis::{Loss, Way};
use crate::engine::{
    Game, Outcome, Report, Review, ReviewedMove, Suggestion, Tone, Verdict, excerpt,
};
use crate::rules::Limits;
use crate::rules::calculator::{Button, Proof, Solver, Step};
use crate::text::cells::optional_cell;
use crate::text::numbers::{counted, joined};
use crate::text::table::Column;

const PRESSES_IN_DIGEST: usize = 12;
const PRESSES_IN_SOLUTION: usize = 20;

pub fn review(game: &Calc, limits: &Limits) -> Review {
    let best: Vec<_> = game.level.steps(game.solution.keys()).collect();
    let (mut conclusion, mut digest) = (Report::default(), Report::default());
    let Some(last) = best.last() else {
        let trick = "The start was the target, so there was nothing to press.".to_owned();
        digest.say(&trick);
        return Review { trick, moves: Vec::new(), conclusion, digest };
    };
    let before_last =
        best.iter().rev().nth(1).map_or(game.level.start(), |step| step.after).display();
    let trick = format!(
        "The trick: work backwards. Ask which key could have made {}. Here {} makes it from \
         {before_last}, so aim for {before_last}, and ask again.",
        last.after.display(),
        last.label
    );

    let made = game.steps.len();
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
            format!("You gave up with {} left.", counted(game.presses_left(), "press"))
        }
        _ if made == best.len() => "Nobody can do it in fewer presses.".to_owned(),
        _ => format!("You took {made} presses where {} would do.", best.len()),
    };
    let proof = fatal.and_then(|press| {
        Proof::find(game.level.keypad(), game.position_after(press), game.level.target())
    });
    let reason = proof.map(|proof| {
        Tone::Normal.message(format!("From there on, no number of presses could win. {proof}"))
    });
    conclusion.heading(outcome(""));
    conclusion.extend(reason.clone());
    if made != best.len() || game.outcome() != Some(Outcome::Won) {
        conclusion.say(solution(game));
    }
    compare(&game.steps, &best, fatal, &mut digest);
    digest.gap();
    digest.heading(outcome(", marked !"));
    digest.extend(reason);
    digest.say(&trick);
    Review { trick, moves, conclusion, digest }
}

fn judge(game: &Calc, index: usize, ways: &[Option<Way>], loss: Option<Loss>) -> ReviewedMove {
    let way = |presses: usize| ways.get(presses).copied().flatten();
    let (verdict, remark) = match (way(index), way(index + 1)) {
        _ if loss.and_then(Loss::fatal_press) == Some(index + 1) => {
            (Verdict::Mistake, "no way leads on from there")
        }
        _ if loss.is_some_and(|loss| index >= loss.lost_after) => {
            (Verdict::Hopeless, "no press could win by then")
        }
        (Some(before), Some(after)) if after.presses < before.presses => {
            (Verdict::Best, "on a shortest way")
        }
        (Some(_), Some(_)) => (Verdict::Fair, "a detour"),
        _ => (Verdict::Unknown, "the search gave up here"),
    };
    let is_improvable = matches!(verdict, Verdict::Fair | Verdict::Mistake);
    let better = way(index).and_then(|way| way.first_key).filter(|_| is_improvable);
    ReviewedMove {
        verdict,
        text: format!("{}: {remark}.", describe(&game.steps[index])),
        better: better.map(|key| Suggestion {
            word: game.position_after(index).label(key).to_string(),
            ..Suggestion::new(key)
        }),
    }
}

/// The player's presses beside a shortest solution.
fn compare(made: &[Step], best: &[Step], fatal: Option<usize>, out: &mut Report) {
    let length = best.len().max(made.len());
    let shown = excerpt(length, fatal.unwrap_or(0), PRESSES_IN_DIGEST);
    let cell = |step: Option<&Step>| optional_cell(step.map(describe));
    let row = |index: usize| {
        let mark = if fatal == Some(index + 1) { "!" } else { "" };
        [format!("{mark}{}", index + 1), cell(made.get(index)), cell(best.get(index))]
    };
    out.table(
        [Column::number("#"), Column::name("you"), Column::name("shortest")],
        shown.clone().map(row),
    );
    if length > PRESSES_IN_DIGEST {
        out.say(format!("(Presses {} to {} of {length}.)", shown.start + 1, shown.end));
    }
}

pub fn solution(game: &Calc) -> String {
    let keys = game.solution.keys();
    let steps = game.level.steps(keys).take(PRESSES_IN_SOLUTION).map(|step| describe(&step));
    let rest = match keys.len().saturating_sub(PRESSES_IN_SOLUTION) {
        0 => String::new(),
        count => format!(", and {}, which numgames difficulty lists", counted(count, "more press")),
    };
    format!("A solution from {}: {}{rest}.", game.level.start().display(), joined(steps, ", "))
}

fn describe(step: &Step) -> String {
    match step.label {
        Button::Store => format!("Store keeps {}", step.after.display()),
        Button::Grow(_) => step.label.to_string(),
        label => format!("{label} gives {}", step.after.display()),
    }
}
