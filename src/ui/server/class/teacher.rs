//! The teacher's private page: who could do what, the trick, the next round, and the end.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::{Markup, html};

use super::room::{Classroom, Round};
use super::{Class, export, has_ended, names, wait_for_disk, wall};
use crate::engine::{Context, Item, PackFile, PackLine, PlayerArgs, Seed, Store, Tone};
use crate::error::{Error, Result};
use crate::games;
use crate::pages::explain;
use crate::store::scores::Roll;
use crate::teaching::packs::BUILT_IN;
use crate::teaching::{HandIn, packs};
use crate::text::names::player_key;
use crate::text::numbers::counted;
use crate::ui::browser::Fields;
use crate::ui::browser::teacher::{self, results};
use crate::ui::html::{self, Frame, Polling};
use crate::ui::plain::report_error;
use crate::ui::server::cookies::Cookie;
use crate::ui::server::{App, Refusal, State, play, respond, sessions};

pub const PATH: &str = "/class";

const ENDS_THE_ROUND: &str = "It ends this one, whose results stay in the download.";

pub fn routes() -> Router<Arc<App>> {
    let show = async |app: State| {
        if app.class.is_none() && app.has_past_classes {
            return Ok(Redirect::to(export::PAST_PATH).into_response());
        }
        sessions::run_blocking(sessions::new_limits(), move |_| page(&app, &[], "")).await?
    };
    let post = async |app: State, Form(form): Form<Fields>| {
        let work = move |limits| act(&app, &form, &mut app.context(PlayerArgs::default(), limits));
        sessions::run_blocking(sessions::new_limits(), work).await?
    };
    Router::new().route(PATH, get(show).post(post).layer(DefaultBodyLimit::disable()))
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
        room.rename(&old, &new);
    } else if has_ended(&room.roll) {
        if field("begin").is_some() {
            class.start_new_class(&mut room);
            report_error(format!("the teacher's link to the new class is {}", room.teacher_link()));
            cookie = Some(Cookie::Teacher { class: room.roll.id }.set(&room.roll.secret));
        }
    } else if field("end") == Some(&room.roll.code) {
        room.roll.was_ended = true;
        room.save_roll();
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
    Ok((cookie, Redirect::to(PATH)).into_response())
}

/// The pupil's name as the class has it, and the new one.
fn correction_of(class: &Class, old: &str, new: &str) -> Result<(String, String), String> {
    let room = class.room();
    let pupil = room.pupils().find(|pupil| player_key(&pupil.name) == player_key(old));
    let pupil = pupil.ok_or_else(|| format!("No pupil is called {old:.40}."))?;
    Ok((pupil.name.clone(), names::check_name(new)?))
}

/// What the form's `start` calls one of the usual rounds.
fn round_key(round: &Item) -> String {
    format!("{} {}", round.command.game, round.name)
}

fn deal(form: &Fields, context: &mut Context) -> Result<Round> {
    let [choice, seed, pasted] =
        ["start", "seed", "pack"].map(|name| form.get(name).map_or("", |it| it.trim()));
    let mut file = if let Some(ready) = BUILT_IN.iter().find(|ready| ready.name == choice) {
        packs::parse(ready.name, ready.text, context)?.assignment()?.file.clone()
    } else if let Some(round) = games::rounds().items().find(|round| round_key(round) == choice) {
        let seed = match seed {
            "" => context.random_seed().number(),
            text => Seed::parse(text).map_err(|cause| Error::bad_value("seed", cause))?,
        };
        let command = round.command.with("seed", seed);
        let lines = vec![PackLine { chapter: String::new(), name: String::new(), command }];
        PackFile { lines, ..PackFile::new(&format!("{}: {}", round.chapter, round.name)) }
    } else {
        packs::parse_round(pasted, context)?.assignment()?.file.clone()
    };
    if form.contains_key("unaided") {
        file.allows_help = false;
    }
    Round::new(packs::parse("the text", &file.to_string(), context)?)
}

