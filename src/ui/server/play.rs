//! The pages of the machine's owner: all that the full screen has, each at its address.

use std::sync::Arc;

use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::{Markup, html};

use super::cookies::{self, Cookie};
use super::seat::{Fields, Seat, Ticket};
use super::{App, Refusal, State, respond};
use crate::engine::{Action, Address, Context, PlayerArgs};
use crate::ui::html::{Frame, ViewPage};

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/", get(show).post(act)).route("/{*address}", get(show).post(act))
}

async fn show(app: State, uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    with_seat(app, &uri, &headers, |seat, address| {
        seat.visit(address.clone())?;
        if address == Address::Latest {
            return Ok(Redirect::to(&seat.site.address().to_string()).into_response());
        }
        let (turn, view) = (Ticket::of(&seat.site).to_string(), seat.view());
        let frame = Frame { title: &view.title, links: links(&address.to_string()), polling: None };
        Ok(respond(frame.around(ViewPage { turn: &turn }.draw(&view))))
    })
    .await
}

async fn act(
    app: State,
    uri: Uri,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Result<Response, Refusal> {
    with_seat(app, &uri, &headers, move |seat, address| {
        let turn = form.get("turn").and_then(|turn| Ticket::read(turn));
        seat.visit(turn.iter().fold(address, |address, turn| turn.pin(address)))?;
        let is_current = match (turn, seat.site.address()) {
            // Whoever was playing, this page says who is to play now.
            (_, Address::Player(_)) => true,
            (Some(turn), _) => turn.state == Ticket::of(&seat.site).state,
            (None, _) => Ticket::of(&seat.site).id.is_none(),
        };
        let before = seat.site.context.settings.player.clone();
        seat.submit(&form, is_current, |action| *action != Action::Reply)?;
        let player = &seat.site.context.settings.player;
        let settings = serde_urlencoded::to_string(player).ok().filter(|_| *player != before);
        let next = Redirect::to(&seat.site.address().to_string());
        Ok((settings.map(|it| Cookie::Player.set(&it)), next).into_response())
    })
    .await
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
    let known = Cookie::Seat.get_token(headers);
    let token = known.clone().unwrap_or_else(cookies::new_token);
    let cookie = known.is_none().then(|| Cookie::Seat.set(&token));
    let work = move |seat: &mut Option<Seat>, limits| {
        work(seat.get_or_insert_with(|| Seat::new(shared.site(player, limits))), address)
    };
    Ok((cookie, app.seats.with(token, known.is_some(), work).await??).into_response())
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
