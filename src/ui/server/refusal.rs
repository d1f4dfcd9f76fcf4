//! Why a request gets no game, in words for whoever sent it.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use maud::html;

use super::guard::{self, MAX_REQUEST_BYTES, TIMEOUT};
use super::seat::MAX_PLAYERS;
use crate::engine::{Context, MAX_VALUE_CHARS};
use crate::error::Error;
use crate::pages::explain;
use crate::text::sanitize;
use crate::ui::html::notice_page;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("There is no such page.")]
    NotFound,
    /// With the cause.
    #[error("{1}")]
    BadAddress(StatusCode, String),
    #[error("That request makes no sense here. Reload the page, and try again.")]
    Malformed,
    #[error("This server answers only at the address that numgames printed.")]
    ForeignHost,
    #[error("Only this server's own pages may post to it.")]
    ForeignOrigin,
    #[error("That request is too large: the most is {} KiB.", MAX_REQUEST_BYTES >> 10)]
    TooLarge,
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
    #[error("To play with a class, stop this server and run: numgames web --share")]
    NotShared,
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

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::NotFound | Self::NotShared => StatusCode::NOT_FOUND,
            Self::BadAddress(status, _) => status,
            Self::Malformed => StatusCode::BAD_REQUEST,
            Self::TooLarge | Self::LongValue => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Timeout => StatusCode::REQUEST_TIMEOUT,
            Self::Full => StatusCode::SERVICE_UNAVAILABLE,
            Self::TooManyCodes => StatusCode::TOO_MANY_REQUESTS,
            Self::ForeignHost | Self::ForeignOrigin => StatusCode::FORBIDDEN,
            Self::NoCode | Self::WrongCode | Self::NotTeacher => StatusCode::FORBIDDEN,
        };
        let way_on = html! {
            @if matches!(self, Self::NoCode | Self::WrongCode | Self::TooManyCodes) {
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
        let page = guard::self_contained(|nonce| notice_page(&self.to_string(), way_on, nonce));
        (status, page).into_response()
    }
}
