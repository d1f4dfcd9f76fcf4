//! The pages of mark books: the classes, each one's grid and list, and a page for each pupil.

mod classes;
mod grid;
mod pupil;
mod pupils;

use maud::{Markup, html};

use super::book_links::task_at;
use super::results::Subject;
use super::{Reply, Request, TeacherPages};
use crate::engine::Context;
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::store::scores::{BookId, Task};
use crate::teaching::mark_book::MarkBook;
use crate::teaching::spreadsheet;

const SCORE_FILE: &str = "scores.db";

impl TeacherPages {
    /// Answers an address under `BOOKS`, given its further segments.
    pub(super) fn book_pages(
        &mut self,
        segments: &[&str],
        request: Request,
        site: &mut Site,
    ) -> Result<Reply> {
        let (id, page) = match segments {
            [] => return self.classes_page(request, site),
            [SCORE_FILE] => {
                let bytes = site.file.back_up((site.context.host.now)())?;
                return Ok(Reply::File { name: SCORE_FILE.to_owned(), bytes });
            }
            [id, page @ ..] => (BookId(id.parse().map_err(|_| Error::NotFound("class"))?), page),
        };
        let book = MarkBook::open(id, &site.file, &mut site.context)?;
        match page {
            [] => self.book_page(&book, request, site),
            ["marks.csv"] => Ok(Reply::File {
                name: format!("{} - mark book.csv", book.name),
                bytes: spreadsheet::of_book(&book, &site.context)?.into(),
            }),
            ["pupils"] => self.pupils_page(&book, request, site),
            ["pupils", pupil] => self.pupil_page(&book, pupil, request, site),
            [task] => match task.strip_suffix(".csv") {
                Some(task) => self.results_file(Subject::Task(&book, task_at(&book, task)?), site),
                None => {
                    self.results_page(Subject::Task(&book, task_at(&book, task)?), request, site)
                }
            },
            _ => Err(Error::NotFound("page")),
        }
    }
}

/// Says when a task was set and how, as in "2 Jan, live".
fn occasion(task: &Task, context: &Context) -> String {
    let day = task.set.map(|time| context.date_at(time).strftime("%-d %b").to_string());
    let how = (!task.is_homework()).then(|| "live".to_owned());
    day.into_iter().chain(how).collect::<Vec<_>>().join(", ")
}

/// Draws the forms that rename and erase a pupil or a class, which `noun` names. `loss` counts what
/// would go with it.
fn rename_or_erase(noun: &str, name: &str, loss: &str) -> Markup {
    html! {
        section.panel.on-screen {
            details {
                summary { "Correct the name" }
                form method="post" {
                    input name="rename" value=(name) required maxlength="100" aria-label="The name";
                    button { "Correct it" }
                }
            }
            details {
                summary { "Erase the " (noun) }
                form method="post" {
                    p { "Along with the name, " (loss) " would go for good. The packs stay." }
                    button name="erase" value=(loss) { "Yes, erase the " (noun) }
                }
            }
        }
    }
}

/// Fails if there is now more to lose, or less, than the teacher has agreed to.
fn check_loss(agreed: &str, loss: &str) -> Result<()> {
    let changed = || Error::BadInput(format!("nothing was erased, since {loss} would go now"));
    (agreed == loss).then_some(()).ok_or_else(changed)
}
