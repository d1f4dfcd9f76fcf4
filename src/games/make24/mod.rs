//! `numgames make24`: make 24 from four numbers.

mod board;
mod options;
mod parse;
mod review;
mod typing;
mod worksheet;

use clap::Args;

use self::options::Options;
pub use self::options::given;
use crate::engine::{
    Exercise, GRADED_ROUNDS, Game, Hint, Info, Key, Message, Move, Outcome, Overlay, Par, Prompt,
    Puzzle, Review, Rewind, Suggestion, Tone, Typing, View, draw_graded, read_options,
};
use crate::error::{Error, Result};
use crate::rules::make24::{Expression, Hand, Number, Solution, Step, TARGET, solutions};
use crate::rules::{Grade, Limits};
use crate::text::numbers::{joined, listed};

pub static INFO: Info = Info {
    name: "make24",
    title: "Make 24",
    subtitle: "",
    summary: "Combine four numbers to make 24",
    examples: "\
Examples:
  numgames make24
  numgames make24 --grade hard
  numgames make24 --max 6 --no-fractions
  numgames make24 --numbers \"3 3 8 8\"",
    add_flags: Options::augment_args,
    read_options: read_options::<Options>,
    presets: options::PRESETS,
    variants: options::VARIANTS,
    offers_presets: false,
    question: None,
    rounds: GRADED_ROUNDS,
    draw: draw_graded,
    draw_fields: options::DECK_FIELDS,
    series: None,
    worksheet: Some(worksheet::worksheet),
    move_noun: "step",
    puzzle_noun: "hand",
    hides_nothing: true,
    has_secret: false,
    typed_rewind: Rewind::UndoAndRestart,
};

const GOAL: &str = "Make 24 with + - x and /, using each number once.";
const RULE: &str =
    "Each step turns two numbers into one. Fractions and negative numbers are allowed.";

struct Make24 {
    hand: Hand,
    /// Each step empties one place, so that the other tiles keep their places and keys.
    tiles: [Option<Expression>; 4],
    steps: Vec<Step>,
    /// The place of the last step's result, which an operation goes on from if no number is picked.
    latest: Option<usize>,
}

impl Make24 {
    fn start(hand: Hand) -> Self {
        let tiles = hand.numbers().map(|number| Some(Expression::Number(number)));
        Self { hand, tiles, steps: Vec::new(), latest: None }
    }

    /// What lies in each place.
    fn places(&self) -> [Option<Number>; 4] {
        self.tiles.each_ref().map(|tile| tile.as_ref().map(Expression::value))
    }

    fn numbers(&self) -> Vec<Number> {
        self.places().into_iter().flatten().collect()
    }

    /// Once only one tile is left, how it was made.
    fn whole(&self) -> Option<&Expression> {
        self.tiles[self.latest?].as_ref().filter(|_| self.numbers().len() == 1)
    }

    fn read(&self, chosen: &Move) -> Result<Step> {
        match parse::steps(&chosen.word, &self.places())?[..] {
            [(step, _)] => Ok(step),
            _ => Err(Error::illegal("That is more than one step.")),
        }
    }

    /// Of two equal numbers, it takes the one that was `picked`.
    fn make(&mut self, step: Step, picked: &[usize]) -> Result<()> {
        let mut tiles = self.tiles.clone();
        let mut take = |wanted: Number| {
            let mut places = picked.iter().copied().chain(0..tiles.len());
            let taken =
                places.find_map(|it| Some((it, tiles[it].take_if(|it| it.value() == wanted)?)));
            taken.ok_or_else(|| parse::missing(wanted))
        };
        let ((first, left), (second, right)) = (take(step.left)?, take(step.right)?);
        let place = first.min(second);
        tiles[place] = Some(Expression::Step(step, Box::new([left, right])));
        self.tiles = tiles;
        self.latest = Some(place);
        self.steps.push(step);
        Ok(())
    }

