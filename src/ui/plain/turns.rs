//! The turns of a game in lines: words stand in for the board, and typed commands for its keys.

use super::Console;
use crate::engine::{
    Action, Confirmation, Context, Controller, Effect, Overlay, Pending, Policy, Session, Source,
    Stage, Tone,
};
use crate::error::{Error, Result};
use crate::text::numbers::listed;
use std::time::Duration;

/// A save writes all of an attempt's events. So a program's attempt is saved only once its next line
/// is later than a save would be, or many quick moves would take quadratic time.
const PATIENCE_PER_EVENT: Duration = Duration::from_micros(20);

struct Command {
    name: &'static str,
    help: &'static str,
    is_offered: fn(&Session) -> bool,
}

const COMMANDS: [Command; 5] = [
    Command {
        name: "hint",
        help: "hint gives the best move, and why.",
        is_offered: |session| session.attempt.puzzle.allows_help(),
    },
    Command {
        name: "undo",
        help: "undo takes back your last move; undo 3 takes back three.",
        is_offered: |session| session.allows(Confirmation::Undo(1)),
    },
    Command {
        name: "restart",
        help: "restart takes them all back.",
        is_offered: |session| session.allows(Confirmation::Restart),
    },
    Command {
        name: "skip",
        help: "skip goes on to the next puzzle; puzzle 3 goes to that one.",
        is_offered: |session| session.attempt.puzzle.is_assigned(),
    },
    Command {
        name: "map",
        help: "map lists the puzzles, and how you have done.",
        is_offered: |session| session.attempt.puzzle.is_assigned(),
    },
];

pub(super) fn introduce(controller: &mut Controller, context: &mut Context) {
    let is_program = controller.policy() == Policy::Program;
    let welcome = controller.take_welcome(context);
    let session = controller.current();
    let puzzle = &session.attempt.puzzle;
    let title = match controller.policy() {
        Policy::Person => puzzle.title(),
        Policy::Program => puzzle.piped_title(),
    };
    context.say([Tone::Heading.message(title)]);
    context.say(session.game.introduction(puzzle.course_level()));
    if matches!(puzzle.source, Source::Practice) {
        context.say(session.notes.clone());
    }
    // A welcome holds the greeting only until the attempt is begun.
    let is_greeted = welcome.is_some() && !session.is_begun();
    context.say(welcome.unwrap_or_default());
    context.say(session.game.greeting().filter(|_| !is_greeted));
    if session.is_begun() && (is_program || !session.attempt.moves().is_empty()) {
        context.say([Tone::Normal.message("You had begun this one:")]);
        print_moves_so_far(session, context);
    }
    if session.is_just_resumed {
        context.say([Tone::Normal.message(session.welcome_back("type afresh"))]);
    }
    show_position(controller, context);
    let session = controller.current();
    if !session.is_over() {
        let names = command_names(session);
        context.say([Tone::Aside.message(format!("You can also type {names}."))]);
    }
}

/// Queues a message for each move that has not been undone, and for what came of it.
fn print_moves_so_far(session: &Session, context: &mut Context) {
    let mut game = session.game.restarted();
    context.say(game.reply());
    for chosen in session.attempt.moves() {
        context.say(game.play(chosen).unwrap_or_default());
        context.say(game.reply());
    }
}

/// Plays until the game is over, or until `other` accepts a typed line, and returns what it made of
/// that line.
pub(super) fn take_turns<T>(
    controller: &mut Controller,
    context: &mut Context,
    console: &mut Console,
    other: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    while !controller.current().is_over() {
        console.print_pending(context)?;
        let session = controller.current();
        let patience = PATIENCE_PER_EVENT * session.attempt.events.len() as u32;
        let question = question(session, context);
        let line = console.ask_with_patience(&question, patience, || controller.save(context))?;
        if let Some(taken) = other(&line) {
            return Ok(Some(taken));
        }
        match Action::typed(&line) {
            Action::Help => help(controller.current(), context),
            action => act(action, controller, context, console)?,
        }
    }
    let session = controller.current();
    context.say(session.conclusion());
    context.say(session.why_unranked(context));
    Ok(None)
}

