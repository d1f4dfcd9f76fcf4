//! The offline page's engine, which serves the same pages as the server from a browser's worker.
//! `worker.js` calls it.

#![warn(dead_code, unused_imports)]

mod files;
mod levels;
mod markup;
mod storage;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use js_sys::Date;
use maud::Markup;
use wasm_bindgen::prelude::wasm_bindgen;

use self::files::{Effect, Files};
use self::markup::{links, notice, sharing_options, view_links};
use super::browser::teacher::{self, Reply, Request};
use super::browser::{BrowserSession, Fields};
use super::html::worksheet_page;
use crate::engine::{Address, Context, Flags, History, Host, PlayerArgs, Settings};
use crate::error::Result;
use crate::pages::{Site, explain};
use crate::rules::seeded_rng;
use crate::store::scores::ScoreFile;

#[wasm_bindgen]
pub struct Engine {
    session: BrowserSession,
    files: Files,
    /// The score file as this tab last wrote it to the storage, or read it from there.
    stored_scores: Vec<u8>,
    stored_player: Option<PlayerArgs>,
    has_new_levels: bool,
    /// Whether the score file has been replaced under the open games.
    is_behind: bool,
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Page {
    pub address: String,
    pub html: String,
    /// Whether the page only says why the address cannot be opened.
    pub is_refused: bool,
    /// The name of a file to save. If there is one, `file` takes the place of `html`.
    pub file_name: Option<String>,
    pub file: Vec<u8>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Self {
        Self {
            session: new_session(PlayerArgs::default(), seed),
            files: Files::default(),
            stored_scores: Vec::new(),
            stored_player: None,
            has_new_levels: false,
            is_behind: false,
        }
    }

    /// Opens an address, or posts a form to it. A form may come with the bytes of a file.
    pub fn answer(&mut self, address: &str, form: Option<String>, upload: Option<Vec<u8>>) -> Page {
        self.reload_if_behind();
        let path = address.split('?').next().unwrap_or_default();
        let form = form.map(|it| serde_urlencoded::from_str::<Fields>(&it).unwrap_or_default());
        let page = match path {
            files::PATH => Ok(self.files_page(form, upload)),
            levels::DOWNLOAD => levels::picked().map(|it| Page::file(it.name, it.bytes)),
            _ if teacher::has_page(path) => self.teacher_page(address, form, upload),
            _ => self.play(address, form),
        };
        page.unwrap_or_else(|error| Page {
            is_refused: true,
            ..Page::new(address, notice(&explain(&error, &self.session.site.context)))
        })
    }
}

impl Engine {
    fn player(&self) -> &PlayerArgs {
        &self.session.site.context.settings.player
    }

    fn play(&mut self, address: &str, form: Option<Fields>) -> Result<Page> {
        let wanted: Address = address.parse()?;
        // As with the server, an address stays as it is until something is done there.
        let stays = form.is_none() && wanted != Address::Latest;
        match form {
            Some(form) => self.session.post(wanted, &form)?,
            None => self.session.visit(wanted)?,
        }
        let address =
            if stays { address.to_owned() } else { self.session.site.address().to_string() };
        Ok(Page::new(&address, self.session.draw(view_links)))
    }

    fn files_page(&mut self, form: Option<Fields>, upload: Option<Vec<u8>>) -> Page {
        let effect = match form {
            Some(form) => {
                self.files.act(&form, upload.unwrap_or_default(), &mut self.session.site.context)
            }
            None => Effect::Nothing,
        };
        match &effect {
            Effect::Leave(next) => return self.answer(next, None, None),
            Effect::Replaced => self.is_behind = true,
            Effect::Levels(_) => {
                self.has_new_levels = true;
                self.session.site.forget_report();
            }
            _ => {}
        }
        let page = self.files.page(effect, &self.session.site.context, links(files::PATH));
        Page::new(files::PATH, page)
    }

    fn teacher_page(
        &mut self,
        address: &str,
        form: Option<Fields>,
        upload: Option<Vec<u8>>,
    ) -> Result<Page> {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let query = Flags::from_query(query);
        let after_erasing = &|| self.files.old_copy.reminder();
        let request = Request {
            path,
            query,
            form,
            upload,
            links: links(path),
            sharing_options: &sharing_options,
            after_erasing,
        };
        Ok(match self.session.teacher_pages.answer(request, &mut self.session.site)? {
            Reply::Page(page) | Reply::Refused(page) => Page::new(address, page),
            Reply::Redirect(next) => self.teacher_page(&next, None, None)?,
            Reply::Sheet { sheet, back } => {
                Page::new(address, worksheet_page(&sheet, Some(&back), None))
            }
            Reply::File { name, bytes } => Page::file(name, bytes),
        })
    }

    /// Drops the open games if the score file has been replaced, so that they are resumed from it.
    /// A guest's games stay, since they are not in the file and can overwrite nothing.
    fn reload_if_behind(&mut self) {
        if self.is_behind && !self.player().no_save {
            self.is_behind = false;
            let seed = self.session.site.context.new_id().0.cast_unsigned();
            let teacher_pages = std::mem::take(&mut self.session.teacher_pages);
            self.session = new_session(self.player().clone(), seed);
            self.session.teacher_pages = teacher_pages;
        }
    }
}

impl Page {
    fn new(address: &str, html: Markup) -> Self {
        Self { address: address.to_owned(), html: html.into_string(), ..Self::default() }
    }

    fn file(name: String, file: Vec<u8>) -> Self {
        Self { file_name: Some(name), file, ..Self::default() }
    }
}

fn new_session(player: PlayerArgs, seed: u64) -> BrowserSession {
    let host = Host {
        now,
        local_time,
        random: seeded_rng(seed),
        is_browser: true,
        open_levels: Some(levels::open),
        ..Host::default()
    };
    let mut site = Site::new(
        Context::new(Settings::default(), host, History::new(ScoreFile::in_memory())),
        ScoreFile::in_memory(),
    );
    site.context.settings.player = player;
    BrowserSession::new(site)
}

fn now() -> Timestamp {
    Timestamp::from_millisecond(Date::now() as i64).unwrap_or_default()
}

/// Asks the browser for the offset at that moment, so that the page needs no time zone database.
fn local_time(time: Timestamp) -> DateTime {
    let minutes_west = Date::new(&(time.as_millisecond() as f64).into()).get_timezone_offset();
    Offset::from_seconds((-60.0 * minutes_west) as i32).unwrap_or(Offset::UTC).to_datetime(time)
}
