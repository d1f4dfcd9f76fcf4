//! A pupil's one page: it waits for a round, and plays it.
//!
//! A pupil's site has the class's history, which is in memory, so no move waits for a locked file.

use std::sync::Arc;

use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::html;

use super::{Class, PUPIL_PATH, names};
use crate::engine::{
    Action, Address, Attempt, Pack, Phase, PlayerArgs, Puzzle, RoundId, Tone, View,
};
use crate::error::Result;
use crate::pages::Site;
use crate::rules::Limits;
use crate::store::scores::{Pupil, ScoreFile};
use crate::teaching::rounds::trick_view;
use crate::ui::browser::{BrowserSession, Fields, FormToken};
use crate::ui::html::{self, Frame, Polling, ViewPage};
use crate::ui::server::refusal::check_lengths;
use crate::ui::server::{App, Refusal, State, respond};

const HANDED_IN: &str = "Your teacher has your result. The next round appears here.";
const TRICK_IS_HELP: &str = "The trick has been shown, so a result from now on counts as helped.";

pub fn routes() -> Router<Arc<App>> {
    Router::new().route(PUPIL_PATH, get(show).post(act))
}

/// A pupil, and the state of the class at the time of their request.
struct Visit {
    app: Arc<App>,
    pupil: Pupil,
    version: String,
    /// The number of the current round, or 0 before the first.
    number: u32,
    pack: Option<Arc<Pack>>,
    tricks: Vec<usize>,
    /// The puzzles whose tricks were shown, in any round.
    shown: Vec<Puzzle>,
    /// The name on the pupil's attempts.
    player: String,
    /// The puzzles whose answers were shown or guessed at on this device, under other names.
    seen_on_device: Vec<Puzzle>,
}

impl Visit {
    fn of(app: &Arc<App>, headers: &HeaderMap) -> Result<Option<Self>, Refusal> {
        let room = Class::of(app)?.room();
        if super::has_ended(&room.stored) {
            return Err(Refusal::Ended);
        }
        let round = room.rounds.last();
        let mut seen_on_device = Vec::new();
        for other in names::earlier_pupils(&room, headers) {
            let attempts = room.rounds.iter().flat_map(|round| room.attempts(round, other));
            let gives_away = |it: &Attempt| {
                if it.puzzle.has_secret() {
                    it.is_begun()
                } else {
                    room.history.has_seen(&it.player, &it.puzzle.answer_key())
                }
            };
            seen_on_device.extend(attempts.filter(gives_away).map(|attempt| attempt.puzzle));
        }
        Ok(names::current_pupil(&room, headers).map(|pupil| Self {
            app: app.clone(),
            pupil: pupil.clone(),
            version: format!("{} {}", room.version(), pupil.name),
            number: room.rounds.len() as u32,
            pack: round.map(|round| round.pack.clone()),
            tricks: round.map(|round| round.tricks.clone()).unwrap_or_default(),
            shown: room.rounds.iter().flat_map(|round| round.shown()).collect(),
            player: room.stored.player(&pupil.name),
            seen_on_device,
        }))
    }

