//! One game in lines, from opening it to the lines that are printed after it.

use std::sync::Arc;

use super::turns::{introduce, leave, print_review, take_turns};
use super::{Console, play_pack};
use crate::engine::{
    Action, Context, Controller, GameCommand, Pack, Policy, Seed, Session, Source, Tone,
};
use crate::error::{Error, Result};
use crate::games::{self, Rating};
use crate::text::numbers;

/// Plays one game. Leaving early is returned as an error, so that a menu can tell how it was left.
pub fn play(command: GameCommand, context: &mut Context, console: &mut Console) -> Result<()> {
    let controller = &mut console.controller();
    let opened = open(command, controller, context, console);
    console.print_pending(context)?;
    if let Some(run) = opened? {
        return play_pack(&run, context, console);
    }
    let played = play_on(controller, context, console);
    leave(controller, context, console)?;
    let session = controller.current_mut();
    match played {
        Ok(()) => print_review(session, context, console)?,
        Err(Error::EndOfInput) if !session.survives_exit(context) => {
            console.line("The input ended, so the game was left unfinished.")?
        }
        Err(_) => console.line(&left_unfinished(session, context))?,
    }
    for line in closing_lines(session, context) {
        console.print_messages(&[Tone::Normal.message(line)])?;
    }
    played
}

/// Plays the current puzzle, and in practice one after another until the player leaves.
fn play_on(
    controller: &mut Controller,
    context: &mut Context,
    console: &mut Console,
) -> Result<()> {
    loop {
        introduce(controller, context);
        take_turns(controller, context, console, |_| None::<()>)?;
        let attempt = &controller.current().attempt;
        let is_practice = matches!(attempt.puzzle.source, Source::Practice);
        if is_practice || controller.policy() == Policy::Person {
            let moved = Rating::describe_move(attempt, context);
            context.say(moved.map(|text| Tone::Normal.message(text + ".")));
        }
        if !is_practice {
            return Ok(());
        }
        console.print_pending(context)?;
        print_review(controller.current_mut(), context, console)?;
        controller.act(Action::Next, &mut None, context)?;
    }
}

/// Opens a game, or returns the run of ten that the command asks for.
fn open(
    command: GameCommand,
    controller: &mut Controller,
    context: &mut Context,
    console: &mut Console,
) -> Result<Option<Arc<Pack>>> {
    let game = games::named(&command.game)?;
    match controller.open(&command, context) {
        Ok(Some(pack)) if pack.id().is_none() => {
            controller.open_pack(&pack, game.info, context).map(|()| None)
        }
        Err(error) if console.is_attended() => {
            let question = game.question_for(error)?;
            let number =
                console.ask_for(question.text, |it| numbers::parse(it, 1..=question.max))?;
            open(command.with(question.flag, number), controller, context, console)
        }
        opened => opened,
    }
}

pub fn left_unfinished(session: &Session, context: &Context) -> String {
    if !session.survives_exit(context) || !session.is_begun() {
        return "You left the game unfinished.".to_owned();
    }
    let name = context.settings.player.name.as_deref();
    let player = name.map(|name| format!(" --player={}", shell_words::quote(name.trim())));
    let command = session.attempt.puzzle.command();
    format!("You left the game unfinished. It is saved: {command:#}{}", player.unwrap_or_default())
}

fn closing_lines(session: &Session, context: &Context) -> Vec<String> {
    let puzzle = &session.attempt.puzzle;
    let mut lines = Vec::new();
    if !session.is_over() && session.reveals_secret_on_exit(context) {
        lines.extend(session.game.answer().map(|answer| answer.text));
    }
    if matches!(puzzle.source, Source::Dealt(_) | Source::Ladder(_) | Source::Practice) {
        lines.push(format!("Share this {}: {:#}", puzzle.info().puzzle_noun, puzzle.setup()));
    }
    // The seed of a saved game would give its secret away.
    let can_replay = !session.survives_exit(context) && !matches!(puzzle.source, Source::Practice);
    if let Some(Seed::Random(seed)) = puzzle.seed.filter(|_| can_replay) {
        lines.push(format!("Replay it: {:#}", puzzle.board().with("seed", seed)));
    }
    if let Some(line) = session.share_line(context) {
        lines.extend(["A line to share, with no spoilers:".to_owned(), line]);
    }
    lines
}
