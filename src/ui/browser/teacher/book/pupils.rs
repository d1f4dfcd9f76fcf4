//! The page of a class list: adding pupils, renaming the class, and erasing it.

use maud::html;

use super::classes::{check_class_name, names_box};
use super::{check_loss, rename_or_erase};
use crate::engine::Tone;
use crate::error::Result;
use crate::pages::Site;
use crate::store::scores::BookEdit;
use crate::teaching::check_saving;
use crate::teaching::mark_book::MarkBook;
use crate::text::numbers::counted;
use crate::ui::browser::teacher::book_links::{name, path_of};
use crate::ui::browser::teacher::{BOOKS, Reply, Request, TeacherPages};

impl TeacherPages {
    pub(super) fn pupils_page(
        &mut self,
        book: &MarkBook,
        request: Request,
        site: &mut Site,
    ) -> Result<Reply> {
        if request.form.is_some() {
            match self.act_on_list(book, &request, site) {
                Ok(next) => return Ok(Reply::Redirect(next.to_owned())),
                Err(error) => self.queue_refusal(&error, &mut site.context),
            }
        }
        let page = request.page(&format!("Class list: {}", book.name), html! {
            div.buttons.wide { a.button href=(path_of(book.id)) { "The mark book" } }
            (self.take_messages(&mut site.context))
            section.panel {
                h2 { (counted(book.list.pupils.len(), "pupil")) }
                p.aside { "Open a pupil to correct their name, or to erase them." }
                ul.names { @for pupil in &book.list.pupils { li { (name(book, &pupil.name, Some(pupil.id))) } } }
            }
            div.column {
                form.panel method="post" { h2 { "Add pupils" } (names_box(&request, "Add them")) }
                (rename_or_erase("class", &book.name, &loss(book)))
            }
        });
        Ok(if request.form.is_some() { Reply::Refused(page) } else { Reply::Page(page) })
    }

    /// Returns the address of the page to show next.
    fn act_on_list<'a>(
        &mut self,
        book: &MarkBook,
        request: &Request<'a>,
        site: &Site,
    ) -> Result<&'a str> {
        check_saving(&site.context)?;
        if let Some(agreed) = request.field("erase") {
            check_loss(agreed, &loss(book))?;
            let traces = book.traces(None, &site.context)?;
            book.erase(&site.context)?;
            self.queue_message(Tone::Hint, format!("{} is erased.", book.name));
            self.after_erasing(traces, request);
            return Ok(BOOKS);
        } else if let Some(name) = request.field("rename") {
            book.edit(vec![BookEdit::Rename(check_class_name(name, Some(book.id), &site.file)?)])?;
        } else {
            let names = self.read_list(request)?;
            let offered = names.len();
            let added = book.add_pupils(names)?;
            self.queue_message(Tone::Hint, format!("Added {}.", counted(added, "pupil")));
            if added < offered {
                let known = counted(offered - added, "name");
                self.queue_message(
                    Tone::Hint,
                    format!(
                        "The list had {known} already. A namesake needs an initial or the like."
                    ),
                );
            }
        }
        Ok(request.path)
    }
}

fn loss(book: &MarkBook) -> String {
    let works: usize = book.tasks.iter().map(|task| task.works.len()).sum();
    let unmatched = match book.unmatched().count() {
        0 => String::new(),
        count => format!(", {count} of them under names that are not matched,"),
    };
    format!(
        "{} and {}{unmatched}",
        counted(book.list.pupils.len(), "pupil"),
        counted(works, "mark")
    )
}
