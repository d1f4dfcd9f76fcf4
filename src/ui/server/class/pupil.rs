//! A pupil's one page: it asks for a name, waits for a round, and plays it.

use std::hash::BuildHasher;
use std::sync::Arc;

use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::html;

use super::{Class, RoundGame};
use crate::engine::{Action, Address, Message, Phase, Placing, PlayerArgs, Tone, TryId, View};
use crate::rules::Limits;
use crate::text::names::player_name;
use crate::text::numbers::joined;
use crate::text::{is_control, sentence};
use crate::ui::browser::{Fields, Seat, Ticket};
use crate::ui::html::{self, Frame, Polling, ViewPage};
use crate::ui::plain::report_error;
use crate::ui::server::cookies::{self, Cookie};
use crate::ui::server::{App, Refusal, State, guard, respond};

pub const PATH: &str = "/round";

const MAX_NAME_CHARS: usize = 20;

const HANDED_IN: &str =
    "Your teacher has the result of your first try. The next round appears here.";
const TRICK_IS_HELP: &str = "The trick has been shown, so a result from now on counts as helped.";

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
    /// Also if that was in an earlier round with the same game.
    is_answer_known: bool,
}

impl Visit {
    /// `None` if the browser has given no name, or the teacher has removed it.
    fn of(app: &Arc<App>, headers: &HeaderMap) -> Result<Option<Self>, Refusal> {
        let room = Class::of(app)?.room();
        let round = room.rounds.last();
        let answer = round.map(|round| round.game.puzzle.answer_key());
        let mut shown = room.rounds.iter().filter(|round| round.is_trick_shown);
        let is_answer_known = shown.any(|round| Some(round.game.puzzle.answer_key()) == answer);
        Ok(app.cookies.get_token(Cookie::Pupil, headers).and_then(|token| {
            Some(Self {
                app: app.clone(),
                name: room.name_of(&token)?,
                token,
                version: room.version(),
                game: round.map(|round| round.game.clone()),
                is_trick_shown: round.is_some_and(|round| round.is_trick_shown),
                is_answer_known,
            })
        }))
    }

    /// Each round is a try of its own, which is found again if the seat has been dropped.
    fn try_id(&self, game: &RoundGame) -> TryId {
        TryId(
            foldhash::quality::FixedState::default()
                .hash_one((&self.token, game.number))
                .cast_signed(),
        )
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
        let mut site = self.app.site(player, limits);
        site.is_pupil = true;
        site.open_try(self.try_id(game), &game.puzzle).map_err(|_| Refusal::Timeout)?;
        let seat = seat.insert(Seat::new(site));
        seat.round = game.number;
        Ok(seat)
    }

    /// The game with no way out of it, and no review before the teacher shows the trick.
    fn confine(&self, mut view: View) -> View {
        view.controls.retain(|control| match control.action {
            Action::Go(_) | Action::Next | Action::Afresh => false,
            Action::Review => self.is_trick_shown,
            Action::Hint | Action::GiveUp => self.game.as_ref().is_some_and(|it| it.allows_help),
            Action::Back => !matches!(view.address, Address::Play { pending: None, .. }),
            _ => true,
        });
        view
    }

    fn play(&self, seat: &mut Seat, game: &RoundGame, form: &Fields) -> Result<(), Refusal> {
        if seat.has_answered(form) {
            return Ok(());
        }
        if self.is_answer_known {
            seat.site.context.see_answer(&game.puzzle, false);
        }
        let offered = self.confine(seat.site.view()).controls;
        let is_current = form.get("turn") == Some(&Ticket::of(&seat.site).to_string());
        seat.submit(form, is_current, |action| {
            let typed =
                if let Action::Line(line) = action { Action::typed(line) } else { action.clone() };
            matches!(typed, Action::Line(_) | Action::Type(_) | Action::Step(_))
                || offered.iter().any(|control| control.action == typed)
        })
        .map_err(|_| Refusal::Malformed)?;
        let context = &mut seat.site.context;
        context.warnings.drain(..).for_each(|warning| report_error(warning.text));

        if let Some(attempt) = context.finished.iter().find(|it| it.id == self.try_id(game)) {
            // A result must not be lost because its browser went away.
            context.limits.cancel(false);
            let placing = Placing::finished(self.name.clone(), attempt, &context.limits);
            Class::of(&self.app)?.room().rounds[game.number - 1]
                .results
                .insert(self.name.clone(), placing);
        }
        Ok(())
    }

