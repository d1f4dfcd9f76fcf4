//! Runs a button backwards: lists the displays that it turns into a given one.

use super::{Button, Digits, Keypad, fits_display};

/// No display leads by `SUM` to a larger one.
const MAX_SUM: i32 = 9 * Digits::MAX_LENGTH as i32;

impl Button {
    /// Whether at most one display leads to any other.
    pub(super) fn is_invertible(self) -> bool {
        use Button::*;
        matches!(self, Add(_) | Subtract(_) | Multiply(..=-1 | 1..) | Divide(_) | Negate)
    }

    /// Whether few enough displays lead to `display` for `sources` to list them.
    pub fn has_few_sources(self, display: i32) -> bool {
        use Button::*;
        match self {
            Sum => display.abs() > MAX_SUM,
            Multiply(0) | SortAscending | SortDescending | Cut(_) | Grow(_) | Store | Recall => {
                false
            }
            _ => true,
        }
    }

    /// Gives `found` each display that this button turns into `display`, once. It gives none
    /// unless the button `has_few_sources`.
    #[inline]
    pub fn sources(self, display: i32, mut found: impl FnMut(i32)) {
        let inverse = match self {
            Self::Add(n) => Self::Subtract(n),
            Self::Subtract(n) => Self::Add(n),
            Self::Multiply(n) => Self::Divide(n),
            Self::Divide(n) => Self::Multiply(n),
            Self::Negate => Self::Negate,
            _ => return self.digit_sources(display, &mut found),
        };
        inverse.compute(display, None).into_iter().for_each(found);
    }

    fn digit_sources(self, display: i32, found: &mut dyn FnMut(i32)) {
        let mut check = |source: i32| {
            if self.compute(source, None) == Ok(display) {
                found(source);
            }
        };
        self.candidates(Digits::of(display.unsigned_abs()), &mut |size| {
            let Some(size) = fits_display(size).then_some(size as i32) else { return };
            // These buttons keep the sign, except that 0 has none and an even power drops it.
            if display >= 0 {
                check(size);
            }
            if size > 0 && (display <= 0 || matches!(self, Self::Power(_))) {
                check(-size);
            }
        });
    }

    /// Every size that could lead to these digits, each once, and perhaps some that do not.
    fn candidates(self, digits: Digits, found: &mut dyn FnMut(i64)) {
        let size = i64::from(digits.value());
        // The leading zeros that a press may have dropped.
        let mut unpad = |undo: fn(Digits) -> u32| {
            for padded in digits.paddings() {
                let source = undo(padded);
                if Digits::of(source).length() == padded.length() {
                    found(source.into());
                }
            }
        };
        match self {
            Self::Reverse => unpad(|padded| padded.reversed().value()),
            Self::ShiftLeft => unpad(Digits::rotated_right),
            Self::ShiftRight => unpad(Digits::rotated_left),
            Self::Power(n) => found((size as f64).powf(1.0 / f64::from(n)).round() as i64),
            Self::Append(end) => found(size / i64::from(end.scale())),
            Self::Backspace => (size * 10..size * 10 + 10).for_each(found),
            Self::Mirror => found(size / 10_i64.pow(digits.length() / 2)),
            Self::Inv10 => found(digits.tens_complement().into()),
            Self::Replace(old, new) => {
                let mut sizes = Vec::new();
                unreplace(size, (old, new), (0, 1), &mut sizes);
                sizes.sort_unstable();
                sizes.dedup();
                sizes.into_iter().for_each(found);
            }
            _ => {}
        }
    }
}

/// Reads `rest` from the right. Each digit was either left alone or is the end of a `new`.
/// `tail` is the end of the source so far, and `scale` the place before it.
fn unreplace(
    rest: i64,
    (old, new): (Digits, Digits),
    (tail, scale): (i64, i64),
    sizes: &mut Vec<i64>,
) {
    if !fits_display(scale - 1) {
        return;
    }
    if rest == 0 {
        sizes.push(tail);
    }
    unreplace(rest / 10, (old, new), (tail + rest % 10 * scale, scale * 10), sizes);
    let [old_value, old_scale, new_value, new_scale] =
        [old.value(), old.scale(), new.value(), new.scale()].map(i64::from);
    if rest % new_scale == new_value {
        unreplace(
            rest / new_scale,
            (old, new),
            (tail + old_value * scale, scale * old_scale),
            sizes,
        );
    }
}

impl Keypad {
    /// Whether every key passes `test`. A portal has too many sources to be run backwards.
    pub fn runs_backwards(&self, test: impl Fn(Button) -> bool) -> bool {
        self.portal().is_none() && self.keys().iter().all(|&key| test(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::calculator::{MAX_NUMBER, split_list};

    #[test]
    fn sources_are_exactly_the_displays_that_lead_there() {
        let labels = "+7 -3 x-2 /3 +/- x^2 x^3 x^20 0 05 12 << Reverse <Shift Shift> Mirror Inv10 \
                      1=>2 11=>1 0=>10 31=>00 5=>0";
        let in_sample = |display: i32| display.abs() < 1300 || display % 97 == 0;
        for button in split_list(labels).map(|label| label.parse::<Button>().unwrap()) {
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
            assert!(button.has_few_sources(0) && listed == expected, "{button}");
        }
    }
}