    /// Runs `work` with the pupil's session, which is first brought up to date with the class.
    async fn with_session<T: Send + 'static>(
        self,
        pack: Arc<Pack>,
        work: impl FnOnce(&Self, &mut BrowserSession) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let app = self.app.clone();
        let token = self.pupil.token.clone();
        let work = move |session: &mut Option<BrowserSession>, limits| {
            // A corrected name needs a new session, since the open attempts bear the old one.
            let is_current = |session: &BrowserSession| {
                session.round >= self.number && session.site.context.player() == self.player
            };
            let session = match session.take().filter(is_current) {
                Some(old) => session.insert(old),
                None => session.insert(self.new_session(&pack, limits)?),
            };
            for puzzle in self.shown.iter().chain(&self.seen_on_device) {
                session.site.controller.see_answer(puzzle, &session.site.context);
            }
            if session.round == self.number && session.site.tricks_shown != self.tricks {
                session.site.tricks_shown.clone_from(&self.tricks);
                session.visit(session.site.address().clone())?;
            }
            Ok(work(&self, session)?)
        };
        Class::of(&app)?.sessions.with(token, true, work).await?
    }

    fn new_session(&self, pack: &Arc<Pack>, limits: Limits) -> Result<BrowserSession, Refusal> {
        let player = PlayerArgs { name: Some(self.player.clone()), no_save: false };
        let mut context = self.app.context(player, limits);
        let room = Class::of(&self.app)?.room();
        context.history = room.history.clone();
        context.round = Some(RoundId { class: room.stored.id, number: self.number });
        drop(room);
        context.packs.push(pack.clone());
        let id = pack.assignment()?.id;
        let start = match context.attempts_at(pack).last() {
            Some(latest) => latest.address(),
            None if pack.len == 1 => Address::play(id.command().with("puzzle", 1)),
            None => id.map(),
        };
        let mut site = Site::new(context, ScoreFile::in_folder(None));
        site.is_pupil = true;
        let mut session = BrowserSession::new(site);
        session.round = self.number;
        session.visit(start)?;
        Ok(session)
    }

    fn is_one_puzzle(&self) -> bool {
        self.pack.as_ref().is_some_and(|pack| pack.len == 1)
    }

    /// Removes from the view the control that would lead out of the round.
    fn confine(&self, mut view: View) -> View {
        let is_top = match view.address {
            Address::Play { pending: None, .. } => self.is_one_puzzle(),
            Address::Map(_) => true,
            _ => false,
        };
        view.controls.retain(|control| !(is_top && control.action == Action::Back));
        view
    }

    fn play(&self, session: &mut BrowserSession, form: &Fields) -> Result<()> {
        if session.is_repeated_post(form) {
            return Ok(());
        }
        let form_token = FormToken::posted_in(form);
        if let Some(form_token) =
            form_token.filter(|form_token| form_token.id != session.site.address().attempt_id())
        {
            self.return_to(form_token, session)?;
        }
        session.restore_confirmation(form_token)?;
        let offered = self.confine(session.site.view()).controls;
        session.submit(form, form_token == Some(FormToken::of(&session.site)), |action| {
            let typed =
                if let Action::Line(line) = action { Action::typed(line) } else { action.clone() };
            matches!(typed, Action::Line(_) | Action::Type(_) | Action::Spell(_) | Action::Step(_))
                || offered.iter().any(|control| control.action == typed)
        })
    }

    /// Opens the page of the pack that a form came from, which may be in another tab or from before
    /// a restart.
    fn return_to(&self, form_token: FormToken, session: &mut BrowserSession) -> Result<()> {
        let Some(pack) = self.pack.as_ref().filter(|pack| pack.len > 1) else { return Ok(()) };
        let page = match form_token.id {
            Some(id) => session
                .site
                .context
                .attempts_at(pack)
                .iter()
                .find(|it| it.id == id)
                .map(Attempt::address),
            None => pack.id().map(|id| id.map()),
        };
        page.map_or(Ok(()), |page| session.visit(page))
    }

    fn frame<'a>(&'a self, frame: Frame<'a>, is_waiting: bool) -> Frame<'a> {
        let polling = Some(Polling { version: &self.version, is_waiting });
        let name = html! { a.who href=(names::PATH) title="Not you?" { (self.pupil.name) } };
        Frame { links: name, polling, ..frame }
    }

    fn draw(&self, session: &mut BrowserSession) -> Result<Response> {
        let page = ViewPage { form_token: &FormToken::of(&session.site).to_string() };
        let is_stale = session.was_stale;
        let mut view = self.confine(session.view());
        let puzzle = session.site.session().map(|session| &session.attempt.puzzle);
        let is_known = puzzle
            .is_some_and(|it| self.shown.iter().any(|shown| shown.answer_key() == it.answer_key()));
        let is_over = view.phase == Phase::GameOver;
        if is_over && !is_known && self.is_one_puzzle() {
            view.messages.push(Tone::Aside.message(HANDED_IN));
        } else if !is_over && is_known {
            view.messages.push(Tone::Aside.message(TRICK_IS_HELP));
        }
        // A review has the trick in it, and so needs no panel for it.
        let is_shown = |it: &&Puzzle| it.place().is_some_and(|it| self.tricks.contains(&it.number));
        let trick = puzzle.filter(is_shown).filter(|_| !view.is_reading());
        let trick = trick.map(|it| trick_view(it, &session.site.context.limits)).transpose()?;
        let frame = Frame { is_stale, ..page.frame(&view) };
        Ok(respond(self.frame(frame, is_over && trick.is_none()).around(html! {
            @if let Some(trick) = &trick {
                aside.trick tabindex="0" aria-label="The trick" data-spoken { (html::report(&trick.notes)) }
            }
            (page.draw(&view))
        })))
    }
}

async fn show(app: State, headers: HeaderMap) -> Result<Response, Refusal> {
    let Some(visit) = Visit::of(&app, &headers)? else {
        return Ok(names::page(&Class::of(&app)?.room(), &headers, None));
    };
    let Some(pack) = visit.pack.clone() else {
        let title = format!("Hello, {}!", visit.pupil.name);
        let frame = Frame { title: &title, layout: "centred", ..Frame::default() };
        return Ok(respond(visit.frame(frame, true).around(html! {
            main {
                p.lead.waiting { "You are in. The game appears here when your teacher starts it." }
            }
        })));
    };
    visit.with_session(pack, Visit::draw).await
}

async fn act(
    app: State,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Result<Response, Refusal> {
    check_lengths(&form)?;
    let is_about_name = form.contains_key("name") || form.contains_key("again");
    match Visit::of(&app, &headers)? {
        None if is_about_name => return names::act(app, headers, Form(form)).await,
        Some(visit) if !is_about_name => {
            Class::of(&app)?.room().stay_active();
            if let Some(pack) = visit.pack.clone() {
                visit.with_session(pack, move |visit, session| visit.play(session, &form)).await?;
            }
        }
        _ => {}
    }
    Ok(Redirect::to(PUPIL_PATH).into_response())
}
