//! How a group has done at an assigned pack: who solved what, and how hard each puzzle was for
//! them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{CodeChecker, HandIn};
use crate::engine::{Item, PuzzleStatus, Record, Report};
use crate::rules::Grade;
use crate::text::numbers::{counted, joined, listed, minutes};
use crate::text::table::{Column, Table, optional_cell};

/// A puzzle plays as medium, hard or expert from these median times on, and also below these
/// percentages of unaided solvers. They are round guesses, and have not been fitted to players.
const GRADE_SECONDS: [u32; 3] = [45, 120, 300];
const GRADE_PERCENT_UNAIDED: [usize; 3] = [85, 65, 40];

/// With fewer players than this, a puzzle's grade is not compared with how it played.
const MIN_PLAYERS: usize = 3;

/// This much of 80 columns is left for the marks beside a name.
const WIDTH_OF_MARKS: usize = 48;
const MIN_MARK_WIDTH: usize = 3;

pub const NOT_HANDED_IN: &str = "not handed in";

pub struct Results {
    pub title: String,
    /// The players, no two of whom have the same name.
    pub players: Vec<HandIn>,
    pub puzzles: Vec<PuzzleResult>,
}

pub struct PuzzleResult {
    pub item: Item,
    pub solved: usize,
    tried: usize,
    /// How many of those who tried it did more than make a start.
    persevered: usize,
    unaided: usize,
    /// The median time of the players who solved the puzzle.
    median_seconds: Option<u32>,
    grade: Option<Grade>,
    /// The grade that the puzzle played as, if that is two or more grades from its own.
    played_as: Option<Grade>,
    /// The commonest wrong first move, and how many players made it.
    wrong_first_move: Option<(String, usize)>,
}

impl CodeChecker {
    /// Sums up each puzzle over these players, who keep their order.
    pub fn results(&mut self, players: Vec<HandIn>) -> Results {
        let items: Vec<_> = self.pack.items().collect();
        let puzzles = items.into_iter().map(|item| self.puzzle_result(item, &players)).collect();
        Results { title: self.pack.title.clone(), players, puzzles }
    }

    fn puzzle_result(&mut self, item: Item, players: &[HandIn]) -> PuzzleResult {
        let index = item.number - 1;
        let mut records: Vec<_> = players.iter().map(|it| &it.records[index]).collect();
        records.retain(|record| record.status() != PuzzleStatus::Untouched);
        let mut wrong_first_moves = BTreeMap::new();
        for word in records.iter().filter_map(|record| self.wrong_first_move(index, record)) {
            *wrong_first_moves.entry(word).or_insert(0) += 1;
        }
        let solvers: Vec<_> = records.iter().filter(|record| record.is_solved()).collect();
        let median_seconds = median(solvers.iter().filter_map(|it| it.seconds()).collect());
        let unaided = solvers.iter().filter(|record| !record.is_aided()).count();

        let grade = self.grade(index);
        let persevered = records.iter().filter(|it| it.has_ended() || it.dead_ends() > 0).count();
        let played_as = (persevered >= MIN_PLAYERS)
            .then(|| played_as(100 * unaided / persevered, median_seconds.unwrap_or(0)));
        let is_far =
            |played: &Grade| grade.is_some_and(|it| (it as u8).abs_diff(*played as u8) > 1);
        PuzzleResult {
            item,
            solved: solvers.len(),
            tried: records.len(),
            persevered,
            unaided,
            median_seconds,
            grade,
            played_as: played_as.filter(is_far),
            wrong_first_move: wrong_first_moves
                .into_iter()
                .min_by_key(|(_, count)| Reverse(*count)),
        }
    }
}

fn played_as(percent_unaided: usize, median_seconds: u32) -> Grade {
    let by_share = GRADE_PERCENT_UNAIDED.iter().filter(|&&limit| percent_unaided < limit).count();
    let by_time = GRADE_SECONDS.iter().filter(|&&limit| median_seconds >= limit).count();
    Grade::ALL[by_share.max(by_time)]
}

fn median(mut values: Vec<u32>) -> Option<u32> {
    values.sort_unstable();
    let high = *values.get(values.len() / 2)?;
    let low = values[(values.len() - 1) / 2];
    Some(low.midpoint(high))
}

impl PuzzleResult {
    /// Returns a sentence if nobody solved the puzzle, or if it played far from its grade.
    pub fn surprise(&self) -> Option<String> {
        let Self { item, tried, persevered, unaided, median_seconds, .. } = self;
        if self.solved == 0 && *tried > 0 && item.can_be_won() {
            let players = counted(tried, "player");
            return Some(format!(
                "Nobody has solved puzzle {}, of {players} who tried.",
                item.number
            ));
        }
        let (played_as, grade) = self.played_as.zip(self.grade)?;
        let time = median_seconds.map(|it| format!(", and the median time is {}", minutes(it)));
        Some(format!(
            "Puzzle {} played much {} than its grade, {}: {unaided} of the {persevered} who kept at \
             it solved it unaided{}.",
            item.number,
            if played_as > grade { "harder" } else { "easier" },
            grade.name(),
            time.unwrap_or_default(),
        ))
    }
}

