//! The page that lists earlier classes.

use super::{MAX_DISK_WAIT, export};
use crate::engine::Store;
use crate::error::Error;
use crate::store::scores::Pupil;
use crate::store::scores::Roll;
use crate::text::numbers::counted;
use crate::ui::browser::Fields;
use crate::ui::html::Frame;
use crate::ui::server::{App, Refusal, State, respond, sessions};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use jiff::tz::TimeZone;
use maud::Markup;
use maud::html;
use std::sync::Arc;

pub const PATH: &str = "/class/past";

pub fn routes() -> Router<Arc<App>> {
    let show = async |app: State| sessions::run_blocking(move |_| page(&app)).await?;
    let post = async |app: State, Form(form): Form<Fields>| {
        sessions::run_blocking(move |_| restore_pupil(&app, &form)).await?
    };
    Router::new().route(PATH, get(show).post(post))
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
    Ok(Redirect::to(PATH).into_response())
}

fn page(app: &App) -> Result<Response, Refusal> {
    let mut rolls = app.score_file.rolls()?;
    rolls.retain(|roll| !roll.pupils.is_empty());
    let links = app.links(PATH);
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
                        a.button href={ (export::PATH) "?class=" (roll.code) } download { "Download the results" }
                        @if roll.pupils.iter().any(|pupil| pupil.is_removed) {
                            form method="post" {
                                input type="hidden" name="class" value=(roll.code);
                                (restore_buttons(roll))
                            }
                        }
                    }
                }
            }
        } }
    })))
}

pub fn restore_buttons(roll: &Roll) -> Markup {
    html! {
        div.buttons {
            @for pupil in roll.pupils.iter().filter(|pupil| pupil.is_removed) {
                button name="restore" value=(pupil.name) { "Put back " bdi { (pupil.name) } }
            }
        }
    }
}
