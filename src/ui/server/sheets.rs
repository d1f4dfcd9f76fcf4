//! Worksheets in the browser: the form that asks for one, and the sheet.

use std::sync::Arc;

use axum::Router;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, FromArgMatches};
use maud::html;

use super::seat::{self, Fields};
use super::{App, Refusal, State, guard, play};
use crate::engine::{Form, GameEntry, Message, Tone, Worksheet, WorksheetOptions};
use crate::error::{Error, Result};
use crate::rules::Limits;
use crate::text::sentence;
use crate::ui::html::{self, Frame, worksheet_page};

const PATH: &str = "/worksheet";

pub fn routes() -> Router<Arc<App>> {
    Router::new().route(PATH, get(show))
}

/// The form, until it has been filled in well.
async fn show(app: State, Query(values): Query<Fields>) -> Result<Response, Refusal> {
    let work = move |limits| {
        let mut form = form(&app);
        if values.is_empty() {
            return page(&form, None);
        }
        match make(&app, &mut form, &values, limits) {
            Ok(sheet) => guard::self_contained(|nonce| worksheet_page(&sheet, Some(nonce))),
            Err(error) => {
                let refusal = Tone::Refusal.message(sentence(&error.to_string()));
                (StatusCode::BAD_REQUEST, page(&form, Some(refusal))).into_response()
            }
        }
    };
    seat::run_blocking(seat::new_limits(), work).await
}

fn games(app: &App) -> impl Iterator<Item = &'static GameEntry> + use<> {
    app.catalog.games.iter().filter(|game| game.info.worksheet.is_some())
}

fn form(app: &App) -> Form {
    let titles = games(app).map(|game| game.info.title);
    let game = Arg::new("game")
        .long("game")
        .help("The kind of puzzle")
        .value_parser(PossibleValuesParser::new(titles))
        .default_values(games(app).next().map(|game| game.info.title));
    Form::new(WorksheetOptions::augment_args(Command::new("worksheet").arg(game)), &["file"])
}

fn make(app: &App, form: &mut Form, values: &Fields, limits: Limits) -> Result<Worksheet> {
    for index in 0..form.fields().len() {
        values.get(&html::field_name(index)).map(|it| form.set(index, it.clone())).transpose()?;
    }
    let flags = form.parse()?;
    let title = flags.get_one::<String>("game").map(String::as_str);
    let game = games(app).find(|game| Some(game.info.title) == title);
    let game = game.ok_or_else(|| Error::bad_input("there is no such game"))?;
    let options = WorksheetOptions::from_arg_matches(&flags).map_err(Error::bad_input)?;
    options.make(game, &mut app.context(app.player.clone(), limits))
}

fn page(form: &Form, refusal: Option<Message>) -> Response {
    let frame = Frame { title: "Worksheets", links: play::links(PATH), ..Frame::default() };
    html::respond(frame.around(html! {
        main {
            p.lead { "A page of puzzles to print, with room to work and an answer key." }
            form.panel action=(PATH) {
                (html::fields(&form.fields()))
                (html::messages(refusal.as_slice()))
                button.primary { "Make the sheet" }
            }
        }
    }))
}
