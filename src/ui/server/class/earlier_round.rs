//! The grid of a round that is over, in this class or in an earlier one.

use std::sync::Arc;

use axum::Router;
use axum::extract::Query;
use axum::response::Response;
use axum::routing::get;
use maud::{Markup, html};

use super::find_room;
use crate::error::Error;
use crate::ui::browser::Fields;
use crate::ui::browser::teacher::results_grid;
use crate::ui::html::Frame;
use crate::ui::server::{App, Refusal, State, respond, sessions};

const PATH: &str = "/class/round";

pub fn routes() -> Router<Arc<App>> {
    let show = async |app: State, Query(query): Query<Fields>| {
        sessions::run_blocking(move |_| page(&app, &query)).await?
    };
    Router::new().route(PATH, get(show))
}

fn address(class: &str, number: u32) -> String {
    format!("{PATH}?class={class}&number={number}")
}

/// Draws a link to the grid of each of a class's rounds, given their titles.
pub fn links<'a>(class: &str, titles: impl Iterator<Item = &'a str>) -> Markup {
    html! {
        ul.rows { @for (title, number) in titles.zip(1..) {
            li { a.grows href=(address(class, number)) { "Round " (number) ". " bdi { (title) } } }
        } }
    }
}

fn page(app: &App, query: &Fields) -> Result<Response, Refusal> {
    let room = find_room(app, query.get("class"))?;
    let round = room.rounds.iter().find(|it| Some(&it.number.to_string()) == query.get("number"));
    let round = round.ok_or(Error::NotFound("round"))?;
    let results = room.results(round);
    let ends = |index: usize| (html! { bdi { (results.players[index].player) } }, html! {});
    let title = format!("Round {}. {}", round.number, round.pack.title);
    let frame =
        Frame { title: &title, layout: "panels", links: app.links(PATH), ..Frame::default() };
    Ok(respond(frame.around(html! {
        main {
            section.panel.wide {
                h2 { (results.turnout("")) }
                (results_grid::grid(&results, &address(&room.stored.code, round.number), "", ends))
            }
            section.panel.wide { h2 { "The puzzles" } (results_grid::puzzles_table(&results)) }
        }
    })))
}
