//! A class's results as CSV, also after it has ended.

use std::sync::Arc;

use axum::Router;
use axum::extract::Query;
use axum::response::Response;
use axum::routing::get;

use jiff::tz::TimeZone;

use super::{book_of, find_room};
use crate::rules::Limits;
use crate::teaching::spreadsheet;
use crate::ui::browser::Fields;
use crate::ui::server::responses::download;
use crate::ui::server::{App, Refusal, State, sessions};

pub const PATH: &str = "/class/results.csv";

pub fn routes() -> Router<Arc<App>> {
    let results = async |app: State, Query(query): Query<Fields>| {
        sessions::run_blocking(move |limits| results(&app, &query, &limits)).await?
    };
    Router::new().route(PATH, get(results))
}

fn results(app: &App, query: &Fields, limits: &Limits) -> Result<Response, Refusal> {
    let room = find_room(app, query.get("class"))?;
    let class = book_of(&room.stored, app).map_or("Class".to_owned(), |(_, name)| name);
    let day = TimeZone::system().to_datetime(room.stored.began).date();
    let name = format!("{class} - {day} {} - results.csv", room.stored.code);
    let rounds = room.rounds.iter().map(|round| (&round.pack, room.hand_ins(round)));
    Ok(download(&name, spreadsheet::of_class(rounds, limits)?.into()))
}
