//! `numgames guess`: find the secret number from its clues.

mod board;
mod digits;
mod options;
mod review;

use std::fmt::Display;

use clap::Args;

use self::options::Options;
use super::{Definition, Drawing, SeedFlags, Start, paragraphs, read_options};
use crate::engine::{
    Game, Genre, Hint, Info, Message, Move, Outcome, Overlay, Picture, Prompt, Review, Seed,
    Suggestion, Tone, View,
};
use crate::error::{Error, Result};
use crate::rules::Limits;
use crate::rules::range::{Clue, Hunt, Mode, Rules, Span};
use crate::text::numbers::{self, NumberError, counted};

pub static INFO: Info = Info {
    name: "guess",
    title: "Find my number",
    subtitle: "",
    picture: Picture { theme: "guess", svg: include_str!("picture.svg") },
    move_noun: "guess",
    puzzle_noun: "game",
    genre: Genre::Secret,
};

pub static GAME: Definition = Definition {
    info: &INFO,
    summary: "Find the secret number from its ranges",
    examples: "\
Examples:
  numgames guess
  numgames guess --daily --review
  numgames guess --mode digits",
    add_flags: Options::augment_args,
    read_options: read_options::<Options>,
    seed_flags: SeedFlags::Daily,
    start: Start::Play,
    listings: options::LISTINGS,
    variants: options::VARIANTS,
    rounds: options::ROUNDS,
    drawing: Drawing::by_grade(options::draw),
    practice: None,
    series: None,
    worksheet: None,
};

struct Guess {
    hunt: Hunt,
    seed: Seed,
}

impl Guess {
    fn deal(rules: &Rules, seed: Seed) -> Box<Self> {
        Box::new(Self { hunt: Hunt::deal(rules.clone(), &mut seed.rng()), seed })
    }

    fn read(&self, word: &str) -> Result<u32> {
        let max = self.hunt.rules().max;
        numbers::parse(word, 1..=max).map_err(|cause| match cause {
            NumberError::Outside(..) => Error::illegal(format!("Sorry, {cause}.")),
            _ => Error::Unclear(format!("Sorry, {cause}. Pick one from 1 to {max}")),
        })
    }

    fn rules(&self) -> [String; 2] {
        let rules = self.hunt.rules();
        let task = format!(
            "I am thinking of a number from 1 to {}. You have {}.",
            rules.max,
            counted(rules.guesses, "guess")
        );
        let clues = match rules.mode {
            _ if rules.guesses == 1 => "Make it count!",
            Mode::Range | Mode::Fair => {
                "Each miss earns a range that holds my number. Watch where the ranges overlap!"
            }
            Mode::HighLow => "After each miss I tell you which way to go.",
            Mode::Blind => "There are no clues at all. Good luck!",
        };
        [task, clues.to_owned()]
    }

    fn rules_in_short(&self) -> String {
        let rules = self.hunt.rules();
        let clues = match rules.mode {
            _ if rules.guesses == 1 => "You have one guess.",
            Mode::Range | Mode::Fair => "Each miss earns a range that holds it.",
            Mode::HighLow => "Each miss tells you which way to go.",
            Mode::Blind => "There are no clues.",
        };
        format!("Find my number, from 1 to {}. {clues}", rules.max)
    }
}

fn clues(hunt: &Hunt) -> impl Iterator<Item = Clue> {
    hunt.turns().iter().filter_map(|turn| turn.clue)
}

fn guess_of(number: usize, total: usize) -> String {
    format!("Guess {number} of {total}")
}

fn ending(is_won: bool, guesses: usize) -> Message {
    if is_won {
        Tone::Won.message(format!("You win, in {}!", counted(guesses, "guess")))
    } else {
        Tone::Lost.message("You lose this time.")
    }
}

