//! The page for the projector: how to join, the class's progress, and the trick. Once a round is
//! on, it names nobody.

use std::sync::Arc;

use axum::Router;
use axum::response::Response;
use axum::routing::get;
use maud::{Markup, html};
use qrcodegen::{QrCode, QrCodeEcc};

use super::room::{Classroom, Round};
use super::{Class, TEACHER_PATH, has_ended};
use crate::engine::{Overlay, Stage, View};
use crate::error::Result;
use crate::rules::Limits;
use crate::teaching::rounds::trick_view;
use crate::text::numbers::{counted, joined};
use crate::ui::html::{self, Frame, Polling, ViewPage};
use crate::ui::server::{App, Refusal, State, respond, sessions};

pub const PATH: &str = "/class/wall";

pub fn routes() -> Router<Arc<App>> {
    let show = async |app: State| sessions::run_blocking(move |limits| page(&app, &limits)).await?;
    Router::new().route(PATH, get(show))
}

/// Returns the view for the wall: the trick that was shown last, or else the start of a round's
/// only puzzle.
fn board(round: &Round, limits: &Limits) -> Result<Option<View>> {
    let only = round.pack.fixed_puzzle(1).filter(|_| round.pack.len == 1);
    let shown = round.on_the_wall().and_then(|number| round.pack.fixed_puzzle(number));
    let (mut view, puzzle) = match (shown, only) {
        (Some(shown), _) => (trick_view(&shown, limits)?, shown),
        (None, Some(it)) => {
            (it.params.start(it.seed, limits)?.view(Overlay::at(Stage::Playing)), it)
        }
        (None, None) => return Ok(None),
    };
    view.freeze();
    Ok(Some(View { game: Some(puzzle.info()), title: puzzle.title(), ..view }))
}

fn page(app: &App, limits: &Limits) -> Result<Response, Refusal> {
    let class = Class::of(app)?;
    let room = class.room().clone();
    let version = room.version();
    let round = room.rounds.last();
    let board = round.map(|round| board(round, limits)).transpose()?.flatten();
    let title = match (&board, round) {
        _ if has_ended(&room.stored) => "The class has ended",
        (Some(view), _) => &view.title,
        (None, Some(round)) => &round.pack.title,
        (None, None) => "Join the class",
    };
    let polling = Some(Polling { version: &version, is_waiting: true });
    let game = board.as_ref().and_then(|view| Some(view.game?.name));
    let frame = Frame { title, layout: "wall", game, polling, ..Frame::default() };
    let live = html! { section #live { (progress(&room)) } };
    Ok(respond(frame.around(html! {
        main.waiting-room[round.is_none()] {
            @if has_ended(&room.stored) {
                p { a href=(TEACHER_PATH) { "The teacher's page" } ", which names the pupils" }
            } @else {
                div.column {
                    @if let Some(view) = &board {
                        @if view.notes.blocks.is_empty() { p.lead { (view.lead) } }
                        @else { section.trick aria-label="The trick" { (html::report(&view.notes)) } }
                        section.board.puzzle aria-label="The game" { (ViewPage { form_token: "" }.board(view)) }
                    }
                    @if board.is_none() { (live) }
                }
                div.column {
                    section.panel.join {
                        (qr_code(&class.join_link()))
                        p { "Go to " strong { (class.hosts[0]) } " and type" }
                        p.code { (room.stored.code) }
                    }
                    @if board.is_some() { (live) }
                }
            }
        }
    })))
}

fn progress(room: &Classroom) -> Markup {
    let Some(round) = room.rounds.last() else {
        return html! {
            h2 { (counted(room.pupils().count(), "pupil")) " so far" }
            ul.names { @for pupil in room.pupils() { li { bdi { (pupil.name) } } } }
        };
    };
    let results = room.results(round);
    let pupils = results.players.len();
    let on_the_board = round.on_the_wall().or((round.pack.len == 1).then_some(1));
    html! {
        @if let Some(number) = on_the_board {
            h2 { (results.puzzles[number - 1].solved) " of " (pupils) " have solved it" }
        } @else {
            h2 { "How many of " (pupils) " have solved each" }
            ol.bars {
                @for puzzle in &results.puzzles {
                    li {
                        b { (puzzle.item.number) }
                        progress value=(puzzle.solved) max=(pupils.max(1)) {}
                        span { (puzzle.solved) }
                    }
                }
            }
        }
    }
}

fn qr_code(text: &str) -> Markup {
    // Scanners need four modules of white around the code.
    const MARGIN: i32 = 4;
    let Ok(code) = QrCode::encode_text(text, QrCodeEcc::Medium) else { return Markup::default() };
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark = modules.filter(|&(x, y)| code.get_module(x, y));
    let path = joined(dark.map(|(x, y)| format!("M{} {}h1v1h-1z", x + MARGIN, y + MARGIN)), "");
    let size = code.size() + 2 * MARGIN;
    html! {
        svg.qr viewBox={ "0 0 " (size) " " (size) } role="img"
            aria-label="The join link as a QR code" shape-rendering="crispEdges" {
            rect width=(size) height=(size) fill="#fff" {}
            path d=(path) fill="#000" {}
        }
    }
}
