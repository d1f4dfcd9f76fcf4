//! Replays a player's attempts at a puzzle, step by step. The address holds the puzzle and the
//! moves.

use maud::html;

use super::{PACKS, REPLAY, Reply, Request};
use crate::engine::{
    Action, Attempt, Choice, Context, Event, Flags, GameCommand, MAX_JUDGED_UNDOS, Record, Session,
    lines_played,
};
use crate::error::{Error, Result};
use crate::games;
use crate::pages::review;
use crate::text::numbers::{counted, joined};
use crate::text::sanitize;
use crate::ui::browser::posted_action;
use crate::ui::html::{Frame, ViewPage};

/// The most events in an address, which keeps it within the server's limit.
const MAX_EVENTS: usize = 1000;

pub fn address(record: &Record, player: &str, back: &str) -> Option<String> {
    let puzzle = &record.attempts.first()?.puzzle;
    let number = puzzle.place()?.number;
    let GameCommand { game, flags } = puzzle.exact_command();
    let flags = flags
        .with("of", format!("{player}, puzzle {number}"))
        .with("events", joined(record.events().iter().take(MAX_EVENTS), " "))
        .with("back", back);
    Some(format!("{REPLAY}/{game}{}", flags.to_query()))
}

pub fn answer(game: &str, request: Request, context: &mut Context) -> Result<Reply> {
    let here = |query: Flags| format!("{}{}", request.path, query.to_query());
    if let Some(form) = &request.form {
        let step = match posted_action(form) {
            Ok(Some(Action::Step(step))) => Some(step),
            _ => None,
        };
        return Ok(Reply::Redirect(here(request.query.clone().with_some("step", step))));
    }
    let mut flags = request.query.clone();
    let [title, events, back, attempt, step] =
        ["of", "events", "back", "go", "step"].map(|name| flags.take(name).unwrap_or_default());
    let Choice::Puzzle(puzzle) = games::choose(&GameCommand::new(game, flags), None, context)?
    else {
        return Err(Error::NotFound("puzzle"));
    };
    let events: Vec<_> = events.split_whitespace().take(MAX_EVENTS).map(Event::read).collect();
    let lines: Vec<_> = lines_played(&events).take(MAX_JUDGED_UNDOS).collect();
    let attempt = attempt.parse().unwrap_or(1_usize).clamp(1, lines.len().max(1));
    let moves = lines.get(attempt - 1).into_iter().flatten().map(|&it| Event::Move(it.clone()));

    let start = Session::start(puzzle, context)?.attempt;
    let mut session = Session::resume(Attempt { events: moves.collect(), ..start }, context)?;
    let view = review::view(&mut session, step.parse().ok(), true, context)?;
    let hints = events.iter().filter(|event| **event == Event::Hint).count();
    // A link from elsewhere must not lead to another site.
    let back = if ["/packs/", "/marks/", "/class"].iter().any(|own| back.starts_with(own)) {
        &back
    } else {
        PACKS
    };

    let page = ViewPage { form_token: "" };
    let links = html! { nav { a href=(back) { "Results" } } };
    let frame = Frame { title: &sanitize(&title), links, ..page.frame(&view) };
    Ok(Reply::Page(frame.around(html! {
        @if lines.len() > 1 || hints > 0 {
            nav.attempts aria-label="Each attempt" {
                @if hints > 0 { span { (counted(hints, "hint")) "." } }
                @if lines.len() > 1 {
                    span { "Attempt" }
                    @for number in 1..=lines.len() {
                        @let query = request.query.clone().with("go", number).with("step", "");
                        a.button href=(here(query)) aria-current=[(number == attempt).then_some("page")] { (number) }
                    }
                }
            }
        }
        (page.draw(&view))
    })))
}