/// For a pack's own page.
pub fn start_button(class: &Class, file: &PackFile) -> Markup {
    html! {
        form method="post" action=(PATH) {
            (rounds_so_far(&class.room()))
            button.primary name="pack" value=(file) { "Start it as a round" }
        }
    }
}

fn rounds_so_far(room: &Classroom) -> Markup {
    html! { input type="hidden" name="rounds" value=(room.rounds.len()); }
}

/// `pasted` is the text of a pack that was refused.
fn page(app: &App, refusals: &[String], pasted: &str) -> Result<Response, Refusal> {
    let class = Class::of(app)?;
    let room = class.room().clone();
    let version = room.version();
    let is_over = has_ended(&room.roll);
    let title = match room.rounds.last() {
        _ if is_over => "The class has ended".to_owned(),
        Some(round) => format!("Round {}. {}", round.number, round.pack.title),
        None => "Your class".to_owned(),
    };
    let refusals: Vec<_> = refusals.iter().map(|text| Tone::Refusal.message(text)).collect();
    let polling = Some(Polling { version: &version, is_waiting: true });
    let links = play::links(app, PATH);
    let frame =
        Frame { title: &title, layout: "panels teacher", links, polling, ..Frame::default() };
    Ok(respond(frame.around(html! {
        main {
            (html::messages(&refusals))
            div.column {
                form.panel method="post" {
                    (rounds_so_far(&room))
                    div.buttons {
                        @if is_over { (new_class_button(&room, app)) }
                        @else { a.button href=(wall::PATH) target="_blank" { "Open the wall" } }
                        @if !room.rounds.is_empty() {
                            a.button href=(export::RESULTS_PATH) download { "Download the results" }
                        }
                    }
                    @if let Some(round) = room.rounds.last().filter(|_| !is_over) { (tricks(round)) }
                }
                section.panel #live { (live(&room, app)) }
            }
            div.column {
                @if !is_over {
                    (how_to_join(class, &room))
                    (round_picker(&room, pasted))
                }
                section.panel {
                    @if !is_over { (other_actions(&room)) }
                    @if room.file.is_some() { a href=(export::PAST_PATH) { "Earlier classes" } }
                }
            }
        }
    })))
}

/// It asks first if the score file does not hold the class that it replaces.
fn new_class_button(room: &Classroom, app: &App) -> Markup {
    let is_saved = room.file.is_some() && app.score_file.flush(Duration::ZERO).is_ok();
    html! {
        @if is_saved || room.rounds.is_empty() {
            button.primary name="begin" value="yes" { "Start a new class" }
        } @else {
            details {
                summary { "Start a new class" }
                p {
                    "This one is not kept, so its " (counted(room.rounds.len(), "round")) " and "
                    (counted(room.pupils().count(), "pupil")) " would go. Download the results first."
                }
                button name="begin" value="yes" { "Yes, start a new class" }
            }
        }
    }
}

fn tricks(round: &Round) -> Markup {
    html! {
        @if round.pack.len > 1 {
            fieldset.buttons {
                legend { "Show the trick of a puzzle" }
                @for item in round.pack.items() {
                    button.primary[round.tricks.contains(&item.number)] name="trick" value=(item.number)
                        title=(item.label()) { (item.number) }
                }
                @if round.on_the_wall().is_some() { button name="trick" value="0" { "Back to the progress" } }
            }
        } @else if let Some(puzzle) = round.shown().last() {
            p {
                "The trick is on the wall."
                @if let Some(seed) = puzzle.seed { " The game number was " (seed.number()) "." }
            }
        } @else {
            div.buttons { button.primary name="trick" value="1" { "Show the trick" } }
        }
    }
}

fn how_to_join(class: &Class, room: &Classroom) -> Markup {
    html! {
        section.panel.join {
            p { "Pupils go to " strong { (class.hosts[0]) } " and type" }
            p.code { (room.roll.code) }
            p.aside { a href=(class.join_link()) target="_blank" { (class.join_link()) } }
            @if class.hosts.len() > 1 {
                p.aside { "On another network, try " (class.hosts[1..].join(" or ")) "." }
            }
        }
    }
}

