//! One pupil's way through a mark book, and what they found hard.

use std::sync::Arc;

use super::MarkBook;
use crate::engine::{Context, Item, Pack, PuzzleStatus, Record};
use crate::error::Result;
use crate::store::scores::{PupilId, Task, Work};
use crate::teaching::HandIn;
use crate::teaching::class_list::Owner;
use crate::text::table::{Column, Table};

pub struct Progress<'a> {
    pub tasks: Vec<TaskProgress<'a>>,
}

pub struct TaskProgress<'a> {
    pub task: &'a Task,
    /// The task's pack and all the pupil's work on it, if they have any.
    pub work: Option<(Arc<Pack>, HandIn)>,
}

impl<'a> Progress<'a> {
    pub fn of(book: &'a MarkBook, pupil: PupilId, context: &mut Context) -> Result<Self> {
        let is_own = |work: &Work| book.list.owner(work) == Owner::Pupil(pupil);
        let mut tasks = Vec::new();
        for task in &book.tasks {
            let mut work = None;
            if task.works.iter().any(is_own) {
                let (checker, submissions) = book.check(task, is_own, context)?;
                let own = submissions
                    .rows(&book.list, &checker.pack)
                    .into_iter()
                    .find(|row| row.pupil == Some(pupil));
                work = own.map(|row| (checker.pack, row.hand_in));
            }
            tasks.push(TaskProgress { task, work });
        }
        Ok(Self { tasks })
    }

    /// Returns a table of how the pupil did at each game, over the puzzles that they tried.
    pub fn by_game(&self) -> Table {
        let mut games: Vec<(&str, Vec<&Record>)> = Vec::new();
        for (_, record) in self.tasks.iter().flat_map(TaskProgress::tried) {
            let title = record.attempts[0].puzzle.info().title;
            match games.iter_mut().find(|(known, _)| *known == title) {
                Some((_, records)) => records.push(record),
                None => games.push((title, vec![record])),
            }
        }
        let row = |(title, records): (&str, Vec<&Record>)| {
            let solved = || records.iter().filter(|record| record.is_solved());
            let unaided = solved().filter(|record| !record.is_aided());
            let dead_ends: usize = records.iter().map(|record| record.dead_ends()).sum();
            let [tried, solved, unaided, dead_ends] =
                [records.len(), solved().count(), unaided.count(), dead_ends]
                    .map(|it| it.to_string());
            [title.to_owned(), tried, solved, unaided, dead_ends]
        };
        let [tried, solved, unaided, dead_ends] =
            ["tried", "solved", "unaided", "dead ends"].map(Column::number);
        Table::new(
            [Column::text("game"), tried, solved, unaided, dead_ends],
            games.into_iter().map(row),
        )
    }
}

impl TaskProgress<'_> {
    /// Returns the puzzles that the pupil tried, of those that can be won.
    fn tried(&self) -> impl Iterator<Item = (Item, &Record)> {
        let all = self.work.iter().flat_map(|(pack, own)| pack.items().zip(&own.records));
        all.filter(|(item, record)| item.can_be_won() && record.status() != PuzzleStatus::Untouched)
    }

    /// Returns the puzzles that the pupil tried and did not solve, or solved with help or after many
    /// setbacks.
    pub fn struggles(&self) -> impl Iterator<Item = (Item, &Record)> {
        self.tried().filter(|(_, it)| !it.is_solved() || it.is_aided() || it.was_struggle())
    }
}
