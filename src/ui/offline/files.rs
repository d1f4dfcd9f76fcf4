//! The page for files: a level file to play or to check, and the score file to save or to load.

use std::cell::RefCell;
use std::path::Path;

use maud::{Markup, html};

use crate::engine::{Address, Flags, Launch, Tone};
use crate::error::{Error, Result};
use crate::games::calc;
use crate::store::decode;
use crate::store::scores::ScoreFile;
use crate::text::levels::LevelFile;
use crate::text::names::player_key;
use crate::text::numbers::counted;
use crate::text::sanitize;
use crate::ui::browser::Fields;
use crate::ui::browser::desk::{MAX_UPLOAD_MIB, picker};
use crate::ui::html::{Frame, messages};

pub const PATH: &str = "/files";

thread_local! {
    /// The name and the text of the level file that was picked last.
    static LEVELS: RefCell<Option<(String, String)>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub struct Files {
    /// A score file that waits for the person's yes.
    offered: Option<Vec<u8>>,
}

pub enum Outcome {
    Nothing,
    /// A level file.
    Opened,
    Refused(String),
    /// With the number of games in the file that is offered.
    Asked(u32),
    Replaced,
}

pub fn open_levels(path: &Path) -> Result<(LevelFile, Option<String>)> {
    let picked = LEVELS.with_borrow(Clone::clone).filter(|(name, _)| Path::new(name) == path);
    let gone = || Error::BadInput(format!("{} is not open; pick it under Files", path.display()));
    let (name, text) = picked.ok_or_else(gone)?;
    Ok((LevelFile::from_text(name.clone(), text)?, Some(name)))
}

pub fn export_levels() -> Vec<u8> {
    LEVELS.with_borrow(serde_json::to_vec).unwrap_or_default()
}

pub fn restore_levels(bytes: &[u8]) {
    LEVELS.set(serde_json::from_slice(bytes).unwrap_or_default());
}

impl Files {
    pub fn act(&mut self, form: &Fields, upload: Vec<u8>) -> Outcome {
        let offered = self.offered.take();
        let name = form.get("levels").or(form.get("scores")).map_or("", String::as_str);
        let outcome = if upload.len() > MAX_UPLOAD_MIB << 20 {
            Err(Error::BadInput(format!("This page takes files of up to {MAX_UPLOAD_MIB} MiB")))
        } else if form.contains_key("levels") {
            let text = decode(&upload);
            LevelFile::from_text(name.to_owned(), text.clone()).map(|_| {
                LEVELS.set(Some((name.to_owned(), text)));
                Outcome::Opened
            })
        } else if form.contains_key("scores") {
            let counted = ScoreFile::count_games(&upload);
            self.offered = counted.is_ok().then_some(upload);
            counted.map(Outcome::Asked).map_err(|cause| Error::BadInput(format!("{name}: {cause}")))
        } else if let Some(bytes) = offered.filter(|_| form.contains_key("replace")) {
            ScoreFile::in_memory().replace(&bytes);
            Ok(Outcome::Replaced)
        } else {
            Ok(Outcome::Nothing)
        };
        outcome.unwrap_or_else(|cause| Outcome::Refused(format!("Nothing was loaded. {cause}.")))
    }

    pub fn page(&self, outcome: Option<Outcome>, player: &str, links: Markup) -> Markup {
        let own = ScoreFile::in_memory().export();
        let own_games = match ScoreFile::count_games(&own) {
            Err(cause) if !own.is_empty() => format!("a score file that cannot be used: {cause}"),
            count => counted(count.unwrap_or(0), "finished game"),
        };
        let said = match &outcome {
            Some(Outcome::Refused(cause)) => Some(Tone::Refusal.message(cause)),
            Some(Outcome::Replaced) => Some(Tone::Hint.message("The score file is loaded.")),
            _ => None,
        };
        Frame { title: "Files", layout: "desk files", links, ..Frame::default() }.around(html! {
            main {
                (messages(said.as_slice()))
                @if let Some(Outcome::Replaced) = outcome { (other_player(player)) }
                @if let Some(Outcome::Asked(count)) = outcome {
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
                    (levels_panel())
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

fn levels_panel() -> Markup {
    let name = LEVELS.with_borrow(|levels| levels.as_ref().map(|(name, _)| name.clone()));
    html! {
        section.panel {
            h2 { "A level file" }
            p { "Calculator levels as CSV or JSON, each with start, target, ops and buttons." }
            div.buttons { (picker("levels", "Open a level file", false)) }
            @if let Some(name) = name {
                @let play = Address::play(Launch::bare(calc::INFO.name).with("file", &name));
                p.heading data-spoken { (sanitize(&name)) " is open." }
                div.buttons {
                    a.button href=(play) { "Play it" }
                    a.button href=(Address::Report(name)) { "See its report" }
                }
            }
        }
    }
}
