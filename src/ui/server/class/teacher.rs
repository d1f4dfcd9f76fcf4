//! The teacher's page, for a projector: how to join, the live board, the trick, the next round.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::{Markup, html};
use qrcodegen::{QrCode, QrCodeEcc};

use super::{Class, Classroom, Round, RoundGame};
use crate::engine::{
    Choice, Hint, Item, Message, ORDER_OF_PLACINGS, Overlay, Placing, PlayerArgs, Seed, Session,
    Stage, Tone, View, placings_table,
};
use crate::error::{Error, Result};
use crate::games;
use crate::rules::Limits;
use crate::text::numbers::{counted, joined};
use crate::text::sentence;
use crate::ui::browser::Fields;
use crate::ui::html::{self, Frame, Polling, ViewPage};
use crate::ui::server::{App, Refusal, State, play, respond, seats};

pub const PATH: &str = "/class";
const ROWS_IN_ONE_COLUMN: usize = 10;
const RESULTS_PATH: &str = "/class/results.csv";

pub fn routes() -> Router<Arc<App>> {
    let show = async |app: State| page(&app, None);
    Router::new().route(PATH, get(show).post(act)).route(RESULTS_PATH, get(results))
}

async fn act(app: State, Form(form): Form<Fields>) -> Result<Response, Refusal> {
    let class = Class::of(&app)?;
    // A form that is sent twice, or from an old page, must not start a second round.
    let is_current = |room: &Classroom| form.get("rounds") == Some(&room.rounds.len().to_string());
    if let Some(name) = form.get("remove") {
        let mut room = class.room();
        if let Some(index) = room.pupils.iter().position(|pupil| pupil.name == *name) {
            app.seats.remove(&room.pupils[index].token);
            room.last_removed = Some(room.pupils.remove(index));
        }
    } else if form.contains_key("restore") {
        let Classroom { pupils, last_removed, .. } = &mut *class.room();
        pupils.extend(last_removed.take());
    } else if form.contains_key("start") {
        let (shared, fields) = (app.0.clone(), form.clone());
        let number = class.room().rounds.len() + 1;
        let deal = move |limits| deal(&shared, number, &fields, limits);
        match seats::run_blocking(seats::new_limits(), deal).await? {
            Ok(game) => {
                let mut room = class.room();
                if is_current(&room) && room.rounds.len() + 1 == number {
                    let (game, results) = (Arc::new(game), Default::default());
                    room.last_removed = None;
                    room.rounds.push(Round { game, is_trick_shown: false, results });
                }
            }
            Err(error) => {
                let refusal = Tone::Refusal.message(sentence(&error.to_string()));
                return Ok((StatusCode::BAD_REQUEST, page(&app, Some(refusal))?).into_response());
            }
        }
    } else if form.contains_key("trick") {
        let mut room = class.room();
        if is_current(&room)
            && let Some(round) = room.rounds.last_mut()
        {
            round.is_trick_shown = true;
        }
    }
    Ok(Redirect::to(PATH).into_response())
}

/// What the form's `start` calls a round.
fn value_of(round: &Item) -> String {
    format!("{} {}", round.launch.game, round.name)
}

fn deal(app: &App, number: usize, form: &Fields, limits: Limits) -> Result<RoundGame> {
    let [choice, seed] = ["start", "seed"].map(|name| form.get(name).map_or("", String::as_str));
    let round = games::rounds().items().find(|round| value_of(round) == choice);
    let round = round.ok_or(Error::NotFound("round"))?;
    let context = &mut app.context(PlayerArgs::default(), limits);
    let seed = match seed.trim() {
        "" => context.random_seed().number(),
        text => {
            Seed::parse(text).map_err(|cause| Error::BadInput(format!("game number: {cause}")))?
        }
    };
    let Choice::Puzzle(puzzle) = games::choose(&round.launch.with("seed", seed), None, context)?
    else {
        return Err(Error::NotFound("round"));
    };
    let mut game = Session::start(puzzle.clone(), context)?.game;
    let frozen = |mut view: View| {
        view.freeze();
        view
    };
    let start = frozen(game.view(Overlay::at(Stage::Playing)));
    // The trick of a secret needs a clue to point at.
    if puzzle.info().has_secret
        && let Hint::Try { best, .. } = game.hint(&context.limits)
    {
        game.play(&best.chosen)?;
    }
    let texts =
        [game.review(&context.limits).trick].into_iter().chain(game.answer().map(|it| it.text));
    let notes = texts.map(|text| Tone::Normal.message(text)).collect();
    let lesson =
        View { notes, lead: String::new(), ..frozen(game.view(Overlay::at(Stage::Review))) };
    let (title, allows_help) =
        (format!("{}: {}", round.chapter, round.name), !form.contains_key("unaided"));
    Ok(RoundGame { number, title, seed, puzzle, allows_help, start, lesson })
}

