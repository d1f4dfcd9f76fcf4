//! Numbers as strings of digits, without the cost of text.

use std::fmt;

/// Up to six digits. Leading zeros count: `05` is not `5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digits {
    value: u32,
    length: u32,
}

const POWERS_OF_TEN: [u32; 7] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000];

impl Digits {
    pub const MAX_LENGTH: u32 = 6;

    /// The empty string of digits, which `Cut` puts in the place of a match.
    pub(super) const NONE: Self = Self { value: 0, length: 0 };

    /// Returns the digits of a number that fits the display.
    pub fn of(value: u32) -> Self {
        Self { value, length: value.checked_ilog10().unwrap_or(0) + 1 }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let is_digits = text.len() <= Self::MAX_LENGTH as usize
            && text.bytes().all(|byte| byte.is_ascii_digit());
        let value = text.parse().ok().filter(|_| is_digits)?;
        Some(Self { value, length: text.len() as u32 })
    }

    pub fn value(self) -> u32 {
        self.value
    }

    pub(super) fn length(self) -> u32 {
        self.length
    }

    /// Returns these digits with each number of leading zeros that fits the display.
    pub(super) fn paddings(self) -> impl Iterator<Item = Self> {
        (self.length..=Self::MAX_LENGTH).map(move |length| Self { length, ..self })
    }

    /// Returns the value of a 1 written just before these digits.
    pub(super) fn scale(self) -> i64 {
        POWERS_OF_TEN[self.length as usize].into()
    }

    /// Returns `number` with these digits appended.
    pub fn written_after(self, number: i64) -> i64 {
        number.saturating_mul(self.scale()).saturating_add(self.value.into())
    }

    pub fn right_to_left(self) -> impl Iterator<Item = u32> {
        let mut rest = self.value;
        (0..self.length).map(move |_| {
            let digit = rest % 10;
            rest /= 10;
            digit
        })
    }

    pub fn reversed(self) -> Self {
        Self { value: self.right_to_left().fold(0, |number, digit| number * 10 + digit), ..self }
    }

    /// Returns the digits in rising order.
    pub fn sorted(self) -> Self {
        // The spare places are zeros, which sort to the front and add nothing.
        let mut digits = [0; Self::MAX_LENGTH as usize];
        digits.iter_mut().zip(self.right_to_left()).for_each(|(place, digit)| *place = digit);
        digits.sort_unstable();
        Self { value: digits.into_iter().fold(0, |number, digit| number * 10 + digit), ..self }
    }

    pub fn rotated_left(self) -> u32 {
        let first_place = POWERS_OF_TEN[self.length as usize - 1];
        self.value % first_place * 10 + self.value / first_place
    }

    pub fn rotated_right(self) -> u32 {
        self.value % 10 * POWERS_OF_TEN[self.length as usize - 1] + self.value / 10
    }

    /// Returns the number with each digit `d` other than 0 replaced by `10 - d`.
    pub fn tens_complement(self) -> u32 {
        self.right_to_left()
            .zip(POWERS_OF_TEN)
            .map(|(digit, place)| (10 - digit) % 10 * place)
            .sum()
    }

    /// Returns the number with every `old` replaced by `new`, matching from the left.
    pub fn replaced(self, old: Self, new: Self) -> i64 {
        let (mut rest, mut result) = (self, 0);
        while rest.length > 0 {
            let is_match = rest.length >= old.length && rest.split(old.length).0 == old;
            let (head, tail) = rest.split(if is_match { old.length } else { 1 });
            result = if is_match { new } else { head }.written_after(result);
            rest = tail;
        }
        result
    }

    fn split(self, head_length: u32) -> (Self, Self) {
        let length = self.length - head_length;
        let scale = POWERS_OF_TEN[length as usize];
        (
            Self { value: self.value / scale, length: head_length },
            Self { value: self.value % scale, length },
        )
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:01$}", self.value, self.length as usize)
    }
}
