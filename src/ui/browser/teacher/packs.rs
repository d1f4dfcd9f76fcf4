//! The list of packs, and one pack's page: its puzzles, and the ways to give it out.

use std::sync::Arc;

use maud::{Markup, html};

use super::puzzle_list::puzzle_list;
use super::{
    PACKS, Reply, Request, TeacherPages, book_links, file_picker, import_fields, import_flags,
    maker, path_of, register_pack,
};
use crate::engine::{Assignment, Context, Flags, Pack, PackFile, Tone};
use crate::error::{Error, Result};
use crate::games::{self, file_flags};
use crate::pages::Site;
use crate::store::scores::{BookId, Shelf, StoredPack};
use crate::teaching::check_saving;
use crate::teaching::filing::InView;
use crate::teaching::mark_book::MarkBook;
use crate::teaching::packs::{self, BUILT_IN, UNTITLED};
use crate::text::numbers::counted;

impl TeacherPages {
    pub(super) fn list_page(&mut self, request: Request, site: &mut Site) -> Reply {
        if let Some(id) = request.field("discard") {
            site.file.save_draft(id.to_owned(), None);
            return Reply::Redirect(PACKS.to_owned());
        } else if self.receive(&request, InView::default(), site) {
            return Reply::Redirect(PACKS.to_owned());
        }
        let pasted = request.field("text").filter(|text| !text.trim().is_empty());
        let offered = match (&request.upload, pasted) {
            (Some(bytes), _) => Some((request.field("pack").unwrap_or_default(), &bytes[..])),
            (None, pasted) => pasted.map(|text| ("the text", text.as_bytes())),
        };
        let flags = request.form.as_ref().map(import_flags).unwrap_or_default();
        let mut asks_columns = false;
        if let Some((label, bytes)) = offered {
            let open = |options| {
                let document = packs::read_document(label, bytes, &options, &mut site.context)?;
                packs::parse_with_options(label, &document, &options, &mut site.context)
            };
            match file_flags::read(&flags).and_then(open) {
                Ok(pack) => return register_pack(&pack, &mut site.context),
                Err(error) => {
                    asks_columns = error.faulty_flag().is_some();
                    self.queue_refusal(&error, &mut site.context);
                }
            }
        }

        let known = self.shelves(site).packs();
        let drafts = site.file.drafts().unwrap_or_default();
        let page = request.page("Packs", html! {
            p.lead {
                "A pack is a set of puzzles for homework, a lesson or a playtest. Everyone gets the "
                "same ones, and hands in a code that shows you how they did."
            }
            // With one pack, its own results are the place for codes.
            @if known.len() > 1 && request.form.is_none() { (self.inbox(html! {}, site)) }
            @else { (self.take_messages(&mut site.context)) }
            form.panel method="post" {
                div.buttons {
                    a.button.primary href=(maker::PATH) { "Make a pack" }
                    (file_picker("pack", "Open a pack or level file", false))
                }
                details open[pasted.is_some()] {
                    summary { "Or paste a pack's text" }
                    textarea name="text" rows="6" aria-label="The pack's text" spellcheck="false"
                        autocapitalize="off" { (pasted.unwrap_or_default()) }
                    button { "Open it" }
                }
                details open[asks_columns || !flags.is_empty()] {
                    summary { "How to read a level file" }
                    (import_fields(&flags))
                    p.aside { "Then open the file." }
                }
            }
            section.panel {
                h2 { "Your packs" }
                ul.rows {
                    @for (id, query) in &drafts { (draft_row(id, query)) }
                    @for pack @ StoredPack { id, .. } in &known {
                        li {
                            a.grows href=(path_of(*id)) { bdi { (pack.name_among(&known)) } }
                            a.button href=(id.map()) { "Play" }
                            a.button href={ (path_of(*id)) "/results" } { "Results" }
                        }
                    }
                    @for ready in BUILT_IN.iter().filter(|it| known.iter().all(|own| own.title != it.title())) {
                        li {
                            a.grows href={ (PACKS) "/ready/" (ready.name) } { (ready.title()) }
                            small { "ready to use" }
                        }
                    }
                }
            }
        });
        if request.form.is_some() { Reply::Refused(page) } else { Reply::Page(page) }
    }

