//! The page where a teacher pastes a pack's hand-in codes and sees its results.

use std::sync::Arc;

use maud::{Markup, html};

use super::results_grid::{grid, puzzles_table, remove_button};
use super::{Reply, Request, TeacherPages, file_picker, path_of};
use crate::engine::{Assignment, Context, Flags, Pack, PuzzleStatus, Tone, stable_hash};
use crate::error::Result;
use crate::pages::Site;
use crate::teaching::{CodeChecker, HandIn, Inbox, spreadsheet};
use crate::text::numbers::{counted, joined};
use crate::text::sentence;

/// The most faults that are listed, since a mailbox may hold a whole term's codes for other packs.
const MAX_FAULTS_SHOWN: usize = 10;

impl TeacherPages {
    fn inbox(&self, checker: &CodeChecker, stored: &[String], context: &Context) -> Result<Inbox> {
        let codes = self.unstored_codes.merged_with(checker.pack.assignment()?.id, stored);
        let mut inbox = Inbox::default();
        inbox.collect(checker, "", joined(codes, "\n").as_bytes());
        inbox.files_without_code.clear();
        context.check_cancelled()?;
        Ok(inbox)
    }

    pub(super) fn results_page(
        &mut self,
        pack: &Arc<Pack>,
        request: Request,
        site: &mut Site,
    ) -> Result<Reply> {
        let assignment = pack.assignment()?;
        let id = assignment.id;
        let mut checker = CodeChecker::new(pack, &site.context.limits)?;
        let stored = site.file.codes(id);
        let is_readable = stored.is_ok();
        let stored = stored.unwrap_or_default();
        let mut inbox = self.inbox(&checker, &stored, &site.context)?;
        if let Some(key) = request.field("remove") {
            return Ok(Reply::Redirect(format!(
                "{}{}",
                request.path,
                Flags::default().with("remove", key).to_query()
            )));
        }
        if request.form.is_some() {
            match request.field("erase") {
                Some(key) => {
                    self.remove(key, assignment, &mut inbox);
                    self.reminder = Some((request.after_erasing)());
                }
                None => self.add_codes(&checker, &request, &mut inbox),
            }
            site.context.check_cancelled()?;
            let may_store = is_readable && !site.context.settings.player.no_save;
            let codes: Vec<_> =
                inbox.hand_ins.iter().map(|it| (&*it.player, it.code(assignment))).collect();
            if may_store && site.file.save_codes(assignment.id, &codes).is_ok() {
                self.unstored_codes.forget(id);
            } else {
                let codes = codes.into_iter().map(|(_, code)| code).collect();
                self.unstored_codes.set(id, codes, &stored);
            }
            return Ok(Reply::Redirect(request.path.to_owned()));
        }

        if self.unstored_codes.contains(id) {
            self.queue_message(Tone::Warning, "These results are not being kept. Download them.");
        }
        let asked = request.query.get("remove");
        let asked = inbox
            .with_unique_names()
            .into_iter()
            .find(|it| Some(&*key_of(it, assignment)) == asked.as_deref());
        let results = checker.results(inbox.sorted_by_name());
        let remove =
            |hand_in: &HandIn| remove_button(&hand_in.player, &key_of(hand_in, assignment));
        let count = results.players.len();
        Ok(Reply::Page(request.page(&format!("Results: {}", pack.title), html! {
            form.panel.wide method="post" {
                label for="codes" { "Paste the codes, or add files: mails, a zip or a form's answers will do." }
                textarea #codes name="codes" rows="3" required spellcheck="false" {}
                div.buttons {
                    button.primary { "Add them" }
                    (file_picker("files", "Add from files", true))
                    a.button href=(path_of(id)) { "The pack" }
                }
                (self.take_messages(&mut site.context))
            }
            @if let Some(hand_in) = &asked { (removal_question(hand_in, assignment, request.path)) }
            @if count > 0 {
                form.panel.wide method="post" {
                    h2 { (counted(count, "player")) }
                    (grid(&results, request.path, remove))
                }
                section.panel.wide {
                    h2 { "The puzzles" }
                    (puzzles_table(&results))
                    div.buttons { a.button href={ (request.path) ".csv" } download { "Download as CSV" } }
                }
            }
        })))
    }

