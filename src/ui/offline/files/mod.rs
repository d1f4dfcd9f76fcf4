//! The page for files: a level file to work on, and the score file to save or to load.

mod old_copy;

use maud::{Markup, html};

use self::old_copy::OldCopy;
use super::levels::{self, Picked};
use crate::engine::{Address, Context, Flags, Message, Only, Query, Take, Tone};
use crate::error::{Error, Result};
use crate::pages::explain;
use crate::store::scores::{Contents, ScoreFile};
use crate::text::{sanitize, sentence};
use crate::ui::browser::Fields;
use crate::ui::browser::teacher::{MAX_UPLOAD_MIB, file_picker, import_flags};
use crate::ui::html::{Frame, messages};

pub const PATH: &str = "/files";

#[derive(Default)]
pub struct Files {
    pending: Option<PendingLoad>,
    pub old_copy: OldCopy,
}

/// A file that waits for the person's yes.
struct PendingLoad {
    file: LoadedFile,
    /// What the confirmation said would be lost.
    loss: String,
}

enum LoadedFile {
    Scores(Vec<u8>, Contents),
    Levels(Picked),
}

/// The result of posting a form to this page.
pub enum Effect {
    Nothing,
    /// The level file may have changed.
    Levels(Vec<Message>),
    /// The page at this address should be opened.
    Leave(String),
    Refused(String),
    Asked,
    Replaced,
}

impl Files {
    pub fn act(&mut self, form: &Fields, upload: Vec<u8>, context: &mut Context) -> Effect {
        let pending = self.pending.take();
        self.old_copy.act(form);
        let refused = |cause| Effect::Refused(format!("Nothing was loaded. {cause}."));
        if upload.len() > MAX_UPLOAD_MIB << 20 {
            refused(format!("This page takes files of up to {MAX_UPLOAD_MIB} MiB"))
        } else if let Some(name) = form.get("scores") {
            match ScoreFile::examine(&upload) {
                Ok(contents) => self.load(LoadedFile::Scores(upload, contents), None),
                Err(cause) => {
                    let cause = sentence(&cause.to_string());
                    Effect::Refused(format!("Nothing was loaded from {name}. {cause}"))
                }
            }
        } else if form.contains_key("replace") {
            match pending {
                Some(PendingLoad { file, loss }) => self.load(file, Some(loss)),
                None => refused("Pick the file again".to_owned()),
            }
        } else if let Some(name) = form.get("levels") {
            match pick(name, upload) {
                Ok(picked) => self.load(LoadedFile::Levels(picked), None),
                Err(cause) => refused(cause.to_string()),
            }
        } else {
            act_on_levels(form, context).unwrap_or_else(|error| {
                let mut notices = std::mem::take(&mut context.warnings);
                notices.push(Tone::Refusal.message(explain(&error, context)));
                Effect::Levels(notices)
            })
        }
    }

    /// Loads the file, but asks first unless the person has `agreed` to exactly what would be lost.
    /// Another tab may have added to that since they were asked.
    fn load(&mut self, file: LoadedFile, agreed: Option<String>) -> Effect {
        let loss = match &file {
            LoadedFile::Scores(..) => Some(describe_own_scores()),
            LoadedFile::Levels(new) => levels::picked().ok().and_then(|old| old.lost_to(new)),
        };
        if let Some(loss) = loss.filter(|loss| agreed.as_ref() != Some(loss)) {
            self.pending = Some(PendingLoad { file, loss });
            return Effect::Asked;
        }
        match file {
            LoadedFile::Scores(bytes, _) => {
                ScoreFile::in_memory().replace(&bytes);
                Effect::Replaced
            }
            LoadedFile::Levels(picked) => {
                picked.save();
                Effect::Levels(Vec::new())
            }
        }
    }

