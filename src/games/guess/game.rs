//! The guessing game's moves and words.

use super::{number_line, review};
use crate::cli::{GameName, value_name};
use crate::engine::{Game, Hint, NextGame, Offer, Outcome, Rewind, Seed, Setup};
use crate::rules::range::{Mode, Round, Rules, Span};
use crate::text::numbers::{self, NumberError, counted, joined};
use crate::ui::plain::Printer;

pub struct Guess {
    round: Round,
    seed: Seed,
}

impl Guess {
    pub fn new(rules: Rules, seed: Seed) -> Self {
        Self { round: Round::deal(rules, &mut seed.rng()), seed }
    }
}

impl Game for Guess {
    type Move = u32;

    const REWIND: Rewind = Rewind::Never;

    fn afresh(&self) -> Self {
        Self::new(self.round.rules().clone(), self.seed)
    }

    fn interpret(&self, answer: &str) -> Result<Vec<u32>, String> {
        let max = self.round.rules().max;
        match numbers::parse(answer, 1..=max) {
            Ok(guess) if self.round.has_tried(guess) => {
                Err(format!("You have tried {guess} already. Pick another number."))
            }
            Ok(guess) => Ok(vec![guess]),
            Err(cause @ NumberError::Outside(..)) => Err(format!("Sorry, {cause}.")),
            Err(cause) => Err(format!("Sorry, {cause}. Pick one from 1 to {max}, or type help.")),
        }
    }

    fn apply(&mut self, guess: u32) {
        self.round.guess(guess);
    }

    fn outcome(&self) -> Option<Outcome> {
        let outcome = if self.round.is_won() { Outcome::Won } else { Outcome::Lost };
        self.round.is_over().then_some(outcome)
    }

    fn hint(&self) -> Hint {
        let possible = self.round.possible();
        let (count, Span { low, high }) = (possible.count(), possible.span);
        let mut clues = self.round.turns().iter().filter_map(|turn| turn.clue);
        let lean = if clues.any(|clue| clue.told.contains(high + 1) && clue.implied.high == high) {
            "the secret is never in the top part of a range, so "
        } else {
            ""
        };
        let reason = match count {
            1 => format!("{lean}it is the only number still possible."),
            _ => format!(
                "{lean}{count} numbers from {low} to {high} are still possible, and it is in \
                 the middle of them."
            ),
        };
        Hint::Try { answer: possible.median().to_string(), reason }
    }

    fn setup(&self) -> Setup {
        let (rules, usual) = (self.round.rules(), Rules::default());
        let flags = [
            (rules.mode != usual.mode).then(|| format!("--mode {}", value_name(rules.mode))),
            (rules.max != usual.max).then(|| format!("--max {}", rules.max)),
            (rules.guesses != usual.guesses).then(|| format!("--guesses {}", rules.guesses)),
            (rules.widths != usual.widths)
                .then(|| format!("--hints {}", joined(&rules.widths, ","))),
        ];
        Setup::new(GameName::Guess, flags.into_iter().flatten(), Some(self.seed))
    }

    fn introduce(&self, out: &mut Printer) {
        out.heading("Find my number");
        self.explain(out);
    }

    fn explain(&self, out: &mut Printer) {
        let rules = self.round.rules();
        out.say(format!(
            "I am thinking of a number from 1 to {}. You have {}.",
            rules.max,
            counted(rules.guesses, "guess")
        ));
        out.say(match rules.mode {
            _ if rules.guesses == 1 => "Make it count!",
            Mode::Range | Mode::Fair => {
                "Each miss earns a range that holds my number. Watch where the ranges overlap!"
            }
            Mode::HighLow => "After each miss I tell you which way to go.",
            Mode::Blind => "There are no clues at all. Good luck!",
        });
    }

    fn narrate(&self, out: &mut Printer) {
        let Some(turn) = self.round.turns().last().filter(|_| !self.round.is_won()) else {
            return;
        };
        let guess = turn.guess;
        out.say(match turn.clue.map(|clue| clue.told) {
            None => format!("Not {guess}."),
            Some(Span { low, high }) if self.round.rules().mode.gives_ranges() => {
                format!("Not {guess}. It lies between {low} and {high}.")
            }
            Some(side) if guess < side.low => format!("{guess} is too low."),
            Some(_) => format!("{guess} is too high."),
        });
    }

    fn draw(&self, out: &mut Printer) {
        if !self.round.is_over() {
            out.draw(|width| number_line::during_play(&self.round, width));
        }
    }

    fn question(&self) -> String {
        format!("Guess {} of {}", self.round.turns().len() + 1, self.round.rules().guesses)
    }

    fn conclude(&self, out: &mut Printer) {
        match self.outcome() {
            Some(Outcome::Won) => {
                out.cheer(format!("You win, in {}!", counted(self.round.turns().len(), "guess")))
            }
            Some(Outcome::Lost) => out.heading("You lose this time."),
            None => {}
        }
        out.say(format!("The number was {}.", self.round.secret()));
    }

    fn review(&self, out: &mut Printer) {
        review::write(&self.round, out);
    }

    fn offers(&self, _reviewed: bool) -> Vec<(&'static str, Offer)> {
        vec![("Play again", Offer::NextGame(NextGame::Another)), ("Review the game", Offer::Review)]
    }
}
