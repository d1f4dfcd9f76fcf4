//! What a teacher can change in a mark book. Each change is written at once, after which the book
//! must be opened again.

use std::sync::Arc;

use super::MarkBook;
use crate::engine::{Context, Pack};
use crate::error::{Error, Result, Status};
use crate::store::scores::{BookEdit, Filed, ListedPupil, Pupil, PupilId, Shelf, Work};
use crate::teaching::class_list::{ClassList, MAX_PUPILS, Owner, check_name};
use crate::teaching::{CodeChecker, Submissions};
use crate::text::names::player_key;
use crate::text::numbers::listed;

impl MarkBook {
    pub fn edit(&self, edits: Vec<BookEdit>) -> Result<()> {
        self.file.edit_book(self.id, edits)
    }

    /// Adds those of the names that are not on the list yet, and returns how many that is.
    pub fn add_pupils(&self, mut names: Vec<String>) -> Result<usize> {
        names.retain(|name| self.list.namesake(name).is_none());
        if self.list.pupils.len() + names.len() > MAX_PUPILS {
            return Err(Error::BadInput(format!("a class has at most {MAX_PUPILS} pupils")));
        }
        // No stored pupil has a negative id.
        let new = (1..)
            .zip(&names)
            .map(|(id, name)| ListedPupil { id: PupilId(-id), name: name.clone() });
        let mut edits = self.keep_owners(self.list.pupils.iter().cloned().chain(new).collect());
        let count = names.len();
        edits.extend(names.into_iter().map(BookEdit::AddPupil));
        self.edit(edits).map(|()| count)
    }

    pub fn rename_pupil(&self, id: PupilId, name: &str) -> Result<()> {
        let name = check_name(name).map_err(Error::BadInput)?;
        if let Some(other) = self.list.namesake(&name).filter(|other| other.id != id) {
            return Err(Error::BadInput(format!("{} is on the list already", other.name)));
        }
        let mut pupils = self.list.pupils.clone();
        pupils.iter_mut().filter(|it| it.id == id).for_each(|it| it.name.clone_from(&name));
        let mut edits = self.keep_owners(pupils);
        edits.push(BookEdit::RenamePupil(id, name));
        self.edit(edits)
    }

    /// Returns the edits that keep work with its owner when the list becomes `pupils`. Otherwise a
    /// second Ann would take the first one's marks away.
    fn keep_owners(&self, pupils: Vec<ListedPupil>) -> Vec<BookEdit> {
        let new_list = ClassList::new(pupils, &self.remembered);
        let keep = |work: Work| {
            let filed = match (self.list.owner(&work), new_list.owner(&work)) {
                (Owner::Pupil(old), new) if new != Owner::Pupil(old) => Filed::Under(old),
                (Owner::Unsure, Owner::Pupil(_) | Owner::Unknown) => Filed::Aside,
                _ => return None,
            };
            Some(BookEdit::File(work.key, filed))
        };
        self.all_work().filter_map(keep).collect()
    }

    /// Returns the handed-in codes, and everyone who joined one of the live classes.
    pub fn all_work(&self) -> impl Iterator<Item = Work> {
        let homework = self.tasks.iter().filter(|task| task.is_homework());
        let joined = self.lessons.iter().flat_map(|lesson| &lesson.pupils).map(Pupil::work);
        homework.flat_map(|task| task.works.clone()).chain(joined)
    }

    /// Says whose a piece of work is. A name that only they use is remembered.
    pub fn give(&self, work: &Work, id: PupilId) -> Result<()> {
        self.edit(vec![match self.list.owner(work) {
            Owner::Unknown => BookEdit::Remember(work.name.clone(), id),
            Owner::Unsure | Owner::Pupil(_) => BookEdit::File(work.key.clone(), Filed::Under(id)),
        }])
    }

    /// Takes back that a name is a pupil's, for the work so far too.
    pub fn forget(&self, name: &str, id: PupilId) -> Result<()> {
        let has_name = |work: &Work| {
            work.filed == Filed::Under(id) && player_key(&work.name) == player_key(name)
        };
        let unfiled =
            self.all_work().filter(has_name).map(|it| BookEdit::File(it.key, Filed::ByName));
        self.edit(unfiled.chain([BookEdit::Forget(name.to_owned())]).collect())
    }

