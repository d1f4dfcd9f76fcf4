//! One rating for people to read.

use super::rating::{Rating, Verdict};
use crate::engine::Report;
use crate::rules::calculator::{Level, Solution, Ways};
use crate::text::numbers::{counted, decimal};
use crate::text::table::Column;

pub const STORE_COSTS_A_PRESS: &str =
    "storing costs a press here, though some editions of the game make it free";

pub fn one(rating: &Rating) -> Report {
    let mut out = Report::default();
    let puzzle = rating.entry.puzzle;
    if let Some(level) = &rating.entry.level {
        match rating.solution() {
            Some(solution) => write_solution(level, solution, rating.spare_moves(), &mut out),
            None => out.heading(format!("Not solvable within {}.", counted(puzzle.ops, "press"))),
        }
        if rating.is_unsolvable_with_store() {
            out.say(format!("Note that {STORE_COSTS_A_PRESS}."));
        }
        out.gap();
    }
    let (gap, base, ops) = (puzzle.gap(), puzzle.base(), puzzle.ops);
    out.heading(format!("Score: {} ({})", decimal(puzzle.score()), puzzle.band().name()));
    out.item(format!("Pace: {} (gap {gap} / ops {ops})", decimal(puzzle.pace())));
    out.item(format!("Stretch: {} (1 + gap {gap} / {base})", decimal(puzzle.stretch())));
    out.aside(match rating.verdict {
        Verdict::NoButtons => {
            "The score is pace x stretch. Add --buttons to learn if the puzzle can be solved."
        }
        _ => "The score is pace x stretch. It ignores the buttons, so trust the grade.",
    });
    out
}

fn write_solution(level: &Level, solution: &Solution, spare: u64, out: &mut Report) {
    let presses = counted(solution.keys().len(), "press");
    out.heading(format!("Solvable in {presses}, in {}.", counted(ways(solution.ways()), "way")));
    match solution.grade().zip(solution.bits()) {
        Some((grade, bits)) => out.say(format!("Grade: {} ({bits:.2} bits)", grade.name())),
        None => out.say("With so many ways, it gets no grade."),
    }
    if spare > 0 {
        out.heading(format!("Warning: the level has {}.", counted(spare, "spare move")));
    }
    out.gap();
    let start = ["start".to_owned(), level.start().display().to_string()];
    let steps = level
        .steps(solution.keys())
        .map(|step| [step.label.to_string(), step.after.display().to_string()]);
    out.table([Column::text("press"), Column::number("display")], [start].into_iter().chain(steps));
}

pub fn ways(ways: Ways) -> String {
    format!("{}{}", if ways.is_capped() { "at least " } else { "" }, ways.count())
}
