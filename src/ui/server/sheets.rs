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
use crate::engine::{Context, FieldSpec, Info, Tone, Worksheet, WorksheetOptions};
use crate::error::{Error, Result};
use crate::games::GAMES;
use crate::pages::explain;
use crate::pages::form::Form;
use crate::ui::html::{self, Frame, worksheet_page};

const PATH: &str = "/worksheet";

const FIELDS: &[FieldSpec] = &[
    FieldSpec::new("game", "Game", ""),
    FieldSpec::new("count", "Count", "How many puzzles, up to 100."),
    FieldSpec { about: "With any, they climb from easy to expert.", ..FieldSpec::GRADE },
    FieldSpec::new("seed", "Sheet number", "The same number always gives the same sheet."),
];

pub fn routes() -> Router<Arc<App>> {
    Router::new().route(PATH, get(show))
}

/// The form, until it has been filled in well.
async fn show(app: State, Query(values): Query<Fields>) -> Result<Response, Refusal> {
    let work = move |limits| {
        let mut context = app.context(app.player.clone(), limits);
        let mut form = form(&context);
        if values.is_empty() {
            return page(&app, &form, None);
        }
        for (index, field) in form.fields.iter_mut().enumerate() {
            if let Some(value) = values.get(&html::field_name(index)) {
                field.value.clone_from(value);
            }
        }
        match make(&form, &mut context) {
            Ok(sheet) => guard::self_contained(|nonce| worksheet_page(&sheet, Some(nonce))),
            Err(error) => {
                let refusal = (error.culprit(), explain(&error, &context));
                (StatusCode::BAD_REQUEST, page(&app, &form, Some(refusal))).into_response()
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
        .value_parser(PossibleValuesParser::new(games().map(|game| game.title)))
        .default_values(games().next().map(|game| game.title));
    Form::new(WorksheetOptions::augment_args(Command::new("").arg(game)), FIELDS, &[], context)
}

fn make(form: &Form, context: &mut Context) -> Result<Worksheet> {
    let matches = form.parse()?;
    let title = matches.get_one::<String>("game").map(String::as_str);
    let game = games().find(|game| Some(game.title) == title).ok_or(Error::NotFound("game"))?;
    WorksheetOptions::from_arg_matches(&matches).map_err(Error::bad_input)?.make(game, context)
}

/// A `refusal` may name the field that it is about.
fn page(app: &App, form: &Form, refusal: Option<(Option<String>, String)>) -> Response {
    let (in_field, below) = match &refusal {
        Some((Some(name), text)) => (Some((&**name, &**text)), None),
        Some((None, text)) => (None, Some(Tone::Refusal.message(text))),
        None => (None, None),
    };
    let links = play::links(app, PATH);
    let frame = Frame { title: "Worksheets", layout: "centred", links, ..Frame::default() };
    respond(frame.around(html! {
        main {
            p.lead { "A page of puzzles to print, with room to work and an answer key." }
            form.panel action=(PATH) {
                (html::fields(&form.fields, in_field))
                (html::messages(below.as_slice()))
                button.primary { "Make the sheet" }
            }
        }
    }))
}
