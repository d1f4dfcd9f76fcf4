//! Makes responses of pages and of files.

use axum::http::HeaderValue;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use maud::Markup;

use super::cookies;

const POLICY: &str =
    "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub fn respond(page: Markup) -> Response {
    Html(page.into_string()).into_response()
}

/// A page with a style sheet of its own in it. `page` is given the nonce that lets that through.
pub fn self_contained(page: impl FnOnce(&str) -> Markup) -> Response {
    let nonce = cookies::new_token();
    let policy = policy(&format!("style-src 'nonce-{nonce}'"));
    ([(CONTENT_SECURITY_POLICY, policy)], respond(page(&nonce))).into_response()
}

pub fn policy(sources: &str) -> HeaderValue {
    HeaderValue::try_from(format!("{POLICY}; {sources}")).expect("a policy is ASCII")
}

pub fn download(name: &str, text: String) -> Response {
    let kind = if name.ends_with(".csv") { "csv" } else { "plain" };
    let escaped = name.bytes().map(|byte| match byte {
        b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    });
    let headers = [
        (CONTENT_TYPE, format!("text/{kind}; charset=utf-8")),
        (
            CONTENT_DISPOSITION,
            format!("attachment; filename*=UTF-8''{}", String::from_iter(escaped)),
        ),
    ];
    (headers, text).into_response()
}
