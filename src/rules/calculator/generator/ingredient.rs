//! What a level can be made of: a kind of button, one exact button, or a portal.

use std::str::FromStr;

use rand::RngExt;

use super::random::pick;
use crate::rules::SeededRng;
use crate::rules::calculator::label::normalized;
use crate::rules::calculator::label_list::split_list_where;
use crate::rules::calculator::{Button, Digits, LevelError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ingredient {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Append,
    Replace,
    Cut,
    Grow,
    Exact(Button),
    Portal,
}

impl Ingredient {
    /// The ingredients that the first chapter of a pack may use, beside the one that it teaches.
    pub const BASICS: [Self; 5] =
        [Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Append];

    /// The ingredients in the order in which the ladder teaches them. The buttons from the
    /// published game's sequel are left out.
    pub const LADDER: [Self; 18] = [
        Self::Add,
        Self::Multiply,
        Self::Subtract,
        Self::Divide,
        Self::Exact(Button::Backspace),
        Self::Append,
        Self::Replace,
        Self::Exact(Button::Negate),
        Self::Power,
        Self::Exact(Button::Reverse),
        Self::Exact(Button::Sum),
        Self::Exact(Button::ShiftLeft),
        Self::Exact(Button::ShiftRight),
        Self::Exact(Button::Mirror),
        Self::Grow,
        Self::Exact(Button::Store),
        Self::Exact(Button::Inv10),
        Self::Portal,
    ];

    /// Splits a list of ingredients. In such a list `x 4` is a kind and a digit button, though
    /// `Cut 4` and `Shift >` are one label each.
    pub fn split_list(list: &str) -> impl Iterator<Item = &str> {
        let is_part = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_alphabetic() && !"xX".contains(c))
                || word.parse::<Self>().is_err()
        };
        split_list_where(list, move |words| words.split_whitespace().any(is_part))
    }

    pub fn kind_of(button: Button) -> Self {
        match button {
            Button::Add(_) => Self::Add,
            Button::Subtract(_) => Self::Subtract,
            Button::Multiply(_) => Self::Multiply,
            Button::Divide(_) => Self::Divide,
            Button::Power(_) => Self::Power,
            Button::Append(_) => Self::Append,
            Button::Replace(..) => Self::Replace,
            Button::Cut(_) => Self::Cut,
            Button::Grow(_) => Self::Grow,
            Button::Recall => Self::Exact(Button::Store),
            _ => Self::Exact(button),
        }
    }

    pub fn is_arithmetic(self) -> bool {
        let kind = if let Self::Exact(button) = self { Self::kind_of(button) } else { self };
        matches!(kind, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }

    /// Returns a random button of this kind that suits `display`. A higher `relaxation` allows
    /// larger numbers.
    pub(super) fn button_for(
        self,
        display: i32,
        relaxation: u32,
        rng: &mut SeededRng,
    ) -> Option<Button> {
        let extra = relaxation as i32;
        let size = display.unsigned_abs();
        let any_digit = |rng: &mut SeededRng| {
            pick(&Digits::of(size).right_to_left().collect::<Vec<_>>(), rng).map(Digits::of)
        };
        Some(match self {
            Self::Add => Button::Add(rng.random_range(1..=9 + 3 * extra)),
            Self::Subtract => Button::Subtract(rng.random_range(1..=9 + 3 * extra)),
            Self::Multiply => Button::Multiply(rng.random_range(2..=5 + extra)),
            Self::Divide => {
                let divisors: Vec<_> =
                    (2..=9 + extra).filter(|divisor| display % divisor == 0).collect();
                Button::Divide(pick(&divisors, rng)?)
            }
            Self::Power => Button::Power(if size <= 5 { rng.random_range(2..=3) } else { 2 }),
            Self::Append => Button::Append(Digits::of(rng.random_range(0..=9 + relaxation))),
            Self::Replace => {
                Button::Replace(any_digit(rng)?, Digits::of(rng.random_range(0..=9 + relaxation)))
            }
            Self::Cut => Button::Cut(any_digit(rng)?),
            Self::Grow => Button::Grow(rng.random_range(1..=2)),
            Self::Exact(button) => button,
            Self::Portal => return None,
        })
    }
}

impl FromStr for Ingredient {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Ok(match normalized(text).as_str() {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "x" => Self::Multiply,
            "/" => Self::Divide,
            "x^" | "^" => Self::Power,
            "digits" => Self::Append,
            "=>" => Self::Replace,
            "cut" => Self::Cut,
            "[+]" => Self::Grow,
            "portal" => Self::Portal,
            "recall" => return Err(LevelError::RecallListed),
            _ => Self::Exact(text.parse()?),
        })
    }
}
