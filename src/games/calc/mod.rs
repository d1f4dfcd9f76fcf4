//! `numgames calc`: play calculator puzzles, wherever their levels come from.

mod buttons;
mod calculator;
mod game;
mod origin;
mod review;

use std::path::Path;

use self::game::Calc;
use self::origin::Origin;
use crate::cli::{CalcArgs, GameName, LevelArgs};
use crate::engine::{Host, Seed, Setup};
use crate::error::{Error, Result, Status};
use crate::rules::calculator::generator::{self, Recipe};
use crate::rules::calculator::{Grade, Level};
use crate::store::levels::{self, LevelFile, RowError};
use crate::text::numbers::counted;
use crate::ui::plain::report_error;

pub fn run(args: &CalcArgs, host: &mut Host) -> Result<()> {
    if args.daily && (args.seed.is_some() || args.grade.is_some()) {
        return Err(Error::bad_input(
            "--seed and --grade have no effect with --daily, which is the same level for \
             everyone; drop one of them",
        ));
    }
    if let Some(path) = &args.file {
        play_pack(path, args, host)
    } else if args.given.is_begun() {
        host.play(given_level(&args.given)?, args.play.review).map(drop)
    } else if args.daily || args.seed.is_some() || args.grade.is_some() {
        play_generated(args, host)
    } else {
        climb_ladder(args, host)
    }
}

fn given_level(args: &LevelArgs) -> Result<Calc> {
    let keypad = args.keypad()?.ok_or_else(|| {
        Error::bad_input(
            "a level needs buttons to be played; add --buttons, as in --buttons \"x10 +9\"",
        )
    })?;
    let level = Level::new(args.puzzle()?, keypad).map_err(Error::bad_input)?;
    Calc::new(level, Origin::Flags)
}

fn play_generated(args: &CalcArgs, host: &mut Host) -> Result<()> {
    let grade = args.grade.unwrap_or(Grade::Medium);
    let mut seed = Seed::new(args.seed, args.daily);
    loop {
        let pack = generator::pack(&Recipe::default(), Some(grade), 1, seed.rng(), drop);
        let level = pack
            .into_iter()
            .flatten()
            .next()
            .ok_or_else(|| Error::Failed("this seed gave no level; try another".to_owned()))?;
        let game = Calc::new(level, Origin::Generated { grade, seed })?;
        if host.play(game, args.play.review)?.is_none() {
            return Ok(());
        }
        seed = Seed::random();
    }
}

fn climb_ladder(args: &CalcArgs, host: &mut Host) -> Result<()> {
    let ladder = Setup::new(GameName::Calc, [], None);
    let first = args.level.unwrap_or_else(|| host.scores.first_unsolved_level(&ladder));
    for number in first..=u32::MAX {
        let game = Calc::new(generator::ladder_level(number), Origin::Ladder(number))?;
        if host.play(game, args.play.review)?.is_none() {
            break;
        }
    }
    Ok(())
}

/// Rows that cannot be played are reported and passed over, and show in the exit status.
fn play_pack(path: &Path, args: &CalcArgs, host: &mut Host) -> Result<()> {
    if levels::is_stdin(path) {
        return Err(Error::bad_input(
            "calc reads your moves from stdin, so the pack cannot come from there too; save it \
             to a file",
        ));
    }
    let file = LevelFile::open(path)?;
    let mut status = Status::Success;
    let mut last = 0;
    for row in file.rows()? {
        last = row.number;
        if let Err(fault) = row.entry {
            report_error(file.locate(row.line, &fault));
            status = Status::BadInput;
        }
    }
    let first = args.level.map_or(1, |number| number as usize);
    if first > last {
        return Err(Error::BadInput(format!(
            "there is no level {first}: {} has {}",
            path.display(),
            counted(last, "level")
        )));
    }

    for row in file.rows()?.skip(first - 1) {
        let game = row.entry.map_err(|_| Error::Reported(Status::BadInput)).and_then(|entry| {
            let level = entry.level.ok_or_else(|| {
                Error::bad_input("the level has no buttons, so it cannot be played")
            })?;
            Calc::new(level, Origin::Pack { number: row.number, last, name: entry.name })
        });
        match game.map(|game| host.play(game, args.play.review)) {
            Ok(Ok(Some(_))) => {}
            Ok(Ok(None) | Err(Error::Quit | Error::EndOfInput)) => break,
            Ok(Err(error)) => return Err(error),
            Err(unplayable) => {
                if unplayable.needs_report() {
                    report_error(file.locate(row.line, &RowError::of_row(&unplayable)));
                }
                status = status.max(unplayable.status());
                // Whoever asked for this very level does not want the next one.
                if args.level.is_some() && row.number == first {
                    break;
                }
            }
        }
    }
    status.into_result()
}
