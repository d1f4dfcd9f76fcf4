//! The level file that was picked last: how to read it, and what can be done with it.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use maud::{Markup, html};

use crate::difficulty::{Draft, Note, order, repair};
use crate::engine::{Address, Context, Flags, GameCommand, Message, Pack, Tone, stable_hash};
use crate::error::{Error, Result};
use crate::games::{calc, file_flags};
use crate::levels::{ImportOptions, LevelFile};
use crate::pages::explain;
use crate::teaching::packs;
use crate::text::numbers::{counted, listed};
use crate::text::{sanitize, sentence};
use crate::ui::browser::teacher::{file_picker, import_fields, path_of};
use crate::ui::html::messages;

/// The path that downloads the picked file.
pub const DOWNLOAD: &str = "/files/levels";

const MAX_NOTES_SHOWN: usize = 500;

thread_local! {
    static PICKED: RefCell<Option<Picked>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Picked {
    pub name: String,
    /// The `ImportOptions` by which the file is read, as flags.
    pub flags: Flags,
    pub bytes: Vec<u8>,
    /// How many changes have been made to this copy, if any. It is 0 if they were stored without a
    /// count.
    pub repairs: Option<usize>,
}

pub fn picked() -> Result<Picked> {
    PICKED.with_borrow(Clone::clone).ok_or(Error::NotFound("level file"))
}

pub fn open(path: &Path, options: &ImportOptions) -> Result<(LevelFile, Option<String>)> {
    let picked = picked().ok().filter(|it| Path::new(&it.name) == path);
    let gone = || Error::BadInput(format!("{} is not open; pick it under Files", path.display()));
    let Picked { name, bytes, .. } = picked.ok_or_else(gone)?;
    Ok((LevelFile::from_bytes(name.clone(), bytes, options)?, Some(name)))
}

/// Returns the picked file for storing: a line with its name and flags, and then its bytes.
pub fn export() -> Vec<u8> {
    let Ok(Picked { name, flags, bytes, repairs }) = picked() else { return Vec::new() };
    [flags.with("file", name).with_some("repaired", repairs).to_query().as_bytes(), b"\n", &bytes]
        .concat()
}

pub fn restore(stored: &[u8]) {
    PICKED.set(stored.iter().position(|&byte| byte == b'\n').map(|end| {
        let line = String::from_utf8_lossy(&stored[..end]);
        let mut flags = Flags::from_query(line.trim_start_matches('?'));
        let name = flags.take("file").unwrap_or_default();
        let repairs = flags.take("repaired").map(|count| count.parse().unwrap_or(0));
        Picked { name, flags, repairs, bytes: stored[end + 1..].to_vec() }
    }));
}

impl Picked {
    pub fn save(self) {
        PICKED.set(Some(self));
    }

    /// Lists what would be lost if `new` took this file's place, beyond what is on the person's
    /// disk.
    pub fn lost_to(&self, new: &Self) -> Option<String> {
        let repairs = self.repairs.filter(|_| self.bytes != new.bytes).map(|count| match count {
            0 => "the changes".to_owned(),
            count => counted(count, "change"),
        });
        let settings = self.flags.iter().filter(|(name, _)| new.flags.get(name).is_none()).count();
        let settings = (settings > 0).then(|| counted(settings, "setting"));
        let lost = listed(repairs.into_iter().chain(settings), "and");
        (!lost.is_empty()).then(|| format!("{lost} for {}", self.name))
    }

    pub fn read(&self) -> Result<LevelFile> {
        LevelFile::from_bytes(
            self.name.clone(),
            self.bytes.clone(),
            &file_flags::read(&self.flags)?,
        )
    }

    /// Returns the address that one of the buttons of the `panel` leads to.
    pub fn address(&self, purpose: &str, context: &mut Context) -> Result<String> {
        let flags = self.flags.clone().with("file", &self.name);
        Ok(match purpose {
            "report" => Address::Report(flags).to_string(),
            "play" if self.read()?.has_hands() => {
                self.as_pack(context)?.assignment()?.id.map().to_string()
            }
            "play" => Address::play(GameCommand::new(calc::INFO.name, flags)).to_string(),
            _ => path_of(self.as_pack(context)?.assignment()?.id),
        })
    }

    fn as_pack(&self, context: &mut Context) -> Result<Arc<Pack>> {
        let options = file_flags::read(&self.flags)?;
        let document = packs::read_document(&self.name, &self.bytes, &options, context)?;
        let pack = packs::parse_with_options(&self.name, &document, &options, context)?;
        context.register_pack(&pack);
        Ok(pack)
    }

    /// Replaces this file with its repair, or with its rows in order. Returns messages on what was
    /// changed and what is left.
    pub fn rewrite(self, orders: bool) -> Result<Vec<Message>> {
        let (mut notes, mut changes, mut faults) = (Vec::new(), 0, 0);
        let on_note = &mut |note| {
            changes += usize::from(matches!(note, Note::Change(_)));
            faults += usize::from(matches!(note, Note::Fault(..)));
            let (tone, text) = match note {
                Note::Change(text) => (Tone::Normal, text),
                Note::Fault(text, _) => (Tone::Refusal, text),
                Note::Doubt(text) | Note::Warning(text) => (Tone::Aside, text),
                Note::Progress(_) => return,
            };
            let note = tone.message(sentence(&text.replacen(&format!("{}, ", self.name), "", 1)));
            if notes.len() < MAX_NOTES_SHOWN {
                notes.push(note);
            }
        };
        let options = file_flags::read(&self.flags)?;
        let draft = Draft::open(&self.name, &self.bytes, &options, on_note)?;
        let draft = if orders { order(draft, false, on_note) } else { repair(draft, on_note) }?;
        let repairs = (changes > 0).then(|| self.repairs.unwrap_or(0) + changes).or(self.repairs);
        let as_csv = Path::new(&self.name).with_extension("csv").display().to_string();
        let name = if draft.file.is_sheet() { as_csv } else { self.name.clone() };
        Self { name, bytes: draft.into_bytes(), repairs, ..self }.save();

        let mut summary = match changes {
            0 => "There was nothing more to change.".to_owned(),
            _ if orders => "The rows are in order now.".to_owned(),
            _ => format!("Made {}.", counted(changes, "change")),
        };
        if faults > 0 {
            summary += &format!(" Left for you to mend: {}.", counted(faults, "row"));
        }
        if notes.len() == MAX_NOTES_SHOWN {
            summary += &format!(" Only the first {MAX_NOTES_SHOWN} notes are shown.");
        }
        notes.insert(0, Tone::Hint.message(summary));
        Ok(notes)
    }
}

/// Draws the panel for level files. `outcome` tells of the last thing that was done with the file.
pub fn panel(outcome: &[Message], context: &Context) -> Markup {
    html! {
        section.panel {
            h2 { "A level file" }
            p {
                "Calculator levels in a workbook, CSV or JSON, each with start, target, ops and buttons. Or "
                "hands for Make 24, in a column called numbers."
            }
            div.buttons { (file_picker("levels", "Open a level file", false)) }
            @if let Ok(picked) = picked() { (actions(&picked, outcome, context)) }
        }
    }
}

fn actions(picked: &Picked, outcome: &[Message], context: &Context) -> Markup {
    let fault = picked.read().err().map(|error| Tone::Refusal.message(explain(&error, context)));
    html! {
        // With another id, another file's form keeps nothing that was typed in this one.
        form.column id={ "file-" (stable_hash(picked.name.as_bytes())) } method="post" {
            input type="hidden" name="file" value=(picked.name);
            // Enter presses a form's first button.
            button.unseen tabindex="-1" aria-hidden="true" { "Update" }
            p.heading data-spoken { (sanitize(&picked.name)) " is open." }
            @if picked.repairs.is_some() {
                p { "This copy is changed, and your own is not. Save the file to keep the changes." }
            }
            @if fault.is_none() {
                div.buttons {
                    button name="go" value="play" { "Play it" }
                    button name="go" value="report" { "See its report" }
                    button name="repair" value="yes" { "Repair it" }
                    button name="order" value="yes" { "Put it in order" }
                    a.button.primary[picked.repairs.is_some()] href=(DOWNLOAD) download { "Save the file" }
                    button name="go" value="give" { "Give it out" }
                }
            }
            (messages(if fault.is_some() { fault.as_slice() } else { outcome }))
            details open[fault.is_some() || !picked.flags.is_empty()] {
                summary { "How to read it" }
                (import_fields(&picked.flags))
                button { "Read it so" }
            }
        }
    }
}
