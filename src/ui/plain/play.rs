//! One game in lines: words stand in for the board, and typed commands for its keys.

use std::time::Duration;

use super::{Console, play_pack};
use crate::engine::{
    Action, Choice, Context, Keeping, Launch, Overlay, PackKind, Rewind, Seed, Session, Source,
    Stage, Tone, Unranked,
};
use crate::error::{Error, Result};
use crate::games;
use crate::text::numbers::{self, listed};

struct Command {
    name: &'static str,
    meaning: &'static str,
    is_offered: fn(&Session) -> bool,
}

const COMMANDS: [Command; 5] = [
    Command {
        name: "hint",
        meaning: "hint gives the best move, and why.",
        is_offered: |session| session.attempt.puzzle.allows_help(),
    },
    Command {
        name: "undo",
        meaning: "undo takes back your last move; undo 3 takes back three.",
        is_offered: |session| rewinds(session, Rewind::Undo),
    },
    Command {
        name: "restart",
        meaning: "restart takes them all back.",
        is_offered: |session| rewinds(session, Rewind::UndoAndRestart),
    },
    Command {
        name: "skip",
        meaning: "skip goes on to the next puzzle; puzzle 3 goes to that one.",
        is_offered: |session| session.attempt.puzzle.is_set(),
    },
    Command {
        name: "map",
        meaning: "map lists the puzzles, and how you have done.",
        is_offered: |session| session.attempt.puzzle.is_set(),
    },
];

fn rewinds(session: &Session, how_far: Rewind) -> bool {
    session.may_take_back() && session.attempt.puzzle.info().typed_rewind >= how_far
}

/// Leaving the game early comes back as an error, so that a menu can tell how it was left.
pub fn play(launch: Launch, context: &mut Context, console: &mut Console) -> Result<()> {
    if launch.flags.get("run").is_some()
        && let Choice::Pack(run) = games::choose(&launch, None, context)?
    {
        return play_pack(&run, context, console);
    }
    let started = start(launch, context, console);
    console.tell_all(context)?;
    let mut session = started?;
    session.ends_at_dead_end = true;
    introduce(&mut session, context);
    let played = take_turns(&mut session, context, console, |_| None::<()>).map(drop);
    context.flush(Duration::MAX);
    console.tell_all(context)?;
    match played {
        Ok(()) => print_review(&mut session, context, console)?,
        Err(Error::EndOfInput) => {
            console.line("The input ended, so the game was left unfinished.")?
        }
        Err(_) => console.line("You left the game unfinished.")?,
    }
    for line in sign_off(&session, context) {
        console.tell(&[Tone::Normal.message(line)])?;
    }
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

pub(super) fn introduce(session: &mut Session, context: &mut Context) {
    let puzzle = session.attempt.puzzle.clone();
    context.say([Tone::Heading.message(puzzle.title())]);
    context.say(session.game.introduction(&puzzle));
    context.say(session.game.greeting());
    if puzzle.is_set() {
        retell(session, context);
    } else if puzzle.date().is_some() {
        session.recall(context);
    } else if puzzle.info().has_secret {
        // Leaving would show the answer, so the try counts from here.
        session.save(Keeping::FirstTry, context);
    }
    show_position(session, context);
    if !session.is_over() {
        let names = command_names(session);
        context.say([Tone::Aside.message(format!("You can also type {names}."))]);
    }
}

/// The moves of a try that is taken up again.
fn retell(session: &Session, context: &mut Context) {
    let mut game = session.game.restarted();
    if session.is_begun() {
        context.say([Tone::Normal.message("You had begun this one:")]);
        context.say(game.reply());
    }
    for chosen in session.attempt.moves() {
        context.say(game.play(chosen).unwrap_or_default());
        context.say(game.reply());
    }
}

/// Until the game is over, or until a line is one that `other` takes.
pub(super) fn take_turns<T>(
    session: &mut Session,
    context: &mut Context,
    console: &mut Console,
    other: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let keeping = if session.attempt.puzzle.is_set() { Keeping::All } else { Keeping::FirstTry };
    loop {
        session.keep(keeping, context);
        if session.is_over() {
            break;
        }
        console.tell_all(context)?;
        let left = session.seconds_left(context).map(|it| format!(" ({} s left)", it.max(0)));
        let line = console.ask(&(session.game.prompt().question + &left.unwrap_or_default()))?;
        if session.check_clock(context)? {
            continue;
        }
        if let Some(taken) = other(&line) {
            return Ok(Some(taken));
        }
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
    Ok(None)
}

fn act(session: &mut Session, action: Action, context: &mut Context) -> Result<()> {
    let game = session.attempt.puzzle.info();
    match action {
        Action::Help => {
            context.say(session.game.view(Overlay::at(Stage::Playing)).help);
            let give_up = session.answer().map(|_| "give up ends the game, and shows the answer.");
            let lines = commands(session).map(|it| it.meaning).chain(give_up);
            context.say(lines.chain(["quit leaves the game."]).map(|it| Tone::Item.message(it)));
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
            let names = command_names(session);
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

fn commands(session: &Session) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(|command| (command.is_offered)(session))
}

/// `quit` works at any question, so the console reads it.
fn command_names(session: &Session) -> String {
    let names = commands(session).map(|command| command.name).chain(["help", "quit"]);
    listed(names.map(str::to_owned), "or")
}

/// Prints the review of a finished game, if `--review` asks for it.
pub fn print_review(session: &mut Session, context: &Context, console: &Console) -> Result<()> {
    if context.settings.review && session.is_over() && session.may_show_answer() {
        console.tell(&[Tone::Heading.message("Review")])?;
        console.tell_report(&session.review(context)?.digest)?;
    }
    Ok(())
}

fn sign_off(session: &Session, context: &Context) -> Vec<String> {
    let puzzle = &session.attempt.puzzle;
    let mut lines = Vec::new();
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