    fn frame<'a>(&'a self, frame: Frame<'a>, is_waiting: bool) -> Frame<'a> {
        let polling = Some(Polling { version: &self.version, is_waiting });
        Frame { links: html! { p.who { (self.name) } }, polling, ..frame }
    }

    fn draw(&self, seat: &mut Seat, game: &RoundGame) -> Response {
        let (turn, is_stale) = (Ticket::of(&seat.site).to_string(), seat.was_stale);
        let (page, mut view) = (ViewPage { turn: &turn }, self.confine(seat.view()));
        let is_over = view.phase == Phase::GameOver;
        view.messages.extend(match (is_over, self.is_answer_known) {
            (true, false) => Some(Tone::Aside.message(HANDED_IN)),
            (false, true) => Some(Tone::Aside.message(TRICK_IS_HELP)),
            _ => None,
        });
        // The review has the trick in it.
        let shows_trick = self.is_trick_shown && !view.is_reading();
        let frame = Frame { is_stale, ..page.frame(&view) };
        respond(self.frame(frame, is_over && !self.is_trick_shown).around(html! {
            @if shows_trick {
                aside.trick aria-label="The trick" tabindex="0" data-spoken {
                    (html::report(&game.lesson.notes))
                }
            }
            (page.draw(&view))
        }))
    }
}

async fn show(app: State, headers: HeaderMap) -> Result<Response, Refusal> {
    let Some(visit) = Visit::of(&app, &headers)? else {
        let is_removed = app.cookies.get(Cookie::Pupil, &headers).is_some();
        return Ok(ask_name(
            is_removed.then(|| Tone::Refusal.message("Your name is not on the teacher's list.")),
        ));
    };
    let Some(game) = visit.game.clone() else {
        let title = format!("Hello, {}!", visit.name);
        let frame = Frame { title: &title, layout: "centred", ..Frame::default() };
        return Ok(respond(visit.frame(frame, true).around(html! {
            main {
                p.lead.waiting { "You are in. The game appears here when your teacher starts it." }
            }
        })));
    };
    let token = visit.token.clone();
    let draw =
        move |seat: &mut _, limits| Ok(visit.draw(visit.take_seat(seat, &game, limits)?, &game));
    app.seats.with(token, true, draw).await?
}

async fn act(
    app: State,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Result<Response, Refusal> {
    guard::check_lengths(&form)?;
    match (Visit::of(&app, &headers)?, form.get("name")) {
        (None, Some(name)) => return join(&app, name, form.get("token")),
        (Some(visit), None) if visit.game.is_some() => {
            let token = visit.token.clone();
            let play = move |seat: &mut _, limits| {
                let game = visit.game.as_ref().ok_or(Refusal::Malformed)?;
                visit.play(visit.take_seat(seat, game, limits)?, game, &form)
            };
            app.seats.with(token, true, play).await??;
        }
        _ => {}
    }
    Ok(Redirect::to(PATH).into_response())
}

/// The form brings the token, so that sending it twice makes one pupil.
fn join(app: &App, name: &str, token: Option<&String>) -> Result<Response, Refusal> {
    let name = joined(name.split_whitespace(), " ");
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(is_control) {
        let rule = format!("A name has from 1 to {MAX_NAME_CHARS} letters.");
        return Ok(ask_name(Some(Tone::Refusal.message(rule))));
    }
    if let Err(cause) = player_name(&name) {
        return Ok(ask_name(Some(Tone::Refusal.message(sentence(cause)))));
    }
    let token =
        token.filter(|it| cookies::is_token(it)).cloned().unwrap_or_else(cookies::new_token);
    Class::of(app)?.room().join(&name, &token)?;
    Ok((app.cookies.set(Cookie::Pupil, &token), Redirect::to(PATH)).into_response())
}

fn ask_name(refusal: Option<Message>) -> Response {
    respond(Frame { title: "Join the class", layout: "centred", ..Frame::default() }.around(
        html! {
            main {
                form.panel method="post" {
                    input type="hidden" name="token" value=(cookies::new_token());
                    label for="name" { "Your first name" }
                    input #name name="name" required autofocus maxlength=(MAX_NAME_CHARS)
                        autocomplete="off";
                    (html::messages(refusal.as_slice()))
                    button.primary { "Join" }
                }
            }
        },
    ))
}
