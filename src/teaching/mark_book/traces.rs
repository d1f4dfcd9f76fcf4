//! Finds where a pupil's name would still stand after they have been erased from a mark book.

use super::MarkBook;
use crate::engine::Context;
use crate::error::Result;
use crate::store::scores::{PupilId, Shelf, Work};
use crate::teaching::class_list::Owner;
use crate::text::dates;

impl MarkBook {
    /// Names each place that has work under the name of this pupil, or of any, and that erasing them
    /// leaves alone since it may be someone else's.
    pub fn traces(&self, pupil: Option<PupilId>, context: &Context) -> Result<Vec<String>> {
        let is_theirs = |name: &str| match self.list.owner_of_name(name) {
            Owner::Pupil(id) => pupil.is_none_or(|pupil| pupil == id),
            Owner::Unknown | Owner::Unsure => false,
        };
        let mut places = Vec::new();
        let stays = |work: &Work| pupil.is_some_and(|id| self.list.owner(work) != Owner::Pupil(id));
        for task in &self.tasks {
            if task.works.iter().any(|work| stays(work) && is_theirs(&work.name)) {
                places.push(format!("{} in this mark book", task.title));
            }
        }
        for pack in self.file.packs()? {
            if self
                .file
                .codes(Shelf { pack: pack.id, book: None })?
                .iter()
                .any(|it| is_theirs(&it.name))
            {
                places.push(format!("the results of {}", pack.title));
            }
        }
        for lesson in self.file.classes()?.iter().filter(|lesson| lesson.book.is_none()) {
            if lesson.pupils.iter().any(|it| is_theirs(&it.name)) {
                places.push(format!(
                    "the live class of {}",
                    dates::with_year(context.date_at(lesson.began))
                ));
            }
        }
        if context.history.players().iter().any(|name| is_theirs(name)) {
            places.push("the games that were played here".to_owned());
        }
        Ok(places)
    }
}
