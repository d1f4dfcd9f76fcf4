//! Draws views, and the pages around them, as HTML. maud escapes all text.

pub mod assets;
mod controls;
mod drawings;
mod fields;
mod forms;
mod pictures;
mod text;
mod tiles;
mod view;
mod worksheet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use self::fields::{field_name, fields};
pub use self::forms::ViewPage;
#[cfg(target_family = "wasm")]
pub use self::pictures::link_sign;
pub use self::text::{messages, report, table};
pub use self::worksheet::worksheet_page;
use crate::engine::Role;

/// The header and the settings that surround a page's `main`.
#[derive(Default)]
pub struct Frame<'a> {
    pub title: &'a str,
    /// The CSS classes by which the style sheet lays the page out.
    pub layout: &'a str,
    pub game: Option<&'a str>,
    /// The controls at the two ends of the header.
    pub corners: [Markup; 2],
    pub links: Markup,
    /// Whether the links stand at the foot of the page, and not in its header.
    pub has_links_below: bool,
    pub polling: Option<Polling<'a>>,
    /// Whether the page answers a form that was out of date.
    pub is_stale: bool,
}

/// Marks a page that other people's actions change. The script fetches the page again and again,
/// and takes its `#live` part, or all of it when the version is new.
pub struct Polling<'a> {
    pub version: &'a str,
    /// Whether the page should reload by itself where there is no script.
    pub is_waiting: bool,
}

impl Frame<'_> {
    pub fn around(&self, content: Markup) -> Markup {
        let head = html! {
            link rel="stylesheet" href="/style.css";
            link rel="icon" href="/icon.svg";
            script src="/keys.js" {}
            @if self.polling.as_ref().is_some_and(|polling| polling.is_waiting) {
                noscript { meta http-equiv="refresh" content="10"; }
            }
        };
        let body = html! {
            div #page class=(self.layout) data-game=[self.game] data-stale[self.is_stale]
                data-version=[self.polling.as_ref().map(|polling| polling.version)] {
                header {
                    (self.corners[0])
                    h1 tabindex="-1" { (self.title) }
                    @if !self.has_links_below { (self.links) }
                    (self.corners[1])
                }
                (content)
                @if self.has_links_below { (self.links) }
            }
            // These stand outside `#page`, since a region is read aloud on a change only if it
            // stays.
            div #spoken .unseen role="status" {}
            div #toast role="alert" {}
        };
        document(self.title, head, body)
    }
}

fn document(title: &str, head: Markup, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                (head)
            }
            body { (body) }
        }
    }
}

/// Draws a notice that needs no other file, since its reader may not be allowed to fetch any.
pub fn notice_page(text: &str, next_step: Markup, nonce: &str) -> Markup {
    let head = html! { style nonce=(nonce) { (PreEscaped(include_str!("assets/notice.css"))) } };
    document("numgames", head, html! { main #page .notice { h1 { (text) } (next_step) } })
}

fn role_class(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}
