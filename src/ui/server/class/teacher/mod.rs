//! The teacher's private page, and what its forms do.

mod page;
mod round_picker;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};

use self::page::page;
pub use self::round_picker::start_button;
use super::room::Round;
use super::{Class, TEACHER_PATH, has_ended, names, past, wait_for_disk};
use crate::engine::{Context, PlayerArgs};
use crate::error::Result;
use crate::pages::explain;
use crate::store::scores::{BookEdit, BookId};
use crate::teaching::rounds::RoundRequest;
use crate::text::names::player_key;
use crate::ui::browser::Fields;
use crate::ui::plain::report_error;
use crate::ui::server::cookies::Cookie;
use crate::ui::server::{App, Refusal, State, sessions};

pub fn routes() -> Router<Arc<App>> {
    let show = async |app: State| {
        if app.class.is_none() && app.has_past_classes {
            return Ok(Redirect::to(past::PATH).into_response());
        }
        sessions::run_blocking(move |_| page(&app, &[], "")).await?
    };
    let post = async |app: State, Form(form): Form<Fields>| {
        let work = move |limits| act(&app, &form, &mut app.context(PlayerArgs::default(), limits));
        sessions::run_blocking(work).await?
    };
    Router::new().route(TEACHER_PATH, get(show).post(post).layer(DefaultBodyLimit::disable()))
}

fn act(app: &App, form: &Fields, context: &mut Context) -> Result<Response, Refusal> {
    let class = Class::of(app)?;
    let field = |name| form.get(name).map(String::as_str);
    let refuse = |causes: &[String]| {
        let page = page(app, causes, field("pack").unwrap_or_default())?;
        Ok((StatusCode::BAD_REQUEST, page).into_response())
    };
    let mut round = None;
    if field("start").is_some() || field("pack").is_some() {
        match deal(form, context) {
            Ok(dealt) => round = Some(dealt),
            Err(error) => {
                let mut causes: Vec<_> =
                    context.warnings.iter().map(|it| it.text.clone()).collect();
                causes.push(explain(&error, context));
                return refuse(&causes);
            }
        }
    }
    let mut correction = None;
    if let (Some(old), Some(new)) = (field("pupil"), field("corrected")) {
        match correction_of(class, old, new) {
            Ok(names) => correction = Some(names),
            Err(cause) => return refuse(&[cause]),
        }
    }

    if let Some(book) = field("book").and_then(|id| id.parse().ok()) {
        let (book, lesson) = (app.score_file.book(BookId(book))?.id, class.room().stored.id);
        app.score_file.edit_book(book, vec![BookEdit::AddLesson(lesson)])?;
    }

    let mut room = class.room();
    // A form that is sent twice, or from an old page, must not start a second round.
    let is_current = field("rounds") == Some(&room.rounds.len().to_string());
    let mut cookie = None;
    if let Some(name) = field("remove") {
        room.change(name, |pupil| {
            pupil.is_removed = true;
            class.sessions.remove(&pupil.token);
        });
    } else if let Some(name) = field("restore") {
        room.change(name, |pupil| pupil.is_removed = false);
    } else if let Some((old, new)) = correction {
        if let Err(cause) = room.rename(&old, &new) {
            drop(room);
            return refuse(&[cause]);
        }
    } else if has_ended(&room.stored) {
        if field("begin").is_some() {
            class.start_new_class(&mut room);
            report_error(format!("the teacher's link to the new class is {}", room.teacher_link()));
            cookie = Some(Cookie::Teacher { class: room.stored.id }.set(&room.stored.secret));
        }
    } else if field("end") == Some(&room.stored.code) {
        room.stored.was_ended = true;
        room.save_class();
    } else if let Some(round) = round {
        let is_on = room.rounds.last().is_some_and(|last| last.pack.id() == round.pack.id());
        if is_current {
            room.start(round);
        } else if field("start").is_none() && !is_on {
            drop(room);
            return refuse(&["That page was out of date, so the pack was not started.".to_owned()]);
        }
    } else if is_current && let Some(number) = field("trick") {
        room.show_trick(number.parse().map_err(|_| Refusal::Malformed)?);
    }
    drop(room);
    wait_for_disk(app);
    Ok((cookie, Redirect::to(TEACHER_PATH)).into_response())
}

/// Returns the pupil's name as the class has it and the checked new one, or what is wrong with
/// either.
fn correction_of(class: &Class, old: &str, new: &str) -> Result<(String, String), String> {
    let room = class.room();
    let pupil = room.pupils().find(|pupil| player_key(&pupil.name) == player_key(old));
    let pupil = pupil.ok_or_else(|| format!("No pupil is called {old:.40}."))?;
    Ok((pupil.name.clone(), names::check_name(new)?))
}

fn deal(form: &Fields, context: &mut Context) -> Result<Round> {
    let [choice, seed, pasted] =
        ["start", "seed", "pack"].map(|name| form.get(name).map_or("", |it| it.trim()));
    let request = RoundRequest { choice, seed, pasted, is_unaided: form.contains_key("unaided") };
    Round::new(request.deal(context)?)
}
