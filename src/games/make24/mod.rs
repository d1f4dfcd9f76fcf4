//! `numgames make24`: make 24 from four numbers.

mod board;
mod options;
mod parse;
mod review;
mod worksheet;

use self::board::Picked;
use self::options::{Options, Origin};
use crate::engine::{
    Context, GRADED_ROUNDS, Game, Hint, Illegal, Info, Key, Message, NextGame, Outcome, Overlay,
    Review, Rewind, Setup, Suggestion, Tone, View,
};
use crate::error::Result;
use crate::rules::Limits;
use crate::rules::make24::{Expression, Hand, Number, Solution, Step, TARGET, solutions};
use crate::text::numbers::{joined, listed};

const GOAL: &str = "Make 24 with + - x and /, using each number once.";

pub struct Make24 {
    hand: Hand,
    origin: Origin,
    /// Each step empties one place, so that the other tiles keep their places and keys.
    tiles: [Option<Number>; 4],
    steps: Vec<Step>,
    picked: Picked,
}

impl Make24 {
    fn start(hand: Hand, origin: Origin) -> Self {
        let (tiles, picked) = (hand.numbers().map(Some), Picked::default());
        Self { hand, origin, tiles, steps: Vec::new(), picked }
    }

    fn numbers(&self) -> Vec<Number> {
        self.tiles.into_iter().flatten().collect()
    }

    /// The solutions that were left after so many steps.
    fn solutions_after(&self, steps: usize) -> Vec<Solution> {
        let mut game = self.restarted();
        self.steps[..steps].iter().for_each(|&step| _ = game.play(step));
        solutions(&game.numbers())
    }
}

impl Game for Make24 {
    const INFO: Info = Info {
        name: "make24",
        title: "Make 24",
        summary: "Combine four numbers to make 24",
        examples: "\
Examples:
  numgames make24
  numgames make24 --grade hard
  numgames make24 --numbers \"3 3 8 8\"",
        presets: options::PRESETS,
        rounds: GRADED_ROUNDS,
        worksheet: Some(worksheet::worksheet),
        move_noun: "step",
        puzzle_noun: "hand",
        typed_rewind: Rewind::UndoAndRestart,
        charts_wins: false,
    };

    type Options = Options;
    type Move = Step;

    fn name(options: &Options) -> String {
        options.name()
    }

    fn new(options: &Options, context: &mut Context) -> Result<Self> {
        options.start(context)
    }

    fn restarted(&self) -> Self {
        Self::start(self.hand, self.origin)
    }

    fn split(&self, line: &str) -> Result<Vec<String>, Illegal> {
        Ok(parse::steps(line, &self.numbers())?.iter().map(Step::to_string).collect())
    }

    fn parse(&self, word: &str) -> Result<Step, Illegal> {
        match parse::steps(word, &self.numbers())?[..] {
            [step] => Ok(step),
            _ => Err(Illegal("That is more than one step.".to_owned())),
        }
    }

    fn pick(&mut self, tile: usize) -> Result<Option<Step>, Illegal> {
        self.picked.pick(tile, self.tiles)
    }

    fn play(&mut self, step: Step) -> Result<Vec<Message>, Illegal> {
        // Of two equal numbers, the one that was picked.
        let Picked { left, right, .. } = std::mem::take(&mut self.picked);
        let mut tiles = self.tiles;
        let mut take = |wanted: Number, picked: Option<usize>| {
            let mut places = picked.into_iter().chain(0..tiles.len());
            let place = places.find(|&place| tiles[place] == Some(wanted));
            place.inspect(|&place| tiles[place] = None).ok_or_else(|| parse::missing(wanted))
        };
        let (first, second) = (take(step.left, left)?, take(step.right, right)?);
        tiles[first.min(second)] = Some(step.result());
        self.picked.latest = Some(first.min(second));
        self.tiles = tiles;
        self.steps.push(step);
        let is_early = step.result() == TARGET && self.outcome().is_none();
        let reminder = if is_early { ", with numbers still to use" } else { "" };
        Ok(vec![Tone::Normal.message(format!("{}{reminder}.", equation(step)))])
    }

    fn outcome(&self) -> Option<Outcome> {
        let [last] = self.numbers()[..] else { return None };
        Some(if last == TARGET { Outcome::Won } else { Outcome::Lost })
    }

    fn hint(&self, _: &Limits) -> Hint<Step> {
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

    fn view(&self, overlay: Overlay<Step>) -> View {
        View {
            title: self.origin.title(),
            lead: GOAL.to_owned(),
            board: self.board(overlay),
            messages: vec![Tone::Aside.message(self.picked.invitation(self.tiles))],
            ..View::default()
        }
    }

    fn review(&self, _: &Limits) -> Review<Step> {
        review::review(self)
    }

    fn setup(&self) -> Setup {
        self.origin.setup(self.hand)
    }

    fn next_games(&self) -> Vec<NextGame<Self>> {
        // After a loss, Enter tries the same hand again, unless the player has seen the answer.
        let (key, label) = match self.outcome() {
            Some(Outcome::Lost) => (Key::Char('s'), "skip hand"),
            _ => (Key::Enter, "another hand"),
        };
        let start = |game: &Self, context: &mut Context| {
            Ok(Self::deal(game.origin.grade(), context.random_seed()))
        };
        vec![NextGame { key, label, start }]
    }

    fn help(&self) -> Vec<Message> {
        [GOAL, "Each step turns two numbers into one. Fractions and negative numbers are allowed."]
            .map(|text| Tone::Normal.message(text))
            .into()
    }

    fn conclusion(&self, outcome: Outcome) -> Vec<Message> {
        let made = Expression::of(&self.hand.numbers(), &self.steps);
        vec![match outcome {
            Outcome::Won => Tone::Won.message(format!("You win! {made} = 24.")),
            Outcome::Lost => Tone::Lost.message(format!("You lose: {made} is {}.", made.value())),
        }]
    }

    fn answer(&self) -> Option<Message> {
        let easiest = self.solutions_after(0).into_iter().next()?;
        Some(Tone::Hint.message(format!("A solution: {} = 24.", easiest.expression)))
    }

    fn introduction(&self) -> Vec<Message> {
        let how = "Type a step, such as 8/3, or a whole expression.";
        [self.help(), vec![Tone::Normal.message(how)]].concat()
    }

    fn describe(&self) -> Option<String> {
        self.outcome().is_none().then(|| format!("Numbers: {}.", joined(self.numbers(), ", ")))
    }

    fn prompt(&self) -> String {
        "Your move".to_owned()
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