    pub fn page(&self, effect: Effect, context: &Context, links: Markup) -> Markup {
        let notices = match &effect {
            Effect::Refused(cause) => Some(Tone::Refusal.message(cause)),
            Effect::Replaced => Some(Tone::Hint.message("The score file is loaded.")),
            _ => None,
        };
        Frame { title: "Files", layout: "panels files", links, ..Frame::default() }.around(html! {
            main {
                (messages(notices.as_slice()))
                @if let Effect::Replaced = effect { (other_player(context)) (self.old_copy.reminder()) }
                @if let (Effect::Asked, Some(offer)) = (&effect, &self.pending) {
                    (question(offer))
                } @else {
                    (levels::panel(if let Effect::Levels(notices) = &effect { notices } else { &[] }, context))
                    section.panel {
                        h2 { "Your score file" }
                        p {
                            "This browser keeps " (describe_own_scores()) ". Save the file, to be "
                            "safe or to go on elsewhere."
                        }
                        div.buttons {
                            (save_button("Save the score file"))
                            (file_picker("scores", "Load a score file", false))
                        }
                    }
                    (self.old_copy.panel())
                }
            }
        })
    }
}

fn describe_own_scores() -> String {
    describe_scores(&ScoreFile::in_memory().export())
}

fn describe_scores(bytes: &[u8]) -> String {
    match ScoreFile::examine(bytes) {
        Err(cause) if !bytes.is_empty() => format!("a score file that cannot be used: {cause}"),
        contents => contents.unwrap_or_default().to_string(),
    }
}

fn save_button(label: &str) -> Markup {
    let is_empty = ScoreFile::in_memory().export().is_empty();
    html! { button #save type="button" disabled[is_empty] { (label) } }
}

fn question(PendingLoad { file, loss }: &PendingLoad) -> Markup {
    html! {
        form.panel #question method="post" {
            @match file {
                LoadedFile::Scores(_, contents) => {
                    h2 data-spoken { "Replace all that this browser keeps?" }
                    p data-spoken { "You would lose " b { (loss) } "." }
                    p data-spoken { "The file has " (contents) "." }
                    div.buttons { (save_button("Save mine first")) }
                }
                LoadedFile::Levels(new) => {
                    h2 data-spoken { "Open " (sanitize(&new.name)) " in place of the file that is open?" }
                    p data-spoken { "You would lose " b { (sanitize(loss)) } "." }
                    @if levels::picked().is_ok_and(|old| old.repairs.is_some()) {
                        div.buttons { a.button href=(levels::DOWNLOAD) download { "Save mine first" } }
                    }
                }
            }
            div.buttons {
                button name="keep" value="yes" autofocus { "No, keep mine" }
                button name="replace" value="yes" { "Yes, replace it" }
            }
        }
    }
}

/// Offers to play as the file's latest player, since a terminal stores games under the login name,
/// which a browser does not know.
fn other_player(context: &Context) -> Markup {
    let finished = Query::default().only(Only::Finished);
    let latest = context.history.stored(finished, Take::Latest { skip: 0, count: 1 });
    let other = latest.unwrap_or_default().pop().map(|row| row.player);
    html! {
        @if let Some(name) = other.filter(|name| !context.is_own(name)) {
            p {
                "Its last game was not played under your name here. "
                a href=(Address::Player(Flags::default().with("player", &name))) {
                    "Play as " bdi { (sanitize(&name)) }
                }
            }
        }
    }
}

/// Accepts a level file even if its columns are not found, so that the person can say which they
/// are.
fn pick(name: &str, bytes: Vec<u8>) -> Result<Picked> {
    let again = levels::picked().ok().filter(|old| old.name == name);
    let flags = again.map(|old| old.flags).unwrap_or_default();
    let picked = Picked { name: name.to_owned(), flags, bytes, repairs: None };
    let is_hopeless = |error: &Error| picked.flags.is_empty() && error.faulty_flag().is_none();
    if let Some(error) = picked.read().err().filter(is_hopeless) {
        return Err(error);
    }
    Ok(picked)
}

fn act_on_levels(form: &Fields, context: &mut Context) -> Result<Effect> {
    let Some(name) = form.get("file") else { return Ok(Effect::Nothing) };
    let picked = Picked { flags: import_flags(form), ..levels::picked()? };
    if picked.name != *name {
        return Err(Error::BadInput(format!(
            "another tab has opened this file in place of {name}, so nothing was done"
        )));
    }
    picked.clone().save();
    match form.get("go") {
        Some(purpose) => picked.address(purpose, context).map(Effect::Leave),
        None if form.contains_key("repair") => picked.rewrite(false).map(Effect::Levels),
        None if form.contains_key("order") => picked.rewrite(true).map(Effect::Levels),
        None => picked.read().map(|_| Effect::Levels(vec![Tone::Hint.message("It is read so.")])),
    }
}
