//! What the 24 game and Countdown share: numbers on cards, and steps that each join two cards into
//! one.

mod board;
mod parse;
mod typing;

use std::cmp::Ordering;

use crate::engine::{Hint, Move, Prompt, ReviewedMove, Suggestion, Verdict};
use crate::error::{Error, Result};
use crate::rules::arithmetic::{Expression, Number, Solution, Step};
use crate::rules::typed::plain;
use crate::text::numbers::{joined, listed};

#[derive(Clone)]
pub struct Cards {
    pub dealt: Vec<Number>,
    allowed: Allowed,
    /// The card in each place. A step empties one place, so that the other cards keep their places
    /// and keys.
    places: Vec<Option<Expression>>,
    pub steps: Vec<Step>,
    /// The place of the last step's result, which an operation applies to if no number is picked.
    latest: Option<usize>,
}

/// The results that a step may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Allowed {
    Anything,
    PositiveWholeNumbers,
}

impl Cards {
    /// Lays out the dealt numbers, of which there may be at most six.
    pub fn new(dealt: Vec<Number>, allowed: Allowed) -> Self {
        let places = dealt.iter().map(|&number| Some(Expression::Number(number))).collect();
        Self { dealt, allowed, places, steps: Vec::new(), latest: None }
    }

    /// Returns the numbers as they were after this many steps.
    fn numbers_after(&self, steps: usize) -> Vec<Number> {
        let mut cards = Self::new(self.dealt.clone(), self.allowed);
        for &step in &self.steps[..steps] {
            cards.make(step, &[]).expect("the step was made before");
        }
        cards.numbers()
    }

    /// Returns the number in each place, or `None` for an empty place.
    fn values(&self) -> Vec<Option<Number>> {
        self.places.iter().map(|card| card.as_ref().map(Expression::value)).collect()
    }

