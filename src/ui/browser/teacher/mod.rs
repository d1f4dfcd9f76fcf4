//! The teacher's pages: packs, their results, mark books and worksheets. Only a browser has them,
//! since a terminal has files and commands for the same jobs.

mod book;
pub mod book_links;
mod inbox;
mod maker;
mod packs;
mod puzzle_list;
mod replay;
mod results;
pub mod results_grid;
mod sheets;
mod unmatched;

use std::collections::VecDeque;
use std::sync::Arc;

use maud::{Markup, html};

use self::results::Subject;
use super::Fields;
use crate::engine::{Context, Flags, Message, Pack, PackId, Tone, stable_hash};
use crate::error::{Error, Result};
use crate::games::file_flags;
use crate::pages::{Site, explain};
use crate::teaching::{self, Filter, Shelves, UnstoredCodes, Worksheet};
use crate::text::numbers::listed;
use crate::ui::html::{self, Frame};

pub const PACKS: &str = "/packs";
pub const BOOKS: &str = "/marks";
pub const SHEETS: &str = "/worksheet";
pub const REPLAY: &str = "/replay";

/// The size limit for a file that a person picks.
pub const MAX_UPLOAD_MIB: usize = 32;

/// What these pages remember of one browser.
#[derive(Default)]
pub struct TeacherPages {
    /// The messages that the next page will show.
    queued: Vec<Message>,
    /// Markup that the next page will show after its messages.
    reminder: Option<Markup>,
    pub unstored_codes: UnstoredCodes,
    /// The latest changes to drafts, so that each can be undone.
    edits: VecDeque<maker::Edit>,
}

pub struct Request<'a> {
    pub path: &'a str,
    pub query: Flags,
    /// The fields of the posted form, or `None` if the request is not a post.
    pub form: Option<Fields>,
    pub upload: Option<Vec<u8>>,
    /// The links to the front end's other pages.
    pub links: Markup,
    /// Draws the ways to give out a pack that only this front end has.
    pub sharing_options: &'a dyn Fn(&Pack) -> Markup,
    /// Returns what the front end has to add once names have been erased.
    pub after_erasing: &'a dyn Fn() -> Markup,
}

impl Request<'_> {
    /// Returns the name and the bytes of each file that was picked with this field. Before several
    /// files, the script puts a line of JSON with their names and sizes.
    fn files(&self, field: &str) -> Option<Vec<(String, &[u8])>> {
        let upload = self.upload.as_deref()?;
        if self.field("several").is_none() {
            return Some(vec![(self.field(field).unwrap_or_default().to_owned(), upload)]);
        }
        let (list, mut rest) = upload.split_at(upload.iter().position(|&byte| byte == b'\n')? + 1);
        let list: Vec<(String, usize)> = serde_json::from_slice(list).ok()?;
        list.into_iter().map(|(name, size)| Some((name, rest.split_off(..size)?))).collect()
    }
}

pub enum Reply {
    Page(Markup),
    /// A page that shows a form again, with what is wrong in it.
    Refused(Markup),
    Redirect(String),
    /// A worksheet, and the address of the page that it was made from.
    Sheet {
        sheet: Worksheet,
        back: String,
    },
    File {
        name: String,
        bytes: Vec<u8>,
    },
}

pub fn has_page(path: &str) -> bool {
    let first = path.split('/').nth(1);
    [PACKS, BOOKS, SHEETS, REPLAY].iter().any(|known| first == Some(&known[1..]))
}

impl TeacherPages {
    pub fn answer(&mut self, request: Request, site: &mut Site) -> Result<Reply> {
        if request.upload.as_ref().is_some_and(|it| it.len() > MAX_UPLOAD_MIB << 20) {
            self.queue_message(
                Tone::Refusal,
                format!("This page takes files of up to {MAX_UPLOAD_MIB} MiB."),
            );
            return Ok(Reply::Redirect(request.path.to_owned()));
        }
        let segments: Vec<_> = request.path.split('/').filter(|it| !it.is_empty()).collect();
        let (id, page) = match segments[..] {
            ["worksheet"] => return Ok(sheets::answer(request, &mut site.context)),
            ["replay", game] => return replay::answer(game, request, &mut site.context),
            ["marks", ..] => return self.book_pages(&segments[1..], request, site),
            ["packs"] => return Ok(self.list_page(request, site)),
            ["packs", "new"] => return self.maker(request, site),
            ["packs", "ready", name] => return packs::open_ready(name, &mut site.context),
            ["packs", id] => (id.parse()?, ""),
            ["packs", id, page] => (id.parse()?, page),
            _ => return Err(Error::NotFound("page")),
        };
        let pack = teaching::packs::find(id, &mut site.context)?;
        match page {
            "" => self.pack_page(&pack, request, site),
            "sheet" | "puzzles" => {
                let sheet = Worksheet::from_pack(&pack, Filter::default(), &mut site.context)?;
                let sheet = Worksheet { lacks_key: page == "puzzles", ..sheet };
                let shown = sheet.exercises.iter().filter(|_| !sheet.lacks_key);
                for puzzle in shown.filter_map(|it| pack.fixed_puzzle(it.0)) {
                    site.controller.see_answer(&puzzle, &site.context);
                }
                Ok(Reply::Sheet { sheet, back: path_of(id) })
            }
            "pack.txt" => packs::file(&pack),
            "results" => self.results_page(Subject::Pack(&pack), request, site),
            "results.csv" => self.results_file(Subject::Pack(&pack), site),
            _ => Err(Error::NotFound("page")),
        }
    }

