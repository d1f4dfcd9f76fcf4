//! The pages of the machine's owner: all that the full screen has, each at its address.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::class::{self, Class};
use super::cookies::{self, Cookie};
use super::refusal::check_lengths;
use super::responses::{download, self_contained};
use super::{App, Refusal, State, respond};
use crate::engine::{Action, Address, Flags, Pack, PlayerArgs};
use crate::error::Result;
use crate::ui::browser::teacher::{self, Reply, Request};
use crate::ui::browser::{BrowserSession, Fields, posted_action};
use crate::ui::html::worksheet_page;

pub fn routes() -> Router<Arc<App>> {
    let teacher_page = get(teacher_page).post(teacher_page).layer(DefaultBodyLimit::disable());
    Router::new()
        .route("/", get(show).post(act))
        .route("/{*address}", get(show).post(act))
        .route(teacher::SHEETS, teacher_page.clone())
        .route(teacher::BOOKS, teacher_page.clone())
        .route(&format!("{}/{{*page}}", teacher::BOOKS), teacher_page.clone())
        .route(teacher::PACKS, teacher_page.clone())
        .route(&format!("{}/{{*page}}", teacher::PACKS), teacher_page.clone())
        .route(&format!("{}/{{game}}", teacher::REPLAY), teacher_page)
}

async fn show(app: State, uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    let links = app.links("/");
    let address = address_of(&uri)?;
    with_session(app, &headers, move |session| {
        session.visit(address.clone())?;
        Ok(match address {
            Address::Latest => Redirect::to(&session.site.address().to_string()).into_response(),
            Address::Home => respond(session.draw(|_| links)),
            _ => respond(session.draw(|_| Markup::default())),
        })
    })
    .await
}

async fn teacher_page(
    app: State,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response, Refusal> {
    let shared = app.0.clone();
    // The script sends a file as it is, with no type, and its fields in the address.
    let is_upload = method == Method::POST && !headers.contains_key(CONTENT_TYPE);
    with_session(app, &headers, move |session| {
        let path = uri.path();
        let query = uri.query().unwrap_or_default();
        let fields = if is_upload { query.as_bytes() } else { &body };
        let request = Request {
            path,
            query: Flags::from_query(query),
            form: serde_urlencoded::from_bytes(fields).ok().filter(|_| method == Method::POST),
            upload: is_upload.then(|| body.to_vec()),
            links: shared.links(path),
            sharing_options: &|pack| sharing_options(&shared, pack),
            after_erasing: &|| {
                shared.class.iter().for_each(Class::forget_erased_pupils);
                Markup::default()
            },
        };
        Ok(match session.teacher_pages.answer(request, &mut session.site)? {
            Reply::Page(page) => respond(page),
            Reply::Refused(page) => (StatusCode::BAD_REQUEST, respond(page)).into_response(),
            Reply::Redirect(next) => Redirect::to(&next).into_response(),
            Reply::Sheet { sheet, back } => {
                self_contained(|nonce| worksheet_page(&sheet, Some(&back), Some(nonce)))
            }
            Reply::File { name, bytes } => download(&name, bytes),
        })
    })
    .await
}

fn sharing_options(app: &App, pack: &Pack) -> Markup {
    let Ok(file) = pack.assignment().map(|it| &it.file) else { return html! {} };
    html! {
        @if let Some(class) = &app.class {
            li {
                (class::start_button(class, file))
                small { "Your class plays it now, each at their own pace." }
            }
        }
        li { details {
            summary { "A link for the offline page" }
            p.aside { "Put the address of that page in place of numgames.html." }
            p #share .hand-in { "numgames.html#" (file.link()) }
        } }
    }
}

async fn act(
    app: State,
    uri: Uri,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Result<Response, Refusal> {
    check_lengths(&form)?;
    let given = app.player.clone();
    let address = address_of(&uri)?;
    with_session(app, &headers, move |session| {
        // A pack's map and its puzzles ask for a name too.
        let names_player =
            matches!(posted_action(&form), Ok(Some(Action::Submit | Action::Line(_))))
                && matches!(
                    address,
                    Address::Player(_) | Address::Map(_) | Address::Play { id: None, .. }
                );
        if !session.is_repeated_post(&form) {
            session.post(address, &form)?;
        }
        let PlayerArgs { name, no_save } = session.site.context.settings.player.clone();
        // `--no-save` holds for this run alone.
        let chosen =
            PlayerCookie { name, no_save: no_save && !given.no_save, default_name: given.name };
        let cookie = serde_urlencoded::to_string(chosen).ok().filter(|_| names_player);
        let next = Redirect::to(&session.site.address().to_string());
        Ok((cookie.map(|it| Cookie::Player.set(&it)), next).into_response())
    })
    .await
}

fn address_of(uri: &Uri) -> Result<Address> {
    uri.path_and_query().map_or("/", |it| it.as_str()).parse()
}

async fn with_session(
    app: State,
    headers: &HeaderMap,
    work: impl FnOnce(&mut BrowserSession) -> Result<Response> + Send + 'static,
) -> Result<Response, Refusal> {
    let shared = app.0.clone();
    let player = player_of(&app, headers);
    let cookie = Cookie::BrowserSession { port: app.port };
    let known = cookie.get(headers).filter(|token| cookies::is_token(token));
    let token = known.clone().unwrap_or_else(cookies::new_token);
    let cookie = known.is_none().then(|| cookie.set(&token));
    let work = move |session: &mut Option<BrowserSession>, limits| {
        let session =
            session.get_or_insert_with(|| BrowserSession::new(shared.site(player, limits)));
        work(session).map_err(|error| Refusal::of(&error, &session.site.context))
    };
    Ok((cookie, app.sessions.with(token, known.is_some(), work).await??).into_response())
}

/// The player who was chosen in this browser, as its cookie stores them.
#[derive(Serialize, Deserialize)]
struct PlayerCookie {
    name: Option<String>,
    no_save: bool,
    /// The name that the command line gave at the time. Another name there overrules the choice.
    default_name: Option<String>,
}

fn player_of(app: &App, headers: &HeaderMap) -> PlayerArgs {
    let cookie = Cookie::Player.get(headers).unwrap_or_default();
    let chosen = serde_urlencoded::from_str::<PlayerCookie>(&cookie).ok();
    match chosen.filter(|it| app.player.name.is_none() || it.default_name == app.player.name) {
        Some(PlayerCookie { name, no_save, .. }) => {
            PlayerArgs { name, no_save }.or(app.player.clone())
        }
        None => app.player.clone(),
    }
}
