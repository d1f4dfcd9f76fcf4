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
use super::{App, Refusal, State, guard, play, respond};
use crate::engine::{Context, Info, Message, Tone, Worksheet, WorksheetOptions};
use crate::error::{Error, Result};
use crate::games::GAMES;
use crate::pages::explain;
use crate::pages::form::Form;
use crate::ui::html::{self, Frame, worksheet_page};

const PATH: &str = "/worksheet";

pub fn routes() -> Router<Arc<App>> {
    Router::new().route(PATH, get(show))
}

/// The form, until it has been filled in well.
async fn show(app: State, Query(values): Query<Fields>) -> Result<Response, Refusal> {
    let work = move |limits| {
        let mut context = app.context(app.player.clone(), limits);
        let mut form = form(&context);
        if values.is_empty() {
            return page(&form, None);
        }
        for (index, field) in form.fields.iter_mut().enumerate() {
            if let Some(value) = values.get(&html::field_name(index)) {
                field.value.clone_from(value);
            }
        }
        match make(&form, &mut context) {
            Ok(sheet) => guard::self_contained(|nonce| worksheet_page(&sheet, Some(nonce))),
            Err(error) => {
                let refusal = Tone::Refusal.message(explain(&error, &context));
                (StatusCode::BAD_REQUEST, page(&form, Some(refusal))).into_response()
            }
        }
    };
    seat::run_blocking(seat::new_limits(), work).await
}

fn games() -> impl Iterator<Item = &'static Info> {
    GAMES.iter().copied().filter(|game| game.worksheet.is_some())
}

fn form(context: &Context) -> Form {
    let game = Arg::new("game")
        .long("game")
        .help("The kind of puzzle")
        .value_parser(PossibleValuesParser::new(games().map(|game| game.title)))
        .default_values(games().next().map(|game| game.title));
    Form::new(WorksheetOptions::augment_args(Command::new("").arg(game)), &[], context)
}

fn make(form: &Form, context: &mut Context) -> Result<Worksheet> {
    let matches = form.parse()?;
    let title = matches.get_one::<String>("game").map(String::as_str);
    let game = games().find(|game| Some(game.title) == title).ok_or(Error::NotFound("game"))?;
    WorksheetOptions::from_arg_matches(&matches).map_err(Error::bad_input)?.make(game, context)
}

fn page(form: &Form, refusal: Option<Message>) -> Response {
    let frame = Frame { title: "Worksheets", links: play::links(PATH), ..Frame::default() };
    respond(frame.around(html! {
        main {
            p.lead { "A page of puzzles to print, with room to work and an answer key." }
            form.panel action=(PATH) {
                (html::fields(&form.fields))
                (html::messages(refusal.as_slice()))
                button.primary { "Make the sheet" }
            }
        }
    }))
}