/// Leaves the game, waits until all is saved, and prints the messages and warnings of both steps.
pub(super) fn leave(
    controller: &mut Controller,
    context: &mut Context,
    console: &Console,
) -> Result<()> {
    controller.leave(context);
    console.print_pending(context)?;
    context.flush(Duration::MAX);
    Ok(console.print_pending(context)?)
}

fn question(session: &Session, context: &Context) -> String {
    if session.is_at_dead_end() {
        return "Your move: a dead end. Type undo, or restart.".to_owned();
    }
    let left = session.seconds_left(context).map(|it| format!(" ({} s left)", it.max(0)));
    session.game.prompt().question + &left.unwrap_or_default()
}

/// Carries out an action, and reports what it did or why it is refused. Only the console's errors
/// are returned.
fn act(
    action: Action,
    controller: &mut Controller,
    context: &mut Context,
    console: &mut Console,
) -> Result<()> {
    let mut pending = None;
    let mut effect = controller.act(action.clone(), &mut pending, context);
    if let Some(Pending::Asked(confirmation)) = pending {
        let is_sure = console.confirm(&controller.current().question(confirmation))?;
        effect = controller.act(Action::Confirm(is_sure), &mut pending, context);
    } else if action == Action::Afresh && matches!(effect, Ok(Effect::None)) {
        effect = Err(Error::illegal("Only a game that you have just resumed can start afresh."));
    }
    match effect {
        Ok(Effect::None | Effect::Ended | Effect::Dismissed) => {}
        Ok(Effect::Moved) => show_position(controller, context),
        Ok(Effect::Opened) => introduce(controller, context),
        Ok(Effect::Behind) => {
            print_moves_so_far(controller.current(), context);
            show_position(controller, context);
        }
        Ok(Effect::Hinted(hint)) => {
            let game = controller.current().attempt.puzzle.info();
            context.say([hint.message(game, |moves| match moves {
                1 => ": type undo".to_owned(),
                _ => format!(": type undo {moves}"),
            })]);
        }
        Err(error) => context.say([Tone::Refusal.message(explain(&error, controller.current()))]),
    }
    Ok(())
}

fn explain(refusal: &Error, session: &Session) -> String {
    match refusal {
        Error::Unclear(advice) => format!("{advice}, or type help."),
        Error::NotOffered => format!("{refusal} You can type {}.", command_names(session)),
        _ => refusal.to_string(),
    }
}

fn help(session: &Session, context: &mut Context) {
    context.say(session.game.view(Overlay::at(Stage::Playing)).help);
    let give_up = "give up ends the game, and shows the answer.";
    let give_up = session.allows(Confirmation::GiveUp).then_some(give_up);
    let lines = commands(session).map(|it| it.help).chain(give_up);
    context.say(lines.chain(["quit leaves the game."]).map(|it| Tone::Item.message(it)));
}

/// Lets the computer move, if it is its turn, and reports where the game then stands.
fn show_position(controller: &mut Controller, context: &mut Context) {
    controller.reply(context);
    context.say(controller.current().game.prompt().position.map(|text| Tone::Normal.message(text)));
}

fn commands(session: &Session) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(|command| (command.is_offered)(session))
}

/// Lists the commands on offer. `quit` is not in `COMMANDS`, since the console reads it at any
/// question.
fn command_names(session: &Session) -> String {
    let names = commands(session).map(|command| command.name).chain(["help", "quit"]);
    listed(names.map(str::to_owned), "or")
}

/// Prints the review of a finished game, if `--review` asks for it.
pub fn print_review(session: &mut Session, context: &Context, console: &Console) -> Result<()> {
    if context.settings.review && session.is_over() && session.may_show_answer() {
        console.print_messages(&[Tone::Heading.message("Review")])?;
        console.print_in_game(&session.review(context)?.digest)?;
    }
    Ok(())
}
