//! Makes responses of pages and of files.

use axum::http::HeaderValue;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use maud::Markup;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::cookies;

const POLICY: &str =
    "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

const ESCAPED_IN_FILE_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.');

pub fn respond(page: Markup) -> Response {
    Html(page.into_string()).into_response()
}

/// Responds with a page that holds its own style sheet. `page` is given the nonce that the policy
/// then allows.
pub fn self_contained(page: impl FnOnce(&str) -> Markup) -> Response {
    let nonce = cookies::new_token();
    let policy = policy(&format!("style-src 'nonce-{nonce}'"));
    ([(CONTENT_SECURITY_POLICY, policy)], respond(page(&nonce))).into_response()
}

pub fn policy(sources: &str) -> HeaderValue {
    HeaderValue::try_from(format!("{POLICY}; {sources}")).expect("a policy is ASCII")
}

pub fn download(name: &str, bytes: Vec<u8>) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("csv") => "text/csv; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    let name = utf8_percent_encode(name, ESCAPED_IN_FILE_NAMES);
    let headers = [
        (CONTENT_TYPE, kind.to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{name}")),
    ];
    (headers, bytes).into_response()
}
