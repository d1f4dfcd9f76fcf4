//! A list of levels for people to read, with what the lint has found under it.

use std::fmt::Display;

use super::parameter::Parameter;
use super::phrases::ways;
use super::rating::LevelRating;
use crate::difficulty::ROWS_PER_TABLE;
use crate::difficulty::chance::{Skills, chance_in_percent};
use crate::engine::Report;
use crate::levels::Place;
use crate::rules::Grade;
use crate::text::capitalized;
use crate::text::numbers::{decimal, joined, two_decimals};
use crate::text::table::{Column, optional_cell};

/// A table of levels. It holds its rows until it is printed, to measure its columns.
#[derive(Default)]
pub struct RatingTable {
    /// The parameter in the first column. With `None`, that column holds the rows' numbers.
    parameter: Option<Parameter>,
    rows: Vec<[String; 13]>,
    /// The skills of the player whose chances the table shows, if any.
    skills: Option<Skills>,
    /// What `--lint` found, to stand under the rows.
    findings: Report,
    remarks: Report,
}

impl RatingTable {
    pub fn along(parameter: Parameter, skills: Option<Skills>) -> Self {
        Self { parameter: Some(parameter), skills, ..Self::default() }
    }

    pub fn of_file(skills: Option<Skills>) -> Self {
        Self { skills, ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.rows.len() == ROWS_PER_TABLE
    }

    /// Adds a level under its number in a file, where it has a `place`, or else under its value of the
    /// parameter.
    pub fn push(&mut self, key: impl Display, place: Option<&Place>, rating: &LevelRating) {
        let (goal, solution) = (rating.entry.goal, rating.solution());
        let is_unsolvable = rating.is_unsolvable();
        let item = |sentences| {
            let name = || format!("{} {key}", self.parameter.map_or("", Parameter::name));
            format!(
                "{}: {}",
                place.map_or_else(name, |it| capitalized(&it.to_string())),
                joined(sentences, " ")
            )
        };
        if !rating.problems().is_empty() {
            self.findings.item(item(rating.findings_in_list()));
        }
        if let remarks @ [_, ..] = &rating.remarks()[..] {
            self.remarks.item(item(remarks.iter().map(|(_, sentence)| sentence.clone()).collect()));
        }
        let grade =
            if is_unsolvable { Some("unsolvable") } else { rating.grade().map(Grade::name) };
        // Beside a grade, a second measure of difficulty would only confuse.
        let scored = rating.entry.level.is_none().then_some(goal);
        let factored = scored.filter(|_| self.parameter.is_some());
        let spare = Some(rating.spare_moves()).filter(|&count| count > 0);
        self.rows.push([
            key.to_string(),
            optional_cell(place.map(|place| place.line)),
            rating.entry.name.clone(),
            optional_cell(solution.map(|it| format!("{} of {}", it.presses(), goal.ops))),
            optional_cell(solution.map(|it| ways(it.ways()))),
            optional_cell(rating.bits().map(two_decimals)),
            optional_cell(grade),
            optional_cell(factored.map(|goal| decimal(goal.pace()))),
            optional_cell(factored.map(|goal| decimal(goal.stretch()))),
            optional_cell(scored.map(|goal| decimal(goal.score()))),
            optional_cell(scored.map(|goal| goal.band().name())),
            optional_cell(spare.map(|count| format!("{count} spare"))),
            optional_cell(
                self.skills.and_then(|it| it.chance_at_level(rating)).map(chance_in_percent),
            ),
        ]);
    }

    /// Returns the table of the rows so far, and empties it.
    pub fn take(&mut self) -> Report {
        let columns = [
            Column::number(self.parameter.map_or("#", Parameter::name)),
            Column::number("line").optional(1),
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
            Column::number("chance"),
        ];
        let mut out = Report::default();
        out.table(columns, self.rows.drain(..));
        if !self.findings.blocks.is_empty() {
            out.gap();
            out.blocks.append(&mut self.findings.blocks);
        }
        if !self.remarks.blocks.is_empty() {
            out.gap();
            out.say("Matters of taste:");
            out.blocks.append(&mut self.remarks.blocks);
        }
        out
    }
}
