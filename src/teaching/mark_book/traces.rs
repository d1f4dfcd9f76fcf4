//! Finds where a pupil's name would still stand after they have been erased from a mark book.

use super::MarkBook;
use crate::engine::Context;
use crate::error::Result;
use crate::store::scores::{PupilId, Shelf, UnfiledCode, Work};
use crate::teaching::class_list::Owner;
use crate::text::dates;

impl MarkBook {
    /// Returns the unfiled codes that bear the name of this pupil, or of any: first those that fit
    /// no other class, and then the rest.
    pub(super) fn unfiled(
        &self,
        pupil: Option<PupilId>,
    ) -> Result<(Vec<UnfiledCode>, Vec<UnfiledCode>)> {
        let codes =
            self.file.unfiled_codes()?.into_iter().filter(|it| self.is_name_of(pupil, &it.name));
        Ok(codes.partition(|code| code.choices.iter().all(|shelf| shelf.book == Some(self.id))))
    }

    fn is_name_of(&self, pupil: Option<PupilId>, name: &str) -> bool {
        match self.list.owner_of_name(name) {
            Owner::Pupil(id) => pupil.is_none_or(|pupil| pupil == id),
            Owner::Unknown | Owner::Unsure => false,
        }
    }

    /// Names each place that has work under the name of this pupil, or of any, and that erasing them
    /// leaves alone since it may be someone else's.
    pub fn traces(&self, pupil: Option<PupilId>, context: &Context) -> Result<Vec<String>> {
        let is_theirs = |name: &str| self.is_name_of(pupil, name);
        let mut places = Vec::new();
        let stays = |work: &Work| pupil.is_some_and(|id| self.list.owner(work) != Owner::Pupil(id));
        for task in &self.tasks {
            if task.works.iter().any(|work| stays(work) && is_theirs(&work.name)) {
                places.push(format!("{} in this mark book", task.title));
            }
        }
        if !self.unfiled(pupil)?.1.is_empty() {
            places.push("the codes that are not filed yet".to_owned());
        }
        for (id, class) in self.file.books()?.into_iter().filter(|(id, _)| *id != self.id) {
            let mut works = self.file.book(id)?.tasks.into_iter().flat_map(|task| task.works);
            if works.any(|work| is_theirs(&work.name)) {
                places.push(format!("the mark book of {class}"));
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
