//! Asks the teacher whose the work is that bears a name which is not on the list.

use std::collections::HashSet;

use maud::{Markup, html};

use super::{Request, TeacherPages, key_of};
use crate::engine::Tone;
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::store::scores::{BookId, PupilId, ScoreFile, Task, TaskId, Work};
use crate::teaching::check_saving;
use crate::teaching::class_list::Owner;
use crate::teaching::mark_book::MarkBook;
use crate::text::names::folded;
use crate::text::numbers::counted;

/// Each question lists the whole class, so the others wait until these are answered.
const MAX_QUESTIONS: usize = 12;

/// The choice that puts the name on the list.
const NEW_PUPIL: &str = "new";

/// The start of a choice that moves a code to the mark book whose id follows.
const OTHER_CLASS: &str = "class-";

/// Draws the questions about one task, or about all.
pub fn unmatched(book: &MarkBook, only: Option<TaskId>, file: &ScoreFile) -> Markup {
    let mut classes = file.books().unwrap_or_default();
    classes.retain(|(id, _)| *id != book.id);
    let mut asked = HashSet::new();
    let mut questions: Vec<_> =
        book.unmatched().filter(|it| only.is_none_or(|id| it.0.id == id)).collect();
    questions.retain(|(_, work, owner)| {
        asked.insert(if *owner == Owner::Unknown { folded(&work.name) } else { work.key.clone() })
    });
    html! {
        @if !questions.is_empty() {
            section.panel.wide.asks.on-screen #unmatched {
                h2 { (counted(questions.len(), "name")) " to match" }
                ul.rows {
                    @for &(task, work, owner) in questions.iter().take(MAX_QUESTIONS) {
                        (question(book, task, work, owner, &classes))
                    }
                }
                p.aside { "If it is nobody's, open its pack and remove it with ×." }
            }
        }
    }
}

fn question(
    book: &MarkBook,
    task: &Task,
    work: &Work,
    owner: Owner,
    classes: &[(BookId, String)],
) -> Markup {
    let key = key_of(&work.key);
    // Each has an id of its own, so that a choice does not stay behind for the next name.
    html! {
        li id={ "whose-" (key) } {
            label.grows for={ "pupil-" (key) } {
                "Who is " bdi { (work.name) } "?"
                small {
                    @if owner == Owner::Unknown { "The pupil that you pick is remembered for this name." }
                    @else {
                        "The name does not tell, so this is only about their " (work.solved.len()) " of "
                        (task.out_of.unwrap_or_default()) " in " bdi { (task.title) }
                        @if !task.is_homework() { ", and the rest of that live class" } "."
                    }
                }
            }
            form.buttons method="post" {
                select id={ "pupil-" (key) } name="pupil" required {
                    option value="" { "Pick a pupil" }
                    @for pupil in &book.list.pupils { option value=(pupil.id.0) { (pupil.name) } }
                    @if owner == Owner::Unknown { option value=(NEW_PUPIL) { "A new pupil" } }
                    @for (id, class) in classes.iter().filter(|_| task.is_homework()) {
                        option value={ (OTHER_CLASS) (id.0) } { "Someone in " (class) }
                    }
                }
                button name="match" value=(key) { "Match" }
            }
        }
    }
}

impl TeacherPages {
    /// Takes the answer to one of the questions.
    pub(super) fn match_name(
        &mut self,
        book: &MarkBook,
        request: &Request,
        site: &mut Site,
    ) -> Result<()> {
        check_saving(&site.context)?;
        let is_asked = |work: &&Work| Some(&*key_of(&work.key)) == request.field("match");
        let Some(work) = book.unmatched().map(|it| it.1).find(is_asked) else { return Ok(()) };
        let choice = request.field("pupil").unwrap_or_default();
        if choice == NEW_PUPIL {
            book.add_pupils(vec![work.name.trim().to_owned()])?;
            self.queue_message(Tone::Hint, format!("{} is on the list now.", work.name));
            return Ok(());
        }
        if let Some(other) = choice.strip_prefix(OTHER_CLASS).and_then(|id| id.parse().ok()) {
            let is_same = |it: &Work| {
                it.key == work.key
                    || book.list.owner(it) == Owner::Unknown
                        && folded(&it.name) == folded(&work.name)
            };
            let filing = self.shelves(site).move_codes(book, is_same, BookId(other))?;
            self.tell(filing);
            return Ok(());
        }
        let pupil = choice.parse().ok().and_then(|id| book.list.pupil(PupilId(id)));
        let pupil = pupil.ok_or(Error::NotFound("pupil"))?;
        book.give(work, pupil.id)?;
        let text =
            format!("{} is {}. You can take that back on the pupil's page.", work.name, pupil.name);
        self.queue_message(Tone::Hint, text);
        Ok(())
    }
}
