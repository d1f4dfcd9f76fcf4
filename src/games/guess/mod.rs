//! `numgames guess`: find the secret number from its clues.

mod game;
mod number_line;
mod review;

use self::game::Guess;
use crate::cli::GuessArgs;
use crate::engine::{Host, Seed};
use crate::error::{Error, Result};
use crate::rules::range::Rules;

pub fn run(args: &GuessArgs, host: &mut Host) -> Result<()> {
    let rules = rules(args)?;
    let mut seed = Seed::new(args.seed, args.daily);
    while host.play(Guess::new(rules.clone(), seed), args.play.review)?.is_some() {
        seed = Seed::random();
    }
    Ok(())
}

fn rules(args: &GuessArgs) -> Result<Rules> {
    if args.daily && args.seed.is_some() {
        return Err(Error::bad_input(
            "--seed has no effect with --daily, which takes its seed from the date; drop one of \
             them",
        ));
    }
    if args.hints.is_some() && !args.mode.gives_ranges() {
        return Err(Error::bad_input(
            "--hints sets the widths of ranges, and this --mode gives none; drop it, or use \
             --mode range or fair",
        ));
    }
    if args.hints.is_some() && args.guesses == 1 {
        return Err(Error::bad_input(
            "--hints has no effect with --guesses 1, since the last guess earns no range; drop \
             one of them",
        ));
    }
    let widths = args.hints.clone().unwrap_or_else(|| Rules::default().widths);
    Ok(Rules { mode: args.mode, max: args.max, guesses: args.guesses, widths })
}
