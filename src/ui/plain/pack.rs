//! An assigned pack in lines: one puzzle after another, and then the code to hand in.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Console;
use super::turns::{introduce, leave, print_review, take_turns};
use crate::engine::{Context, Controller, Item, Pack, Policy, Report, Run, RunStanding, Tone};
use crate::error::Result;
use crate::teaching::HandIn;
use crate::text::numbers::{self, counted};
use crate::text::table::Column;

/// What a player may type in place of a move.
enum Detour {
    Skip,
    Map,
    /// A jump to another puzzle, with its number as it was typed.
    Puzzle(String),
}

impl Detour {
    fn typed(line: &str) -> Option<Self> {
        match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["skip" | "next"] => Some(Self::Skip),
            ["map"] => Some(Self::Map),
            ["puzzle", number] => Some(Self::Puzzle(number.to_owned())),
            _ => None,
        }
    }
}

/// Plays a pack, and prints its result. Leaving early is returned as an error, as it is from a
/// game.
pub fn play_pack(pack: &Arc<Pack>, context: &mut Context, console: &mut Console) -> Result<()> {
    let mut controller = console.controller();
    if pack.run().is_some() {
        context.say([Tone::Heading.message(&pack.title), Tone::Aside.message(Run::RULE)]);
        if controller.policy() == Policy::Program {
            context.say([Tone::Aside.message("Undo in time: running out of moves ends a try.")]);
        }
    } else {
        let puzzles = counted(pack.len, "puzzle");
        context.say([
            Tone::Heading.message(format!("Pack: {}, {puzzles}", pack.title)),
            Tone::Aside.message("When you finish, or type quit, you get a code to hand in."),
        ]);
        context.say(pack.note());
    }
    console.print_pending(context)?;
    if console.is_attended() {
        console.print_in_game(&map(pack, context))?;
    }
    let played = play_unsolved(pack, &mut controller, context, console);
    leave(&mut controller, context, console)?;
    print_result(pack, context, console)?;
    played
}

/// Prints the code to hand in, or the score of a run.
pub fn print_result(pack: &Arc<Pack>, context: &Context, console: &Console) -> Result<()> {
    if let Some(standing) = RunStanding::of(pack, context) {
        standing.lines().iter().try_for_each(|line| console.line(line))?;
        for other in standing.left_runs.iter().filter(|_| console.is_attended()) {
            let command = Run { seed: other.seed, ..standing.run }.command();
            console.line(&format!(
                "Another run has {} of {} played: {command}",
                other.played(),
                Run::LEN
            ))?;
        }
        return Ok(console.line(&format!("The same ten: {}", standing.run.command()))?);
    }
    let own = HandIn::of_current_player(pack, context);
    console.line(&format!("That is {}, for {}.", own.progress(pack), own.player.trim()))?;
    pack.note().iter().try_for_each(|note| console.line(&note.text))?;
    Ok(console.line(&format!("Hand in: {}", own.code(pack.assignment()?)))?)
}

/// Plays each puzzle once, unless the player asks for another.
fn play_unsolved(
    pack: &Arc<Pack>,
    controller: &mut Controller,
    context: &mut Context,
    console: &mut Console,
) -> Result<()> {
    let mut queue = VecDeque::from(context.still_to_play(pack));
    while let Some(puzzle) = queue.pop_front().and_then(|number| pack.fixed_puzzle(number)) {
        controller.open_puzzle(puzzle, context)?;
        if controller.current().is_over() {
            controller.start_afresh(context)?;
        }
        introduce(controller, context);
        loop {
            match take_turns(controller, context, console, Detour::typed)? {
                None | Some(Detour::Skip) => break,
                Some(Detour::Map) => {
                    controller.save(context);
                    console.print_in_game(&map(pack, context))?;
                }
                Some(Detour::Puzzle(number)) => match numbers::parse(&number, 1..=pack.len) {
                    Ok(number) => {
                        queue.retain(|&other| other != number);
                        queue.push_front(number);
                        break;
                    }
                    Err(cause) => context.say([Tone::Refusal.message(format!("Sorry, {cause}."))]),
                },
            }
        }
        console.print_pending(context)?;
        print_review(controller.current_mut(), context, console)?;
    }
    Ok(())
}

fn map(pack: &Arc<Pack>, context: &Context) -> Report {
    let records = context.records(pack);
    let row = |item: Item| {
        let result = records[item.number - 1].status().name();
        [item.number.to_string(), result.to_owned(), item.chapter.clone(), item.label().to_owned()]
    };
    let columns = [
        Column::number("#"),
        Column::text("result"),
        Column::name("chapter"),
        Column::name("puzzle"),
    ];
    let mut report = Report::default();
    report.table(columns, pack.items().map(row));
    report
}