    /// The solutions that were left after so many steps.
    fn solutions_after(&self, steps: usize) -> Vec<Solution> {
        let mut game = Self::start(self.hand);
        self.steps[..steps].iter().for_each(|&step| _ = game.make(step, &[]));
        solutions(&game.numbers())
    }
}

impl Game for Make24 {
    fn restarted(&self) -> Box<dyn Game> {
        Box::new(Self::start(self.hand))
    }

    fn parse(&self, line: &str) -> Result<Vec<Move>> {
        let steps = parse::steps(line, &self.places())?.into_iter();
        Ok(steps.map(|(step, places)| Move { tiles: places.into(), ..Move::new(step) }).collect())
    }

    fn type_key(&self, typed: &str, key: Key) -> Typing {
        self.type_sum(typed, key)
    }

    fn play(&mut self, chosen: &Move) -> Result<Vec<Message>> {
        let step = self.read(chosen)?;
        self.make(step, &chosen.tiles)?;
        let is_early = step.result() == TARGET && self.outcome().is_none();
        let reminder = if is_early { ", with numbers still to use" } else { "" };
        Ok(vec![Tone::Normal.message(format!("{}{reminder}.", equation(step)))])
    }

    fn outcome(&self) -> Option<Outcome> {
        let [last] = self.numbers()[..] else { return None };
        Some(if last == TARGET { Outcome::Won } else { Outcome::Lost })
    }

    fn hint(&self, _: &Limits) -> Hint {
        let made = self.steps.len();
        if let Some(easiest) = self.solutions_after(made).first() {
            let reason = match made {
                2 => "that makes 24.".to_owned(),
                _ => format!("look for the last step. {}", review::halves(easiest)),
            };
            return Hint::Try { best: Suggestion::new(easiest.steps[0]), reason };
        }
        let lost = (1..=made).filter(|&steps| self.solutions_after(steps).is_empty());
        Hint::TakeBack { moves: lost.count(), reason: None }
    }

    fn view(&self, overlay: Overlay<&Move>) -> View {
        View {
            lead: "Make 24, using each number once.".to_owned(),
            help: [GOAL, RULE].map(|text| Tone::Normal.message(text)).into(),
            board: self.board(overlay.read(|chosen| self.read(chosen))),
            side: vec![self.log()],
            messages: vec![self.invitation(overlay.typed)],
            takes_typing: true,
            ..View::default()
        }
    }

    fn review(&self, _: &Limits) -> Review {
        review::review(self)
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

    fn par(&self) -> Option<Par> {
        Some(Par::Moves(self.tiles.len() - 1))
    }

    fn answer(&self) -> Option<Message> {
        let easiest = self.solutions_after(0).into_iter().next()?;
        Some(Tone::Hint.message(format!("A solution: {} = 24.", easiest.expression)))
    }

    fn grade(&self) -> Option<Grade> {
        self.hand.grade()
    }

    fn common_name(&self, first: &Move) -> String {
        let Ok(mut step) = self.read(first) else { return first.word.clone() };
        if step.operation.is_commutative() && step.left < step.right {
            std::mem::swap(&mut step.left, &mut step.right);
        }
        step.to_string()
    }

    fn exercise(&self) -> Option<Exercise> {
        worksheet::exercise(self.hand)
    }

    fn introduction(&self, _: &Puzzle) -> Vec<Message> {
        let how = "Type a step, such as 8/3, or a whole expression.";
        [GOAL, RULE, how].map(|text| Tone::Normal.message(text)).into()
    }

    fn prompt(&self) -> Prompt {
        let numbers = format!("Numbers: {}.", joined(self.numbers(), ", "));
        let position = self.outcome().is_none().then_some(numbers);
        Prompt { position, question: "Your move".to_owned() }
    }
}

/// "3 - (8/3) = 1/3".
fn equation(step: Step) -> String {
    format!("{} = {}", step.spaced(), step.result())
}

/// In rising order, as in "3, 8 and 8".
fn in_words(numbers: &[Number]) -> String {
    let mut numbers = numbers.to_vec();
    numbers.sort();
    listed(numbers.iter().map(Number::to_string), "and")
}
