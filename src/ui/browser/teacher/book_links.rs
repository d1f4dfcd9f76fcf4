//! The addresses of a mark book's pages, and links to them.

use std::sync::Arc;

use maud::{Markup, html};

use super::BOOKS;
use crate::engine::{Pack, RoundId};
use crate::error::{Error, Result};
use crate::store::scores::{BookId, PupilId, ScoreFile, Task, TaskId};
use crate::teaching::mark_book::MarkBook;

pub fn path_of(id: BookId) -> String {
    format!("{BOOKS}/{}", id.0)
}

pub fn pupils_path(id: BookId) -> String {
    format!("{}/pupils", path_of(id))
}

pub fn task_path(book: BookId, task: TaskId) -> String {
    format!("{}/{}", path_of(book), task_segment(task))
}

fn task_segment(task: TaskId) -> String {
    match task {
        TaskId::Homework(pack) => pack.to_string(),
        TaskId::Round(RoundId { class, number }) => format!("round-{class}-{number}"),
    }
}

pub fn task_at<'a>(book: &'a MarkBook, segment: &str) -> Result<&'a Task> {
    let found = book.tasks.iter().find(|task| task_segment(task.id) == segment);
    found.ok_or(Error::NotFound("pack in this mark book"))
}

/// Returns the address of a pack's results, and the class's name, in each mark book that has it.
pub fn results_of(pack: &Arc<Pack>, file: &ScoreFile) -> Vec<(String, String)> {
    let stored = file.packs().unwrap_or_default().into_iter().find(|it| Some(it.id) == pack.id());
    let Some(stored) = stored else { return Vec::new() };
    let books =
        file.books().unwrap_or_default().into_iter().filter(|(id, _)| stored.books.contains(id));
    books.map(|(id, name)| (task_path(id, TaskId::Homework(stored.id)), name)).collect()
}

/// Draws a row's name: a link to the pupil's page, or a name that is not on the list.
pub fn name(book: &MarkBook, name: &str, pupil: Option<PupilId>) -> Markup {
    html! {
        @if let Some(id) = pupil { a href={ (pupils_path(book.id)) "/" (id.0) } { bdi { (name) } } }
        @else { i title="Not on the list" { bdi { (name) } " ?" } }
    }
}