    fn remove(&mut self, key: &str, pack: &Assignment, inbox: &mut Inbox) {
        let named = inbox.with_unique_names();
        if let Some(index) = named.iter().position(|it| key_of(it, pack) == key) {
            inbox.hand_ins.remove(index);
            self.queue_message(Tone::Hint, format!("{} is removed.", named[index].player));
        }
    }

    fn add_codes(&mut self, checker: &CodeChecker, request: &Request, inbox: &mut Inbox) {
        let (before, known) = (inbox.hand_ins.clone(), inbox.found);
        let pasted = ("The text".to_owned(), request.field("codes").unwrap_or_default().as_bytes());
        for (label, bytes) in request.files("files").unwrap_or(vec![pasted]) {
            inbox.collect(checker, &label, bytes);
        }
        let empty = inbox.files_without_code.iter().filter(|_| request.upload.is_some());
        let empty = empty.map(|label| format!("there is no code in {label}"));
        let faults: Vec<_> = inbox.faults.iter().cloned().chain(empty).collect();
        match inbox.found - known {
            0 if !faults.is_empty() => {}
            0 => self
                .queue_message(Tone::Refusal, "There is no code in that. One starts with NGQ1-."),
            found => {
                let new = counted(inbox.hand_ins.len().saturating_sub(before.len()), "new player");
                let is_replaced =
                    |old: &&HandIn| !inbox.hand_ins.iter().any(|it| old.continues(it));
                let later = match before.iter().filter(is_replaced).count() {
                    0 => String::new(),
                    count => format!(", and later work from {}", counted(count, "player")),
                };
                self.queue_message(
                    Tone::Hint,
                    format!("Found {}: {new}{later}.", counted(found, "code")),
                );
            }
        }
        for fault in faults.iter().take(MAX_FAULTS_SHOWN) {
            self.queue_message(Tone::Refusal, sentence(fault));
        }
        if let Some(more @ 1..) = faults.len().checked_sub(MAX_FAULTS_SHOWN) {
            self.queue_message(Tone::Refusal, format!("And {more} more."));
        }
    }

    pub(super) fn results_file(&self, pack: &Arc<Pack>, site: &Site) -> Result<Reply> {
        let mut checker = CodeChecker::new(pack, &site.context.limits)?;
        let stored = site.file.codes(pack.assignment()?.id).unwrap_or_default();
        let inbox = self.inbox(&checker, &stored, &site.context)?;
        let text = spreadsheet::of_homework(&mut checker, inbox.sorted_by_name())?;
        site.context.check_cancelled()?;
        Ok(Reply::File { name: format!("{} - results.csv", pack.title), text })
    }
}

/// Draws the form that asks whether to remove a player from the results at `path`.
fn removal_question(hand_in: &HandIn, pack: &Assignment, path: &str) -> Markup {
    let tried = hand_in.records.iter().filter(|it| it.status() != PuzzleStatus::Untouched);
    html! {
        form.panel.wide #question method="post" {
            p data-spoken {
                "Remove " bdi { (hand_in.player) } ", with " (counted(tried.count(), "puzzle"))
                " tried? Only their code can bring that back."
            }
            div.buttons {
                a.button href=(path) autofocus { "No, keep it" }
                button name="erase" value=(key_of(hand_in, pack)) { "Yes, remove it" }
            }
        }
    }
}

/// Returns the text by which a form identifies a hand-in. A name would not do: once "Ann" is
/// removed, "Ann (2)" has her name.
fn key_of(hand_in: &HandIn, pack: &Assignment) -> String {
    stable_hash(hand_in.code(pack).as_bytes()).to_string()
}
