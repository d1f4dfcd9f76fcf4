//! Ratings for people to read.

use super::rating::{Rating, Verdict};
use crate::engine::Report;
use crate::rules::calculator::{Grade, Level, Solution, Ways};
use crate::text::cells::optional_cell;
use crate::text::numbers::{counted, decimal, joined};
use crate::text::table::Column;

pub fn one(rating: &Rating) -> Report {
    let mut out = Report::default();
    let puzzle = rating.entry.puzzle;
    if let Some(level) = &rating.entry.level {
        match rating.solution() {
            Some(solution) => write_solution(level, solution, rating.spare_moves(), &mut out),
            None => out.heading(format!("Not solvable within {}.", counted(puzzle.ops, "press"))),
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

fn ways(ways: Ways) -> String {
    format!("{}{}", if ways.is_capped() { "at least " } else { "" }, ways.count())
}

/// Each rating comes with its level's number.
pub fn pack_table(pack: &[(usize, Rating)]) -> Report {
    let mut out = Report::default();
    if pack.is_empty() {
        out.say("There are no levels to show.");
        return out;
    }
    let columns = [
        Column::number("#"),
        Column::name("name"),
        Column::number("presses"),
        Column::number("ways").optional(2),
        Column::number("bits").optional(4),
        Column::text("grade"),
        Column::number("score").optional(1),
        Column::text("band").optional(0),
        Column::text("note").optional(3),
    ];
    out.table(columns, pack.iter().map(|(number, rating)| row(*number, rating)));
    out
}

pub fn pack_summary(pack: &[(usize, Rating)]) -> Report {
    let mut out = Report::default();
    out.gap();
    out.say(tally(pack));
    if let Some(order) = order(pack) {
        out.say(order);
    }
    out
}

fn row(number: usize, rating: &Rating) -> [String; 9] {
    let (puzzle, solution) = (rating.entry.puzzle, rating.solution());
    let grade = if rating.verdict == Verdict::Unsolvable {
        Some("unsolvable")
    } else {
        rating.grade().map(Grade::name)
    };
    [
        number.to_string(),
        rating.entry.name.clone(),
        optional_cell(
            solution.map(|solution| format!("{} of {}", solution.keys().len(), puzzle.ops)),
        ),
        optional_cell(solution.map(|solution| ways(solution.ways()))),
        optional_cell(rating.bits().map(|bits| format!("{bits:.2}"))),
        optional_cell(grade),
        decimal(puzzle.score()),
        // Beside a grade, a second word for difficulty would only confuse.
        optional_cell((rating.verdict == Verdict::NoButtons).then(|| puzzle.band().name())),
        optional_cell(
            (rating.spare_moves() > 0).then(|| format!("{} spare", rating.spare_moves())),
        ),
    ]
}

fn tally(pack: &[(usize, Rating)]) -> String {
    let count =
        |test: &dyn Fn(&Rating) -> bool| pack.iter().filter(|(_, rating)| test(rating)).count();
    let grades =
        Grade::ALL.map(|grade| (count(&|rating| rating.grade() == Some(grade)), grade.name()));
    let others = [
        (
            count(&|rating| rating.solution().is_some() && rating.grade().is_none()),
            "with too many ways to grade",
        ),
        (count(&|rating| rating.verdict == Verdict::NoButtons), "without buttons"),
        (count(&|rating| rating.verdict == Verdict::Unsolvable), "unsolvable"),
    ];
    let parts = grades
        .iter()
        .chain(&others)
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"));
    let spare = match count(&|rating| rating.spare_moves() > 0) {
        0 => String::new(),
        count => format!(" Spare moves in {count}."),
    };
    format!("{}: {}.{spare}", counted(pack.len(), "level"), joined(parts, ", "))
}

fn order(pack: &[(usize, Rating)]) -> Option<String> {
    let graded: Vec<_> =
        pack.iter().filter_map(|(number, rating)| Some((*number, rating.bits()?))).collect();
    let steps = graded.iter().zip(graded.get(1..).filter(|later| !later.is_empty())?);
    let falls: Vec<_> = steps
        .map(|((_, before), (number, bits))| (*number, before - bits))
        .filter(|(_, fall)| *fall >= 0.005)
        .collect();
    Some(match falls.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
        None => "Each level is at least as hard as the one before.".to_owned(),
        Some((number, fall)) => format!(
            "{} easier than the one before; the largest fall is {fall:.2} bits, at #{number}.",
            if falls.len() == 1 {
                "1 level is".to_owned()
            } else {
                format!("{} levels are", falls.len())
            }
        ),
    })
}
