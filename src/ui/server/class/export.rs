//! A class's results as CSV, also after it has ended.

use std::sync::Arc;

use axum::Router;
use axum::extract::Query;
use axum::response::Response;
use axum::routing::get;

use super::room::Classroom;
use crate::error::Error;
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

/// Returns the results of the class that the query names, or else of the current one, or else of
/// the latest that had pupils.
fn results(app: &App, query: &Fields, limits: &Limits) -> Result<Response, Refusal> {
    let code = query.get("class");
    let room = if code.is_none()
        && let Some(class) = &app.class
    {
        class.room().clone()
    } else {
        let mut classes = app.score_file.classes()?.into_iter();
        let stored =
            classes.find(|stored| code.map_or(!stored.pupils.is_empty(), |it| *it == stored.code));
        Classroom::restore(stored.ok_or(Error::NotFound("class"))?, &app.score_file)?
    };
    let rounds = room.rounds.iter().map(|round| (&round.pack, room.hand_ins(round)));
    Ok(download("results.csv", spreadsheet::of_class(rounds, limits)?))
}
