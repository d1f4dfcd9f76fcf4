//! One pupil's page: each pack, what they found hard, and the names that they go by.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{check_loss, occasion, rename_or_erase};
use crate::engine::{Context, Record, Tone};
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::store::scores::{BookEdit, Filed, ListedPupil, PupilId, Work};
use crate::teaching::check_saving;
use crate::teaching::class_list::Owner;
use crate::teaching::mark_book::{MarkBook, Progress, TaskProgress, absence};
use crate::text::numbers::{counted, joined};
use crate::ui::browser::teacher::book_links::{path_of, task_path};
use crate::ui::browser::teacher::results_grid::mark;
use crate::ui::browser::teacher::{Reply, Request, TeacherPages, key_of};
use crate::ui::html;

impl TeacherPages {
    pub(super) fn pupil_page(
        &mut self,
        book: &MarkBook,
        id: &str,
        request: Request,
        site: &mut Site,
    ) -> Result<Reply> {
        let pupil = id.parse().ok().and_then(|id| book.list.pupil(PupilId(id)));
        let pupil = pupil.ok_or(Error::NotFound("pupil"))?;
        if request.form.is_some() {
            let next = self.act_on_pupil(book, pupil, &request, site).unwrap_or_else(|error| {
                self.queue_refusal(&error, &mut site.context);
                request.path.to_owned()
            });
            return Ok(Reply::Redirect(next));
        }
        let progress = Progress::of(book, pupil.id, &mut site.context)?;
        let by_game = progress.by_game();
        Ok(Reply::Page(request.page(&format!("{}: {}", book.name, pupil.name), html! {
            div.buttons.wide.on-screen {
                a.button href=(path_of(book.id)) { "The mark book" }
                button.needs-script type="button" data-print { "Print" }
            }
            (self.take_messages(&mut site.context))
            @if by_game.row_count() > 0 {
                section.panel.wide { h2 { "By game" } div.scrolls { (html::table(&by_game, |_| None)) } }
            }
            section.panel.wide {
                h2 { (counted(book.tasks.len(), "pack")) ", and what was hard in each" }
                @for task in progress.tasks.iter().rev() { (task_part(book, task, request.path, &site.context)) }
                p.aside { (Record::MARKS) }
            }
            (names(book, pupil))
            (rename_or_erase("pupil", &pupil.name, &loss(book, pupil)))
        })))
    }

    /// Returns the address of the page to show next.
    fn act_on_pupil(
        &mut self,
        book: &MarkBook,
        pupil: &ListedPupil,
        request: &Request,
        site: &Site,
    ) -> Result<String> {
        check_saving(&site.context)?;
        if let Some(name) = request.field("rename") {
            book.rename_pupil(pupil.id, name)?;
        } else if let Some(name) = request.field("forget") {
            book.forget(name, pupil.id)?;
            self.queue_message(
                Tone::Hint,
                format!("{name} is no longer taken for {}.", pupil.name),
            );
        } else if let Some(key) = request.field("disown") {
            let works = book.all_work().filter(|work| key_of(&work.key) == key);
            book.edit(works.map(|work| BookEdit::File(work.key, Filed::Aside)).collect())?;
            self.queue_message(
                Tone::Hint,
                "That work is among the names to match, in the mark book.",
            );
        } else if let Some(agreed) = request.field("erase") {
            check_loss(agreed, &loss(book, pupil))?;
            let traces = book.traces(Some(pupil.id), &site.context)?;
            book.erase_pupil(pupil.id, &site.context)?;
            self.queue_message(Tone::Hint, format!("{} is erased.", pupil.name));
            self.after_erasing(traces, request);
            return Ok(path_of(book.id));
        }
        Ok(request.path.to_owned())
    }
}

fn task_part(book: &MarkBook, progress: &TaskProgress, path: &str, context: &Context) -> Markup {
    let TaskProgress { task, work } = progress;
    html! {
        div.task {
            h3 {
                a href=(task_path(book.id, task.id)) { bdi { (task.title) } }
                ": " (work.as_ref().map_or(absence(task.id).to_owned(), |(pack, own)| own.progress(pack)))
                " " small { (occasion(task, context)) }
            }
            @if let Some((_, own)) = work {
                table.results.strip { tr { @for record in &own.records { (mark(record, &own.player, path)) } } }
                ul { @for (item, record) in progress.struggles() {
                    li { b { (item.number) ". " } bdi { (item.label()) } ": " (record.summary()) }
                } }
            }
        }
    }
}

fn is_own(book: &MarkBook, pupil: &ListedPupil, work: &Work) -> bool {
    book.list.owner(work) == Owner::Pupil(pupil.id)
}

/// Draws the names that were matched to the pupil, and each piece of work that is taken for theirs.
fn names(book: &MarkBook, pupil: &ListedPupil) -> Markup {
    let remembered = book.remembered.iter().filter(|(_, id)| *id == pupil.id);
    let works = book.tasks.iter().flat_map(|task| task.works.iter().map(move |work| (task, work)));
    let mut keys = BTreeSet::new();
    let works: Vec<_> =
        works.filter(|(_, work)| is_own(book, pupil, work) && keys.insert(&work.key)).collect();
    let typed: BTreeSet<_> = works.iter().map(|(_, work)| work.name.trim()).collect();
    html! {
        form.panel.on-screen method="post" {
            h2 { "Their names" }
            @if !typed.is_empty() { p { "They have typed " bdi { (joined(typed, "; ")) } "." } }
            ul.rows { @for (name, _) in remembered {
                li {
                    span.grows { "You said that " bdi { (name) } " is this pupil." }
                    button name="forget" value=(name) { "Take it back" }
                }
            } }
            @if works.is_empty() { p.aside { "No work is theirs yet." } } @else {
                details {
                    summary { "Is some of this work not theirs?" }
                    ul.rows { @for (task, work) in works {
                        li {
                            span.grows {
                                bdi { (task.title) } @if !task.is_homework() { ", and the rest of that live class" }
                                small { "As " bdi { (work.name) } ", with " (work.solved.len()) " solved" }
                            }
                            button name="disown" value=(key_of(&work.key)) { "Not theirs" }
                        }
                    } }
                }
            }
        }
    }
}

fn loss(book: &MarkBook, pupil: &ListedPupil) -> String {
    let marked =
        book.tasks.iter().filter(|task| task.works.iter().any(|work| is_own(book, pupil, work)));
    counted(marked.count(), "mark")
}
