//! The cookies, which are all that tells one browser from another.

use axum::http::HeaderMap;
use axum::http::header::{COOKIE, HeaderName, SET_COOKIE};
use axum::response::AppendHeaders;
use cookie::SameSite;
use cookie::time::Duration;

/// The server's cookies. A browser sends a host's cookies to all of its ports, so most names
/// include the port or the class.
#[derive(Clone, Copy)]
pub enum Cookie {
    /// The owner's settings, so that they outlast the server.
    Player,
    /// The token of the owner's session in this browser.
    BrowserSession {
        port: u16,
    },
    Teacher {
        class: u32,
    },
    /// Proof that the join code was given.
    Pass {
        class: u32,
    },
    /// The tokens of the pupils who have played on this device, the current one first.
    Pupils {
        class: u32,
    },
}

const TOKEN_DIGITS: usize = 32;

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

    /// Returns `None` for a cookie that ends when the browser closes.
    fn max_age(self) -> Option<Duration> {
        match self {
            // Browsers keep no cookie for longer than this.
            Self::Player => Some(Duration::days(400)),
            Self::Teacher { .. } | Self::Pass { .. } | Self::Pupils { .. } => {
                Some(Duration::days(7))
            }
            Self::BrowserSession { .. } => None,
        }
    }

    pub fn get(self, headers: &HeaderMap) -> Option<String> {
        let name = self.name();
        // `to_str` would reject the whole header for one odd byte in another program's cookie.
        let lists = headers.get_all(COOKIE).iter().map(|it| String::from_utf8_lossy(it.as_bytes()));
        let mut cookies = lists.flat_map(cookie::Cookie::split_parse).flatten();
        cookies.find(|it| it.name() == name).map(|it| it.value().to_owned())
    }

    pub fn holds(self, value: &str, headers: &HeaderMap) -> bool {
        self.get(headers).is_some_and(|held| held == value)
    }

    /// Returns the header that sets this cookie to `value`.
    pub fn set(self, value: &str) -> AppendHeaders<[(HeaderName, String); 1]> {
        let mut cookie = cookie::Cookie::new(self.name(), value);
        cookie.set_path("/");
        cookie.set_http_only(true);
        // `Lax` lets a link from a QR code carry the cookie.
        cookie.set_same_site(SameSite::Lax);
        cookie.set_max_age(self.max_age());
        AppendHeaders([(SET_COOKIE, cookie.to_string())])
    }
}
