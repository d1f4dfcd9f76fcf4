//! The checks that every request must pass, and the headers that every response carries.

use std::net::Ipv4Addr;

use axum::body::{self, Body, HttpBody};
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::time::timeout;

use super::refusal::Refusal;
use super::responses::policy;
use super::{App, State, class};
use super::{MAX_REQUEST_BYTES, TIMEOUT};
use crate::ui::browser::teacher;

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

fn is_own(app: &App, host: &Authority) -> bool {
    let is_own_address = |it: Ipv4Addr| it == Ipv4Addr::LOCALHOST || app.addresses.contains(&it);
    host.host().eq_ignore_ascii_case("localhost") || host.host().parse().is_ok_and(is_own_address)
}
