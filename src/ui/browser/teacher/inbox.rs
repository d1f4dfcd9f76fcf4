//! The box for whatever came back. It stands on several pages, and works the same on each.

use maud::{Markup, html};

use super::{Request, TeacherPages, file_picker, key_of};
use crate::engine::Tone;
use crate::error::Result;
use crate::pages::Site;
use crate::store::scores::{Shelf, UnfiledCode};
use crate::teaching::filing::{Filing, InView};
use crate::teaching::{Code, Inbox, check_saving};
use crate::text::numbers::counted;
use crate::text::sentence;

/// The most faults that are listed, since a mailbox may hold a whole term's codes for other packs.
const MAX_FAULTS_SHOWN: usize = 10;

/// The value of a button that stands for every undecided code.
const ALL: &str = "all";

impl TeacherPages {
    /// Draws the box with the queued messages, and the question about any undecided codes.
    pub(super) fn inbox(&mut self, buttons: Markup, site: &mut Site) -> Markup {
        let unfiled = site.file.unfiled_codes().unwrap_or_default();
        html! {
            form.panel.wide.on-screen #inbox method="post" {
                label for="codes" { "Paste the codes, or add files: mails, a zip or a form's answers will do." }
                textarea #codes name="codes" rows="2" required spellcheck="false" {}
                div.buttons {
                    button.primary { "Add them" }
                    (file_picker("files", "Add from files", true))
                    (buttons)
                }
                (self.take_messages(&mut site.context))
            }
            @if !unfiled.is_empty() { (question(&unfiled, &self.shelves(site).namer())) }
        }
    }

    /// Does what a form of the box asks for. Returns false if the form is another.
    pub(super) fn receive(&mut self, request: &Request, in_view: InView, site: &mut Site) -> bool {
        let done = if let Some(answer) = request.field("shelve") {
            self.decide(answer, site)
        } else if request.field("codes").or(request.field("files")).is_some() {
            self.add_codes(request, in_view, site)
        } else {
            return false;
        };
        if let Err(error) = done {
            self.queue_refusal(&error, &mut site.context);
        }
        true
    }

    fn add_codes(&mut self, request: &Request, in_view: InView, site: &mut Site) -> Result<()> {
        let mut inbox = Inbox::new(self.shelves(site).packs().iter().map(|pack| pack.code_id));
        let pasted = ("The text".to_owned(), request.field("codes").unwrap_or_default().as_bytes());
        for (label, bytes) in request.files("files").unwrap_or(vec![pasted]) {
            inbox.collect(&label, bytes);
        }
        let Inbox { codes, mut faults, found, files_without_code, .. } = inbox;
        let empty = files_without_code.iter().filter(|_| request.upload.is_some());
        faults.extend(empty.map(|label| format!("there is no code in {label}")));
        if found == 0 && faults.is_empty() {
            faults.push("there is no code in that. One starts with NGQ1-".to_owned());
        }
        let count = codes.len();
        let mut filing = self.shelves(site).file_codes(codes, in_view)?;
        if count > 0 {
            self.queue_message(Tone::Hint, format!("Found {}.", counted(count, "code")));
        }
        filing.faults.append(&mut faults);
        self.tell(filing);
        Ok(())
    }

    /// Takes the answer to where some undecided codes go. With no shelf in it, they are left out.
    fn decide(&mut self, answer: &str, site: &mut Site) -> Result<()> {
        check_saving(&site.context)?;
        let (which, shelf) = answer.split_once(' ').unwrap_or((answer, ""));
        let is_meant = |code: &str| which == ALL || which == key_of(code);
        if shelf.is_empty() {
            site.file.remove_unfiled(|code| which == key_of(code))?;
            self.queue_message(Tone::Hint, "That code is left out. You can add it again.");
            return Ok(());
        }
        let (shelf, mut unfiled) = (shelf.parse()?, site.file.unfiled_codes()?);
        unfiled.retain(|it| is_meant(&it.code) && it.choices.contains(&shelf));
        let arrival = |it: UnfiledCode| Some((shelf, (it.name, Code::read(&it.code).ok()?)));
        let filing =
            self.shelves(site).shelve(unfiled.into_iter().filter_map(arrival).collect())?;
        self.tell(filing);
        Ok(())
    }

    pub(super) fn tell(&mut self, Filing { changes, repeats, faults }: Filing) {
        for change in changes {
            self.queue_message(Tone::Hint, change);
        }
        if repeats > 0 {
            self.queue_message(
                Tone::Hint,
                format!("Nothing was new in {}.", counted(repeats, "code")),
            );
        }
        for fault in faults.iter().take(MAX_FAULTS_SHOWN) {
            self.queue_message(Tone::Refusal, sentence(fault));
        }
        if let Some(more @ 1..) = faults.len().checked_sub(MAX_FAULTS_SHOWN) {
            self.queue_message(Tone::Refusal, format!("And {more} more."));
        }
    }
}

fn question(undecided: &[UnfiledCode], name: &dyn Fn(Shelf) -> Option<String>) -> Markup {
    let buttons = |which: &str, choices: &[Shelf]| {
        html! {
            div.buttons {
                @for (shelf, name) in choices.iter().filter_map(|&it| Some((it, name(it)?))) {
                    button name="shelve" value={ (which) " " (shelf) } { bdi { (name) } }
                }
                @if which != ALL { button name="shelve" value=(which) { "Leave out" } }
            }
        }
    };
    let mut common = undecided[0].choices.clone();
    common.retain(|choice| undecided.iter().all(|it| it.choices.contains(choice)));
    html! {
        form.panel.wide.asks.on-screen #undecided method="post" {
            h2 data-spoken { "Not filed yet: " (counted(undecided.len(), "code")) }
            p { "The name and the puzzles do not tell where each goes. Pick its pack and class." }
            ul.rows {
                @if undecided.len() > 1 && !common.is_empty() { li { b.grows { "All of them" } (buttons(ALL, &common)) } }
                @for UnfiledCode { code, name, description, choices } in undecided {
                    li {
                        span.grows { bdi { (name) } small { (description) } }
                        (buttons(&key_of(code), choices))
                    }
                }
            }
        }
    }
}
