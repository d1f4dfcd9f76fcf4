//! Everything that a press can change, packed into one word so that a search can hold millions.

use super::{Button, MAX_NUMBER};

/// From the low bits up: the display plus `MAX_NUMBER`; the memory likewise and plus one, or 0 if
/// it is empty; the growth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position(u64);

const FIELD_BITS: u32 = 21;
const FIELD: u64 = (1 << FIELD_BITS) - 1;

const DISPLAY: u32 = 0;
const MEMORY: u32 = FIELD_BITS;
const GROWTH: u32 = 2 * FIELD_BITS;

impl Position {
    /// The positions with no memory or growth are exactly the words below this.
    pub(super) const FRESH_COUNT: usize = 2 * MAX_NUMBER as usize + 1;

    /// A fresh calculator. `display` must fit.
    pub(super) fn showing(display: i32) -> Self {
        Self(0).with_display(display)
    }

    pub fn display(self) -> i32 {
        self.field(DISPLAY) - MAX_NUMBER
    }

    pub fn memory(self) -> Option<i32> {
        (self.field(MEMORY) != 0).then(|| self.field(MEMORY) - 1 - MAX_NUMBER)
    }

    /// What the `[+]` presses so far add up to.
    pub(super) fn growth(self) -> i32 {
        self.field(GROWTH)
    }

    /// A key as it reads now, after any `[+]`.
    pub fn label(self, key: Button) -> Button {
        key.grown(self.growth())
    }

    pub(super) fn with_display(self, display: i32) -> Self {
        self.with_field(DISPLAY, display + MAX_NUMBER)
    }

    pub(super) fn stored(self) -> Self {
        self.with_field(MEMORY, self.field(DISPLAY) + 1)
    }

    pub(super) fn with_growth(self, growth: i32) -> Self {
        self.with_field(GROWTH, growth)
    }

    /// The high and the low half of the word.
    pub(super) fn halves(self) -> (u32, u32) {
        ((self.0 >> 32) as u32, self.0 as u32)
    }

    fn field(self, shift: u32) -> i32 {
        (self.0 >> shift & FIELD) as i32
    }

    fn with_field(self, shift: u32, value: i32) -> Self {
        Self(self.0 & !(FIELD << shift) | (value as u64) << shift)
    }
}
