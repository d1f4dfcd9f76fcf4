//! One pack's results: outside any mark book, or as homework or a round of a class.

use std::sync::Arc;

use maud::{Markup, html};

use super::results_grid::{grid, puzzles_table, remove_button};
use super::unmatched::unmatched;
use super::{Reply, Request, TeacherPages, book_links, copyable, key_of, path_of};
use crate::engine::{Flags, Pack, PuzzleStatus, Tone};
use crate::error::Result;
use crate::pages::Site;
use crate::store::scores::{BookEdit, Shelf, Task, TaskId};
use crate::teaching::class_list::ClassList;
use crate::teaching::filing::InView;
use crate::teaching::mark_book::{MarkBook, absence};
use crate::teaching::{CodeChecker, HandIn, Row, Submissions, check_saving, spreadsheet};
use crate::text::numbers::{counted, joined};

/// Whose results a page shows.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Pack(&'a Arc<Pack>),
    Task(&'a MarkBook, &'a Task),
}

impl Subject<'_> {
    /// Returns where the codes are kept. A live round has none.
    fn shelf(self) -> Option<Shelf> {
        match self {
            Self::Pack(pack) => Some(Shelf { pack: pack.id()?, book: None }),
            Self::Task(book, &Task { id: TaskId::Homework(pack), .. }) => {
                Some(Shelf { pack, book: Some(book.id) })
            }
            Self::Task(..) => None,
        }
    }

    fn title(self) -> String {
        match self {
            Self::Pack(pack) => pack.title.clone(),
            Self::Task(book, task) => format!("{} - {}", book.name, task.title),
        }
    }
}

impl TeacherPages {
    fn load(
        &mut self,
        subject: Subject,
        site: &mut Site,
    ) -> Result<(CodeChecker, Submissions, Vec<Row>)> {
        let (list, (checker, submissions)) = match subject {
            Subject::Pack(pack) => {
                let shelf = Shelf { pack: pack.assignment()?.id, book: None };
                (&ClassList::default(), self.shelves(site).load(shelf)?)
            }
            Subject::Task(book, task) => {
                (&book.list, book.check(task, |_| true, &mut site.context)?)
            }
        };
        let rows = submissions.rows(list, &checker.pack);
        Ok((checker, submissions, rows))
    }

    pub(super) fn results_page(
        &mut self,
        subject: Subject,
        request: Request,
        site: &mut Site,
    ) -> Result<Reply> {
        let shelf = subject.shelf();
        let book = if let Subject::Task(book, _) = subject { Some(book) } else { None };
        let in_view = InView { pack: shelf.map(|it| it.pack), book: book.map(|it| it.id) };
        if request.form.is_some() {
            if !self.receive(&request, in_view, site) {
                return self.act_on_results(subject, request, site);
            }
            return Ok(Reply::Redirect(request.path.to_owned()));
        }
        let (mut checker, _, rows) = self.load(subject, site)?;
        let classes = match subject {
            Subject::Pack(pack) => book_links::results_of(pack, &site.file),
            Subject::Task(..) => Vec::new(),
        };
        if let ([(only, _)], []) = (&classes[..], &rows[..]) {
            return Ok(Reply::Redirect(only.clone()));
        }
        if shelf.is_some_and(|it| it.book.is_none() && self.unstored_codes.contains(it.pack)) {
            self.queue_message(Tone::Warning, "These results are not being kept. Download them.");
        }
        let asked =
            rows.iter().find(|row| Some(&*row_key(row)) == request.query.get("remove").as_deref());
        let results = checker.results(rows.iter().map(|row| row.hand_in.clone()).collect());
        let ends = |index: usize| {
            let Row { hand_in, pupil, works } = &rows[index];
            let name = book.map_or(html! { bdi { (hand_in.player) } }, |it| {
                book_links::name(it, &hand_in.player, *pupil)
            });
            (
                name,
                html! { @if !works.is_empty() { (remove_button(&hand_in.player, &row_key(&rows[index]))) } },
            )
        };
        let absent = if let Subject::Task(_, task) = subject { absence(task.id) } else { "" };
        let buttons = html! {
            @if let Some(book) = book { a.button href=(book_links::path_of(book.id)) { "The mark book" } }
            @if let Some(shelf) = shelf { a.button href=(path_of(shelf.pack)) { "The pack" } }
            @for (path, class) in &classes { a.button href=(path) { "Results of " (class) } }
        };
        Ok(Reply::Page(request.page(&format!("Results: {}", subject.title()), html! {
            @if shelf.is_some() { (self.inbox(buttons, site)) } @else {
                div.buttons.wide.on-screen { (buttons) }
                (self.take_messages(&mut site.context))
            }
            @if let Some(row) = asked { (removal_question(row, shelf.is_some(), request.path)) }
            @if let Subject::Task(book, task) = subject { (unmatched(book, Some(task.id), &site.file)) }
            @if !rows.is_empty() {
                form.panel.wide method="post" {
                    h2 { (results.turnout(absent)) }
                    (grid(&results, request.path, absent, ends))
                }
                section.panel.wide {
                    h2 { "The puzzles" }
                    (puzzles_table(&results))
                    div.buttons {
                        a.button href={ (request.path) ".csv" } download { "Download as CSV" }
                        button.needs-script type="button" data-print { "Print" }
                    }
                }
            }
            @if let Subject::Task(_, task) = subject { (missing(&results.players, absent)) (withdrawal(task)) }
        })))
    }

