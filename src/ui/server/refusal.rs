//! The reasons for refusing a request, and the page that gives them.

use super::responses::self_contained;
use super::{MAX_PLAYERS, TIMEOUT};
use crate::engine::{Context, MAX_VALUE_CHARS};
use crate::error::Error;
use crate::pages::explain;
use crate::text::sanitize;
use crate::ui::browser::{Fields, MALFORMED};
use crate::ui::html::notice_page;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use maud::html;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("There is no such page.")]
    NotFound,
    /// The address cannot be opened, for the reason given.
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
    /// Returns the refusal for an address that this error keeps from being opened.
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
                p { small { "A teacher opens the link that numgames printed." } }
            } @else {
                p { a href="/" { "Back to the games" } }
            }
        };
        let page = self_contained(|nonce| notice_page(&self.to_string(), next_step, nonce));
        (status, page).into_response()
    }
}

pub fn check_lengths(form: &Fields) -> Result<(), Refusal> {
    let mut values = form.iter().filter(|(name, _)| *name != "do").map(|(_, value)| value);
    let is_long = values.any(|value| value.chars().count() > MAX_VALUE_CHARS);
    if is_long { Err(Refusal::LongValue) } else { Ok(()) }
}
