//! What every request must pass, why one is refused, and what every response carries.

use std::net::Ipv4Addr;
use std::time::Duration;

use axum::body::{self, Body, HttpBody};
use axum::extract::Request;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use tokio::time::timeout;

use super::sessions::MAX_PLAYERS;
use super::{App, State, class, cookies};
use crate::engine::{Context, MAX_VALUE_CHARS};
use crate::error::Error;
use crate::pages::explain;
use crate::text::sanitize;
use crate::ui::browser::{Fields, MALFORMED, teacher};
use crate::ui::html::notice_page;

/// For the head of a request, and again for its body.
pub const MAX_REQUEST_BYTES: usize = 32 << 10;

/// For the head of a request, and again for all the rest.
pub const TIMEOUT: Duration = Duration::from_secs(10);

const POLICY: &str =
    "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
const OWN_FILES: &str = "style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'";

pub async fn guard(app: State, request: Request, next: Next) -> Response {
    let response = timeout(TIMEOUT, async { Ok(next.run(check(&app, request).await?).await) });
    let mut response = response.await.unwrap_or(Err(Refusal::Timeout)).into_response();
    let headers = response.headers_mut();
    headers.entry(CONTENT_SECURITY_POLICY).or_insert_with(|| policy(OWN_FILES));
    // The Back button must ask for the game as it is now.
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // With `no-referrer`, browsers would post with `Origin: null`.
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    response
}

async fn check(app: &App, request: Request) -> Result<Request, Refusal> {
    let (head, body) = request.into_parts();
    // Another site can point a name of its own at this machine, but cannot use an address.
    let host = head.headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.filter(|host| is_own(app, host)).ok_or(Refusal::ForeignHost)?;
    let origin = head.headers.get(ORIGIN);
    if !head.method.is_safe() && origin.is_some_and(|origin| *origin != format!("http://{host}")) {
        return Err(Refusal::ForeignOrigin);
    }
    let path = head.uri.path();
    let takes_files = teacher::has_page(path) || path == class::TEACHER_PATH;
    // The script sends one byte past the limit, for the page to refuse.
    let most = if takes_files && class::is_owner(app, &head.headers) {
        (teacher::MAX_UPLOAD_MIB << 20) + 1
    } else {
        MAX_REQUEST_BYTES
    };
    if body.size_hint().lower() > most as u64 {
        return Err(Refusal::TooLarge(most));
    }
    let body = body::to_bytes(body, most).await.map_err(|_| Refusal::TooLarge(most))?;
    Ok(Request::from_parts(head, Body::from(body)))
}

pub fn check_lengths(form: &Fields) -> Result<(), Refusal> {
    let mut values = form.iter().filter(|(name, _)| *name != "do").map(|(_, value)| value);
    let is_long = values.any(|value| value.chars().count() > MAX_VALUE_CHARS);
    if is_long { Err(Refusal::LongValue) } else { Ok(()) }
}

fn is_own(app: &App, host: &Authority) -> bool {
    let is_own_address = |it: Ipv4Addr| it == Ipv4Addr::LOCALHOST || app.addresses.contains(&it);
    host.host().eq_ignore_ascii_case("localhost") || host.host().parse().is_ok_and(is_own_address)
}

/// A page with a style sheet of its own in it. `page` is given the nonce that lets that through.
pub fn self_contained(page: impl FnOnce(&str) -> Markup) -> Response {
    let nonce = cookies::new_token();
    let policy = policy(&format!("style-src 'nonce-{nonce}'"));
    ([(CONTENT_SECURITY_POLICY, policy)], super::respond(page(&nonce))).into_response()
}

fn policy(sources: &str) -> HeaderValue {
    HeaderValue::try_from(format!("{POLICY}; {sources}")).expect("a policy is ASCII")
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("There is no such page.")]
    NotFound,
    /// With the cause.
    #[error("{1}")]
    BadAddress(StatusCode, String),
    #[error("{MALFORMED}")]
    Malformed,
    #[error("This server answers only at the address that numgames printed.")]
    ForeignHost,
    #[error("Only this server's own pages may post to it.")]
    ForeignOrigin,
    #[error("That request is too large: the most is {} KiB.", .0 >> 10)]
    TooLarge(usize),
    #[error("A field holds at most {MAX_VALUE_CHARS} characters.")]
    LongValue,
    #[error("That took more than {} seconds, and was given up.", TIMEOUT.as_secs())]
    Timeout,
    #[error("This server is full: it takes {MAX_PLAYERS} players.")]
    Full,
    #[error("Type the code that your teacher shows.")]
    NoCode,
    #[error("That is not the code. Look again at the one that your teacher shows.")]
    WrongCode,
    #[error("There were too many wrong codes. Wait a few seconds, and try again.")]
    TooManyCodes,
    #[error("This page is the teacher's.")]
    NotTeacher,
    #[error("This server is not shared, so it has no class.")]
    NotShared,
    #[error("This class has ended.")]
    Ended,
    #[error(
        "This class has ended. Start the program again: its results are under Earlier classes."
    )]
    EndedForTeacher,
    #[error("Something went wrong in numgames. Reload the page to go on.")]
    Panicked,
}

impl Refusal {
    /// For an address that cannot be opened.
    pub fn of(error: &Error, context: &Context) -> Self {
        let status = match error {
            Error::NotFound(_) => StatusCode::NOT_FOUND,
            Error::Failed(_) | Error::Io(_) => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        Self::BadAddress(status, sanitize(&explain(error, context)).into_owned())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::of(&error, &Context::default())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::NotFound | Self::NotShared => StatusCode::NOT_FOUND,
            Self::BadAddress(status, _) => status,
            Self::Malformed => StatusCode::BAD_REQUEST,
            Self::TooLarge(_) | Self::LongValue => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Ended | Self::EndedForTeacher => StatusCode::GONE,
            Self::Panicked => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Timeout => StatusCode::REQUEST_TIMEOUT,
            Self::Full => StatusCode::SERVICE_UNAVAILABLE,
            Self::TooManyCodes => StatusCode::TOO_MANY_REQUESTS,
            Self::ForeignHost | Self::ForeignOrigin => StatusCode::FORBIDDEN,
            Self::NoCode | Self::WrongCode | Self::NotTeacher => StatusCode::FORBIDDEN,
        };
        let next_step = html! {
            @if matches!(self, Self::NoCode | Self::WrongCode | Self::TooManyCodes | Self::Ended) {
                form action="/join" {
                    label {
                        "Code " input name="code" required autofocus autocomplete="off"
                            autocapitalize="characters" size="8";
                    }
                    " " button { "Join" }
                }
            } @else {
                p { a href="/" { "Back to the games" } }
            }
        };
        let page = self_contained(|nonce| notice_page(&self.to_string(), next_step, nonce));
        (status, page).into_response()
    }
}
