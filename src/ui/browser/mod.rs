//! What the server and the offline page share: an address or a form in, a page of HTML out.

mod seat;
pub mod sheets;

use maud::{Markup, html};

pub use self::seat::{Fields, MALFORMED, Seat, Ticket};

/// From the page at `path` to the others that only a browser has. `own` is the front end's.
pub fn links(path: &str, own: Option<(&str, &str)>) -> Markup {
    let links = [("/", "Games"), (sheets::PATH, "Worksheets")].into_iter().chain(own);
    html! {
        nav aria-label="Site" {
            @for (target, label) in links.filter(|(target, _)| *target != path) {
                a href=(target) { (label) }
            }
        }
    }
}