    pub fn erase_pupil(&self, id: PupilId, context: &Context) -> Result<()> {
        let mut others = self.list.pupils.clone();
        others.retain(|pupil| pupil.id != id);
        let mut edits = self.keep_owners(others);
        let works = self.all_work().filter(|work| self.list.owner(work) == Owner::Pupil(id));
        edits.extend(self.erasures(works, context)?);
        edits.extend(self.unfiled(Some(id))?.0.into_iter().map(|it| BookEdit::EraseWork(it.code)));
        edits.push(BookEdit::ErasePupil(id));
        self.edit(edits)
    }

    pub fn erase(&self, context: &Context) -> Result<()> {
        let joined = self.lessons.iter().flat_map(|lesson| &lesson.pupils).map(Pupil::work);
        let mut edits = self.erasures(joined, context)?;
        edits.extend(self.unfiled(None)?.0.into_iter().map(|it| BookEdit::EraseWork(it.code)));
        edits.push(BookEdit::Erase);
        self.edit(edits)
    }

    /// Returns the edits that erase this work. A live class that is still on would write it again.
    pub fn erasures(
        &self,
        works: impl Iterator<Item = Work>,
        context: &Context,
    ) -> Result<Vec<BookEdit>> {
        let open = self.lessons.iter().filter(|lesson| !lesson.has_ended((context.host.now)()));
        let playing: Vec<_> = open.flat_map(|lesson| &lesson.pupils).collect();
        let erase = |work: Work| match playing.iter().find(|pupil| pupil.token == work.key) {
            Some(Pupil { name, .. }) => Err(Error::BadInput(format!(
                "nothing was erased, since {name} is in a live class that is still on; end it first"
            ))),
            None => Ok(BookEdit::EraseWork(work.key)),
        };
        works.map(erase).collect()
    }

    /// Adds a pack as homework, with the codes that have come back for it and may be its pupils'. Says
    /// so in the context's warnings if any come from another class.
    pub fn set_pack(&self, pack: &Arc<Pack>, is_new: bool, context: &mut Context) -> Result<()> {
        let id = pack.assignment()?.id;
        let stored = self.file.packs()?.into_iter().find(|stored| stored.id == id);
        let books = stored.ok_or(Error::NotFound("stored pack"))?.books;
        if books.contains(&self.id) {
            return Ok(());
        }
        let others = self.file.books()?.into_iter().filter(|(other, _)| *other != self.id);
        let others: Vec<_> =
            others.map(|(id, _)| Self::open(id, &self.file, context)).collect::<Result<_>>()?;
        let knows = |book: &Self, work: &Work| book.list.knows(&work.name);

        let outside = Shelf { pack: id, book: None };
        let (mut adopted, mut left) = (Vec::new(), Vec::new());
        for work in self.file.codes(outside)? {
            match (knows(self, &work), others.iter().any(|other| knows(other, &work))) {
                (false, true) => left.push(work),
                (true, true) => adopted.push(Work { filed: Filed::Aside, ..work }),
                (_, false) => adopted.push(work),
            }
        }
        let mut edits = vec![BookEdit::Shelve(outside, left)];
        for other in others.iter().filter(|other| books.contains(&other.id)) {
            let shelf = Shelf { pack: id, book: Some(other.id) };
            let mut works = self.file.codes(shelf)?;
            let is_ours =
                |work: &mut Work| other.list.owner(work) == Owner::Unknown && knows(self, work);
            let moved: Vec<_> = works.extract_if(.., is_ours).collect();
            if !moved.is_empty() {
                let names = listed(moved.iter().map(|work| work.name.clone()), "and");
                let text = format!(
                    "The work of {names} has moved here from {}, where it was not matched.",
                    other.name
                );
                context.warn(text, Status::Success);
            }
            adopted.extend(moved);
            edits.push(BookEdit::Shelve(shelf, works));
        }
        let time = (is_new && adopted.is_empty()).then(context.host.now);
        let adopted = Submissions::of_codes(adopted, &CodeChecker::new(pack, &context.limits)?);
        context.check_cancelled()?;
        edits.push(BookEdit::SetPack { pack: id, out_of: pack.out_of(), time });
        edits.push(BookEdit::Shelve(Shelf { pack: id, book: Some(self.id) }, adopted.works()));
        self.edit(edits)
    }
}
