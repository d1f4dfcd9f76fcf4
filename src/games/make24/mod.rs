//! `numgames make24`: make 24 from four numbers.

mod options;
mod review;
mod worksheet;

use clap::Args;

use self::options::Options;
pub use self::options::given;
use super::cards::{Allowed, Cards, equation, plan_backwards};
use super::{Definition, GRADED_ROUNDS, SeedFlags, Start, paragraphs, read_options};
use crate::engine::{
    CourseLevel, Exercise, Game, Genre, Hint, Info, Key, Message, Move, Outcome, Overlay, Picture,
    Prompt, Review, Tone, Typing, Verdict, View,
};
use crate::error::Result;
use crate::rules::arithmetic::{Expression, Number, Solution};
use crate::rules::make24::{Hand, TARGET, is_solvable, solutions};
use crate::rules::{Grade, Limits};

pub static INFO: Info = Info {
    name: "make24",
    title: "Make 24",
    subtitle: "",
    picture: Picture { theme: "make24", svg: include_str!("picture.svg") },
    move_noun: "step",
    puzzle_noun: "hand",
    genre: Genre::Open,
};

pub static GAME: Definition = Definition {
    info: &INFO,
    summary: "Combine four numbers to make 24",
    examples: "\
Examples:
  numgames make24
  numgames make24 --max 6 --no-fractions
  numgames make24 --numbers \"3 3 8 8\"",
    add_flags: Options::augment_args,
    read_options: read_options::<Options>,
    seed_flags: SeedFlags::Graded,
    start: Start::Play,
    listings: options::LISTINGS,
    variants: options::VARIANTS,
    rounds: GRADED_ROUNDS,
    drawing: options::DRAWING,
    practice: Some(&options::PRACTICE),
    series: None,
    worksheet: Some(worksheet::worksheet),
};

const GOAL: &str = "Make 24 with + - x and /, using each number once.";
const RULE: &str =
    "Each step turns two numbers into one. Fractions and negative numbers are allowed.";

struct Make24 {
    hand: Hand,
    cards: Cards,
}

impl Make24 {
    fn start(hand: Hand) -> Self {
        Self { hand, cards: Cards::new(hand.numbers().into(), Allowed::Anything) }
    }

    /// Returns how the last card was made, once only one is left.
    fn whole(&self) -> Option<&Expression> {
        self.cards.expressions().next().filter(|_| self.cards.numbers().len() == 1)
    }
}

fn easiest(numbers: &[Number]) -> Option<Solution> {
    solutions(numbers).into_iter().next()
}

impl Game for Make24 {
    fn restarted(&self) -> Box<dyn Game> {
        Box::new(Self::start(self.hand))
    }

    fn parse(&self, line: &str) -> Result<Vec<Move>> {
        self.cards.parse(line)
    }

    fn type_key(&self, typed: &str, key: Key) -> Typing {
        self.cards.type_sum(typed, key)
    }

    fn play(&mut self, chosen: &Move) -> Result<Vec<Message>> {
        let step = self.cards.play(chosen)?;
        let is_early = step.result() == TARGET && self.outcome().is_none();
        let reminder = if is_early { ", with numbers still to use" } else { "" };
        Ok(vec![Tone::Normal.message(format!("{}{reminder}.", equation(step)))])
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(if self.whole()?.value() == TARGET { Outcome::Won } else { Outcome::Lost })
    }

    fn has_dead_ends(&self) -> bool {
        true
    }

    fn hint(&self, _: &Limits) -> Hint {
        self.cards.hint(easiest, plan_backwards)
    }

    fn view(&self, overlay: Overlay<&Move>) -> View {
        View {
            lead: "Make 24, using each number once.".to_owned(),
            help: paragraphs([GOAL, RULE]),
            ..self.cards.view(overlay, self.whole().zip(self.outcome()))
        }
    }

    fn review(&self, limits: &Limits) -> Review {
        review::review(self, &self.verdicts(0, limits))
    }

    fn verdicts(&self, skipped: usize, _: &Limits) -> Vec<Verdict> {
        self.cards.verdicts(is_solvable).split_off(skipped)
    }

    fn conclusion(&self) -> Message {
        match self.whole() {
            Some(made) if made.value() == TARGET => {
                Tone::Won.message(format!("You win! {made} = 24."))
            }
            Some(made) => Tone::Lost.message(format!("You lose: {made} is {}.", made.value())),
            None => Tone::Lost.message("You lose."),
        }
    }

    fn remark(&self) -> Option<String> {
        Some(match solutions(&self.hand.numbers()).len() {
            1 if self.outcome() == Some(Outcome::Won) => {
                "Every solution comes down to yours.".to_owned()
            }
            1 => "Every solution comes down to that one.".to_owned(),
            count => format!("This hand has {count} really different solutions."),
        })
    }

    fn answer(&self) -> Option<Message> {
        let easiest = easiest(&self.hand.numbers())?;
        Some(Tone::Hint.message(format!("A solution: {} = 24.", easiest.expression)))
    }

    fn grade(&self) -> Option<Grade> {
        self.hand.grade()
    }

    fn canonical_first_move(&self, first: &Move) -> String {
        self.cards.canonical_first_move(first)
    }

    fn exercise(&self) -> Option<Exercise> {
        worksheet::exercise(self.hand)
    }

    fn introduction(&self, _: Option<CourseLevel>) -> Vec<Message> {
        paragraphs([GOAL, RULE, "Type a step, such as 8/3, or a whole expression."])
    }

    fn prompt(&self) -> Prompt {
        self.cards.prompt("", self.outcome().is_some())
    }
}
