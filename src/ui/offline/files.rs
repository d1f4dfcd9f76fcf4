//! The page for files: a level file to work on, and the score file to save or to load.

use maud::{Markup, html};

use super::levels::{self, Picked};
use crate::engine::{Address, Context, Flags, Message, Tone};
use crate::error::{Error, Result};
use crate::pages::explain;
use crate::store::scores::ScoreFile;
use crate::text::names::player_key;
use crate::text::numbers::counted;
use crate::text::{sanitize, sentence};
use crate::ui::browser::Fields;
use crate::ui::browser::desk::{MAX_UPLOAD_MIB, picker, reading_flags};
use crate::ui::html::{Frame, messages};

pub const PATH: &str = "/files";

#[derive(Default)]
pub struct Files {
    /// A score file that waits for the person's yes.
    offered: Option<Vec<u8>>,
}

/// What came of a form.
pub enum Effect {
    Nothing,
    /// The level file may have changed.
    Levels(Vec<Message>),
    /// To another page.
    Leave(String),
    Refused(String),
    /// With the number of games in the file that is offered.
    Asked(u32),
    Replaced,
}

impl Files {
    pub fn act(&mut self, form: &Fields, upload: Vec<u8>, context: &mut Context) -> Effect {
        let offered = self.offered.take();
        let refused = |cause| Effect::Refused(format!("Nothing was loaded. {cause}."));
        if upload.len() > MAX_UPLOAD_MIB << 20 {
            refused(format!("This page takes files of up to {MAX_UPLOAD_MIB} MiB"))
        } else if let Some(name) = form.get("scores") {
            match ScoreFile::count_games(&upload) {
                Ok(count) => {
                    self.offered = Some(upload);
                    Effect::Asked(count)
                }
                Err(cause) => {
                    let cause = sentence(&cause.to_string());
                    Effect::Refused(format!("Nothing was loaded from {name}. {cause}"))
                }
            }
        } else if let Some(bytes) = offered.filter(|_| form.contains_key("replace")) {
            ScoreFile::in_memory().replace(&bytes);
            Effect::Replaced
        } else if let Some(name) = form.get("levels") {
            match pick(name, upload) {
                Ok(()) => Effect::Levels(Vec::new()),
                Err(cause) => refused(cause.to_string()),
            }
        } else {
            act_on_levels(form, context).unwrap_or_else(|error| {
                let mut said = std::mem::take(&mut context.warnings);
                said.push(Tone::Refusal.message(explain(&error, context)));
                Effect::Levels(said)
            })
        }
    }
}

pub fn page(effect: Effect, context: &Context, links: Markup) -> Markup {
    let own = ScoreFile::in_memory().export();
    let own_games = match ScoreFile::count_games(&own) {
        Err(cause) if !own.is_empty() => format!("a score file that cannot be used: {cause}"),
        count => counted(count.unwrap_or(0), "finished game"),
    };
    let said = match &effect {
        Effect::Refused(cause) => Some(Tone::Refusal.message(cause)),
        Effect::Replaced => Some(Tone::Hint.message("The score file is loaded.")),
        _ => None,
    };
    Frame { title: "Files", layout: "desk files", links, ..Frame::default() }.around(html! {
        main {
            (messages(said.as_slice()))
            @if let Effect::Replaced = effect { (other_player(context.player())) }
            @if let Effect::Asked(count) = effect {
                form.panel #question method="post" {
                    h2 data-spoken { "Replace the scores in this browser?" }
                    p data-spoken {
                        "The file has " (counted(count, "finished game")) ". This browser keeps "
                        (own_games) ". All that is here, saved games too, would be gone."
                    }
                    div.buttons {
                        button name="keep" value="yes" autofocus { "No, keep mine" }
                        button name="replace" value="yes" { "Yes, replace them" }
                    }
                }
            } @else {
                (levels::panel(if let Effect::Levels(said) = &effect { said } else { &[] }, context))
                section.panel {
                    h2 { "Your scores" }
                    p {
                        "This browser keeps " (own_games) ". Save them, to be safe or to go on "
                        "elsewhere."
                    }
                    div.buttons {
                        button #save type="button" disabled[own.is_empty()] { "Save the score file" }
                        (picker("scores", "Load a score file", false))
                    }
                }
            }
        }
    })
}

/// A terminal stores games under the login name, which a browser does not know.
fn other_player(player: &str) -> Markup {
    let latest = ScoreFile::in_memory().latest_games(None, 0, 1).unwrap_or_default().pop();
    let other = latest.map(|(played, ..)| played.player);
    html! {
        @if let Some(name) = other.filter(|name| player_key(name) != player_key(player)) {
            p {
                "Its last game was not played under your name here. "
                a href=(Address::Player(Flags::default().with("player", &name))) {
                    "Play as " bdi { (sanitize(&name)) }
                }
            }
        }
    }
}

/// A file whose columns are not found is kept, so that the person can say which they are.
fn pick(name: &str, bytes: Vec<u8>) -> Result<()> {
    let again = levels::picked().ok().filter(|old| old.name == name);
    let flags = again.map(|old| old.flags).unwrap_or_default();
    let picked = Picked { name: name.to_owned(), flags, bytes, is_repaired: false };
    let is_hopeless = |error: &Error| picked.flags.is_empty() && error.culprit().is_none();
    if let Some(error) = picked.read().err().filter(is_hopeless) {
        return Err(error);
    }
    picked.keep();
    Ok(())
}

fn act_on_levels(form: &Fields, context: &mut Context) -> Result<Effect> {
    let Some(name) = form.get("file") else { return Ok(Effect::Nothing) };
    let picked = Picked { flags: reading_flags(form), ..levels::picked()? };
    if picked.name != *name {
        return Err(Error::BadInput(format!(
            "another tab has opened this file in place of {name}, so nothing was done"
        )));
    }
    picked.clone().keep();
    match form.get("go") {
        Some(purpose) => picked.address(purpose, context).map(Effect::Leave),
        None if form.contains_key("repair") => picked.repair().map(Effect::Levels),
        None => picked.read().map(|_| Effect::Levels(vec![Tone::Hint.message("It is read so.")])),
    }
}