impl Results {
    /// Says how many players there are, and how many of a list are `absent`.
    pub fn turnout(&self, absent: &str) -> String {
        let missing = self.players.iter().filter(|it| it.is_missing).count();
        let players = counted(self.players.len() - missing, "player");
        if missing == 0 { players } else { format!("{players}, and {missing} {absent}") }
    }

    /// Returns the grid of players by puzzles, as text.
    pub fn grid(&self) -> Report {
        let mut report = Report::default();
        let marks = self.players.iter().flat_map(|it| &it.records).map(Record::mark);
        let width = marks.map(|mark| mark.chars().count()).fold(MIN_MARK_WIDTH, usize::max);
        let padded =
            |cells: Vec<String>| joined(cells.iter().map(|it| format!("{it:<width$}")), " ");
        for puzzles in self.puzzles.chunks(WIDTH_OF_MARKS / (width + 1)) {
            let numbers = || puzzles.iter().map(|puzzle| puzzle.item.number);
            let headings = padded(numbers().map(|number| number.to_string()).collect());
            let rows = self.players.iter().map(|it| {
                let marks = numbers().map(|number| it.records[number - 1].mark());
                let solved = (!it.is_missing).then(|| it.solved());
                let marks =
                    if it.is_missing { NOT_HANDED_IN.to_owned() } else { padded(marks.collect()) };
                [it.player.clone(), optional_cell(solved), marks]
            });
            let columns =
                [Column::name("player"), Column::number("solved"), Column::text("puzzle")];
            report
                .table(columns, [[String::new(), String::new(), headings]].into_iter().chain(rows));
            report.gap();
        }
        report.aside(Record::MARKS);
        report
    }

    pub fn puzzles_table(&self) -> Table {
        let row = |puzzle: &PuzzleResult| {
            let percent = (100 * puzzle.solved + puzzle.tried / 2).checked_div(puzzle.tried);
            let wrong_first_move = puzzle.wrong_first_move.as_ref();
            [
                puzzle.item.number.to_string(),
                puzzle.item.label().to_owned(),
                puzzle.tried.to_string(),
                optional_cell(percent.map(|percent| format!("{percent}%"))),
                optional_cell(puzzle.median_seconds.map(minutes)),
                optional_cell(puzzle.grade.map(Grade::name)),
                optional_cell(wrong_first_move.map(|(word, count)| format!("{word} (by {count})"))),
            ]
        };
        let columns = [
            Column::number("#"),
            Column::name("puzzle"),
            Column::number("tried"),
            Column::number("solved"),
            Column::number("median time"),
            Column::text("grade"),
            Column::name("wrong first move"),
        ];
        Table::new(columns, self.puzzles.iter().map(row))
    }

    /// Returns a sentence about each puzzle that stands out.
    pub fn remarks(&self) -> Vec<String> {
        let numbers = |is_wanted: &dyn Fn(&PuzzleResult) -> bool| {
            let wanted: Vec<_> = self.puzzles.iter().filter(|it| is_wanted(it)).collect();
            let noun = if wanted.len() == 1 { "puzzle" } else { "puzzles" };
            let numbers = listed(wanted.iter().map(|it| it.item.number.to_string()), "and");
            (!wanted.is_empty()).then(|| format!("{noun} {numbers}"))
        };
        let untried = numbers(&|it| it.tried == 0).map(|it| format!("Nobody has tried {it}."));
        let unwinnable = numbers(&|it| !it.item.can_be_won())
            .map(|it| format!("The computer always wins {it}, so results are out of the others."));
        let surprises = self.puzzles.iter().filter_map(PuzzleResult::surprise);
        let is_begun = self.puzzles.iter().any(|it| it.tried > 0);
        let has_others = self.puzzles.iter().any(|it| it.item.can_be_won());
        surprises
            .chain(untried.filter(|_| is_begun))
            .chain(unwinnable.filter(|_| has_others))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_plays_as_hard_as_its_share_or_its_time_says() {
        let cases = [(100, 10), (80, 10), (100, 130), (30, 10)];
        assert_eq!(cases.map(|(percent, seconds)| played_as(percent, seconds)), Grade::ALL);
        let medians = [vec![], vec![9], vec![9, 1], vec![9, 1, 2]].map(median);
        assert_eq!(medians, [None, Some(9), Some(5), Some(2)]);
    }
}
