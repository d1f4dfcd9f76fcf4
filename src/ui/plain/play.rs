//! One game in lines: words stand in for the board, and typed commands for its keys.

use std::time::Duration;

use super::Console;
use crate::engine::{
    Action, Choice, Context, Info, Keeping, Launch, Overlay, PackKind, Rewind, Seed, Session,
    Source, Stage, Tone, Unranked,
};
use crate::error::{Error, Result};
use crate::games;
use crate::text::numbers;

/// The typed commands, and how far back a game must let the player go to have each.
const COMMANDS: [(Rewind, &str); 3] = [
    (Rewind::Never, "hint gives the best move, and why."),
    (Rewind::Undo, "undo takes back your last move; undo 3 takes back three."),
    (Rewind::UndoAndRestart, "restart takes them all back."),
];

/// Leaving the game early comes back as an error, so that a menu can tell how it was left.
pub fn play(launch: Launch, context: &mut Context, console: &mut Console) -> Result<()> {
    let started = start(launch, context, console);
    console.tell_all(context)?;
    let mut session = started?;
    session.ends_at_dead_end = true;
    introduce(&mut session, context);
    let played = take_turns(&mut session, context, console);
    context.flush(Duration::MAX);
    console.tell_all(context)?;
    match played {
        Ok(()) => print_review(&mut session, context, console)?,
        Err(Error::EndOfInput) => {
            console.line("The input ended, so the game was left unfinished.")?
        }
        Err(_) => console.line("You left the game unfinished.")?,
    }
    let sign_off = sign_off(&session, context).into_iter().map(|line| Tone::Normal.message(line));
    console.tell(&sign_off.collect::<Vec<_>>())?;
    played
}

fn start(launch: Launch, context: &mut Context, console: &mut Console) -> Result<Session> {
    let game = games::named(&launch.game)?;
    match games::choose(&launch, None, context) {
        Ok(Choice::Puzzle(puzzle)) => Session::start(puzzle, context),
        // A program that plays a file through pipes counts on starting at the top.
        Ok(Choice::Pack(pack)) if pack.kind != PackKind::BuiltIn && !console.is_attended() => {
            pack.begin(1, context)
        }
        Ok(Choice::Pack(pack)) => pack.begin(pack.first_unsolved(&context.wins(game)), context),
        Err(error) if console.is_attended() => {
            let question = game.question_for(error)?;
            let number =
                console.ask_for(question.text, |it| numbers::parse(it, 1..=question.max))?;
            start(launch.with(question.flag, number), context, console)
        }
        Err(error) => Err(error),
    }
}

fn introduce(session: &mut Session, context: &mut Context) {
    let puzzle = session.attempt.puzzle.clone();
    context.say([Tone::Heading.message(puzzle.title())]);
    context.say(session.game.introduction(&puzzle));
    context.say(session.game.greeting());
    match puzzle.seed {
        Some(Seed::Daily(_) | Seed::Late(_)) => session.recall(context),
        // Leaving would show the answer, so the try counts from here.
        _ if puzzle.info().has_secret => session.save(Keeping::FirstTry, context),
        _ => {}
    }
    show_position(session, context);
    if !session.is_over() {
        let names = command_names(puzzle.info());
        context.say([Tone::Aside.message(format!("You can also type {names}."))]);
    }
}

fn take_turns(session: &mut Session, context: &mut Context, console: &mut Console) -> Result<()> {
    loop {
        session.keep(Keeping::FirstTry, context);
        if session.is_over() {
            break;
        }
        console.tell_all(context)?;
        let line = console.ask(&session.game.prompt().question)?;
        session.note_lateness(context);
        match act(session, Action::typed(&line), context) {
            Ok(()) => {}
            Err(Error::Unclear(advice)) => {
                context.say([Tone::Refusal.message(format!("{advice}, or type help."))]);
            }
            Err(refusal) => context.say([Tone::Refusal.message(refusal)]),
        }
    }
    context.say(session.conclusion());
    // A program knows what it did in this game, and reads only what it may not know.
    if console.is_attended() || session.attempt.unranked() == Some(Unranked::Seen) {
        context.say(session.why_unranked(context));
    }
    Ok(())
}

fn act(session: &mut Session, action: Action, context: &mut Context) -> Result<()> {
    let game = session.attempt.puzzle.info();
    match action {
        Action::Help => {
            context.say(session.game.view(Overlay::at(Stage::Playing)).help);
            let commands = COMMANDS.iter().filter(|(needs, _)| *needs <= game.typed_rewind);
            context.say(commands.map(|(_, text)| Tone::Item.message(text)));
            let give_up =
                session.game.answer().map(|_| "give up ends the game, and shows the answer.");
            context.say(
                give_up
                    .into_iter()
                    .chain(["quit leaves the game."])
                    .map(|it| Tone::Item.message(it)),
            );
        }
        Action::Hint => {
            let hint = session.hint(context)?;
            context.say([hint.message(game, |moves| match moves {
                1 => ": type undo".to_owned(),
                _ => format!(": type undo {moves}"),
            })]);
        }
        Action::GiveUp => session.give_up()?,
        Action::Line(line) if line.is_empty() => {}
        Action::Line(line) => {
            session.play(session.game.parse(&line)?, context)?;
            show_position(session, context);
        }
        Action::Undo(count) if game.typed_rewind >= Rewind::Undo => {
            session.take_back(Some(count), context)?;
            show_position(session, context);
        }
        Action::Restart if game.typed_rewind == Rewind::UndoAndRestart => {
            session.take_back(None, context)?;
            show_position(session, context);
        }
        _ => {
            let names = command_names(game);
            return Err(Error::illegal(format!("Not in this game. You can type {names}.")));
        }
    }
    Ok(())
}

/// After the computer's move, if it has one.
fn show_position(session: &mut Session, context: &mut Context) {
    session.reply(context);
    context.say(session.game.prompt().position.map(|text| Tone::Normal.message(text)));
}

/// `quit` works at any question, so the console reads it.
fn command_names(game: &Info) -> &'static str {
    match game.typed_rewind {
        Rewind::Never => "hint, help or quit",
        Rewind::Undo => "hint, undo, help or quit",
        Rewind::UndoAndRestart => "hint, undo, restart, help or quit",
    }
}

/// Prints the review of a finished game, if `--review` asks for it.
pub fn print_review(session: &mut Session, context: &Context, console: &Console) -> Result<()> {
    if context.settings.review && session.is_over() {
        console.tell(&[Tone::Heading.message("Review")])?;
        console.tell_report(&session.review(context)?.digest)?;
    }
    Ok(())
}

fn sign_off(session: &Session, context: &Context) -> Vec<String> {
    let (puzzle, mut lines) = (&session.attempt.puzzle, Vec::new());
    // The day's game can still be finished later, so its answer is not told.
    if puzzle.info().has_secret && !session.is_over() && puzzle.date().is_none() {
        lines.extend(session.game.answer().map(|answer| answer.text));
    }
    if matches!(puzzle.source, Source::Dealt(_) | Source::Ladder(_)) {
        lines.push(format!("Share this {}: {:#}", puzzle.info().puzzle_noun, puzzle.setup()));
    }
    if let Some(Seed::Random(seed)) = puzzle.seed {
        lines.push(format!("Replay it: {:#}", puzzle.board().with("seed", seed)));
    }
    if let Some(line) = session.attempt.share_line(&context.limits) {
        lines.extend(["A line to share, with no spoilers:".to_owned(), line]);
    }
    lines
}