    fn act_on_results(
        &mut self,
        subject: Subject,
        request: Request,
        site: &mut Site,
    ) -> Result<Reply> {
        let mut next = request.path.to_owned();
        let done = match (request.field("remove"), request.field("erase"), subject) {
            (Some(key), ..) => {
                next += &Flags::default().with("remove", key).to_query();
                Ok(())
            }
            (_, Some(key), _) => self.erase_row(key, subject, &request, site),
            (.., Subject::Task(book, task)) if request.field("withdraw").is_some() => {
                next = book_links::path_of(book.id);
                check_saving(&site.context).and_then(|()| {
                    book.edit(vec![match task.id {
                        TaskId::Homework(pack) => BookEdit::RemovePack(pack),
                        TaskId::Round(round) => BookEdit::RemoveLesson(round.class),
                    }])
                })
            }
            (.., Subject::Task(book, _)) => self.match_name(book, &request, site),
            (.., Subject::Pack(_)) => Ok(()),
        };
        if let Err(error) = done {
            self.queue_refusal(&error, &mut site.context);
        }
        Ok(Reply::Redirect(next))
    }

    fn erase_row(
        &mut self,
        key: &str,
        subject: Subject,
        request: &Request,
        site: &mut Site,
    ) -> Result<()> {
        let (_, submissions, rows) = self.load(subject, site)?;
        let Some(row) = rows.into_iter().find(|row| row_key(row) == key) else { return Ok(()) };
        if let Some(shelf) = subject.shelf() {
            let mut others = submissions.works();
            others.retain(|work| row.works.iter().all(|gone| gone.key != work.key));
            self.shelves(site).save(shelf, others)?;
        } else if let Subject::Task(book, _) = subject {
            check_saving(&site.context)?;
            book.edit(book.erasures(row.works.into_iter(), &site.context)?)?;
        }
        let what = if row.pupil.is_some() { "The work of " } else { "" };
        self.queue_message(Tone::Hint, format!("{what}{} is removed.", row.hand_in.player));
        self.reminder = Some((request.after_erasing)());
        Ok(())
    }

    pub(super) fn results_file(&mut self, subject: Subject, site: &mut Site) -> Result<Reply> {
        let (mut checker, _, rows) = self.load(subject, site)?;
        let text = spreadsheet::of_homework(
            &mut checker,
            rows.into_iter().map(|row| row.hand_in).collect(),
        )?;
        site.context.check_cancelled()?;
        Ok(Reply::File { name: format!("{} - results.csv", subject.title()), bytes: text.into() })
    }
}

/// Draws the list of those who have no work here, for a teacher to copy.
fn missing(players: &[HandIn], absent: &str) -> Markup {
    let names: Vec<_> = players.iter().filter(|it| it.is_missing).map(|it| &it.player).collect();
    html! {
        @if !names.is_empty() {
            section.panel.on-screen { h2 { (names.len()) " " (absent) } (copyable(&joined(names, "\n"))) }
        }
    }
}

fn withdrawal(task: &Task) -> Markup {
    html! {
        details.panel.on-screen {
            summary { "Take it out of the mark book" }
            form method="post" {
                p {
                    @if task.is_homework() { "Its codes stay with the pack, under Packs." }
                    @else { "The other rounds of that live class go with it. They stay under Earlier classes." }
                }
                button name="withdraw" value="yes" { "Yes, take it out" }
            }
        }
    }
}

/// Draws the form that asks whether to remove a row from the results at `path`.
fn removal_question(row: &Row, is_homework: bool, path: &str) -> Markup {
    let tried = row.hand_in.records.iter().filter(|it| it.status() != PuzzleStatus::Untouched);
    html! {
        form.panel.wide.asks #question method="post" {
            p data-spoken {
                "Remove " @if row.pupil.is_some() { "the work of " } bdi { (row.hand_in.player) }
                ", with " (counted(tried.count(), "puzzle")) " tried? "
                @if is_homework { "Only their code can bring that back." }
                @else { "All their rounds of that live class would go for good." }
            }
            div.buttons {
                a.button href=(path) autofocus { "No, keep it" }
                button name="erase" value=(row_key(row)) { "Yes, remove it" }
            }
        }
    }
}

/// Returns the text by which a form identifies a row's work. A name would not do: once "Ann" is
/// removed, "Ann (2)" has her name.
fn row_key(row: &Row) -> String {
    key_of(&joined(row.works.iter().map(|work| &work.key), " "))
}
