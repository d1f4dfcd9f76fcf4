//! What the server and the offline page share: an address or a form in, a page of HTML out.

mod session;
pub mod teacher;

use maud::{Markup, html};

pub use self::session::{BrowserSession, Fields, FormToken, MALFORMED};

/// From the page at `path` to the others that only a browser has. `own` is the front end's.
pub fn links(path: &str, own: Option<(&str, &str)>) -> Markup {
    let first = if path == "/" { ("/scores", "Scores") } else { ("/", "Games") };
    let links = [first, (teacher::PACKS, "Packs"), (teacher::SHEETS, "Worksheets")];
    let links = links.into_iter().chain(own);
    html! {
        nav aria-label="Site" {
            @for (target, label) in links.filter(|(target, _)| *target != path) {
                a href=(target) { (label) }
            }
        }
    }
}
