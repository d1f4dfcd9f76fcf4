//! A mark book's own page: the grid of pupils by packs, and what can be added to it.

use std::ops::Range;

use maud::{Markup, html};

use super::{SCORE_FILE, occasion};
use crate::engine::{Context, Tone};
use crate::error::Result;
use crate::pages::Site;
use crate::store::scores::{Backup, BookEdit, StoredClass, Task, TaskId};
use crate::teaching::filing::InView;
use crate::teaching::mark_book::{MarkBook, MarkRow, absence};
use crate::teaching::{check_saving, packs};
use crate::text::dates;
use crate::text::numbers::{counted, joined};
use crate::ui::browser::teacher::book_links::{name, pupils_path, task_path};
use crate::ui::browser::teacher::results_grid::in_parts;
use crate::ui::browser::teacher::unmatched::unmatched;
use crate::ui::browser::teacher::{BOOKS, Reply, Request, TeacherPages, copyable, maker};

/// So many packs fit beside the names on a sheet of paper.
const PACKS_PER_SHEET: usize = 8;

impl TeacherPages {
    pub(super) fn book_page(
        &mut self,
        book: &MarkBook,
        request: Request,
        site: &mut Site,
    ) -> Result<Reply> {
        if request.form.is_some() {
            if !self.receive(&request, InView { pack: None, book: Some(book.id) }, site)
                && let Err(error) = self.act_on_book(book, &request, site)
            {
                self.queue_refusal(&error, &mut site.context);
            }
            return Ok(Reply::Redirect(request.path.to_owned()));
        }
        let rows = book.marks();
        let buttons = html! { a.button href=(pupils_path(book.id)) { "The class list" } };
        Ok(Reply::Page(request.page(&format!("Mark book: {}", book.name), html! {
            (self.inbox(buttons, site))
            (unmatched(book, None, &site.file))
            section.panel.wide {
                h2 { (counted(book.list.pupils.len(), "pupil")) " and " (counted(book.tasks.len(), "pack")) }
                (in_parts(book.tasks.len(), PACKS_PER_SHEET, |shown| table(book, &rows, shown, &site.context)))
                @if book.tasks.is_empty() {
                    p.aside { "Set a pack below, or paste the codes of one that you have set." }
                } @else {
                    p.aside {
                        "A mark counts the puzzles solved, with or without help. Overall leaves out "
                        "what was not handed in. " span.on-screen { "Open a pack or a pupil to see who struggled, and where." }
                    }
                    div.buttons {
                        a.button href={ (request.path) "/marks.csv" } download { "Download as CSV" }
                        button.needs-script type="button" data-print { "Print" }
                    }
                }
            }
            div.column.on-screen { (self.additions(book, site)?) (backup(site.file.last_backup()?, &site.context)) }
            (missing(book, &rows, !site.file.unfiled_codes()?.is_empty()))
        })))
    }

    fn act_on_book(&mut self, book: &MarkBook, request: &Request, site: &mut Site) -> Result<()> {
        check_saving(&site.context)?;
        if let Some(id) = request.field("set") {
            let pack = packs::find(id.parse()?, &mut site.context)?;
            self.set_pack(book.id, &pack, site)?;
        } else if let Some(class) = request.field("lesson").and_then(|id| id.parse().ok()) {
            book.edit(vec![BookEdit::AddLesson(class)])?;
            self.queue_message(Tone::Hint, "The rounds of that live class are in this mark book.");
        } else {
            self.match_name(book, request, site)?;
        }
        Ok(())
    }

    /// Draws the packs and the live classes that could be added.
    fn additions(&mut self, book: &MarkBook, site: &mut Site) -> Result<Markup> {
        let mut packs = site.file.packs()?;
        packs.retain(|pack| !pack.books.contains(&book.id));
        let mut lessons = site.file.classes()?;
        lessons.retain(|lesson| lesson.book.is_none() && !lesson.pupils.is_empty());
        Ok(html! {
            form.panel method="post" {
                h2 { "Set a pack" }
                div.buttons {
                    @if !packs.is_empty() {
                        select.grows id={ "set-" (packs.len()) } name="set" aria-label="The pack" {
                            @for pack in &packs { option value=(pack.id) { (pack.name_among(&packs)) } }
                        }
                        button { "Set it" }
                    }
                    a.button href=(maker::PATH) { "Make a pack" }
                }
            }
            @if !lessons.is_empty() {
                form.panel method="post" {
                    h2 { "Live classes that are in no mark book" }
                    ul.rows { @for lesson in &lessons { (lesson_row(lesson, &site.context)) } }
                }
            }
        })
    }
}

