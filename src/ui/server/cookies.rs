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

/// Reads and writes those of one server.
#[derive(Clone, Copy)]
pub struct Cookies {
    pub port: u16,
}

const TOKEN_DIGITS: usize = 32;

/// The longest that browsers keep a cookie.
const PLAYER_SECONDS: u32 = 400 * 24 * 60 * 60;

pub fn new_token() -> String {
    format!("{:0TOKEN_DIGITS$x}", rand::random::<u128>())
}

pub fn is_token(text: &str) -> bool {
    text.len() == TOKEN_DIGITS && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

impl Cookies {
    /// A browser sends a host's cookies to all of its ports. Only the player is the same on each.
    fn name(self, cookie: Cookie) -> String {
        let kind = match cookie {
            Cookie::Player => return "numgames_player".to_owned(),
            Cookie::Seat => "seat",
            Cookie::Teacher => "teacher",
            Cookie::Pass => "pass",
            Cookie::Pupil => "pupil",
        };
        format!("numgames_{kind}_{}", self.port)
    }

    pub fn get(self, cookie: Cookie, headers: &HeaderMap) -> Option<String> {
        let name = self.name(cookie);
        // Another program's cookie may hold any bytes.
        let mut lists =
            headers.get_all(COOKIE).iter().map(|it| String::from_utf8_lossy(it.as_bytes()));
        lists.find_map(|list| {
            let mut pairs = list.split(';').filter_map(|pair| pair.trim().split_once('='));
            pairs.find(|(other, _)| *other == name).map(|(_, value)| value.to_owned())
        })
    }

    pub fn get_token(self, cookie: Cookie, headers: &HeaderMap) -> Option<String> {
        self.get(cookie, headers).filter(|token| is_token(token))
    }

    /// All but the player's end when the browser closes. `Lax` lets a link from a QR code carry it.
    pub fn set(self, cookie: Cookie, value: &str) -> AppendHeaders<[(HeaderName, String); 1]> {
        let mut header = format!("{}={value}; Path=/; HttpOnly; SameSite=Lax", self.name(cookie));
        if let Cookie::Player = cookie {
            header += &format!("; Max-Age={PLAYER_SECONDS}");
        }
        AppendHeaders([(SET_COOKIE, header)])
    }
}
