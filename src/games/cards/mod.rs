//! What the 24 game and Countdown share: numbers on cards, which each step joins two of into one.

mod board;
mod parse;
mod typing;

use crate::engine::{Hint, Message, Move, Prompt, ReviewedMove, Suggestion, Tone, Verdict};
use crate::error::{Error, Result};
use crate::rules::arithmetic::{Expression, Number, Solution, Step};
use crate::text::numbers::{joined, listed};

#[derive(Clone)]
pub struct Cards {
    dealt: Vec<Number>,
    allowed: Allowed,
    /// Each step empties one place, so that the other cards keep their places and keys.
    places: Vec<Option<Expression>>,
    pub steps: Vec<Step>,
    /// The place of the last step's result, which an operation goes on from if no number is picked.
    latest: Option<usize>,
}

/// What a step may make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Allowed {
    Anything,
    PositiveWholeNumbers,
}

impl Cards {
    /// There are at most six.
    pub fn new(dealt: Vec<Number>, allowed: Allowed) -> Self {
        let places = dealt.iter().map(|&number| Some(Expression::Number(number))).collect();
        Self { dealt, allowed, places, steps: Vec::new(), latest: None }
    }

    /// As they were after so many steps.
    pub fn after(&self, steps: usize) -> Self {
        let mut cards = Self::new(self.dealt.clone(), self.allowed);
        self.steps[..steps].iter().for_each(|&step| _ = cards.make(step, &[]));
        cards
    }

    /// What lies in each place.
    fn places(&self) -> Vec<Option<Number>> {
        self.places.iter().map(|card| card.as_ref().map(Expression::value)).collect()
    }

    /// How each card was made.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.places.iter().flatten()
    }

    pub fn numbers(&self) -> Vec<Number> {
        self.expressions().map(Expression::value).collect()
    }

    pub fn parse(&self, line: &str) -> Result<Vec<Move>> {
        let steps = parse::steps(line, &self.places(), self.allowed)?.into_iter();
        Ok(steps.map(|(step, places)| Move { tiles: places.into(), ..Move::new(step) }).collect())
    }

    fn read(&self, chosen: &Move) -> Result<Step> {
        match parse::steps(&chosen.word, &self.places(), self.allowed)?[..] {
            [(step, _)] => Ok(step),
            _ => Err(Error::illegal("That is more than one step.")),
        }
    }

    pub fn play(&mut self, chosen: &Move) -> Result<Step> {
        let step = self.read(chosen)?;
        self.make(step, &chosen.tiles).map(|()| step)
    }

    /// Of two equal numbers, it takes the one that was `picked`.
    fn make(&mut self, step: Step, picked: &[usize]) -> Result<()> {
        let mut cards = self.places.clone();
        let mut take = |wanted: Number| {
            let mut places = picked.iter().copied().chain(0..cards.len());
            let taken =
                places.find_map(|it| Some((it, cards[it].take_if(|it| it.value() == wanted)?)));
            taken.ok_or_else(|| parse::missing(wanted))
        };
        let ((first, left), (second, right)) = (take(step.left)?, take(step.right)?);
        let place = first.min(second);
        cards[place] = Some(Expression::Step(step, Box::new([left, right])));
        self.places = cards;
        self.latest = Some(place);
        self.steps.push(step);
        Ok(())
    }

    /// `easiest` gives the way to win from some numbers.
    pub fn hint(
        &self,
        easiest: impl Fn(&[Number]) -> Option<Solution>,
        plan: impl Fn(&Expression) -> String,
    ) -> Hint {
        if let Some(Solution { steps, expression }) = easiest(&self.numbers()) {
            return match steps[..] {
                [] => Hint::Unknown,
                [last] => Hint::Try {
                    best: Suggestion::new(last),
                    reason: format!("that makes {}.", last.result()),
                },
                [first, ..] => {
                    Hint::Try { best: Suggestion::new(first), reason: plan(&expression) }
                }
            };
        }
        let is_lost = |&steps: &usize| easiest(&self.after(steps).numbers()).is_none();
        Hint::TakeBack { moves: (1..=self.steps.len()).filter(is_lost).count(), reason: None }
    }

    /// Each step, by whether `goal` could still be made after it. If so, it earns `praise`.
    pub fn judge(
        &self,
        easiest: impl Fn(&[Number]) -> Option<Solution>,
        goal: &str,
        praise: &str,
    ) -> Vec<ReviewedMove> {
        let left: Vec<_> =
            (0..=self.steps.len()).map(|it| easiest(&self.after(it).numbers())).collect();
        let judge = |(&step, left): (&Step, &[Option<Solution>])| {
            let (verdict, remark) = match left {
                [None, _] => (Verdict::Hopeless, format!("{goal} was out of reach by then")),
                [_, None] => (Verdict::Mistake, format!("that put {goal} out of reach")),
                _ => (Verdict::Best, praise.to_owned()),
            };
            let better = left[0].as_ref().filter(|_| verdict == Verdict::Mistake);
            ReviewedMove {
                verdict,
                text: format!("{}: {remark}.", equation(step)),
                better: better.and_then(|easiest| easiest.steps.first().map(Suggestion::new)),
            }
        };
        self.steps.iter().zip(left.windows(2)).map(judge).collect()
    }

    pub fn common_name(&self, first: &Move) -> String {
        let Ok(mut step) = self.read(first) else { return first.word.clone() };
        if step.operation.is_commutative() && step.left < step.right {
            std::mem::swap(&mut step.left, &mut step.right);
        }
        step.to_string()
    }

    /// `goal` ends the line that tells the numbers, until the game is over.
    pub fn prompt(&self, goal: &str, is_over: bool) -> Prompt {
        let numbers = format!("Numbers: {}.{goal}", joined(self.numbers(), ", "));
        Prompt { position: (!is_over).then_some(numbers), question: "Your move".to_owned() }
    }
}

pub fn normal(texts: &[&str]) -> Vec<Message> {
    texts.iter().map(|text| Tone::Normal.message(text)).collect()
}

/// "3 - (8/3) = 1/3".
pub fn equation(step: Step) -> String {
    format!("{} = {}", step.spaced(), step.result())
}

/// "24 is 4 x 6. You have the 4, so make 6 from 1, 2 and 3."
pub fn halves(solution: &Expression) -> String {
    let Expression::Step(last, halves) = solution else { return String::new() };
    let make = |half: &Expression| format!("{} from {}", half.value(), in_words(&half.numbers()));
    let how = match &**halves {
        [Expression::Number(_), Expression::Number(_)] => "You have both".to_owned(),
        [Expression::Number(at_hand), other] | [other, Expression::Number(at_hand)] => {
            format!("You have the {at_hand}, so make {}", make(other))
        }
        [first, second] => format!("Make {}, and {}", make(first), make(second)),
    };
    format!("{} is {}. {how}.", last.result(), last.spaced())
}

/// In rising order, as in "3, 8 and 8".
pub fn in_words(numbers: &[Number]) -> String {
    let mut numbers = numbers.to_vec();
    numbers.sort();
    listed(numbers.iter().map(Number::to_string), "and")
}
