//! What each button does to the display.

use super::{Digits, fits_display};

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
    /// The second key of `Store`; never listed on its own.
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
    /// The next display, before any portal. `[+]` and `Store` leave it as it is.
    #[inline]
    pub fn compute(self, display: i32, memory: Option<i32>) -> Result<i32, PressError> {
        let number = i64::from(display);
        let digits = || Digits::of(display.unsigned_abs());
        let signed = |size: i64| if display < 0 { -size } else { size };
        let result = match self {
            Self::Add(n) => number + i64::from(n),
            Self::Subtract(n) => number - i64::from(n),
            Self::Multiply(n) => number * i64::from(n),
            Self::Divide(n) if display.checked_rem(n) == Some(0) => (display / n).into(),
            Self::Divide(n) => {
                let remainder = display.checked_rem(n).unwrap_or(display).unsigned_abs();
                return Err(PressError::Inexact { remainder });
            }
            Self::Power(n) => number.saturating_pow(n),
            Self::Negate => -number,
            Self::Append(more) => signed(more.written_after(number.abs())),
            Self::Backspace => number / 10,
            Self::Replace(old, new) => signed(digits().replaced(old, new)),
            Self::Reverse => signed(digits().reversed().value().into()),
            Self::Sum => signed(digits().right_to_left().sum::<u32>().into()),
            Self::ShiftLeft => signed(digits().rotated_left().into()),
            Self::ShiftRight => signed(digits().rotated_right().into()),
            Self::Mirror => signed(digits().reversed().written_after(number.abs())),
            Self::Inv10 => signed(digits().tens_complement().into()),
            Self::SortAscending => signed(digits().sorted().value().into()),
            Self::SortDescending => signed(digits().sorted().reversed().value().into()),
            Self::Cut(old) => signed(digits().replaced(old, Digits::NONE)),
            Self::Grow(_) | Self::Store => number,
            Self::Recall => {
                let stored = memory.ok_or(PressError::MemoryEmpty)?;
                let stored = u32::try_from(stored).map_err(|_| PressError::MemoryNegative)?;
                signed(Digits::of(stored).written_after(number.abs()))
            }
        };
        if fits_display(result) { Ok(result as i32) } else { Err(PressError::DoesNotFit) }
    }

    /// The size of the number on this button, if `[+]` makes it grow.
    pub fn growing_number(self) -> Option<i32> {
        match self {
            Self::Add(n) | Self::Subtract(n) | Self::Multiply(n) | Self::Divide(n) => Some(n.abs()),
            Self::Append(digits) => Some(digits.value() as i32),
            _ => None,
        }
    }

    /// This button after `[+]` presses that add up to `growth`.
    #[inline]
    pub fn grown(self, growth: i32) -> Self {
        let from_zero = |n: i32| if n < 0 { n - growth } else { n + growth };
        match self {
            _ if growth == 0 => self,
            Self::Add(n) => Self::Add(from_zero(n)),
            Self::Subtract(n) => Self::Subtract(from_zero(n)),
            Self::Multiply(n) => Self::Multiply(from_zero(n)),
            Self::Divide(n) => Self::Divide(from_zero(n)),
            Self::Append(digits) => {
                Self::Append(Digits::of(digits.value() + growth.unsigned_abs()))
            }
            _ => self,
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
