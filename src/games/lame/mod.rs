//! `numgames lame`: count up to a limit against a computer that knows the trick.

mod game;
mod race;
mod review;
mod track;

use self::game::Lame;
use self::race::{Side, Terms};
use crate::cli::{self, First, LameArgs, Opponent};
use crate::engine::{Host, NextGame, Seed};
use crate::error::{Error, Result};
use crate::rules::counting::{Ending, Rules};
use crate::ui::plain::{Console, Printer};

pub fn run(args: &LameArgs, host: &mut Host) -> Result<()> {
    let mut terms = terms(args, &mut host.console)?;
    let mut seed = Seed::new(args.seed, false);
    while let Some(sequel) = host.play(Lame::new(terms, seed), args.play.review)? {
        seed = Seed::random();
        if sequel == NextGame::Rematch {
            host.console.tell(Printer::gap)?;
            let sides = [("I start", Side::Player), ("The computer starts", Side::Rival)];
            terms.first = host.console.choose("Who starts?", &sides, 0)?;
        }
    }
    Ok(())
}

fn terms(args: &LameArgs, console: &mut Console) -> Result<Terms> {
    if args.opponent == Opponent::Friend && args.first != First::Auto {
        return Err(Error::bad_input(
            "--first has no effect with --opponent friend, where Player 1 starts; drop one of them",
        ));
    }
    if args.opponent == Opponent::Friend && args.seed.is_some() {
        return Err(Error::bad_input(
            "--seed has no effect with --opponent friend, where nothing is random; drop one of \
             them",
        ));
    }
    let limit = match args.limit {
        Some(limit) => limit,
        None if console.is_attended() => {
            console.ask_for("Count up to what number? (10 is a good start)", cli::limit)?
        }
        None => {
            return Err(Error::bad_input(
                "lame needs a number to count up to; add --limit, as in --limit 10",
            ));
        }
    };
    let ending = if args.last_loses { Ending::LastLoses } else { Ending::LastWins };
    let rules = Rules { limit, max_take: args.max_take, ending };
    let first = match args.first {
        First::Auto => Terms::usual_starter(rules, args.opponent),
        First::You => Side::Player,
        First::Computer => Side::Rival,
    };
    Ok(Terms { rules, first, opponent: args.opponent })
}
