//! A class's mark book: its pupils by the packs that were set for them, homework and rounds alike.

mod edits;
mod marks;
mod progress;
mod traces;

use std::sync::Arc;

pub use self::marks::{MarkRow, marks};
pub use self::progress::{Progress, TaskProgress};
use super::class_list::{ClassList, Owner};
use super::{CodeChecker, HandIn, NOT_HANDED_IN, Submissions, packs};
use crate::engine::{Context, Pack, Query, Record};
use crate::error::{Error, Result};
use crate::store::scores::{
    BookId, PupilId, ScoreFile, StoredBook, StoredClass, Task, TaskId, Work,
};

pub struct MarkBook {
    pub id: BookId,
    pub name: String,
    pub list: ClassList,
    /// The typed names that the teacher has matched to a pupil.
    pub remembered: Vec<(String, PupilId)>,
    pub tasks: Vec<Task>,
    lessons: Vec<StoredClass>,
    file: ScoreFile,
}

impl MarkBook {
    pub fn open(id: BookId, file: &ScoreFile, context: &mut Context) -> Result<Self> {
        let StoredBook { id, name, pupils, remembered, mut tasks, lessons } = file.book(id)?;
        for task in tasks.iter_mut().filter(|task| task.out_of.is_none()) {
            task.out_of = Some(pack_of(task.id, file, context)?.out_of());
        }
        let list = ClassList::new(pupils, &remembered);
        Ok(Self { id, name, list, remembered, tasks, lessons, file: file.clone() })
    }

    pub fn marks(&self) -> Vec<MarkRow> {
        marks(&self.list, &Vec::from_iter(self.tasks.iter().map(|task| &task.works[..])))
    }

    /// Returns the work that is no listed pupil's, each piece with its task.
    pub fn unmatched(&self) -> impl Iterator<Item = (&Task, &Work, Owner)> {
        let works = self.tasks.iter().flat_map(|task| task.works.iter().map(move |it| (task, it)));
        let owned = works.map(|(task, work)| (task, work, self.list.owner(work)));
        owned.filter(|(.., owner)| !matches!(owner, Owner::Pupil(_)))
    }

    /// Returns a task's checker, and the moves of those pieces of work that `is_wanted` accepts.
    pub fn check(
        &self,
        task: &Task,
        is_wanted: impl Fn(&Work) -> bool,
        context: &mut Context,
    ) -> Result<(CodeChecker, Submissions)> {
        let pack = pack_of(task.id, &self.file, context)?;
        let checker = CodeChecker::new(&pack, &context.limits)?;
        let works = task.works.iter().filter(|work| is_wanted(work)).cloned();
        let submissions = match task.id {
            TaskId::Homework(_) => Submissions::of_codes(works, &checker),
            TaskId::Round(round) => {
                let lesson = self.lessons.iter().find(|lesson| lesson.id == round.class);
                let lesson = lesson.ok_or(Error::NotFound("round"))?;
                let play = |work: Work| {
                    let player = lesson.player(&work.name);
                    let whose = Query { player: Some(&player), ..Query::default() };
                    let attempts = context.history.attempts_at(&pack, Some(round), whose);
                    let hand_in = HandIn::new(&work.name, Record::of_each(&pack, &attempts));
                    (work, hand_in)
                };
                works.map(play).collect()
            }
        };
        context.check_cancelled()?;
        Ok((checker, submissions))
    }
}

/// Returns what a mark book says of a pupil who has no work for this task.
pub fn absence(task: TaskId) -> &'static str {
    match task {
        TaskId::Homework(_) => NOT_HANDED_IN,
        TaskId::Round(_) => "absent",
    }
}

fn pack_of(task: TaskId, file: &ScoreFile, context: &mut Context) -> Result<Arc<Pack>> {
    match task {
        TaskId::Homework(id) => packs::find(id, context),
        TaskId::Round(round) => {
            let mut rounds = (1..).zip(file.rounds(round.class)?);
            let (_, stored) =
                rounds.find(|it| it.0 == round.number).ok_or(Error::NotFound("round"))?;
            packs::parse("a round", &stored.pack, context)
        }
    }
}
