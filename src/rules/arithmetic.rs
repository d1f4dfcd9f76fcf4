//! Steps of arithmetic, the expressions that they build, and when two expressions count as the
//! same.

use std::fmt;

/// An exact fraction. No cards can make a numerator or a denominator much above 1000^6, so 64 bits
/// are enough.
pub type Number = num_rational::Rational64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operation {
    pub const ALL: [Self; 4] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide];

    pub fn symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '-',
            Self::Multiply => 'x',
            Self::Divide => '/',
        }
    }

    /// Returns whether the operation takes precedence over + and - in an expression.
    pub fn binds_tightly(self) -> bool {
        matches!(self, Self::Multiply | Self::Divide)
    }

    pub fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Multiply)
    }
}

/// One operation on two numbers, with its result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub left: Number,
    pub operation: Operation,
    pub right: Number,
    result: Number,
}

impl Step {
    /// Returns `None` for a division by zero.
    pub fn new(left: Number, operation: Operation, right: Number) -> Option<Self> {
        let result = match operation {
            Operation::Add => left + right,
            Operation::Subtract => left - right,
            Operation::Multiply => left * right,
            Operation::Divide if right == Number::ZERO => return None,
            Operation::Divide => left / right,
        };
        Some(Self { left, operation, right, result })
    }

    pub fn result(self) -> Number {
        self.result
    }

    /// Returns the step with spaces around its sign, as in `3 - (8/3)`.
    pub fn spaced(self) -> String {
        format!("{} {} {}", operand(self.left), self.operation.symbol(), operand(self.right))
    }
}

/// Prints the step as one word, such as `3-(8/3)`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spaced().replace(' ', ""))
    }
}

/// Returns the number as text, in brackets if its minus sign or fraction bar could be taken for an
/// operation.
pub fn operand(number: Number) -> String {
    let is_plain = number.is_integer() && number >= Number::ZERO;
    if is_plain { number.to_string() } else { format!("({number})") }
}

/// A tree of steps, with the starting numbers as its leaves.
#[derive(Debug, Clone)]
pub enum Expression {
    Number(Number),
    Step(Step, Box<[Self; 2]>),
}

/// The steps of a solution in the order of play, and the expression that they build.
#[derive(Debug, Clone)]
pub struct Solution {
    pub steps: Vec<Step>,
    pub expression: Expression,
}

/// What is left of an expression without the order of its terms, its brackets, and whatever
/// changes nothing, such as x 1, or + 5 - 5.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CanonicalForm {
    Number(Number),
    /// A product if `binds_tightly` is set, and otherwise a sum.
    Chain {
        binds_tightly: bool,
        terms: Vec<Term>,
    },
}

/// One term of a sum, or one factor of a product.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term {
    /// Whether the term is subtracted from the sum, or divides the product.
    is_inverse: bool,
    value: Number,
    canonical_form: CanonicalForm,
}

impl Expression {
    /// Returns every expression that the steps could build from `parts`. There are several if a
    /// step's result equals another of the numbers. The steps must combine all the parts into one.
    pub fn readings(parts: Vec<Self>, steps: &[Step]) -> Vec<Self> {
        let Some((&step, later)) = steps.split_first() else { return parts };
        let places = |parts: &[Self], wanted| -> Vec<_> {
            (0..parts.len()).filter(|&index| parts[index].value() == wanted).collect()
        };
        let mut readings = Vec::new();
        for first in places(&parts, step.left) {
            let mut others = parts.clone();
            let left = others.remove(first);
            for second in places(&others, step.right) {
                let mut rest = others.clone();
                let right = rest.remove(second);
                rest.push(Self::Step(step, Box::new([left.clone(), right])));
                readings.extend(Self::readings(rest, later));
            }
        }
        readings
    }

    pub fn value(&self) -> Number {
        match self {
            Self::Number(number) => *number,
            Self::Step(step, _) => step.result(),
        }
    }

    /// Returns the expression's steps, in an order in which they can be played.
    pub fn steps(&self) -> Vec<Step> {
        let Self::Step(last, operands) = self else { return Vec::new() };
        operands.iter().flat_map(Self::steps).chain([*last]).collect()
    }

    /// Returns the starting numbers that the expression uses.
    pub fn numbers(&self) -> Vec<Number> {
        match self {
            Self::Number(number) => vec![*number],
            Self::Step(_, operands) => operands.iter().flat_map(Self::numbers).collect(),
        }
    }

    /// Returns whether two expressions are the same solution, apart from order, brackets and terms
    /// that change nothing.
    pub fn is_like(&self, other: &Self) -> bool {
        self.value() == other.value() && self.canonical_form() == other.canonical_form()
    }

    pub(super) fn canonical_form(&self) -> CanonicalForm {
        let (step, operands) = match self {
            Self::Number(number) => return CanonicalForm::Number(*number),
            Self::Step(step, operands) => (step, operands),
        };
        let binds_tightly = step.operation.binds_tightly();
        let neutral = if binds_tightly { Number::ONE } else { Number::ZERO };
        let mut terms: Vec<Term> = Vec::new();
        for (operand, is_inverse) in operands.iter().zip([false, !step.operation.is_commutative()])
        {
            let inner = match operand.canonical_form() {
                CanonicalForm::Chain { binds_tightly: inner, terms } if inner == binds_tightly => {
                    terms
                }
                canonical_form => {
                    vec![Term { is_inverse: false, value: operand.value(), canonical_form }]
                }
            };
            for mut term in inner.into_iter().filter(|term| term.value != neutral) {
                term.is_inverse ^= is_inverse;
                let cancels =
                    |it: &Term| it.value == term.value && it.is_inverse != term.is_inverse;
                match terms.iter().position(cancels) {
                    Some(index) => _ = terms.remove(index),
                    None => terms.push(term),
                }
            }
        }
        terms.sort();
        match &terms[..] {
            [] => CanonicalForm::Number(neutral),
            [only] if !only.is_inverse => only.canonical_form.clone(),
            _ => CanonicalForm::Chain { binds_tightly, terms },
        }
    }

    fn operation(&self) -> Option<Operation> {
        if let Self::Step(step, _) = self { Some(step.operation) } else { None }
    }
}

/// Prints the expression with no more brackets than its value needs.
impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (operation, mut left, mut right) = match self {
            Self::Number(number) => return f.write_str(&operand(*number)),
            Self::Step(step, operands) => (step.operation, &operands[0], &operands[1]),
        };
        // The compound operand goes first, so that reading from the left takes the steps in their
        // order.
        if operation.is_commutative() && left.operation().is_none() && right.operation().is_some() {
            (left, right) = (right, left);
        }
        let written = |part: &Self, is_inverse: bool| {
            let needs_brackets = part.operation().is_some_and(|inner| {
                match (inner.binds_tightly(), operation.binds_tightly()) {
                    (false, true) => true,
                    (true, false) => false,
                    _ => is_inverse,
                }
            });
            if needs_brackets { format!("({part})") } else { part.to_string() }
        };
        let (left, right) = (written(left, false), written(right, !operation.is_commutative()));
        write!(f, "{left} {} {right}", operation.symbol())
    }
}
