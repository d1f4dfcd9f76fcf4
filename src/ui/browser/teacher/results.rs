//! The results of a pack: the place to paste codes, and the grid, which a class shows too.

use std::sync::Arc;

use maud::{Markup, html};
use serde::Serialize;

use super::{Reply, Request, TeacherPages, file_picker, path_of, replay};
use crate::engine::{
    Assignment, Attainment, Context, Flags, Pack, PackId, Record, Tone, stable_hash,
};
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::store::decode;
use crate::teaching::{CodeChecker, HandIn, Inbox, ResultFields, Results};
use crate::text::numbers::{counted, joined};
use crate::text::sentence;
use crate::ui::html;

/// A mailbox may hold a term's codes for other packs.
const MAX_FAULTS_SHOWN: usize = 10;

/// After so many players, the grid gives the puzzles' numbers again.
const ROWS_PER_HEADING: usize = 15;

/// How a pack's codes differ from those in the score file, while it cannot take the changes.
pub(super) struct Unstored {
    added: Vec<String>,
    dropped: Vec<String>,
}

impl TeacherPages {
    /// Counts the codes that only this desk holds.
    #[cfg(target_family = "wasm")]
    pub fn unstored_codes(&self) -> usize {
        self.unstored.values().map(|it| it.added.len()).sum()
    }

    /// Returns the codes that have been handed in for a pack, stored or not.
    pub(super) fn codes(&self, id: PackId, stored: &[String]) -> Vec<String> {
        let mut codes = stored.to_vec();
        if let Some(Unstored { added, dropped }) = self.unstored.get(&id) {
            codes.retain(|code| !dropped.contains(code) && !added.contains(code));
            codes.extend_from_slice(added);
        }
        codes
    }

    fn inbox(&self, checker: &CodeChecker, stored: &[String], context: &Context) -> Result<Inbox> {
        let mut inbox = Inbox::default();
        let codes = joined(self.codes(checker.pack.assignment()?.id, stored), "\n");
        inbox.collect(checker, "", &codes);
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
        let mut stored = stored.unwrap_or_default();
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
                self.unstored.remove(&id);
            } else {
                let codes = inbox.hand_ins.iter().map(|it| it.code(assignment));
                let (still_stored, added): (Vec<_>, _) =
                    codes.partition(|code| stored.contains(code));
                stored.retain(|code| !still_stored.contains(code));
                self.unstored.insert(id, Unstored { added, dropped: stored });
            }
            return Ok(Reply::Redirect(request.path.to_owned()));
        }

        if self.unstored.contains_key(&id) {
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
                label for="codes" { "Paste the codes. Whole mails, or a form's answers, will do." }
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
                    (puzzles(&results))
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
        let (label, text) = match &request.upload {
            Some(bytes) => (request.field("files").unwrap_or_default(), decode(bytes)),
            None => ("The text", request.field("codes").unwrap_or_default().to_owned()),
        };
        let before = inbox.hand_ins.clone();
        match inbox.collect(checker, label, &text) {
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
        for fault in inbox.faults.iter().take(MAX_FAULTS_SHOWN) {
            self.queue_message(Tone::Refusal, sentence(fault));
        }
        if let Some(more @ 1..) = inbox.faults.len().checked_sub(MAX_FAULTS_SHOWN) {
            self.queue_message(Tone::Refusal, format!("And {more} more."));
        }
    }

    pub(super) fn results_file(&self, pack: &Arc<Pack>, site: &Site) -> Result<Reply> {
        let mut checker = CodeChecker::new(pack, &site.context.limits)?;
        let stored = site.file.codes(pack.assignment()?.id).unwrap_or_default();
        let inbox = self.inbox(&checker, &stored, &site.context)?;
        let rows = inbox.sorted_by_name().into_iter().flat_map(|player| checker.rows(player));
        let fields = ResultFields::HOMEWORK;
        let text = spreadsheet(fields.titles(), rows.map(|row| fields.cells(&row)))?;
        site.context.check_cancelled()?;
        Ok(Reply::File { name: format!("{} - results.csv", pack.title), text })
    }
}

/// CSV with the byte order mark without which Excel misreads accents.
pub fn spreadsheet(
    titles: impl Serialize,
    rows: impl Iterator<Item = impl Serialize>,
) -> Result<String> {
    let mut bytes = Vec::from("\u{feff}");
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(&mut bytes);
    let failed = |error: csv::Error| Error::Failed(error.to_string());
    writer.serialize(titles).map_err(failed)?;
    for row in rows {
        writer.serialize(row).map_err(failed)?;
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Asks whether to remove a player from the results at `path`.
fn removal_question(hand_in: &HandIn, pack: &Assignment, path: &str) -> Markup {
    let tried = hand_in.records.iter().filter(|it| it.attainment() != Attainment::Untouched);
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

/// A name would not do: once "Ann" is removed, "Ann (2)" has her name.
fn key_of(hand_in: &HandIn, pack: &Assignment) -> String {
    stable_hash(hand_in.code(pack).as_bytes()).to_string()
}

pub fn remove_button(name: &str, key: &str) -> Markup {
    html! {
        button.remove name="remove" value=(key) aria-label={ "Remove " (name) } title="Remove" { "×" }
    }
}

/// Players by puzzles. Each mark leads to its moves, and from there `back` again.
pub fn grid(results: &Results, back: &str, last_cell: impl Fn(&HandIn) -> Markup) -> Markup {
    let headings = html! {
        th scope="col" { "Player" }
        @for puzzle in &results.puzzles {
            th.surprise[puzzle.surprise().is_some()] scope="col" title=(puzzle.item.label()) {
                (puzzle.item.number) @if puzzle.surprise().is_some() { "!" }
            }
        }
        th scope="col" { "Solved" }
        td {}
    };
    let has_surprise = results.puzzles.iter().any(|puzzle| puzzle.surprise().is_some());
    html! {
        div.scrolls { table.results {
            thead { tr { (headings) } }
            tbody {
                @for (index, hand_in) in results.players.iter().enumerate() {
                    @if index > 0 && index % ROWS_PER_HEADING == 0 { tr aria-hidden="true" { (headings) } }
                    tr {
                        th scope="row" { bdi { (hand_in.player) } }
                        @for record in &hand_in.records { (cell(record, &hand_in.player, back)) }
                        td { (hand_in.solved()) }
                        td { (last_cell(hand_in)) }
                    }
                }
            }
        } }
        p.aside {
            (Record::MARKS)
            @if has_surprise { " A puzzle with ! did not play as its grade says." }
            " Open a mark to step through its moves."
        }
    }
}

fn cell(record: &Record, player: &str, back: &str) -> Markup {
    let class = match record.attainment() {
        Attainment::Untouched => {
            return html! { td.untouched aria-label="untouched" { (record.mark()) } };
        }
        Attainment::Begun => "begun",
        Attainment::Failed => "failed",
        Attainment::Solved if record.is_aided() => "aided",
        Attainment::Solved => "solved",
    };
    let summary = record.summary();
    html! {
        td.(class) {
            a href=[replay::address(record, player, back)] title=(summary) aria-label=(summary) {
                (record.mark())
            }
        }
    }
}

/// How each puzzle played.
pub fn puzzles(results: &Results) -> Markup {
    html! {
        @for sentence in results.surprises() { p.hint { (sentence) } }
        div.scrolls { (html::table(&results.puzzles_table(), |_| None)) }
    }
}
