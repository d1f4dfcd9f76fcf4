//! One step: two numbers become one.

use std::fmt;

/// Exact. No hand can make a numerator or a denominator above 13^4.
pub type Number = num_rational::Rational32;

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

    /// Whether it comes before + and - in an expression.
    pub fn binds_tightly(self) -> bool {
        matches!(self, Self::Multiply | Self::Divide)
    }

    pub fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Multiply)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub left: Number,
    pub operation: Operation,
    pub right: Number,
    result: Number,
}

impl Step {
    /// `None` for a division by zero.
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

    /// "3 - (8/3)".
    pub fn spaced(self) -> String {
        format!("{} {} {}", operand(self.left), self.operation.symbol(), operand(self.right))
    }
}

/// One word, such as `3-(8/3)`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spaced().replace(' ', ""))
    }
}

/// In brackets if its own sign or stroke could be taken for an operation.
pub(super) fn operand(number: Number) -> String {
    let is_plain = number.is_integer() && number >= Number::ZERO;
    if is_plain { number.to_string() } else { format!("({number})") }
}
