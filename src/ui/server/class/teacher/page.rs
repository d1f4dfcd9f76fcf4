//! Draws the teacher's page: who could do what, the trick, the next round, and the end.

use super::round_picker::{round_picker, rounds_so_far};
use crate::engine::{Store, Tone};
use crate::error::Result;
use crate::teaching::HandIn;
use crate::text::numbers::counted;
use crate::ui::browser::teacher::{book_links, results_grid};
use crate::ui::html::{self, Frame, Polling};
use crate::ui::server::class::room::{Classroom, Round};
use crate::ui::server::class::{
    Class, TEACHER_PATH, book_of, earlier_round, export, has_ended, past, wall,
};
use crate::ui::server::{App, Refusal, respond};
use axum::response::Response;
use maud::{Markup, html};
use std::time::Duration;

/// Draws the page. `pasted` is the text of a pack that was refused.
pub fn page(app: &App, refusals: &[String], pasted: &str) -> Result<Response, Refusal> {
    let class = Class::of(app)?;
    let room = class.room().clone();
    let version = room.version();
    let is_over = has_ended(&room.stored);
    let title = match room.rounds.last() {
        _ if is_over => "The class has ended".to_owned(),
        Some(round) => format!("Round {}. {}", round.number, round.pack.title),
        None => "Your class".to_owned(),
    };
    let refusals: Vec<_> = refusals.iter().map(|text| Tone::Refusal.message(text)).collect();
    let polling = Some(Polling { version: &version, is_waiting: true });
    let links = app.links(TEACHER_PATH);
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
                            a.button href=(export::PATH) download { "Download the results" }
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
                @if room.rounds.len() > 1 {
                    section.panel {
                        h2 { "Earlier rounds" }
                        @let earlier = room.rounds[..room.rounds.len() - 1].iter();
                        (earlier_round::links(&room.stored.code, earlier.map(|it| &*it.pack.title)))
                    }
                }
                @if room.file.is_some() { (mark_books(&room, app)) }
                section.panel {
                    @if !is_over { (other_actions(&room)) }
                    @if room.file.is_some() { a href=(past::PATH) { "Earlier classes" } }
                }
            }
        }
    })))
}

/// Draws the button for a new class, which asks first if the score file does not hold the old one.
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

/// Draws a link to the mark book that has these rounds, or a button for each that could.
fn mark_books(room: &Classroom, app: &App) -> Markup {
    let books = app.score_file.books().unwrap_or_default();
    html! {
        @if let Some((id, name)) = book_of(&room.stored, app) {
            p.panel { "The rounds go in " a href=(book_links::path_of(id)) { "the mark book of " bdi { (name) } } "." }
        } @else if !books.is_empty() {
            form.panel method="post" {
                fieldset.buttons {
                    legend { "Put the rounds in the mark book of" }
                    @for (id, name) in &books { button name="book" value=(id.0) { bdi { (name) } } }
                }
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
            p.code { (room.stored.code) }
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
                (results_grid::grid(results, TEACHER_PATH, "", |index| {
                    let name = &players[index].player;
                    (html! { bdi { (name) } }, results_grid::remove_button(name, name))
                }))
                (results_grid::puzzles_table(results))
            } @else {
                h2 { (counted(room.pupils().count(), "pupil")) " so far" }
                ul.names {
                    @for pupil in room.pupils() {
                        li { bdi { (pupil.name) } (results_grid::remove_button(&pupil.name, &pupil.name)) }
                    }
                }
            }
            (past::restore_buttons(&room.stored))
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
                button name="end" value=(room.stored.code) { "Yes, end it" }
            }
        }
    }
}
