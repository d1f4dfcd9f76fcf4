//! What is known of one level, and its JSON and CSV forms.

use serde::{Serialize, Serializer};

use crate::rules::calculator::{Button, Grade, Solution, Solver, TooLarge};
use crate::store::levels::Entry;
use crate::text::cells::{optional_cell, text_cell};
use crate::text::numbers::{decimal, joined};
use crate::tools::export::Record;

pub struct Rating {
    pub entry: Entry,
    pub verdict: Verdict,
}

#[derive(PartialEq, Eq)]
pub enum Verdict {
    NoButtons,
    Unsolvable,
    Solved(Solution),
}

impl Rating {
    pub fn new(entry: Entry, solver: &mut Solver) -> Result<Self, TooLarge> {
        let verdict = match &entry.level {
            Some(level) => solver.solve(level)?.map_or(Verdict::Unsolvable, Verdict::Solved),
            None => Verdict::NoButtons,
        };
        Ok(Self { entry, verdict })
    }

    pub fn solution(&self) -> Option<&Solution> {
        match &self.verdict {
            Verdict::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    pub fn bits(&self) -> Option<f64> {
        self.solution()?.bits()
    }

    pub fn grade(&self) -> Option<Grade> {
        self.solution()?.grade()
    }

    pub fn spare_moves(&self) -> u64 {
        self.solution()
            .map_or(0, |solution| self.entry.puzzle.ops.get() - solution.keys().len() as u64)
    }

    fn solvable(&self) -> Option<bool> {
        (self.verdict != Verdict::NoButtons).then(|| self.solution().is_some())
    }

    pub fn figures(&self) -> Figures<'_> {
        let (puzzle, solution) = (self.entry.puzzle, self.solution());
        Figures {
            name: None,
            start: puzzle.start,
            target: puzzle.target,
            ops: puzzle.ops.get(),
            score: puzzle.score(),
            band: puzzle.band().name(),
            analysis: self.solvable().map(|solvable| Analysis {
                solvable,
                shortest: solution.map(|solution| solution.keys().len()),
                solution: solution.map(|solution| Labels(solution.keys())),
                ways: solution.map(|solution| solution.ways().count()),
                bits: self.bits(),
                grade: self.grade().map(Grade::name),
            }),
        }
    }
}

#[derive(Serialize)]
pub struct Figures<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    start: i64,
    target: i64,
    ops: u64,
    score: f64,
    band: &'static str,
    #[serde(flatten)]
    analysis: Option<Analysis<'a>>,
}

#[derive(Serialize)]
struct Analysis<'a> {
    solvable: bool,
    shortest: Option<usize>,
    solution: Option<Labels<'a>>,
    ways: Option<u32>,
    bits: Option<f64>,
    grade: Option<&'static str>,
}

struct Labels<'a>(&'a [Button]);

impl Serialize for Labels<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Button::to_string))
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Figures { name: Some(&self.entry.name), ..self.figures() }.serialize(serializer)
    }
}

impl Record for Rating {
    fn columns() -> Vec<&'static str> {
        [
            &Entry::columns()[..],
            &["score", "band", "solvable", "shortest", "ways", "bits", "grade", "solution"],
        ]
        .concat()
    }

    fn cells(&self) -> Vec<String> {
        let (puzzle, solution) = (self.entry.puzzle, self.solution());
        let figures = [
            decimal(puzzle.score()),
            puzzle.band().name().to_owned(),
            optional_cell(self.solvable()),
            optional_cell(solution.map(|solution| solution.keys().len())),
            optional_cell(solution.map(|solution| solution.ways().count())),
            optional_cell(self.bits().map(|bits| format!("{bits:.2}"))),
            optional_cell(self.grade().map(Grade::name)),
            optional_cell(solution.map(|solution| text_cell(&joined(solution.keys(), " ")))),
        ];
        self.entry.cells().into_iter().chain(figures).collect()
    }
}