    /// Returns the expression by which each card was made.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.places.iter().flatten()
    }

    pub fn numbers(&self) -> Vec<Number> {
        self.expressions().map(Expression::value).collect()
    }

    /// Returns the moves of one sum, or of several in a row.
    pub fn parse(&self, line: &str) -> Result<Vec<Move>> {
        let (mut cards, mut moves) = (self.clone(), Vec::new());
        for sum in parse::sums(&plain(line)) {
            let goes_on = sum.trim_start().starts_with(|c| parse::operation(c).is_some());
            let sum = if goes_on { cards.spelled(sum.trim_start()) } else { sum };
            for (step, places) in parse::steps(&sum, &cards.values(), self.allowed)? {
                cards.make(step, &places)?;
                moves.push(Move { tiles: places.into(), ..Move::new(step) });
            }
        }
        Ok(moves)
    }

    fn read(&self, chosen: &Move) -> Result<Step> {
        match parse::steps(&chosen.word, &self.values(), self.allowed)?[..] {
            [(step, _)] => Ok(step),
            _ => Err(Error::illegal("That is more than one step.")),
        }
    }

    pub fn play(&mut self, chosen: &Move) -> Result<Step> {
        let step = self.read(chosen)?;
        self.make(step, &chosen.tiles)?;
        Ok(step)
    }

    /// Makes a step. Of two cards with equal numbers, it takes the one whose place is in `picked`.
    fn make(&mut self, step: Step, picked: &[usize]) -> Result<()> {
        let mut cards = self.places.clone();
        let mut take = |wanted: Number| {
            for place in picked.iter().copied().chain(0..cards.len()) {
                if let Some(card) = cards[place].take_if(|card| card.value() == wanted) {
                    return Ok((place, card));
                }
            }
            Err(parse::missing(wanted))
        };
        let (first, left) = take(step.left)?;
        let (second, right) = take(step.right)?;
        let place = first.min(second);
        cards[place] = Some(Expression::Step(step, Box::new([left, right])));
        self.places = cards;
        self.latest = Some(place);
        self.steps.push(step);
        Ok(())
    }

    /// Suggests a step, or how many steps to take back. `easiest` finds a way to win from some
    /// numbers, and `plan` gives the reason for it.
    pub fn hint(
        &self,
        easiest: impl Fn(&[Number]) -> Option<Solution>,
        plan: impl Fn(&Expression) -> String,
    ) -> Hint {
        let Some(Solution { steps, expression }) = easiest(&self.numbers()) else {
            let is_lost = |&steps: &usize| easiest(&self.numbers_after(steps)).is_none();
            let moves = (1..=self.steps.len()).filter(is_lost).count();
            return Hint::TakeBack { moves, reason: None };
        };
        let reason = match steps[..] {
            [] => return Hint::Unknown,
            [last] => format!("that makes {}.", last.result()),
            _ => plan(&expression),
        };
        Hint::Try { best: Suggestion::new(steps[0]), reason }
    }

    /// Returns a verdict on each step. The one after which `can_win` fails is the mistake.
    pub fn verdicts(&self, can_win: impl Fn(&[Number]) -> bool) -> Vec<Verdict> {
        let made = self.steps.len();
        let sound = (1..=made).take_while(|&steps| can_win(&self.numbers_after(steps))).count();
        let verdict = |index: usize| match index.cmp(&sound) {
            Ordering::Less => Verdict::Best,
            Ordering::Equal => Verdict::Mistake,
            Ordering::Greater => Verdict::Hopeless,
        };
        (0..made).map(verdict).collect()
    }

    /// Puts the verdict on each step into words. A step that keeps `goal` in reach earns `praise`.
    pub fn explain(
        &self,
        verdicts: &[Verdict],
        easiest: impl Fn(&[Number]) -> Option<Solution>,
        goal: &str,
        praise: &str,
    ) -> Vec<ReviewedMove> {
        let explain = |(index, (&step, &verdict))| {
            let (remark, way) = match verdict {
                Verdict::Best => (praise.to_owned(), None),
                Verdict::Mistake => {
                    (format!("that put {goal} out of reach"), easiest(&self.numbers_after(index)))
                }
                _ => (format!("{goal} was out of reach by then"), None),
            };
            let better = way.and_then(|way| way.steps.first().map(Suggestion::new));
            ReviewedMove { verdict, text: format!("{}: {remark}.", equation(step)), better }
        };
        self.steps.iter().zip(verdicts).enumerate().map(explain).collect()
    }

    pub fn canonical_first_move(&self, first: &Move) -> String {
        let Ok(mut step) = self.read(first) else { return first.word.clone() };
        if step.operation.is_commutative() && step.left < step.right {
            std::mem::swap(&mut step.left, &mut step.right);
        }
        step.to_string()
    }

    /// Returns the prompt. Until the game is over, it has a line that lists the numbers and ends
    /// with `goal`.
    pub fn prompt(&self, goal: &str, is_over: bool) -> Prompt {
        let numbers = format!("Numbers: {}.{goal}", joined(self.numbers(), ", "));
        Prompt { position: (!is_over).then_some(numbers), question: "Your move".to_owned() }
    }
}

/// Writes a step with its result, as in "3 - (8/3) = 1/3".
pub fn equation(step: Step) -> String {
    format!("{} = {}", step.spaced(), step.result())
}

/// Returns the reason for a hint that works back from the last step.
pub fn plan_backwards(solution: &Expression) -> String {
    format!("look for the last step. {}", halves(solution))
}

/// Explains a solution's last step, as in "24 is 4 x 6. You have the 4, so make 6 from 1, 2 and 3."
pub fn halves(solution: &Expression) -> String {
    let Expression::Step(last, halves) = solution else { return String::new() };
    let how = match &**halves {
        [Expression::Number(_), Expression::Number(_)] => "You have both".to_owned(),
        [Expression::Number(at_hand), other] | [other, Expression::Number(at_hand)] => {
            format!("You have the {at_hand}, so make {}", recipe(other))
        }
        [first, second] => format!("Make {}, and {}", recipe(first), recipe(second)),
    };
    format!("{} is {}. {how}.", last.result(), last.spaced())
}

/// Names a value and the numbers that make it, as in "6 from 1, 2 and 3".
pub fn recipe(made: &Expression) -> String {
    format!("{} from {}", made.value(), in_words(&made.numbers()))
}

/// Lists numbers in rising order, as in "3, 8 and 8".
pub fn in_words(numbers: &[Number]) -> String {
    let mut numbers = numbers.to_vec();
    numbers.sort();
    listed(numbers.iter().map(Number::to_string), "and")
}
