//! The pages of the machine's owner: all that the full screen has, each at its address.

use std::sync::Arc;

use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::cookies::{self, Cookie};
use super::seat::{Fields, Seat, Ticket};
use super::{App, Refusal, State, respond};
use crate::engine::{Action, Address, Context, PlayerArgs};
use crate::ui::html::{Frame, ViewPage};

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/", get(show).post(act)).route("/{*address}", get(show).post(act))
}

async fn show(app: State, uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    let links = links(&app, uri.path());
    with_seat(app, &uri, &headers, |seat, address| {
        seat.visit(address.clone())?;
        if address == Address::Latest {
            return Ok(Redirect::to(&seat.site.address().to_string()).into_response());
        }
        let (turn, is_stale) = (Ticket::of(&seat.site).to_string(), seat.was_stale);
        let (page, view) = (ViewPage { turn: &turn }, seat.view());
        let links = if address == Address::Home { links } else { Markup::default() };
        Ok(respond(Frame { links, is_stale, ..page.frame(&view) }.around(page.draw(&view))))
    })
    .await
}

async fn act(
    app: State,
    uri: Uri,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Result<Response, Refusal> {
    let (cookies, default_name) = (app.cookies, app.player.name.clone());
    with_seat(app, &uri, &headers, move |seat, address| {
        // The answer to a post may have been lost, and the player's cookie with it.
        let is_repeat = seat.has_answered(&form);
        let before = seat.site.context.settings.player.clone();
        if !is_repeat {
            submit(seat, address, &form)?;
        }
        let PlayerArgs { name, no_save } = seat.site.context.settings.player.clone();
        let has_changed = seat.site.context.settings.player != before;
        let chosen = serde_urlencoded::to_string(Chosen { name, no_save, default_name }).ok();
        let cookie = chosen.filter(|_| has_changed || is_repeat);
        let next = Redirect::to(&seat.site.address().to_string());
        Ok((cookie.map(|it| cookies.set(Cookie::Player, &it)), next).into_response())
    })
    .await
}

fn submit(seat: &mut Seat, address: Address, form: &Fields) -> Result<(), Refusal> {
    let turn = form.get("turn").and_then(|turn| Ticket::read(turn));
    seat.visit(turn.iter().fold(address, |address, turn| turn.pin(address)))?;
    let is_current = match (turn, seat.site.address()) {
        // Whoever was playing, this page says who is to play now.
        (_, Address::Player(_)) => true,
        (Some(turn), _) => turn.state == Ticket::of(&seat.site).state,
        (None, _) => Ticket::of(&seat.site).id.is_none(),
    };
    seat.submit(form, is_current, |action| *action != Action::Reply)
}

async fn with_seat(
    app: State,
    uri: &Uri,
    headers: &HeaderMap,
    work: impl FnOnce(&mut Seat, Address) -> Result<Response, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    let address = uri.path_and_query().map_or("/", |it| it.as_str()).parse();
    let address = address.map_err(|error| Refusal::of(&error, &Context::default()))?;
    let (shared, player) = (app.0.clone(), player_of(&app, headers));
    let known = app.cookies.get_token(Cookie::Seat, headers);
    let token = known.clone().unwrap_or_else(cookies::new_token);
    let cookie = known.is_none().then(|| app.cookies.set(Cookie::Seat, &token));
    let work = move |seat: &mut Option<Seat>, limits| {
        work(seat.get_or_insert_with(|| Seat::new(shared.site(player, limits))), address)
    };
    Ok((cookie, app.seats.with(token, known.is_some(), work).await??).into_response())
}

/// Who said that they play in this browser.
#[derive(Serialize, Deserialize)]
struct Chosen {
    name: Option<String>,
    no_save: bool,
    /// Whom the command line named then. Naming another there overrules the choice.
    default_name: Option<String>,
}

fn player_of(app: &App, headers: &HeaderMap) -> PlayerArgs {
    let cookie = app.cookies.get(Cookie::Player, headers).unwrap_or_default();
    let chosen = serde_urlencoded::from_str::<Chosen>(&cookie).ok();
    match chosen.filter(|it| app.player.name.is_none() || it.default_name == app.player.name) {
        Some(Chosen { name, no_save, .. }) => PlayerArgs { name, no_save }.or(app.player.clone()),
        None => app.player.clone(),
    }
}

/// To the pages that only a browser has.
pub fn links(app: &App, path: &str) -> Markup {
    let mut links = vec![("/", "Games"), ("/worksheet", "Worksheets")];
    links.extend(app.class.as_ref().map(|_| ("/class", "Class")));
    links.retain(|(target, _)| *target != path);
    html! {
        nav aria-label="Site" {
            @for (target, label) in links { a href=(target) { (label) } }
        }
    }
}