/// Compares the guesses that the player took to win with those that following every hint takes.
fn compare_with_hints(own: Option<usize>, best: Option<usize>) -> String {
    let Some(best) = best else { return "Even the best play misses this one.".to_owned() };
    let guesses = counted(best, "guess");
    match own {
        Some(own) if own < best => format!("You beat the best play, which takes {guesses}."),
        Some(own) if own == best => "That is as quick as the best play.".to_owned(),
        _ => format!("The best play finds it in {guesses}."),
    }
}

fn reveal(secret: impl Display) -> Message {
    Tone::Normal.message(format!("The number was {secret}."))
}

impl Game for Guess {
    fn restarted(&self) -> Box<dyn Game> {
        Self::deal(self.hunt.rules(), self.seed)
    }

    fn parse(&self, line: &str) -> Result<Vec<Move>> {
        Ok(vec![Move::new(self.read(line)?)])
    }

    fn play(&mut self, chosen: &Move) -> Result<Vec<Message>> {
        let guess = self.read(&chosen.word)?;
        if self.hunt.has_tried(guess) {
            return Err(Error::illegal(format!(
                "You have tried {guess} already. Pick another number."
            )));
        }
        let text = match self.hunt.guess(guess).map(|clue| clue.told) {
            None if self.hunt.is_won() => return Ok(Vec::new()),
            None => format!("Not {guess}."),
            Some(Span { low, high }) if self.hunt.rules().mode.gives_ranges() => {
                format!("Not {guess}. It lies between {low} and {high}.")
            }
            Some(side) if guess < side.low => format!("{guess} is too low."),
            Some(_) => format!("{guess} is too high."),
        };
        Ok(vec![Tone::Normal.message(text)])
    }

    fn outcome(&self) -> Option<Outcome> {
        let outcome = if self.hunt.is_won() { Outcome::Won } else { Outcome::Lost };
        self.hunt.is_over().then_some(outcome)
    }

    fn hint(&self, _: &Limits) -> Hint {
        let possible = self.hunt.possible();
        let Span { low, high } = possible.ends();
        let top = possible.span.high;
        let leans = |clue: Clue| clue.told.contains(top + 1) && clue.implied.high == top;
        let lean = if clues(&self.hunt).any(leans) {
            "the secret is never in the top part of a range, so "
        } else {
            ""
        };
        let reason = match possible.count() {
            1 => format!("{lean}it is the only number still possible."),
            count => format!(
                "{lean}{count} numbers from {low} to {high} are still possible, and it is in \
                 the middle of them."
            ),
        };
        Hint::Try { best: Suggestion::new(possible.median()), reason }
    }

    fn view(&self, overlay: Overlay<&Move>) -> View {
        let overlay = overlay.read(|chosen| self.read(&chosen.word));
        let invitation = Tone::Aside.message("Type a guess and Enter, or click it.");
        View {
            lead: self.rules_in_short(),
            help: paragraphs(self.rules()),
            messages: vec![invitation.on_touch("Pick a number, and then Guess.")],
            ..board::view(&self.hunt, overlay)
        }
    }

    fn review(&self, _: &Limits) -> Review {
        review::review(&self.hunt)
    }

    fn conclusion(&self) -> Message {
        ending(self.hunt.is_won(), self.hunt.turns().len())
    }

    fn remark(&self) -> Option<String> {
        // Without clues, no way of guessing is better than another.
        if self.hunt.rules().mode == Mode::Blind || self.hunt.rules().guesses == 1 {
            return None;
        }
        let mut hunt = Self::deal(self.hunt.rules(), self.seed).hunt;
        while !hunt.is_over() {
            hunt.guess(hunt.possible().median());
        }
        let taken = |hunt: &Hunt| hunt.is_won().then_some(hunt.turns().len());
        Some(compare_with_hints(taken(&self.hunt), taken(&hunt)))
    }

    fn answer(&self) -> Option<Message> {
        Some(reveal(self.hunt.secret()))
    }

    fn prompt(&self) -> Prompt {
        let question = guess_of(self.hunt.turns().len() + 1, self.hunt.rules().guesses);
        Prompt { position: None, question }
    }
}
