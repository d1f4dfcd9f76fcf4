//! The cookies, which are all that tells one browser from another.

use axum::http::HeaderMap;
use axum::http::header::{COOKIE, HeaderName, SET_COOKIE};
use axum::response::AppendHeaders;

#[derive(Clone, Copy)]
pub enum Cookie {
    /// Which seat is the owner's in this browser.
    Seat,
    /// The owner's settings, so that they outlast the server.
    Player,
    Teacher,
    /// Shows that the join code was given.
    Pass,
    Pupil,
}

const TOKEN_DIGITS: usize = 32;

pub fn new_token() -> String {
    format!("{:0TOKEN_DIGITS$x}", rand::random::<u128>())
}

impl Cookie {
    fn name(self) -> &'static str {
        match self {
            Self::Seat => "numgames_seat",
            Self::Player => "numgames_player",
            Self::Teacher => "numgames_teacher",
            Self::Pass => "numgames_pass",
            Self::Pupil => "numgames_pupil",
        }
    }

    pub fn get(self, headers: &HeaderMap) -> Option<&str> {
        let lists = headers.get_all(COOKIE).into_iter().filter_map(|list| list.to_str().ok());
        let mut pairs = lists.flat_map(|list| list.split(';'));
        pairs.find_map(|pair| pair.trim().strip_prefix(self.name())?.strip_prefix('='))
    }

    pub fn get_token(self, headers: &HeaderMap) -> Option<String> {
        self.get(headers).filter(|token| token.len() == TOKEN_DIGITS).map(str::to_owned)
    }

    /// It lasts until the browser closes. `Lax` lets a link from a QR code carry it.
    pub fn set(self, value: &str) -> AppendHeaders<[(HeaderName, String); 1]> {
        AppendHeaders([(
            SET_COOKIE,
            format!("{}={value}; Path=/; HttpOnly; SameSite=Lax", self.name()),
        )])
    }
}
