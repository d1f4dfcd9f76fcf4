//! Ratings as rows of a table, for a pack or a range.

use crate::engine::Report;
use crate::pages::estimator::rating::{Rating, Verdict};
use crate::pages::estimator::text::{headline, ways};
use crate::rules::Grade;
use crate::rules::calculator::Solver;
use crate::text::cells::optional_cell;
use crate::text::numbers::{decimal, joined, two_decimals};
use crate::text::table::Column;

/// Holds its rows until it is printed, to measure its columns.
pub struct RatingTable {
    /// Of the first column, which tells the levels apart.
    title: &'static str,
    rows: Vec<[String; 11]>,
    /// What `--lint` found, to stand under the rows.
    findings: Report,
}

impl RatingTable {
    pub fn new(title: &'static str) -> Self {
        Self { title, rows: Vec::new(), findings: Report::default() }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// `shows_factors` adds those of the score.
    pub fn push(&mut self, key: String, rating: &Rating, shows_factors: bool) {
        let (puzzle, solution) = (rating.entry.puzzle, rating.solution());
        if !rating.problems().is_empty() {
            self.findings.item(self.describe_problems(&key, rating));
        }
        let grade = match rating.verdict {
            Verdict::Unsolvable => Some("unsolvable"),
            _ => rating.grade().map(Grade::name),
        };
        // Beside a verdict, a second measure of difficulty would only confuse.
        let scored = (rating.verdict == Verdict::NoButtons).then_some(puzzle);
        let factored = scored.filter(|_| shows_factors);
        let spare = Some(rating.spare_moves()).filter(|&count| count > 0);
        self.rows.push([
            key,
            rating.entry.name.clone(),
            optional_cell(solution.map(|it| format!("{} of {}", it.keys().len(), puzzle.ops))),
            optional_cell(solution.map(|it| ways(it.ways()))),
            optional_cell(rating.bits().map(two_decimals)),
            optional_cell(grade),
            optional_cell(factored.map(|puzzle| decimal(puzzle.pace()))),
            optional_cell(factored.map(|puzzle| decimal(puzzle.stretch()))),
            optional_cell(scored.map(|puzzle| decimal(puzzle.score()))),
            optional_cell(scored.map(|puzzle| puzzle.band().name())),
            optional_cell(spare.map(|count| format!("{count} spare"))),
        ]);
    }

    fn describe_problems(&self, key: &str, rating: &Rating) -> String {
        let (title, name) = (self.title, &rating.entry.name);
        let level =
            if title == "#" { format!("#{key} {name:.40}") } else { format!("{title} {key}") };
        let verdict = (rating.verdict == Verdict::Unsolvable).then(|| headline(rating));
        let sentences = verdict.into_iter().chain(rating.findings(&mut Solver::quick()));
        format!("{}: {}", level.trim_end(), joined(sentences, " "))
    }

    /// The rows so far, which it then forgets.
    pub fn take(&mut self) -> Report {
        let columns = [
            Column::number(self.title),
            Column::name("name"),
            Column::number("presses"),
            Column::number("ways").optional(2),
            Column::number("bits").optional(4),
            Column::text("grade"),
            Column::number("pace").optional(0),
            Column::number("stretch").optional(0),
            Column::number("score").optional(3),
            Column::text("band").optional(1),
            Column::text("note").optional(3),
        ];
        let mut out = Report::default();
        out.table(columns, self.rows.drain(..));
        if !self.findings.blocks.is_empty() {
            out.gap();
            out.blocks.append(&mut self.findings.blocks);
        }
        out
    }
}