fn page(app: &App, refusal: Option<Message>) -> Result<Response, Refusal> {
    let class = Class::of(app)?;
    let room = class.room();
    let (version, round) = (room.version(), room.rounds.last());
    let title = round.map_or("Your class".to_owned(), |Round { game, .. }| {
        format!("Round {}. {}", game.number, game.title)
    });
    let polling = Some(Polling { version: &version, is_waiting: true });
    let rounds = html! { input type="hidden" name="rounds" value=(room.rounds.len()); };
    let frame = Frame { title: &title, links: play::links(app, PATH), polling, ..Frame::default() };
    Ok(respond(frame.around(html! {
        main.class {
            div.lesson {
                @if let Some(Round { game, is_trick_shown, .. }) = round {
                    @let view = if *is_trick_shown { &game.lesson } else { &game.start };
                    section.board.puzzle aria-label="The game" data-game=(game.puzzle.info().name) {
                        p.lead { (view.lead) }
                        (ViewPage { turn: "" }.board(view))
                    }
                }
                (how_to_join(class))
            }
            div.lesson {
                @if let Some(Round { game, .. }) = round.filter(|round| round.is_trick_shown) {
                    section.trick aria-label="The trick" {
                        (html::report(&game.lesson.notes))
                        p.aside { "The game number was " (game.seed) "." }
                    }
                }
                @if let Some(round) = round {
                    form.buttons method="post" {
                        (rounds)
                        @if !round.is_trick_shown {
                            button.primary name="trick" value="show" { "Show the trick" }
                        }
                        a.button href="#rounds" { "Next round" }
                        a.button href=(RESULTS_PATH) download { "Download the results" }
                    }
                }
                section.panel #live { (board(&room)) }
                form.panel.rounds #rounds method="post" {
                    (rounds) (round_picker(refusal))
                }
            }
        }
    })))
}

fn how_to_join(class: &Class) -> Markup {
    html! {
        section.panel.join {
            h2 { "To join, scan this" }
            (qr_code(&class.join_link()))
            p { "or go to " strong { (class.hosts[0]) } " and type" }
            p.code { (class.gate.code) }
            p.aside { a href=(class.join_link()) target="_blank" { (class.join_link()) } }
            @if class.hosts.len() > 1 {
                p.aside { "On another network, try " (class.hosts[1..].join(" or ")) "." }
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

fn board(room: &Classroom) -> Markup {
    let remove = |name: &str| {
        html! {
            button.remove name="remove" value=(name) aria-label={ "Remove " (name) }
                title="Remove" {
                "×"
            }
        }
    };
    let placings = room.rounds.last().map(|round| room.placings(round));
    let finished: Vec<_> =
        placings.iter().flatten().filter(|it| it.place.is_some()).cloned().collect();
    let others =
        room.pupils.iter().filter(|pupil| finished.iter().all(|it| it.player != pupil.name));
    html! {
        @match &placings {
            Some(all) => h2 { (finished.len()) " of " (all.len()) " have finished" },
            None => h2 { (counted(room.pupils.len(), "pupil")) " so far" },
        }
        form method="post" {
            div.tables {
                @for column in finished.chunks(finished.len().div_ceil(2).max(ROWS_IN_ONE_COLUMN)) {
                    (html::table(&placings_table(column), |row| Some(remove(&column[row].player))))
                }
            }
            ul.names { @for pupil in others { li { bdi { (pupil.name) } (remove(&pupil.name)) } } }
        }
        @if !finished.is_empty() { p.aside { (ORDER_OF_PLACINGS) } }
        @if let Some(pupil) = &room.last_removed {
            // The name may be rude, and this page is on the wall.
            form method="post" {
                button name="restore" value="last" title=(pupil.name) { "Put the last name back" }
            }
        }
    }
}

fn round_picker(refusal: Option<Message>) -> Markup {
    let rounds: Vec<_> = games::rounds().items().collect();
    html! {
        // Enter in the seed's box would otherwise start the first round on the list.
        button hidden disabled {}
        h2 { "Start a round" }
        p.seed {
            input #unaided name="unaided" type="checkbox";
            label for="unaided" { "No hints, and no giving up" }
        }
        @for chapter in rounds.chunk_by(|a, b| a.chapter == b.chapter) {
            fieldset.buttons {
                legend { (chapter[0].chapter) }
                @for round in chapter { button name="start" value=(value_of(round)) { (round.name) } }
            }
        }
        p.seed {
            label for="seed" { "Game number, to repeat a game" }
            input #seed name="seed" inputmode="numeric" autocomplete="off" placeholder="a new game";
        }
        (html::messages(refusal.as_slice()))
    }
}

/// Every round so far.
async fn results(app: State) -> Result<Response, Refusal> {
    let room = Class::of(&app)?.room();
    let mut sheet = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    let mut written = sheet.serialize(("round", "game", "seed", Placing::FIELDS));
    for round in &room.rounds {
        let RoundGame { number, title, seed, .. } = &*round.game;
        for placing in room.placings(round) {
            written =
                written.and_then(|()| sheet.serialize((number, title, seed, placing.guarded())));
        }
    }
    let bytes = written.ok().and_then(|()| sheet.into_inner().ok()).ok_or(Refusal::Malformed)?;
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=\"results.csv\""),
    ];
    Ok((headers, bytes).into_response())
}
