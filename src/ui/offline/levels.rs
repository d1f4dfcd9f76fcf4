//! The level file that was picked last: how to read it, and what can be done with it.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use maud::{Markup, html};

use crate::engine::{Address, Context, Flags, Launch, Message, Pack, Tone};
use crate::error::{Error, Result};
use crate::games::{calc, packs};
use crate::pages::estimator::repair::{Note, repair};
use crate::pages::explain;
use crate::rules::calculator::Solver;
use crate::store::decode;
use crate::text::levels::{LevelFile, Reading};
use crate::text::numbers::counted;
use crate::text::{sanitize, sentence};
use crate::ui::browser::desk::{picker, reading_fields};
use crate::ui::html::messages;

/// Gives the file back.
pub const DOWNLOAD: &str = "/files/levels";

const MAX_NOTES_SHOWN: usize = 500;

thread_local! {
    static PICKED: RefCell<Option<Picked>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Picked {
    pub name: String,
    /// Those of a `Reading`.
    pub flags: Flags,
    pub bytes: Vec<u8>,
}

pub fn picked() -> Result<Picked> {
    PICKED.with_borrow(Clone::clone).ok_or(Error::NotFound("level file"))
}

pub fn open(path: &Path, reading: &Reading) -> Result<(LevelFile, Option<String>)> {
    let picked = picked().ok().filter(|it| Path::new(&it.name) == path);
    let gone = || Error::BadInput(format!("{} is not open; pick it under Files", path.display()));
    let Picked { name, bytes, .. } = picked.ok_or_else(gone)?;
    Ok((LevelFile::from_text(name.clone(), decode(&bytes), reading)?, Some(name)))
}

/// A line with its name and flags, and then the file.
pub fn export() -> Vec<u8> {
    let Ok(Picked { name, flags, bytes }) = picked() else { return Vec::new() };
    [flags.with("file", name).to_query().as_bytes(), b"\n", &bytes].concat()
}

pub fn restore(stored: &[u8]) {
    PICKED.set(stored.iter().position(|&byte| byte == b'\n').map(|end| {
        let line = String::from_utf8_lossy(&stored[..end]);
        let mut flags = Flags::from_query(line.trim_start_matches('?'));
        let name = flags.take("file").unwrap_or_default();
        Picked { name, flags, bytes: stored[end + 1..].to_vec() }
    }));
}

impl Picked {
    pub fn keep(self) {
        PICKED.set(Some(self));
    }

    pub fn read(&self) -> Result<LevelFile> {
        LevelFile::from_text(self.name.clone(), decode(&self.bytes), &self.flags.reading()?)
    }

    pub fn as_pack(&self, context: &mut Context) -> Result<Arc<Pack>> {
        let pack =
            packs::open_as(&self.name, &decode(&self.bytes), &self.flags.reading()?, context)?;
        context.shelve(&pack);
        Ok(pack)
    }

    /// Keeps the repaired file in place of this one, and tells what it did and what is left.
    pub fn repair(self) -> Result<Vec<Message>> {
        let (mut notes, mut changes, mut faults) = (Vec::new(), 0, 0);
        let tell = |note| {
            changes += usize::from(matches!(note, Note::Change(_)));
            faults += usize::from(matches!(note, Note::Fault(..)));
            let (tone, text) = match note {
                Note::Change(text) => (Tone::Normal, text),
                Note::Fault(text, _) => (Tone::Refusal, text),
                Note::Doubt(text) | Note::Warning(text) => (Tone::Aside, text),
            };
            let note = tone.message(sentence(&text.replacen(&format!("{}, ", self.name), "", 1)));
            notes.extend((notes.len() < MAX_NOTES_SHOWN).then_some(note));
        };
        let reading = self.flags.reading()?;
        let bytes = repair(&self.name, &self.bytes, &reading, &mut Solver::default(), tell)?;
        Self { bytes, ..self }.keep();

        let mut summary = match changes {
            0 => "Nothing was changed.".to_owned(),
            _ => format!("Made {}. Save the file to keep them.", counted(changes, "change")),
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

/// `said` is what came of the last thing that was done with the file.
pub fn panel(said: &[Message], context: &Context) -> Markup {
    html! {
        section.panel {
            h2 { "A level file" }
            p {
                "Calculator levels as CSV or JSON, each with start, target, ops and buttons. Or "
                "hands for Make 24, in a column called numbers."
            }
            div.buttons { (picker("levels", "Open a level file", false)) }
            @if let Ok(picked) = picked() { (actions(&picked, said, context)) }
        }
    }
}

fn actions(picked: &Picked, said: &[Message], context: &Context) -> Markup {
    let (file, flags) = (picked.read(), picked.flags.clone().with("file", &picked.name));
    html! {
        p.heading data-spoken { (sanitize(&picked.name)) " is open." }
        @match &file {
            Err(error) => (messages(&[Tone::Refusal.message(explain(error, context))])),
            Ok(file) => form.buttons method="post" {
                @if file.has_hands() {
                    button name="pack" value="play" { "Play it" }
                } @else {
                    a.button href=(Address::play(Launch::new(calc::INFO.name, flags.clone()))) { "Play it" }
                }
                a.button href=(Address::Report(flags)) { "See its report" }
                button name="repair" value="yes" { "Repair it" }
                a.button href=(DOWNLOAD) download { "Save the file" }
                button name="pack" value="give" { "Give it out" }
            },
        }
        (messages(said))
        details open[file.is_err() || !picked.flags.is_empty()] {
            summary { "How to read it" }
            form method="post" {
                (reading_fields(&picked.flags))
                button name="read" value="yes" { "Read it so" }
            }
        }
    }
}
