//! One level's rating, for people to read.

use super::phrases::{about_store, grade, score};
use super::rating::LevelRating;
use crate::engine::Report;
use crate::rules::calculator::Solver;
use crate::rules::formula::Goal;
use crate::text::numbers::decimal;
use crate::text::sentence;
use crate::text::table::Column;

/// Returns the verdict with a solution step by step, or the score of a level without buttons.
pub fn full_report(rating: &LevelRating, solver: &mut Solver) -> Report {
    let goal = rating.entry.goal;
    let Some(level) = &rating.entry.level else {
        let mut out = score_report(goal);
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

/// Returns the score and its two factors.
fn score_report(goal: Goal) -> Report {
    let (gap, base, ops) = (goal.gap(), goal.base(), goal.ops);
    let mut out = Report::default();
    out.heading(format!("Score: {}", score(goal)));
    out.item(format!("Pace: {} (gap {gap} / ops {ops})", decimal(goal.pace())));
    out.item(format!("Stretch: {} (1 + gap {gap} / {base})", decimal(goal.stretch())));
    out
}

/// Returns whether a level with buttons can be solved, its grade, and what is wrong with it.
pub fn verdict(rating: &LevelRating, solver: &mut Solver) -> Report {
    let mut out = Report::default();
    out.heading(rating.headline());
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
        out.extend([about_store("Note that")]);
    }
    out
}