    fn shelves<'a>(&'a mut self, site: &'a mut Site) -> Shelves<'a> {
        Shelves { file: &site.file, unstored: &mut self.unstored_codes, context: &mut site.context }
    }

    /// Says where erased names may still stand.
    fn after_erasing(&mut self, traces: Vec<String>, request: &Request) {
        if !traces.is_empty() {
            let text = format!(
                "Work that may be theirs or a namesake's is still in {}.",
                listed(traces, "and")
            );
            self.queue_message(Tone::Warning, text);
        }
        self.reminder = Some((request.after_erasing)());
    }

    fn queue_message(&mut self, tone: Tone, text: impl ToString) {
        self.queued.push(tone.message(text.to_string()));
    }

    /// Queues the error after the warnings, which hold a pack's earlier faults.
    fn queue_refusal(&mut self, error: &Error, context: &mut Context) {
        self.queued.append(&mut context.warnings);
        self.queue_message(Tone::Refusal, explain(error, context));
    }

    /// Draws the queued messages, warnings and reminder, and clears them.
    fn take_messages(&mut self, context: &mut Context) -> Markup {
        self.queued.append(&mut context.warnings);
        html! {
            (html::messages(&std::mem::take(&mut self.queued)))
            @if let Some(reminder) = self.reminder.take() { (reminder) }
        }
    }
}

impl Request<'_> {
    /// Returns the value of a field of the posted form.
    fn field(&self, name: &str) -> Option<&str> {
        self.form.as_ref()?.get(name).map(String::as_str)
    }

    fn page(&self, title: &str, content: Markup) -> Markup {
        let frame =
            Frame { title, layout: "panels", links: self.links.clone(), ..Frame::default() };
        frame.around(html! { main { (content) } })
    }
}

fn register_pack(pack: &Arc<Pack>, context: &mut Context) -> Reply {
    context.register_pack(pack);
    Reply::Redirect(pack.id().map_or(PACKS.to_owned(), path_of))
}

pub fn path_of(id: PackId) -> String {
    format!("{PACKS}/{id}")
}

/// Returns a short text by which a form can name a code, or other work.
fn key_of(work: &str) -> String {
    stable_hash(work.as_bytes()).to_string()
}

/// Draws a text with a button that copies it. A page can have only one.
fn copyable(text: &str) -> Markup {
    html! {
        p #share .list { (text) }
        div.buttons.needs-script { button type="button" data-copy { "Copy the list" } }
    }
}

/// Draws a button that asks for a file. The script reads one byte past the limit, and no more.
pub fn file_picker(name: &str, label: &str, is_multiple: bool) -> Markup {
    html! {
        label.button.needs-script {
            input.unseen type="file" name=(name) multiple[is_multiple]
                data-max-bytes=(MAX_UPLOAD_MIB << 20);
            (label)
        }
    }
}

/// Draws the fields for a level file's import options.
pub fn import_fields(flags: &Flags) -> Markup {
    let (columns, store) = (file_flags::COLUMNS, file_flags::FREE_STORE);
    html! {
        div.stacked {
            label for=(columns.flag) { (columns.label) }
            input id=(columns.flag) name=(columns.flag) value=[flags.get(columns.flag)]
                autocomplete="off" autocapitalize="off" spellcheck="false";
        }
        p.aside { (columns.about) }
        p.check {
            input id=(store.flag) name=(store.flag) type="checkbox"
                checked[flags.is_on(store.flag).unwrap_or(false)];
            label for=(store.flag) { (store.label) }
        }
    }
}

/// Returns the flags that a form's `import_fields` stand for.
pub fn import_flags(form: &Fields) -> Flags {
    let (columns, store) = (file_flags::COLUMNS.flag, file_flags::FREE_STORE.flag);
    let names = form.get(columns).map(|it| it.trim()).filter(|it| !it.is_empty());
    Flags::default().with_some(columns, names).with_if(form.contains_key(store), store, "")
}
