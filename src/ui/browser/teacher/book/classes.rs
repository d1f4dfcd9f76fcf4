//! The page that lists a teacher's classes, and starts a new one.

use maud::{Markup, html};

use crate::engine::Tone;
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::store::scores::{BookId, ScoreFile};
use crate::teaching::check_saving;
use crate::teaching::class_list::{check_name, read_names};
use crate::text::names::player_key;
use crate::text::numbers::counted;
use crate::text::sentence;
use crate::ui::browser::teacher::book_links::path_of;
use crate::ui::browser::teacher::{Reply, Request, TeacherPages, file_picker};

impl TeacherPages {
    pub(super) fn classes_page(&mut self, request: Request, site: &mut Site) -> Result<Reply> {
        if request.form.is_some() {
            match self.create(&request, site) {
                Ok(id) => return Ok(Reply::Redirect(path_of(id))),
                Err(error) => self.queue_refusal(&error, &mut site.context),
            }
        }
        let books = site.file.books()?;
        let page = request.page("Mark books", html! {
            p.lead {
                "A mark book shows one class over all its packs, and who has not handed in. The list "
                "stays with you: pupils never get it."
            }
            (self.take_messages(&mut site.context))
            @if !books.is_empty() {
                section.panel {
                    h2 { "Your classes" }
                    ul.rows { @for (id, name) in &books { li { a.grows href=(path_of(*id)) { bdi { (name) } } } } }
                }
            }
            form.panel method="post" {
                h2 { "A new class" }
                div.typed-in {
                    label for="class" { "Its name" }
                    input #class name="class" value=[request.field("class")] maxlength="100" autocomplete="off"
                        placeholder="such as 5B";
                }
                (names_box(&request, "Add the class"))
            }
        });
        Ok(if request.form.is_some() { Reply::Refused(page) } else { Reply::Page(page) })
    }

    fn create(&mut self, request: &Request, site: &Site) -> Result<BookId> {
        check_saving(&site.context)?;
        let typed = request.field("class").filter(|name| !name.trim().is_empty());
        let stem = request.field("list").map(|name| name.rsplit_once('.').map_or(name, |it| it.0));
        let name =
            typed.or(stem).ok_or_else(|| Error::bad_input("give the class a name, such as 5B"))?;
        let name = check_class_name(name, None, &site.file)?;
        let pupils = self.read_list(request)?;
        let count = counted(pupils.len(), "pupil");
        let id = site.file.create_book(name.clone(), pupils)?;
        self.queue_message(Tone::Hint, format!("{name} has {count}."));
        Ok(id)
    }

    /// Returns the names that were pasted into a `names_box`, or picked there as a file.
    pub(super) fn read_list(&mut self, request: &Request) -> Result<Vec<String>> {
        let read = match &request.upload {
            Some(bytes) => read_names(request.field("list").unwrap_or_default(), bytes)?,
            None => read_names("the list", request.field("names").unwrap_or_default().as_bytes())?,
        };
        read.notes.iter().for_each(|note| self.queue_message(Tone::Hint, sentence(note)));
        Ok(read.names)
    }
}

/// Returns the name for a class, if no class other than `own` has it.
pub(super) fn check_class_name(
    name: &str,
    own: Option<BookId>,
    file: &ScoreFile,
) -> Result<String> {
    let name = check_name(name).map_err(Error::BadInput)?;
    let has_it =
        |(id, other): &(BookId, String)| Some(*id) != own && player_key(other) == player_key(&name);
    if file.books()?.iter().any(has_it) {
        return Err(Error::BadInput(format!("there is a class called {name} already")));
    }
    Ok(name)
}

/// Draws the box for pupils' names, with what a refused request had in it.
pub(super) fn names_box(request: &Request, label: &str) -> Markup {
    html! {
        label for="names" { "The pupils, a name on each line" }
        textarea #names name="names" rows="6" required spellcheck="false" { (request.field("names").unwrap_or_default()) }
        div.buttons { button.primary { (label) } (file_picker("list", "Or pick a file", false)) }
        p.aside { "\"Last, First\" will do, and so will CSV or a workbook with columns for first and last names." }
    }
}