fn live(room: &Classroom, app: &App) -> Markup {
    let trouble = match (&room.file, app.score_file.flush(Duration::ZERO)) {
        (None, _) => Some("This class is not being kept, since saving is off.".to_owned()),
        (Some(_), Err(error)) => Some(format!("Results are not being kept: {error}.")),
        (Some(_), Ok(_)) => None,
    };
    let results = room.rounds.last().map(|round| room.results(round));
    let is_done = |it: &&HandIn| it.records.iter().all(|record| record.has_ended());
    html! {
        @if let Some(trouble) = trouble {
            p.warning role="alert" { (trouble) " Download the results before you stop the server." }
        }
        form method="post" {
            @if let Some(results) = &results {
                @let players = &results.players;
                h2 { (players.iter().filter(is_done).count()) " of " (players.len()) " have finished" }
                (results::grid(results, PATH, |it| results::remove_button(&it.player, &it.player)))
                (results::puzzles(results))
            } @else {
                h2 { (counted(room.pupils().count(), "pupil")) " so far" }
                ul.names {
                    @for pupil in room.pupils() {
                        li { bdi { (pupil.name) } (results::remove_button(&pupil.name, &pupil.name)) }
                    }
                }
            }
            (restore_buttons(&room.roll))
        }
    }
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

fn round_picker(room: &Classroom, pasted: &str) -> Markup {
    let Some(last) = room.rounds.last() else {
        return html! { section.panel { h2 { "Start a round" } (round_form(room, pasted, false)) } };
    };
    if last.pack.len == 1 {
        let is_unaided = last.pack.assignment().is_ok_and(|it| !it.file.allows_help);
        return html! {
            section.panel {
                h2 { "The next round" }
                p.aside { (ENDS_THE_ROUND) }
                (round_form(room, pasted, is_unaided))
            }
        };
    }
    // Folded away, so that no stray click ends a lesson.
    html! {
        details.panel id={ "after-" (last.number) } open[!pasted.is_empty()] {
            summary { "The next round" }
            p { (ENDS_THE_ROUND) }
            (round_form(room, pasted, false))
        }
    }
}

fn round_form(room: &Classroom, pasted: &str, is_unaided: bool) -> Markup {
    let rounds: Vec<_> = games::rounds().items().collect();
    html! {
        form.rounds method="post" {
            (rounds_so_far(room))
            // Enter in the seed's box would otherwise start the first round on the list.
            button hidden disabled {}
            p.check {
                input #unaided name="unaided" type="checkbox" checked[is_unaided];
                label for="unaided" { "No hints, and no giving up" }
            }
            fieldset.buttons {
                legend { "A pack" }
                @for ready in &BUILT_IN { button name="start" value=(ready.name) { (ready.title()) } }
                a.button href=(teacher::PACKS) { "One of yours…" }
            }
            @for chapter in rounds.chunk_by(|a, b| a.chapter == b.chapter) {
                fieldset.buttons {
                    legend { (chapter[0].chapter) }
                    @for round in chapter { button name="start" value=(round_key(round)) { (round.name) } }
                }
            }
            div.typed-in {
                label for="seed" { "Game number" }
                input #seed name="seed" inputmode="numeric" autocomplete="off" placeholder="a new game";
            }
            details open[!pasted.is_empty()] {
                summary { "Paste a puzzle or a pack" }
                textarea name="pack" rows="3" aria-label="The puzzles" spellcheck="false" { (pasted) }
                button name="start" value="pasted" { "Start it" }
            }
        }
    }
}

fn other_actions(room: &Classroom) -> Markup {
    html! {
        details {
            summary { "Correct a name" }
            form method="post" {
                label for="pupil" { "As it is now" }
                input #pupil name="pupil" required autocomplete="off";
                label for="corrected" { "As it should be" }
                input #corrected name="corrected" required autocomplete="off";
                button { "Correct it" }
            }
        }
        details {
            summary { "End the class" }
            form method="post" {
                p {
                    "The links of its " (counted(room.pupils().count(), "pupil")) " stop working. "
                    "You can still download its results."
                }
                button name="end" value=(room.roll.code) { "Yes, end it" }
            }
        }
    }
}
