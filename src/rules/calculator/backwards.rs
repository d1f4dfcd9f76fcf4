//! Runs a button backwards: lists the displays that it turns into a given one.

// A button that is forgotten here would make levels look unsolvable.
#![deny(clippy::wildcard_enum_match_arm)]

use super::Button::{self, *};
use super::{Digits, fits_display};

/// The largest result that `SUM` can give.
const MAX_SUM: i32 = 9 * Digits::MAX_LENGTH as i32;

impl Button {
    /// Returns the button that undoes this one on every display, if there is one.
    #[inline]
    pub(super) fn inverse(self) -> Option<Self> {
        match self {
            Add(n) => Some(Subtract(n)),
            Subtract(n) => Some(Add(n)),
            Multiply(n) => (n != 0).then_some(Divide(n)),
            Divide(n) => Some(Multiply(n)),
            Negate => Some(Negate),
            Power(_) | Append(_) | Backspace | Replace(..) | Reverse | Sum | ShiftLeft
            | ShiftRight | Mirror | Inv10 | SortAscending | SortDescending | Cut(_) | Grow(_)
            | Store | Recall => None,
        }
    }

    /// Returns whether few enough displays lead to `display` for `sources` to list them.
    pub fn has_few_sources(self, display: i32) -> bool {
        match self {
            Sum => display.abs() > MAX_SUM,
            Multiply(n) => n != 0,
            SortAscending | SortDescending | Cut(_) | Grow(_) | Store | Recall => false,
            Add(_) | Subtract(_) | Divide(_) | Power(_) | Negate | Append(_) | Backspace
            | Replace(..) | Reverse | ShiftLeft | ShiftRight | Mirror | Inv10 => true,
        }
    }

    /// Calls `found` once with each display that this button turns into `display`. It finds nothing
    /// unless `has_few_sources` holds.
    #[inline]
    pub fn sources(self, display: i32, mut found: impl FnMut(i32)) {
        let Some(inverse) = self.inverse() else { return self.digit_sources(display, &mut found) };
        if let Ok(source) = inverse.compute(display, None) {
            found(source);
        }
    }

    fn digit_sources(self, display: i32, found: &mut dyn FnMut(i32)) {
        let mut check = |source: i32| {
            if self.compute(source, None) == Ok(display) {
                found(source);
            }
        };
        self.candidates(Digits::of(display.unsigned_abs()), &mut |size| {
            if !fits_display(size) {
                return;
            }
            let size = size as i32;
            // These buttons keep the sign, except that 0 has none and an even power drops it.
            if display >= 0 {
                check(size);
            }
            if size > 0 && (display <= 0 || matches!(self, Power(_))) {
                check(-size);
            }
        });
    }

    /// Calls `found` once with each absolute value that could lead to these digits, and perhaps
    /// with some that do not.
    fn candidates(self, digits: Digits, found: &mut dyn FnMut(i64)) {
        let size = i64::from(digits.value());
        // A press may have dropped leading zeros, so each number of them is put back in turn.
        let mut unpad = |undo: fn(Digits) -> u32| {
            for padded in digits.paddings() {
                let source = undo(padded);
                if Digits::of(source).length() == padded.length() {
                    found(source.into());
                }
            }
        };
        match self {
            Reverse => unpad(|padded| padded.reversed().value()),
            ShiftLeft => unpad(Digits::rotated_right),
            ShiftRight => unpad(Digits::rotated_left),
            Power(n) => found((size as f64).powf(1.0 / f64::from(n)).round() as i64),
            Append(end) => found(size / end.scale()),
            Backspace => (size * 10..size * 10 + 10).for_each(found),
            Mirror => found(size / 10_i64.pow(digits.length() / 2)),
            Inv10 => found(digits.tens_complement().into()),
            Replace(old, new) => {
                let mut sizes = Vec::new();
                unreplace(size, old, new, 0, 1, &mut sizes);
                sizes.sort_unstable();
                sizes.dedup();
                sizes.into_iter().for_each(found);
            }
            // These have an inverse, or too many sources, or none at all.
            Add(_) | Subtract(_) | Multiply(_) | Divide(_) | Negate | Sum | SortAscending
            | SortDescending | Cut(_) | Grow(_) | Store | Recall => {}
        }
    }
}

/// Collects in `sizes` the numbers that replacing `old` by `new` could turn into `rest`. It reads
/// `rest` from the right, where each digit was either left alone or is the end of a `new`. `tail`
/// is the end of the source so far, and `scale` is the place value just before it.
fn unreplace(rest: i64, old: Digits, new: Digits, tail: i64, scale: i64, sizes: &mut Vec<i64>) {
    if !fits_display(scale - 1) {
        return;
    }
    if rest == 0 {
        sizes.push(tail);
    }
    unreplace(rest / 10, old, new, tail + rest % 10 * scale, scale * 10, sizes);
    if rest % new.scale() == i64::from(new.value()) {
        let tail = tail + i64::from(old.value()) * scale;
        unreplace(rest / new.scale(), old, new, tail, scale * old.scale(), sizes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::calculator::{MAX_NUMBER, split_list};

    #[test]
    fn sources_are_exactly_the_displays_that_lead_there() {
        let labels = "+7 -3 x-2 /3 +/- x^2 x^3 x^20 0 05 12 << Reverse <Shift Shift> Mirror Inv10 \
                      1=>2 11=>1 0=>10 31=>00 5=>0 x0 SUM Sort> Sort< Cut1 [+]1 Store Recall";
        for button in split_list(labels).map(|label| label.parse::<Button>().unwrap()) {
            let in_sample =
                |to: i32| (to.abs() < 1300 || to % 97 == 0) && button.has_few_sources(to);
            let displays = -MAX_NUMBER..=MAX_NUMBER;
            let presses =
                displays.clone().filter_map(|from| Some((button.compute(from, None).ok()?, from)));
            let mut expected: Vec<_> = presses.filter(|&(to, _)| in_sample(to)).collect();
            let mut listed = Vec::new();
            for to in displays.filter(|&to| in_sample(to)) {
                button.sources(to, |from| listed.push((to, from)));
            }
            expected.sort_unstable();
            listed.sort_unstable();
            assert!(listed == expected, "{button}");
        }
    }
}
