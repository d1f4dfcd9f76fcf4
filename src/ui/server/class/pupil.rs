//! A pupil's one page: it asks for a name, waits for a round, and plays it.

use std::sync::Arc;

use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::html;

use super::{Class, RoundGame};
use crate::engine::{Action, Message, Phase, Placing, PlayerArgs, Tone, View, typed_command};
use crate::rules::Limits;
use crate::text::is_control;
use crate::text::numbers::joined;
use crate::ui::html::{self, Frame, Polling, ViewPage};
use crate::ui::plain::report_error;
use crate::ui::server::cookies::Cookie;
use crate::ui::server::seat::{Fields, Seat};
use crate::ui::server::{App, Refusal, State};

pub const PATH: &str = "/round";

const MAX_NAME_CHARS: usize = 20;

pub fn routes() -> Router<Arc<App>> {
    Router::new().route(PATH, get(show).post(act))
}

/// A pupil, and the state of the class at the time of their request.
struct Visit {
    app: Arc<App>,
    token: String,
    name: String,
    version: String,
    game: Option<Arc<RoundGame>>,
    is_trick_shown: bool,
}

impl Visit {
    /// `None` if the browser has given no name, or the teacher has removed it.
    fn of(app: &Arc<App>, headers: &HeaderMap) -> Result<Option<Self>, Refusal> {
        let room = Class::of(app)?.room();
        let round = room.rounds.last();
        Ok(Cookie::Pupil.get_token(headers).and_then(|token| {
            Some(Self {
                app: app.clone(),
                name: room.name_of(&token)?,
                token,
                version: room.version(),
                game: round.map(|round| round.game.clone()),
                is_trick_shown: round.is_some_and(|round| round.is_trick_shown),
            })
        }))
    }

    fn take_seat<'a>(
        &self,
        seat: &'a mut Option<Seat>,
        game: &RoundGame,
        limits: Limits,
    ) -> Result<&'a mut Seat, Refusal> {
        if let Some(old) = seat.take().filter(|seat| seat.round >= game.number) {
            return Ok(seat.insert(old));
        }
        // The code keeps pupils apart from the owner, and from the pupils of other days.
        let name = format!("{} (class {})", self.name, Class::of(&self.app)?.gate.code);
        let player = PlayerArgs { name: Some(name), no_save: self.app.player.no_save };
        let mut engine = self.app.engine(player, limits);
        engine.start(&game.launch).map_err(|_| Refusal::Timeout)?;
        let seat = seat.insert(Seat::new(engine));
        seat.round = game.number;
        Ok(seat)
    }

    /// The game with no way out of it, and no review before the teacher shows the trick.
    fn confine(&self, mut view: View) -> View {
        view.controls.retain(|control| match control.action {
            Action::NextGame(_) | Action::Afresh => false,
            Action::Review => self.is_trick_shown,
            Action::Hint | Action::GiveUp => self.game.as_ref().is_some_and(|it| it.allows_help),
            Action::Back => control.label == "back",
            _ => true,
        });
        view.messages.retain(|message| message.tone != Tone::Warning);
        view
    }

    fn play(&self, seat: &mut Seat, game: &RoundGame, form: &Fields) -> Result<(), Refusal> {
        let offered = self.confine(seat.engine.view()).controls;
        seat.submit(form, |action| {
            let typed = if let Action::Line(line) = action { typed_command(line) } else { None };
            let action = typed.as_ref().unwrap_or(action);
            matches!(action, Action::Line(_) | Action::Pick(_) | Action::Step(_))
                || offered.iter().any(|control| control.action == *action)
        })?;
        let warnings = seat.engine.messages().iter().filter(|it| it.tone == Tone::Warning);
        warnings.for_each(|warning| report_error(&warning.text));

        let class = Class::of(&self.app)?;
        let is_new = !class.room().rounds[game.number - 1].results.contains_key(&self.name);
        let context = seat.engine.context_mut();
        let first = context.first_finished().filter(|_| is_new && seat.round == game.number);
        if let Some(mut played) = first.cloned() {
            played.saw_answer |= self.is_trick_shown;
            // A result must not be lost because its browser went away.
            context.limits.cancel(false);
            let placing = Placing::finished(self.name.clone(), game.launch.game, &played, context);
            let placing = placing.map_err(|_| Refusal::Timeout)?;
            class.room().rounds[game.number - 1].results.insert(self.name.clone(), placing);
        }
        Ok(())
    }

    fn frame<'a>(&'a self, title: &'a str, is_waiting: bool) -> Frame<'a> {
        let polling = Some(Polling { version: &self.version, is_waiting });
        Frame { title, links: html! { p.who { (self.name) } }, polling }
    }

    fn draw(&self, seat: &mut Seat, game: &RoundGame) -> Response {
        let mut view = self.confine(seat.view());
        let is_over = view.phase == Phase::GameOver;
        if is_over && !self.is_trick_shown {
            view.messages
                .push(Tone::Aside.message("Your teacher has the result of your first try."));
        }
        // The review has the trick in it.
        let shows_trick = self.is_trick_shown && !view.is_reading();
        html::respond(self.frame(&view.title, is_over && !self.is_trick_shown).around(html! {
            @if shows_trick {
                aside.trick aria-label="The trick" { (html::report(&game.lesson.notes)) }
            }
            (ViewPage { path: PATH, turn: seat.turn }.draw(&view))
        }))
    }
}

