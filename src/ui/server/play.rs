//! The pages of the machine's owner: all that the full screen has. Each place in the engine has a
//! path, so that the Back button and a second tab work.

use std::sync::Arc;

use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::{Markup, html};

use super::cookies::{self, Cookie};
use super::seat::{self, Fields, Seat};
use super::{App, Refusal, State};
use crate::engine::{Action, Catalog, PlayerArgs};
use crate::rules::Limits;
use crate::ui::html::{self, Frame, ViewPage};

pub fn routes(catalog: Catalog) -> Router<Arc<App>> {
    let add =
        |router: Router<_>, location| router.route(&format!("/{location}"), get(show).post(act));
    catalog.locations().fold(Router::new(), add)
}

async fn show(app: State, uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    let (shared, player) = (app.0.clone(), player_of(&app, &headers));
    let draw = move |seat: &mut Option<Seat>, limits| {
        let seat = take_seat(seat, &shared, player, limits);
        seat.visit(&uri.path()[1..]);
        let path = format!("/{}", seat.engine.location());
        if path != uri.path() {
            return Redirect::to(&path).into_response();
        }
        let view = seat.view();
        let frame = Frame { title: &view.title, links: links(&path), ..Frame::default() };
        html::respond(frame.around(ViewPage { path: &path, turn: seat.turn }.draw(&view)))
    };
    match Cookie::Seat.get_token(&headers) {
        Some(token) => app.seats.with(token, draw).await,
        // A client that keeps no cookies takes up no seat by looking.
        None => {
            let page = seat::run_blocking(seat::new_limits(), |limits| draw(&mut None, limits));
            Ok((Cookie::Seat.set(&cookies::new_token()), page.await?).into_response())
        }
    }
}

async fn act(
    app: State,
    uri: Uri,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Result<Response, Refusal> {
    let (shared, player) = (app.0.clone(), player_of(&app, &headers));
    let token = Cookie::Seat.get_token(&headers).unwrap_or_else(cookies::new_token);
    let seat_cookie = Cookie::Seat.set(&token);
    let submit = move |seat: &mut Option<Seat>, limits| {
        let seat = take_seat(seat, &shared, player, limits);
        let (location, before) =
            (&uri.path()[1..], seat.engine.context_mut().settings.player.clone());
        seat.visit(location);
        if seat.engine.location() == location {
            seat.submit(&form, |action| *action != Action::Reply)?;
        }
        let player = &seat.engine.context_mut().settings.player;
        let settings = serde_urlencoded::to_string(player).ok().filter(|_| *player != before);
        let next = Redirect::to(&format!("/{}", seat.engine.location()));
        Ok((seat_cookie, settings.map(|it| Cookie::Player.set(&it)), next).into_response())
    };
    app.seats.with(token, submit).await?
}

fn take_seat<'a>(
    seat: &'a mut Option<Seat>,
    app: &App,
    player: PlayerArgs,
    limits: Limits,
) -> &'a mut Seat {
    seat.get_or_insert_with(|| Seat::new(app.engine(player, limits)))
}

/// What the player chose in this browser, and else what the command line says.
fn player_of(app: &App, headers: &HeaderMap) -> PlayerArgs {
    let chosen = Cookie::Player.get(headers).and_then(|it| serde_urlencoded::from_str(it).ok());
    let chosen: PlayerArgs = chosen.unwrap_or_default();
    chosen.or(app.player.clone())
}

/// To the pages that only a browser has.
pub fn links(path: &str) -> Markup {
    let links = [("/", "Games"), ("/worksheet", "Worksheets"), ("/class", "Class")];
    html! {
        nav aria-label="Site" {
            @for (target, label) in links {
                a href=(target) aria-current=[(target == path).then_some("page")] { (label) }
            }
        }
    }
}
