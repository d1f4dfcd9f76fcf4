//! A class's results as CSV, also after it has ended.

use std::sync::Arc;

use axum::extract::Query;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use jiff::tz::TimeZone;
use maud::html;

use super::room::{Classroom, Round};
use super::{MAX_DISK_WAIT, teacher};
use crate::engine::Store;
use crate::error::Error;
use crate::rules::Limits;
use crate::store::scores::Pupil;
use crate::teaching::{CodeChecker, ResultFields, ResultRow, rank};
use crate::text::numbers::counted;
use crate::text::table::text_cell;
use crate::ui::browser::Fields;
use crate::ui::browser::teacher::results::spreadsheet;
use crate::ui::html::Frame;
use crate::ui::server::{App, Refusal, State, play, respond, sessions};

pub const RESULTS_PATH: &str = "/class/results.csv";
pub const PAST_PATH: &str = "/class/past";

pub fn routes() -> Router<Arc<App>> {
    let results = async |app: State, Query(query): Query<Fields>| {
        sessions::run_blocking(sessions::new_limits(), move |limits| results(&app, &query, &limits))
            .await?
    };
    let past = async |app: State| {
        sessions::run_blocking(sessions::new_limits(), move |_| past(&app)).await?
    };
    let restore_pupil = async |app: State, Form(form): Form<Fields>| {
        sessions::run_blocking(sessions::new_limits(), move |_| restore_pupil(&app, &form)).await?
    };
    Router::new().route(RESULTS_PATH, get(results)).route(PAST_PATH, get(past).post(restore_pupil))
}

/// Puts a pupil back into any class, so that their results are in its download again.
fn restore_pupil(app: &App, form: &Fields) -> Result<Response, Refusal> {
    let (code, name) = form.get("class").zip(form.get("restore")).ok_or(Refusal::Malformed)?;
    let restore = |pupil: &mut Pupil| pupil.is_removed = false;
    if let Some(class) = app.class.as_ref().filter(|class| class.room().roll.code == *code) {
        class.room().change(name, restore);
    } else {
        let roll = app.score_file.rolls()?.into_iter().find(|roll| roll.code == *code);
        let mut roll = roll.ok_or(Error::NotFound("class"))?;
        roll.pupils.iter_mut().filter(|pupil| pupil.name == *name).for_each(restore);
        app.score_file.save_roll(&roll);
    }
    app.score_file.flush(MAX_DISK_WAIT)?;
    Ok(Redirect::to(PAST_PATH).into_response())
}

/// Of the class that the query names, or else of the present one, or else of the latest.
fn results(app: &App, query: &Fields, limits: &Limits) -> Result<Response, Refusal> {
    let code = query.get("class");
    let room = if code.is_none()
        && let Some(class) = &app.class
    {
        class.room().clone()
    } else {
        let mut rolls = app.score_file.rolls()?.into_iter();
        let roll = rolls.find(|roll| code.map_or(!roll.pupils.is_empty(), |it| *it == roll.code));
        Classroom::restore(roll.ok_or(Error::NotFound("class"))?, &app.score_file)?
    };
    let (fields, mut table) = (ResultFields::CLASS, Vec::new());
    for round in &room.rounds {
        for row in rows(&room, round, limits)? {
            table.push((round.number, text_cell(&round.pack.title), fields.cells(&row)));
        }
    }
    let titles = ("round", "game", fields.titles());
    Ok(play::download("results.csv", spreadsheet(titles, table.into_iter())?))
}

/// Returns a round's rows puzzle by puzzle, each in the order of the pupils' places.
fn rows(room: &Classroom, round: &Round, limits: &Limits) -> Result<Vec<ResultRow>, Error> {
    // The round's own marker stays free for the wall and the teacher's page.
    let mut checker = CodeChecker::new(&round.pack, limits)?;
    let pupils = room.hand_ins(round).into_iter();
    let mut rows: Vec<_> = pupils.flat_map(|pupil| checker.rows(pupil)).collect();
    rows.sort_by_key(ResultRow::number);
    rows.chunk_by_mut(|a, b| a.number() == b.number()).for_each(rank);
    Ok(rows)
}

fn past(app: &App) -> Result<Response, Refusal> {
    let mut rolls = app.score_file.rolls()?;
    rolls.retain(|roll| !roll.pupils.is_empty());
    let links = play::links(app, PAST_PATH);
    let frame = Frame { title: "Classes", layout: "panels", links, ..Frame::default() };
    Ok(respond(frame.around(html! {
        main { section.panel {
            @if rolls.is_empty() { p { "No class has had a pupil yet." } }
            ul.rows {
                @for roll in &rolls {
                    li {
                        span.grows {
                            b { (TimeZone::system().to_datetime(roll.began).strftime("%A %F, %R")) }
                            ", " (counted(roll.pupils.iter().filter(|it| !it.is_removed).count(), "pupil"))
                        }
                        a.button href={ (RESULTS_PATH) "?class=" (roll.code) } download { "Download the results" }
                        @if roll.pupils.iter().any(|pupil| pupil.is_removed) {
                            form method="post" {
                                input type="hidden" name="class" value=(roll.code);
                                (teacher::restore_buttons(roll))
                            }
                        }
                    }
                }
            }
        } }
    })))
}
