//! The cookies, which are all that tells one browser from another.

use axum::http::HeaderMap;
use axum::http::header::{COOKIE, HeaderName, SET_COOKIE};
use axum::response::AppendHeaders;

/// A browser sends a host's cookies to all of its ports, so most name their server or their class.
#[derive(Clone, Copy)]
pub enum Cookie {
    /// The owner's settings, so that they outlast the server.
    Player,
    /// Which seat is the owner's in this browser.
    BrowserSession {
        port: u16,
    },
    Teacher {
        class: u32,
    },
    /// Shows that the join code was given.
    Pass {
        class: u32,
    },
    /// The tokens of those who have played on this device, the present one first.
    Pupils {
        class: u32,
    },
}

const TOKEN_DIGITS: usize = 32;

const DAY: u32 = 24 * 60 * 60;

pub fn new_token() -> String {
    format!("{:0TOKEN_DIGITS$x}", rand::random::<u128>())
}

pub fn is_token(text: &str) -> bool {
    text.len() == TOKEN_DIGITS && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

impl Cookie {
    fn name(self) -> String {
        match self {
            Self::Player => "numgames_player".to_owned(),
            Self::BrowserSession { port } => format!("numgames_seat_{port}"),
            Self::Teacher { class } => format!("numgames_teacher_{class}"),
            Self::Pass { class } => format!("numgames_pass_{class}"),
            Self::Pupils { class } => format!("numgames_pupils_{class}"),
        }
    }

    /// With none, it ends when the browser closes.
    fn seconds(self) -> Option<u32> {
        match self {
            // The longest that browsers keep a cookie.
            Self::Player => Some(400 * DAY),
            Self::Teacher { .. } | Self::Pass { .. } | Self::Pupils { .. } => Some(7 * DAY),
            Self::BrowserSession { .. } => None,
        }
    }

    pub fn get(self, headers: &HeaderMap) -> Option<String> {
        let name = self.name();
        // Another program's cookie may hold any bytes.
        let mut lists =
            headers.get_all(COOKIE).iter().map(|it| String::from_utf8_lossy(it.as_bytes()));
        lists.find_map(|list| {
            let mut pairs = list.split(';').filter_map(|pair| pair.trim().split_once('='));
            pairs.find(|(other, _)| *other == name).map(|(_, value)| value.to_owned())
        })
    }

    pub fn holds(self, value: &str, headers: &HeaderMap) -> bool {
        self.get(headers).is_some_and(|held| held == value)
    }

    /// `Lax` lets a link from a QR code carry it.
    pub fn set(self, value: &str) -> AppendHeaders<[(HeaderName, String); 1]> {
        let age = self.seconds().map(|it| format!("; Max-Age={it}")).unwrap_or_default();
        let header = format!("{}={value}; Path=/; HttpOnly; SameSite=Lax{age}", self.name());
        AppendHeaders([(SET_COOKIE, header)])
    }
}
