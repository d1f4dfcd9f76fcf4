//! What the server and the offline page share: an address or a form in, a page of HTML out.

mod form_token;
mod session;
pub mod teacher;

use std::collections::HashMap;

use maud::{Markup, html};

pub use self::form_token::FormToken;
pub use self::session::BrowserSession;
use crate::engine::Action;
use crate::error::{Error, Result};

pub const MALFORMED: &str = "That request makes no sense here. Reload the page, and try again.";

pub type Fields = HashMap<String, String>;

/// Returns the action that a form asks for: that of the pressed button, or else the typed line.
pub fn posted_action(form: &Fields) -> Result<Option<Action>> {
    match form.get("do") {
        Some(json) => serde_json::from_str(json).map_err(|_| Error::bad_input(MALFORMED)),
        None => Ok(form.get("line").map(|line| Action::Line(line.trim().to_owned()))),
    }
}

/// Returns the links from the page at `path` to the other top-level pages. `own` is the address and
/// the label of a page that only this front end has.
pub fn links(path: &str, own: Option<(&str, &str)>) -> Markup {
    let links = match path {
        "/" => vec![(teacher::PACKS, "For teachers")],
        _ => vec![
            ("/", "Games"),
            (teacher::PACKS, "Packs"),
            (teacher::BOOKS, "Mark books"),
            (teacher::SHEETS, "Worksheets"),
        ],
    };
    let links = links.into_iter().chain(own);
    html! {
        nav aria-label="Site" {
            @for (target, label) in links.filter(|(target, _)| *target != path) {
                a href=(target) { (label) }
            }
        }
    }
}
