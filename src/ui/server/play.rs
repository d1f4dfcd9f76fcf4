//! The pages of the machine's owner: all that the full screen has, each at its address.

use std::sync::Arc;

use axum::extract::Query;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::Markup;
use serde::{Deserialize, Serialize};

use super::cookies::{self, Cookie};
use super::{App, Refusal, State, guard, respond, seats};
use crate::engine::{Address, Context, PlayerArgs};
use crate::error::Result;
use crate::ui::browser::sheets::{self, Answer};
use crate::ui::browser::{self, Fields, Seat};
use crate::ui::html::worksheet_page;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(show).post(act))
        .route("/{*address}", get(show).post(act))
        .route(sheets::PATH, get(worksheet))
}

async fn show(app: State, uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    let links = links(&app, "/");
    with_seat(app, &uri, &headers, |seat, address| {
        seat.visit(address.clone())?;
        Ok(match address {
            Address::Latest => Redirect::to(&seat.site.address().to_string()).into_response(),
            Address::Home => respond(seat.draw(|_| links)),
            _ => respond(seat.draw(|_| Markup::default())),
        })
    })
    .await
}

async fn worksheet(app: State, Query(values): Query<Fields>) -> Result<Response, Refusal> {
    let work = move |limits| {
        let context = &mut app.context(app.player.clone(), limits);
        match sheets::answer(&values, links(&app, sheets::PATH), context) {
            Answer::Form(page) => respond(page),
            Answer::Refused(page) => (StatusCode::BAD_REQUEST, respond(page)).into_response(),
            Answer::Sheet(it) => guard::self_contained(|nonce| worksheet_page(&it, Some(nonce))),
        }
    };
    seats::run_blocking(seats::new_limits(), work).await
}

async fn act(
    app: State,
    uri: Uri,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Result<Response, Refusal> {
    guard::check_lengths(&form)?;
    let (cookies, given) = (app.cookies, app.player.clone());
    with_seat(app, &uri, &headers, move |seat, address| {
        let is_submitted = form.get("do").is_some_and(|action| action == "\"Submit\"");
        let names_player = is_submitted && matches!(address, Address::Player(_));
        if !seat.has_answered(&form) {
            seat.post(address, &form)?;
        }
        let PlayerArgs { name, no_save } = seat.site.context.settings.player.clone();
        // `--no-save` holds for this run alone.
        let chosen = Chosen { name, no_save: no_save && !given.no_save, default_name: given.name };
        let cookie = serde_urlencoded::to_string(chosen).ok().filter(|_| names_player);
        let next = Redirect::to(&seat.site.address().to_string());
        Ok((cookie.map(|it| cookies.set(Cookie::Player, &it)), next).into_response())
    })
    .await
}

async fn with_seat(
    app: State,
    uri: &Uri,
    headers: &HeaderMap,
    work: impl FnOnce(&mut Seat, Address) -> Result<Response> + Send + 'static,
) -> Result<Response, Refusal> {
    let address = uri.path_and_query().map_or("/", |it| it.as_str()).parse();
    let address = address.map_err(|error| Refusal::of(&error, &Context::default()))?;
    let (shared, player) = (app.0.clone(), player_of(&app, headers));
    let known = app.cookies.get_token(Cookie::Seat, headers);
    let token = known.clone().unwrap_or_else(cookies::new_token);
    let cookie = known.is_none().then(|| app.cookies.set(Cookie::Seat, &token));
    let work = move |seat: &mut Option<Seat>, limits| {
        let seat = seat.get_or_insert_with(|| Seat::new(shared.site(player, limits)));
        work(seat, address).map_err(|error| Refusal::of(&error, &seat.site.context))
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

pub fn links(app: &App, path: &str) -> Markup {
    browser::links(path, app.class.as_ref().map(|_| ("/class", "Class")))
}
