//! The offline page's engine: the server's pages, in a browser's worker. `worker.js` calls it, and
//! keeps what it `changed` in the browser's storage.

mod files;

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use js_sys::Date;
use maud::{Markup, html};
use wasm_bindgen::prelude::wasm_bindgen;

use self::files::Files;
use super::browser::sheets::{self, Answer};
use super::browser::{self, Fields, Seat};
use super::html::{Frame, link_sign, worksheet_page};
use crate::engine::{Address, Context, Host, PlayerArgs, Settings, View};
use crate::error::Result;
use crate::pages::{Site, explain};
use crate::rules::seeded_rng;
use crate::store::scores::ScoreFile;
use crate::text::sanitize;

#[wasm_bindgen]
pub struct Engine {
    seat: Seat,
    files: Files,
    /// What the storage holds under each name.
    kept: HashMap<String, Vec<u8>>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Page {
    pub address: String,
    pub html: String,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Self {
        Self {
            seat: seat(PlayerArgs::default(), seed),
            files: Files::default(),
            kept: HashMap::new(),
        }
    }

    /// Opens an address, or posts a form to it. A form may come with the bytes of a file.
    pub fn answer(&mut self, address: &str, form: Option<String>, upload: Option<Vec<u8>>) -> Page {
        let fields = |query: &str| serde_urlencoded::from_str::<Fields>(query).unwrap_or_default();
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let here = |html: Markup| Page { address: address.to_owned(), html: html.into_string() };
        let form = form.as_deref().map(fields);
        if path == files::PATH {
            let outcome = form.map(|form| self.files.act(&form, upload.unwrap_or_default()));
            if matches!(outcome, Some(files::Outcome::Replaced)) {
                self.reseat();
            }
            return here(self.files.page(outcome, links(path)));
        }
        if path == sheets::PATH {
            return match sheets::answer(&fields(query), links(path), &mut self.seat.site.context) {
                Answer::Form(page) | Answer::Refused(page) => here(page),
                Answer::Sheet(sheet) => here(worksheet_page(&sheet, None)),
            };
        }
        self.play(address, form)
            .unwrap_or_else(|error| here(notice(&explain(&error, &self.seat.site.context))))
    }

    /// The bytes to keep under one of `worker.js`'s names.
    pub fn export(&self, name: &str) -> Vec<u8> {
        match name {
            "scores" => ScoreFile::in_memory().export(),
            "levels" => files::export_levels(),
            _ => serde_json::to_vec(&(&self.player().name, self.player().no_save))
                .unwrap_or_default(),
        }
    }

    /// The same, if the storage does not hold them yet.
    pub fn changed(&mut self, name: &str) -> Option<Vec<u8>> {
        let bytes = self.export(name);
        if self.kept.get(name) == Some(&bytes) {
            return None;
        }
        self.kept.insert(name.to_owned(), bytes.clone());
        Some(bytes)
    }

    /// Takes over what an earlier visit, or another tab, has kept.
    pub fn restore(&mut self, name: &str, bytes: Vec<u8>) {
        if self.kept.get(name) == Some(&bytes) {
            return;
        }
        match name {
            "scores" => {
                ScoreFile::in_memory().replace(&bytes);
                self.reseat();
            }
            "levels" => files::restore_levels(&bytes),
            _ => {
                let (name, no_save) = serde_json::from_slice(&bytes).unwrap_or_default();
                self.seat.site.context.settings.player = PlayerArgs { name, no_save };
            }
        }
        self.kept.insert(name.to_owned(), bytes);
    }
}

impl Engine {
    fn player(&self) -> &PlayerArgs {
        &self.seat.site.context.settings.player
    }

    fn play(&mut self, address: &str, form: Option<Fields>) -> Result<Page> {
        let wanted: Address = address.parse()?;
        // As with the server, an address stays as it is until something is done there.
        let stays = form.is_none() && wanted != Address::Latest;
        match form {
            Some(form) => self.seat.post(wanted, &form)?,
            None => self.seat.visit(wanted)?,
        }
        let address = if stays { address.to_owned() } else { self.seat.site.address().to_string() };
        Ok(Page { address, html: self.seat.draw(view_links).into_string() })
    }

    /// The open games may be behind the score file, so they are taken up again from there. A
    /// guest's are not in it.
    fn reseat(&mut self) {
        if !self.player().no_save {
            let seed = self.seat.site.context.new_id().0.cast_unsigned();
            self.seat = seat(self.player().clone(), seed);
        }
    }
}

fn seat(player: PlayerArgs, seed: u64) -> Seat {
    let host = Host {
        now,
        zone,
        random: seeded_rng(seed),
        is_browser: true,
        open_levels: Some(files::open_levels),
        store: Some(Box::new(ScoreFile::in_memory())),
        ..Host::default()
    };
    let mut site = Site::new(Context::new(Settings::default(), host), ScoreFile::in_memory());
    site.context.settings.player = player;
    Seat::new(site)
}

fn now() -> Timestamp {
    Timestamp::from_millisecond(Date::now() as i64).unwrap_or_default()
}

/// Only its present offset, since the rules of all zones would make the page too large.
fn zone() -> TimeZone {
    let seconds = -60 * Date::new_0().get_timezone_offset() as i32;
    TimeZone::fixed(Offset::from_seconds(seconds).unwrap_or(Offset::UTC))
}

fn links(path: &str) -> Markup {
    browser::links(path, Some((files::PATH, "Files")))
}

fn view_links(view: &View) -> Markup {
    html! {
        @if view.address == Address::Home { (links("/")) }
        @if let Some(link) = &view.link {
            div.corner { a.button #link href=(link) { (link_sign()) span.label { "Link" } } }
        }
    }
}

fn notice(text: &str) -> Markup {
    Frame { title: "That cannot be opened", links: links(""), ..Frame::default() }
        .around(html! { main { p.lead.waiting { (sanitize(text)) } } })
}
