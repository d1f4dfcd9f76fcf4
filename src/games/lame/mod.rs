//! `numgames lame`: count up to a limit against a computer that knows the trick.

mod game;
mod race;
mod review;
mod track;

use self::game::Lame;
use self::race::{Side, Terms};
use crate::cli::{self, First, LameArgs, Opponent};
use crate::engine::{Host, Seed, Sequel};
use crate::error::{Result, Stop};
use crate::rules::counting::{Ending, Rules};
use crate::ui::plain::{Page, Screen};

pub fn run(args: &LameArgs, host: &mut Host) -> Result<()> {
    let mut terms = terms(args, &mut host.screen)?;
    let mut seed = Seed::new(args.seed, false);
    while let Some(sequel) = host.play(Lame::new(terms, seed), args.play.review)? {
        seed = Seed::random();
        if sequel == Sequel::Rematch {
            host.screen.tell(Page::gap)?;
            let sides = [("I start", Side::Player), ("The computer starts", Side::Rival)];
            terms.first = host.screen.choose("Who starts?", &sides, 0)?;
        }
    }
    Ok(())
}

fn terms(args: &LameArgs, screen: &mut Screen) -> Result<Terms> {
    if args.opponent == Opponent::Friend && args.first != First::Auto {
        return Err(Stop::bad_input(
            "--first has no effect with --opponent friend, where Player 1 starts; drop one of them",
        ));
    }
    if args.opponent == Opponent::Friend && args.seed.is_some() {
        return Err(Stop::bad_input(
            "--seed has no effect with --opponent friend, where nothing is random; drop one of \
             them",
        ));
    }
    let limit = match args.limit {
        Some(limit) => limit,
        None if screen.is_attended() => {
            screen.ask_for("Count up to what number? (10 is a good start)", cli::limit)?
        }
        None => {
            return Err(Stop::bad_input(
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
