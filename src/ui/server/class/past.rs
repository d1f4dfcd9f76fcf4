//! The page that lists earlier classes.

use super::{MAX_DISK_WAIT, earlier_round, export};
use crate::engine::{PackFile, Store};
use crate::error::Error;
use crate::store::scores::{Pupil, StoredClass};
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
    if let Some(class) = app.class.as_ref().filter(|class| class.room().stored.code == *code) {
        class.room().change(name, restore);
    } else {
        let stored = app.score_file.classes()?.into_iter().find(|stored| stored.code == *code);
        let mut stored = stored.ok_or(Error::NotFound("class"))?;
        stored.pupils.iter_mut().filter(|pupil| pupil.name == *name).for_each(restore);
        app.score_file.save_class(&stored);
    }
    app.score_file.flush(MAX_DISK_WAIT)?;
    Ok(Redirect::to(PATH).into_response())
}

fn page(app: &App) -> Result<Response, Refusal> {
    let mut classes = app.score_file.classes()?;
    classes.retain(|stored| !stored.pupils.is_empty());
    let links = app.links(PATH);
    let frame = Frame { title: "Classes", layout: "panels", links, ..Frame::default() };
    Ok(respond(frame.around(html! {
        main { section.panel {
            @if classes.is_empty() { p { "No class has had a pupil yet." } }
            ul.rows {
                @for stored in &classes {
                    li {
                        span.grows {
                            b { (TimeZone::system().to_datetime(stored.began).strftime("%A %F, %R")) }
                            ", " (counted(stored.pupils.iter().filter(|it| !it.is_removed).count(), "pupil"))
                        }
                        a.button href={ (export::PATH) "?class=" (stored.code) } download { "Download the results" }
                        @if stored.pupils.iter().any(|pupil| pupil.is_removed) {
                            form method="post" {
                                input type="hidden" name="class" value=(stored.code);
                                (restore_buttons(stored))
                            }
                        }
                    }
                    @let rounds = app.score_file.rounds(stored.id)?;
                    @if !rounds.is_empty() {
                        li { details {
                            summary { "Its " (counted(rounds.len(), "round")) }
                            (earlier_round::links(&stored.code, rounds.iter().filter_map(|it| PackFile::title_in(&it.pack))))
                        } }
                    }
                }
            }
        } }
    })))
}

pub fn restore_buttons(stored: &StoredClass) -> Markup {
    html! {
        div.buttons {
            @for pupil in stored.pupils.iter().filter(|pupil| pupil.is_removed) {
                button name="restore" value=(pupil.name) { "Put back " bdi { (pupil.name) } }
            }
        }
    }
}
