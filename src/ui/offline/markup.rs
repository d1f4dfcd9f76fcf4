//! The pieces of HTML that the offline page adds to the shared pages.

use maud::{Markup, html};

use super::files;
use crate::engine::{Address, Pack, View};
use crate::text::sanitize;
use crate::ui::browser;
use crate::ui::html::{Frame, link_sign};

pub fn sharing_options(pack: &Pack) -> Markup {
    let Ok(link) = pack.assignment().map(|it| it.file.link()) else { return html! {} };
    html! {
        li {
            button.primary type="button" data-start=(link) data-name={ (pack.title) ".html" } {
                "Save as a page"
            }
            small {
                "One file that opens straight on this pack, on a computer. "
                b { "An iPhone or iPad cannot run it:" } " pupils who have one need a link."
            }
        }
        li {
            a.button #link href=(link) { "Share a link" }
            small {
                "It works on any device if this page is on a website. If it is not, put the saved "
                "page on one, and send its address."
            }
        }
    }
}

pub fn links(path: &str) -> Markup {
    browser::links(path, Some((files::PATH, "Files")))
}

pub fn view_links(view: &View) -> Markup {
    html! {
        @if view.address == Address::Home { (links("/")) }
        @if let Some(link) = &view.link {
            div.corner { a.button #link href=(link) { (link_sign()) span.label { "Link" } } }
        }
    }
}

pub fn notice(text: &str) -> Markup {
    Frame { title: "That cannot be opened", links: links(""), ..Frame::default() }
        .around(html! { main { p.lead.waiting { (sanitize(text)) } } })
}