fn lesson_row(lesson: &StoredClass, context: &Context) -> Markup {
    let names = lesson.pupils.iter().filter(|pupil| !pupil.is_removed).map(|pupil| &pupil.name);
    html! {
        li {
            span.grows {
                (dates::moment((context.host.local_time)(lesson.began)))
                small { (counted(names.clone().count(), "pupil")) ", such as " bdi { (joined(names.take(3), ", ")) } }
            }
            button name="lesson" value=(lesson.id) { "Add its rounds" }
        }
    }
}

fn table(book: &MarkBook, rows: &[MarkRow], shown: Range<usize>, context: &Context) -> Markup {
    let tasks = &book.tasks[shown.clone()];
    html! {
        table.results.book {
            thead { tr {
                th scope="col" { "Pupil" }
                th scope="col" { "Overall" }
                @for task in tasks {
                    th scope="col" {
                        a href=(task_path(book.id, task.id)) { bdi { (task.title) } }
                        " " small { (occasion(task, context)) }
                    }
                }
            } }
            tbody {
                @for row in rows {
                    tr {
                        th scope="row" { (name(book, &row.name, row.pupil)) }
                        td { @if let Some(percent) = row.overall(&book.tasks) { (percent) "%" } }
                        @for (solved, task) in row.solved[shown.clone()].iter().zip(tasks) {
                            @match solved {
                                Some(solved) => (mark(*solved, task)),
                                None if row.pupil.is_some() => td.missing { (absence(task.id)) },
                                None => td {},
                            }
                        }
                    }
                }
            }
        }
    }
}

fn mark(solved: usize, task: &Task) -> Markup {
    let out_of = task.out_of.unwrap_or_default();
    let class = match (100 * solved).checked_div(out_of) {
        None => return html! { td.untouched { "there" } },
        Some(100..) => "solved",
        Some(70..) => "aided",
        Some(40..) => "begun",
        Some(_) => "failed",
    };
    html! { td.(class) { (solved) "/" (out_of) } }
}

/// Draws who has not handed in each piece of homework, the latest first.
fn missing(book: &MarkBook, rows: &[MarkRow], has_unfiled: bool) -> Markup {
    let list = |(column, task): (usize, &Task)| {
        let missing = rows.iter().filter(|row| row.pupil.is_some() && row.solved[column].is_none());
        let names = joined(missing.map(|row| &row.name), "; ");
        (matches!(task.id, TaskId::Homework(_)) && !names.is_empty())
            .then(|| format!("{}: {names}", task.title))
    };
    let lists: Vec<_> = book.tasks.iter().enumerate().rev().filter_map(list).collect();
    html! {
        @if !lists.is_empty() {
            section.panel.on-screen {
                h2 { "Not handed in" }
                @if has_unfiled || book.unmatched().next().is_some() {
                    p.aside { "Some of these may be among the names and codes that wait for you above." }
                }
                (copyable(&lists.join("\n")))
            }
        }
    }
}

fn backup(last: Option<Backup>, context: &Context) -> Markup {
    html! {
        section.panel {
            h2 { "Keep it safe" }
            p.hint[last.as_ref().is_none_or(|it| it.is_outdated)] {
                @match &last {
                    None => "It has never been saved to a file.",
                    Some(Backup { time, is_outdated }) => {
                        "It was last saved to a file on " (dates::moment((context.host.local_time)(*time)))
                        @if *is_outdated { ", and has changed since" } "."
                    }
                }
            }
            div.buttons { a.button href={ (BOOKS) "/" (SCORE_FILE) } download data-refreshes { "Save to a file" } }
            p.aside {
                "The file has all your classes, packs and games. A browser may forget what the offline "
                "page keeps, and Files there loads it again."
            }
        }
    }
}