    pub(super) fn pack_page(
        &mut self,
        pack: &Arc<Pack>,
        request: Request,
        site: &mut Site,
    ) -> Result<Reply> {
        let Assignment { id, file, .. } = pack.assignment()?;
        let stored = site.file.packs().unwrap_or_default().into_iter().find(|it| it.id == *id);
        let set_for = stored.as_ref().map_or(&[][..], |stored| &stored.books);
        let mut codes = 0;
        for book in set_for.iter().copied().map(Some).chain([None]) {
            codes += self.shelves(site).codes(Shelf { pack: *id, book })?.len();
        }
        if let Some(book) = request.field("set").and_then(|book| book.parse().ok()) {
            if let Err(error) = self.set_pack(BookId(book), pack, site) {
                self.queue_refusal(&error, &mut site.context);
            }
            return Ok(Reply::Redirect(path_of(*id)));
        }
        let loss =
            format!("{} and {}", counted(pack.len, "puzzle"), counted(codes, "handed-in code"));
        if let Some(agreed) = request.field("forget") {
            if agreed != loss {
                self.queue_message(
                    Tone::Refusal,
                    format!("Nothing was removed, since it now has {loss}."),
                );
                return Ok(Reply::Redirect(path_of(*id)));
            }
            if stored.is_some() {
                site.file.delete_pack(*id)?;
            }
            site.context.packs.retain(|other| other.id() != Some(*id));
            self.unstored_codes.forget(*id);
            self.queue_message(Tone::Hint, format!("{} is removed.", pack.title));
            self.after_erasing(Vec::new(), &request);
            return Ok(Reply::Redirect(PACKS.to_owned()));
        }
        let path = path_of(*id);
        let draft = maker::address(file);
        let classes = book_links::results_of(pack, &site.file);
        let mut other_classes = site.file.books().unwrap_or_default();
        other_classes.retain(|(book, _)| !set_for.contains(book));
        let suits_paper = pack.fixed_puzzles().any(|puzzle| {
            games::named(puzzle.info().name).is_ok_and(|game| game.worksheet.is_some())
        });
        Ok(Reply::Page(request.page(&pack.title, html! {
            (self.take_messages(&mut site.context))
            div.column {
                section.panel {
                    h2 { "Give it out" }
                    ul.ways {
                        ((request.sharing_options)(pack))
                        @for (book, class) in &other_classes {
                            li {
                                form method="post" { button name="set" value=(book.0) { "Set it for " bdi { (class) } } }
                                small { "It gets a column in their mark book. You still send it to them." }
                            }
                        }
                        @if suits_paper {
                            li {
                                a.button href={ (path) "/puzzles" } { "Print the puzzles" }
                                small { "As a worksheet, with no answers." }
                            }
                            li {
                                a.button href={ (path) "/sheet" } { "Print it with answers" }
                                small { "If you then play it yourself, that is marked as help." }
                            }
                        }
                        li {
                            a.button href={ (path) "/pack.txt" } download { "Save the pack file" }
                            small { "A few lines of text, to keep or to open elsewhere." }
                        }
                    }
                }
                section.panel {
                    h2 { "Get it back" }
                    ul.ways { li {
                        a.button href={ (path) "/results" } { "Results" }
                        small { "Paste the codes that were handed in, and see who solved what." }
                    } }
                    @if !classes.is_empty() {
                        div.buttons { @for (path, class) in &classes { a.button href=(path) { "Results of " (class) } } }
                    }
                }
            }
            section.panel {
                h2 { (counted(pack.len, "puzzle")) @if !file.allows_help { ", with no hints" } }
                @if !file.note.is_empty() { p.hint { (file.note) } }
                (puzzle_list(pack, &site.context, |_| html! {}))
                div.buttons {
                    a.button href=(id.map()) { "Play it" }
                    @if let Some(draft) = &draft { a.button href=(draft) { "Change it" } }
                }
                p.aside {
                    @if draft.is_none() { "This pack is too long to change here: edit its file. " }
                    "Changing a puzzle or the title makes a new pack. The results stay with this one."
                }
                details {
                    summary { "Remove it" }
                    form method="post" {
                        p { "Its " (loss) " would go for good." }
                        button name="forget" value=(loss) { "Yes, remove it" }
                    }
                }
            }
        })))
    }

    pub(super) fn set_pack(
        &mut self,
        book: BookId,
        pack: &Arc<Pack>,
        site: &mut Site,
    ) -> Result<()> {
        check_saving(&site.context)?;
        let book = MarkBook::open(book, &site.file, &mut site.context)?;
        book.set_pack(pack, true, &mut site.context)?;
        self.queue_message(Tone::Hint, format!("{} is set for {}.", pack.title, book.name));
        Ok(())
    }
}

fn draft_row(id: &str, query: &str) -> Markup {
    let text = Flags::from_query(query).take("text").unwrap_or_default();
    let title = PackFile::title_in(&text).filter(|title| !title.is_empty()).unwrap_or(UNTITLED);
    html! {
        li {
            a.grows href={ (maker::PATH) "?" (query) } { bdi { (title) } }
            small { "not saved yet" }
            form method="post" { button name="discard" value=(id) { "Discard" } }
        }
    }
}

pub(super) fn open_ready(name: &str, context: &mut Context) -> Result<Reply> {
    let ready = BUILT_IN.iter().find(|it| it.name == name).ok_or(Error::NotFound("pack"))?;
    Ok(register_pack(&packs::parse(name, ready.text, context)?, context))
}

pub(super) fn file(pack: &Pack) -> Result<Reply> {
    Ok(Reply::File {
        name: format!("{}.txt", pack.title),
        bytes: pack.assignment()?.file.to_string().into(),
    })
}
