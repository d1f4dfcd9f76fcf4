//! One rating for people to read.

use super::rating::Rating;
use crate::engine::Report;
use crate::rules::calculator::{Solution, Solver, Ways};
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, decimal};
use crate::text::sentence;
use crate::text::table::Column;

pub const STORE_COSTS_A_PRESS: &str =
    "storing costs a press here, though some editions of the game make it free";

pub fn one(rating: &Rating, solver: &mut Solver) -> Report {
    let goal = rating.entry.goal;
    let Some(level) = &rating.entry.level else {
        let mut out = score(goal);
        out.aside(
            "The score is pace x stretch. Add --buttons to learn if the puzzle can be solved.",
        );
        return out;
    };
    let mut out = verdict(rating, solver);
    if let Some(solution) = rating.solution() {
        out.gap();
        let mut rows = vec![["start".to_owned(), level.start().display().to_string()]];
        for step in level.steps(solution.keys()) {
            rows.push([step.label.to_string(), step.after.display().to_string()]);
        }
        out.table([Column::text("press"), Column::number("display")], rows);
        out.gap();
        out.aside(format!("Score, which ignores the buttons: {}", decimal(goal.score())));
    }
    out
}

/// The score and its two factors.
pub fn score(goal: Goal) -> Report {
    let (gap, base, ops) = (goal.gap(), goal.base(), goal.ops);
    let mut out = Report::default();
    out.heading(format!("Score: {} ({})", decimal(goal.score()), goal.band().name()));
    out.item(format!("Pace: {} (gap {gap} / ops {ops})", decimal(goal.pace())));
    out.item(format!("Stretch: {} (1 + gap {gap} / {base})", decimal(goal.stretch())));
    out
}

pub fn headline(rating: &Rating) -> String {
    match rating.solution() {
        Some(solution) => {
            let presses = counted(solution.keys().len(), "press");
            format!("Solvable in {presses}, in {}.", counted(ways(solution.ways()), "way"))
        }
        None => format!("Not solvable within {}.", counted(rating.entry.goal.ops, "press")),
    }
}

/// For a level with buttons: whether it can be solved, its grade, and what is wrong with it.
pub fn verdict(rating: &Rating, solver: &mut Solver) -> Report {
    let mut out = Report::default();
    out.heading(headline(rating));
    if let Some(solution) = rating.solution() {
        out.say(format!("Grade: {}", grade(solution)));
    }
    for finding in rating.findings(solver) {
        match rating.solution() {
            None => out.say(finding),
            _ => out.heading(format!("Warning: {}{}", finding[..1].to_lowercase(), &finding[1..])),
        }
    }
    if let Some(question) = rating.open_question() {
        out.say(sentence(&question));
    }
    let is_proved = rating.lint.iter().flat_map(|lint| &lint.repair).any(|it| it.proof.is_some());
    if rating.is_unsolvable_with_store() && !is_proved {
        out.say(format!("Note that {STORE_COSTS_A_PRESS}."));
    }
    out
}

pub fn grade(solution: &Solution) -> String {
    match solution.grade().zip(solution.bits()) {
        Some((grade, bits)) => format!("{} ({bits:.2} bits)", grade.name()),
        None => "none, with so many ways".to_owned(),
    }
}

pub fn ways(ways: Ways) -> String {
    format!("{}{}", if ways.is_capped() { "at least " } else { "" }, ways.count())
}
