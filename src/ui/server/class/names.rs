//! Who is at a pupil's device: giving a name, correcting it, and handing the device on.

use std::sync::Arc;

use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::{Markup, html};

use super::room::Classroom;
use super::{Class, PUPIL_PATH, wait_for_disk};
use crate::engine::Tone;
use crate::store::scores::Pupil;
use crate::text::names::{player_key, player_name};
use crate::text::numbers::joined;
use crate::text::{is_control, sentence};
use crate::ui::browser::Fields;
use crate::ui::html::{self, Frame, Polling};
use crate::ui::server::cookies::{self, Cookie};
use crate::ui::server::{App, Refusal, State, respond, sessions};

pub const PATH: &str = "/round/name";

const MAX_NAME_CHARS: usize = 20;

/// The most pupils that a device remembers, so that its cookie stays small.
const MAX_PUPILS_PER_DEVICE: usize = 40;

pub fn routes() -> Router<Arc<App>> {
    let show = async |app: State, headers: HeaderMap| {
        Ok::<_, Refusal>(page(&Class::of(&app)?.room(), &headers, None))
    };
    Router::new().route(PATH, get(show).post(act))
}

/// Returns the tokens of the pupils who have played on this device, the current one first.
fn tokens(room: &Classroom, headers: &HeaderMap) -> Vec<String> {
    let list = Cookie::Pupils { class: room.stored.id }.get(headers).unwrap_or_default();
    list.split('.').filter(|token| cookies::is_token(token)).map(str::to_owned).collect()
}

/// Returns the pupil at this device, or `None` if it has given no name or the teacher has removed
/// that pupil.
pub fn current_pupil<'a>(room: &'a Classroom, headers: &HeaderMap) -> Option<&'a Pupil> {
    room.pupil(tokens(room, headers).first()?)
}

/// Returns the pupils who had this device before the current one.
pub fn earlier_pupils<'a>(room: &'a Classroom, headers: &HeaderMap) -> Vec<&'a Pupil> {
    let tokens = tokens(room, headers);
    let has_token = |token| room.stored.pupils.iter().find(|pupil| pupil.token == token);
    tokens.into_iter().skip(1).filter_map(has_token).collect()
}

/// Returns the name as the class will see it, or a sentence about what is wrong with it.
pub fn check_name(name: &str) -> Result<String, String> {
    let name = joined(name.split_whitespace(), " ");
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(is_control) {
        return Err(format!("A name has from 1 to {MAX_NAME_CHARS} letters."));
    }
    player_name(&name).map_err(sentence)
}

pub async fn act(
    app: State,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Result<Response, Refusal> {
    let work = move |_| take_name(&app, headers, &form).inspect(|_| wait_for_disk(&app));
    sessions::run_blocking(work).await?
}

fn take_name(app: &App, headers: HeaderMap, form: &Fields) -> Result<Response, Refusal> {
    let room = &mut Class::of(app)?.room();
    let mut tokens = tokens(room, &headers);
    let token_of = |name: &str| {
        let mut known = tokens.iter().filter_map(|token| room.pupil(token));
        known.find(|pupil| player_key(&pupil.name) == player_key(name)).map(|it| it.token.clone())
    };
    let token = if let Some(name) = form.get("again") {
        // This name is not checked, since one that was given a number may be too long to type.
        token_of(name)
    } else {
        let typed = form.get("name").or(form.get("corrected")).ok_or(Refusal::Malformed)?;
        let name = match check_name(typed) {
            Ok(name) => name,
            Err(cause) => return Ok(page(room, &headers, Some(&cause))),
        };
        let is_struck_off = |it: &Pupil| {
            it.is_removed && tokens.contains(&it.token) && player_key(&it.name) == player_key(&name)
        };
        if room.stored.pupils.iter().any(is_struck_off) {
            return Ok(page(room, &headers, Some("Your teacher took that name off the list.")));
        }
        if form.contains_key("corrected")
            && let Some(pupil) = current_pupil(room, &headers).cloned()
        {
            if let Err(cause) = room.rename(&pupil.name, &name) {
                return Ok(page(room, &headers, Some(&cause)));
            }
            Some(pupil.token)
        } else if let Some(token) = token_of(&name) {
            Some(token)
        } else if form.contains_key("name") {
            // The form brings the token, so that sending it twice makes one pupil.
            let sent = form.get("token").filter(|token| cookies::is_token(token));
            let token = sent.cloned().unwrap_or_else(cookies::new_token);
            room.join(&name, &token)?;
            Some(token)
        } else {
            None
        }
    };
    let Some(token) = token else { return Ok(Redirect::to(PATH).into_response()) };
    tokens.retain(|other| *other != token);
    tokens.insert(0, token);
    tokens.truncate(MAX_PUPILS_PER_DEVICE);
    let cookie = Cookie::Pupils { class: room.stored.id }.set(&tokens.join("."));
    Ok((cookie, Redirect::to(PUPIL_PATH)).into_response())
}

fn name_box(field: &str, value: &str) -> Markup {
    html! {
        input id=(field) name=(field) value=(value) required maxlength=(MAX_NAME_CHARS)
            autofocus[value.is_empty()] autocomplete="off";
    }
}

pub fn page(room: &Classroom, headers: &HeaderMap, refusal: Option<&str>) -> Response {
    let tokens = tokens(room, headers);
    let current_pupil = current_pupil(room, headers);
    let others: Vec<_> =
        earlier_pupils(room, headers).into_iter().filter(|it| !it.is_removed).collect();
    let is_removed =
        room.stored.pupils.iter().any(|it| it.is_removed && Some(&it.token) == tokens.first());
    let removal = is_removed.then_some("Your name is not on the teacher's list.");
    let refusal = refusal.or(removal).map(|text| Tone::Refusal.message(text));
    let title = if current_pupil.is_some() { "Who is playing?" } else { "Join the class" };
    // A removed pupil's page polls, since the teacher may put the pupil back.
    let polling = is_removed.then_some(Polling { version: "removed", is_waiting: true });
    respond(Frame { title, layout: "centred", polling, ..Frame::default() }.around(html! {
        main {
            (html::messages(refusal.as_slice()))
            @if let Some(pupil) = current_pupil {
                form.buttons method="post" {
                    button.primary name="again" value=(pupil.name) { "Go on as " bdi { (pupil.name) } }
                }
            }
            form.panel method="post" {
                input type="hidden" name="token" value=(cookies::new_token());
                label for="name" {
                    (if current_pupil.is_some() { "Someone else's turn? Their first name" } else { "Your first name" })
                }
                (name_box("name", ""))
                button.primary[current_pupil.is_none()] { "Join" }
            }
            @if !others.is_empty() {
                form.buttons method="post" {
                    @for pupil in others {
                        button name="again" value=(pupil.name) { "I am " bdi { (pupil.name) } }
                    }
                }
            }
            // This is folded away, or the next pupil would type over the name and take these
            // results.
            @if let Some(pupil) = current_pupil {
                details {
                    summary { "Is " bdi { (pupil.name) } " spelt wrong?" }
                    form.panel method="post" {
                        label for="corrected" { "The right spelling" }
                        (name_box("corrected", &pupil.name))
                        button { "Correct it" }
                    }
                }
            }
        }
    }))
}
