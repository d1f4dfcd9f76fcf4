//! What each button does to the display.

#![deny(clippy::wildcard_enum_match_arm)]

use self::Button::*;
use super::{Digits, fits_display};

/// A key of the calculator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Button {
    Add(i32),
    Subtract(i32),
    Multiply(i32),
    Divide(i32),
    Power(u32),
    Negate,
    Append(Digits),
    Backspace,
    Replace(Digits, Digits),
    Reverse,
    Sum,
    ShiftLeft,
    ShiftRight,
    Mirror,
    Inv10,
    SortAscending,
    SortDescending,
    Cut(Digits),
    Grow(i32),
    Store,
    /// The key that comes with `Store`. A level never lists it as a button.
    Recall,
}

/// Why a press is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PressError {
    #[error("the result would not fit the six-digit display")]
    DoesNotFit,
    #[error("the division would leave a remainder of {remainder}")]
    Inexact { remainder: u32 },
    #[error("the memory is empty")]
    MemoryEmpty,
    #[error("the memory holds a negative number")]
    MemoryNegative,
    #[error("a button's number would grow past six digits")]
    Overgrown,
}

impl Button {
    /// Returns the next display, before any portal. `[+]` and `Store` leave it as it is.
    #[inline]
    pub fn compute(self, display: i32, memory: Option<i32>) -> Result<i32, PressError> {
        let number = i64::from(display);
        let digits = || Digits::of(display.unsigned_abs());
        let signed = |size: i64| if display < 0 { -size } else { size };
        let result = match self {
            Add(n) => number + i64::from(n),
            Subtract(n) => number - i64::from(n),
            Multiply(n) => number * i64::from(n),
            Divide(n) if display.checked_rem(n) == Some(0) => (display / n).into(),
            Divide(n) => {
                let remainder = display.checked_rem(n).unwrap_or(display).unsigned_abs();
                return Err(PressError::Inexact { remainder });
            }
            Power(n) => number.saturating_pow(n),
            Negate => -number,
            Append(more) => signed(more.written_after(number.abs())),
            Backspace => number / 10,
            Replace(old, new) => signed(digits().replaced(old, new)),
            Reverse => signed(digits().reversed().value().into()),
            Sum => signed(digits().right_to_left().sum::<u32>().into()),
            ShiftLeft => signed(digits().rotated_left().into()),
            ShiftRight => signed(digits().rotated_right().into()),
            Mirror => signed(digits().reversed().written_after(number.abs())),
            Inv10 => signed(digits().tens_complement().into()),
            SortAscending => signed(digits().sorted().value().into()),
            SortDescending => signed(digits().sorted().reversed().value().into()),
            Cut(old) => signed(digits().replaced(old, Digits::NONE)),
            Grow(_) | Store => number,
            Recall => {
                let stored = memory.ok_or(PressError::MemoryEmpty)?;
                let stored = u32::try_from(stored).map_err(|_| PressError::MemoryNegative)?;
                signed(Digits::of(stored).written_after(number.abs()))
            }
        };
        if fits_display(result) { Ok(result as i32) } else { Err(PressError::DoesNotFit) }
    }

    /// Returns the absolute value of the number on this button, if `[+]` makes that number grow.
    pub fn growing_number(self) -> Option<i32> {
        match self {
            Add(n) | Subtract(n) | Multiply(n) | Divide(n) => Some(n.abs()),
            Append(digits) => Some(digits.value() as i32),
            Power(_) | Negate | Backspace | Replace(..) | Reverse | Sum | ShiftLeft
            | ShiftRight | Mirror | Inv10 | SortAscending | SortDescending | Cut(_) | Grow(_)
            | Store | Recall => None,
        }
    }

    /// Returns this button as it reads after `[+]` presses that add up to `growth`.
    #[inline]
    pub fn grown(self, growth: i32) -> Self {
        if growth == 0 {
            return self;
        }
        let from_zero = |n: i32| if n < 0 { n - growth } else { n + growth };
        match self {
            Add(n) => Add(from_zero(n)),
            Subtract(n) => Subtract(from_zero(n)),
            Multiply(n) => Multiply(from_zero(n)),
            Divide(n) => Divide(from_zero(n)),
            Append(digits) => Append(Digits::of(digits.value() + growth.unsigned_abs())),
            Power(_) | Negate | Backspace | Replace(..) | Reverse | Sum | ShiftLeft
            | ShiftRight | Mirror | Inv10 | SortAscending | SortDescending | Cut(_) | Grow(_)
            | Store | Recall => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(display: i32, label: &str) -> Result<i32, PressError> {
        label.parse::<Button>().unwrap().compute(display, None)
    }

    #[test]
    fn each_button_does_what_the_manual_says() {
        for (display, label, expected) in [
            (4, "+3", 7),
            (1, "-2", -1),
            (5, "x4", 20),
            (5, "x-3", -15),
            (15, "/5", 3),
            (8, "/-2", -4),
            (-3, "x^2", 9),
            (-3, "x^3", -27),
            (5, "+/-", -5),
            (-12, "3", -123),
            (0, "05", 5),
            (1, "05", 105),
            (-7, "<<", 0),
            (-123, "<<", -12),
            (111, "11=>2", 21),
            (312, "31=>00", 2),
            (1005, "00=>7", 175),
            (5, "05=>1", 5),
            (120, "Reverse", 21),
            (-45, "SUM", -9),
            (102, "<Shift", 21),
            (120, "Shift>", 12),
            (-12, "Mirror", -1221),
            (10, "Mirror", 1001),
            (905, "Inv10", 105),
            (-3102, "Sort>", -123),
            (-3102, "Sort<", -3210),
            (-1213, "Cut1", -23),
            (1121, "Cut12", 11),
            (105, "Cut1", 5),
            (-44, "Cut4", 0),
            (-1, "x^999999", -1),
        ] {
            assert_eq!(press(display, label), Ok(expected), "{display} {label}");
        }
    }

    #[test]
    fn an_illegal_press_gives_its_reason() {
        assert_eq!(press(17, "/5"), Err(PressError::Inexact { remainder: 2 }));
        assert_eq!(press(-17, "/5"), Err(PressError::Inexact { remainder: 2 }));
        for (display, label) in [
            (1234, "Mirror"),
            (999_999, "+1"),
            (-999_999, "-1"),
            (-2, "x^999999"),
            (-111_111, "1=>999999"),
        ] {
            assert_eq!(press(display, label), Err(PressError::DoesNotFit), "{display} {label}");
        }
        assert_eq!(Button::Recall.compute(1, None), Err(PressError::MemoryEmpty));
        assert_eq!(Button::Recall.compute(1, Some(-1)), Err(PressError::MemoryNegative));
    }

    #[test]
    fn numbers_grow_away_from_zero() {
        let grown = |label: &str| label.parse::<Button>().unwrap().grown(1).to_string();
        let labels = ["+2", "-2", "x-3", "/2", "9", "05", "x^2", "1=>2", "[+]1"];
        assert_eq!(labels.map(grown), ["+3", "-3", "x-4", "/3", "10", "6", "x^2", "1=>2", "[+]1"]);
    }
}