async fn show(app: State, headers: HeaderMap) -> Result<Response, Refusal> {
    let Some(visit) = Visit::of(&app, &headers)? else {
        let is_removed = Cookie::Pupil.get(&headers).is_some();
        return Ok(ask_name(
            is_removed.then(|| Tone::Refusal.message("Your name is not on the teacher's list.")),
        ));
    };
    let Some(game) = visit.game.clone() else {
        let title = format!("Hello, {}!", visit.name);
        return Ok(html::respond(visit.frame(&title, true).around(html! {
            main {
                p.lead.waiting { "You are in. The game appears here when your teacher starts it." }
            }
        })));
    };
    let token = visit.token.clone();
    let draw =
        move |seat: &mut _, limits| Ok(visit.draw(visit.take_seat(seat, &game, limits)?, &game));
    app.seats.with(token, draw).await?
}

async fn act(
    app: State,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Result<Response, Refusal> {
    match (Visit::of(&app, &headers)?, form.get("name")) {
        (None, Some(name)) => return join(&app, name),
        (Some(visit), None) if visit.game.is_some() => {
            let token = visit.token.clone();
            let play = move |seat: &mut _, limits| {
                let game = visit.game.as_ref().ok_or(Refusal::Malformed)?;
                visit.play(visit.take_seat(seat, game, limits)?, game, &form)
            };
            app.seats.with(token, play).await??;
        }
        _ => {}
    }
    Ok(Redirect::to(PATH).into_response())
}

fn join(app: &App, name: &str) -> Result<Response, Refusal> {
    let name = joined(name.split_whitespace(), " ");
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(is_control) {
        let rule = format!("A name has from 1 to {MAX_NAME_CHARS} letters.");
        return Ok(ask_name(Some(Tone::Refusal.message(rule))));
    }
    let token = Class::of(app)?.room().join(&name)?;
    Ok((Cookie::Pupil.set(&token), Redirect::to(PATH)).into_response())
}

fn ask_name(refusal: Option<Message>) -> Response {
    html::respond(Frame { title: "Join the class", ..Frame::default() }.around(html! {
        main {
            form.panel method="post" action=(PATH) {
                label for="name" { "Your first name" }
                input #name name="name" required autofocus maxlength=(MAX_NAME_CHARS)
                    autocomplete="off";
                (html::messages(refusal.as_slice()))
                button.primary { "Join" }
            }
        }
    }))
}
