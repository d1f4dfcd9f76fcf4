//! Plays a level on remainders instead of numbers, to find what the display can never show.
//!
//! Where a press has several possible results, all are taken, so the classes found may be too
//! many and are never too few.

use super::{Button, Keypad, Portal, Position};

/// A sign, and the remainder of the size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Class {
    pub is_negative: bool,
    pub size: i64,
}

/// Arithmetic on the classes of one modulus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Modulus(pub i64);

const BOTH_SIGNS: [bool; 2] = [false, true];

impl Modulus {
    pub fn class_of(self, number: i32) -> Class {
        Class { is_negative: number < 0, size: i64::from(number).abs() % self.0 }
    }

    /// From 0 up, also for a negative number: -1 leaves 2 by 3.
    pub fn remainder(self, class: Class) -> i64 {
        if class.is_negative { -class.size } else { class.size }.rem_euclid(self.0)
    }

    /// The classes that the keys can compute from `from` on, or `None` once `is_enough` of one.
    pub fn reachable(
        self,
        keypad: &Keypad,
        from: Position,
        is_enough: impl Fn(Class) -> bool,
    ) -> Option<Vec<Class>> {
        let keys = self.grown_keys(keypad, from);
        let (start, memory) =
            (self.class_of(from.display()), from.memory().map(|n| self.class_of(n)));
        let mut reached: Vec<Class> = Vec::new();
        loop {
            let count = reached.len();
            let shown: Vec<_> = reached.iter().copied().chain([start]).collect();
            let storable = shown.iter().chain(&memory).filter(|class| !class.is_negative);
            let mut keep = |class| {
                if !reached.contains(&class) {
                    reached.push(class);
                }
            };
            let mut pass = |class| self.through_portal(class, keypad.portal(), &mut keep);
            for (&class, &(key, has_grown)) in
                shown.iter().flat_map(|c| keys.iter().map(move |k| (c, k)))
            {
                match key {
                    Button::Recall => {
                        storable
                            .clone()
                            .for_each(|end| self.append_any_length(class, end.size, &mut pass));
                    }
                    Button::Append(end) if has_grown => {
                        self.append_any_length(class, end.value().into(), &mut pass);
                    }
                    _ => self.press(key, class, &mut pass),
                }
            }
            if reached.iter().any(|&class| is_enough(class)) {
                return None;
            } else if reached.len() == count {
                return Some(reached);
            }
        }
    }

    /// Each key with every remainder that `[+]` can give its number, and whether `[+]` acts on it.
    fn grown_keys(self, keypad: &Keypad, from: Position) -> Vec<(Button, bool)> {
        let steps = keypad.keys().iter().filter_map(|&key| match key {
            Button::Grow(step @ 1..) => Some(i64::from(step)),
            _ => None,
        });
        let step = steps.reduce(gcd).map(|step| gcd(step, self.0));
        let mut keys: Vec<_> = keypad.keys().iter().map(|&key| (from.label(key), false)).collect();
        for growth in step.into_iter().flat_map(|step| (step..=self.0).step_by(step as usize)) {
            let growing = keypad.keys().iter().filter(|key| key.growing_number().is_some());
            keys.extend(growing.map(|&key| (from.label(key).grown(growth as i32), true)));
        }
        keys
    }

    fn press(self, key: Button, class: Class, found: &mut dyn FnMut(Class)) {
        let Class { is_negative, size } = class;
        let number = self.remainder(class);
        // Each sign that the result may have, with its remainder.
        let mut signed = |signs: &[bool], number: i64| {
            for &is_negative in signs {
                let size = if is_negative { -number } else { number }.rem_euclid(self.0);
                found(Class { is_negative, size });
            }
        };
        match key {
            Button::Add(n) => {
                signed(&BOTH_SIGNS[..=usize::from(is_negative)], number + i64::from(n))
            }
            Button::Subtract(n) => {
                signed(&BOTH_SIGNS[usize::from(is_negative)..], number - i64::from(n))
            }
            Button::Multiply(0) => signed(&[false], 0),
            Button::Multiply(n) => self.scaled(class, n < 0, size * i64::from(n.abs()), found),
            Button::Negate => self.scaled(class, true, size, found),
            Button::Divide(n) => {
                let quotients = (0..self.0).filter(|q| q * i64::from(n.abs()) % self.0 == size);
                quotients.for_each(|quotient| self.scaled(class, n < 0, quotient, found));
            }
            Button::Power(n) => {
                found(Class { is_negative: is_negative && n % 2 == 1, size: self.power(size, n) });
            }
            Button::Append(end) => found(Class { size: end.written_after(size) % self.0, ..class }),
            Button::Grow(_) | Button::Store | Button::Recall => {}
            _ => {
                let sizes = (0..self.0).filter(|&after| self.digits_allow(key, size, after));
                let can_vanish =
                    matches!(key, Button::Backspace | Button::Replace(..) | Button::Cut(_));
                for size in sizes {
                    found(Class { size, ..class });
                    if can_vanish && size == 0 {
                        found(self.class_of(0));
                    }
                }
            }
        }
    }

    /// After `x`, `/` or `+/-`. The class of 0 may hold 0 itself, which stays 0.
    fn scaled(self, class: Class, flips: bool, size: i64, found: &mut dyn FnMut(Class)) {
        found(Class { is_negative: class.is_negative != flips, size: size % self.0 });
        if class == self.class_of(0) {
            found(class);
        }
    }

    /// Whether a button that rearranges digits can turn a size like `before` into one like `after`.
    fn digits_allow(self, key: Button, before: i64, after: i64) -> bool {
        let is_like = |size: i64, divisor: i64| (after - size) % gcd(self.0, divisor) == 0;
        // A number leaves the same remainder by 9 as the sum of its digits, and by 11 as their
        // sum with alternating signs.
        match key {
            Button::Reverse => is_like(before, 9) && (is_like(before, 11) || is_like(-before, 11)),
            Button::Sum
            | Button::ShiftLeft
            | Button::ShiftRight
            | Button::SortAscending
            | Button::SortDescending => is_like(before, 9),
            Button::Mirror => is_like(2 * before, 9) && is_like(0, 11),
            Button::Inv10 => is_like(-before, 10),
            Button::Cut(old) => is_like(before, gcd(9, old.value().into())),
            Button::Replace(old, new) => {
                let [from, to] = [old, new].map(|digits| i64::from(digits.value()));
                let may_end_in_match = (before - from) % gcd(self.0, 10) == 0;
                let shifts_digits = old.length() != new.length();
                is_like(before, gcd(to - from, if shifts_digits { 9 } else { 0 }))
                    && (is_like(before, 10) || may_end_in_match && is_like(to, 10))
            }
            _ => true,
        }
    }

    fn append_any_length(self, class: Class, end: i64, found: &mut dyn FnMut(Class)) {
        for length in 1..=6 {
            found(Class { size: (class.size * 10_i64.pow(length) + end) % self.0, ..class });
        }
    }

    /// A portal keeps the remainder by 9, and the digits below its exit.
    fn through_portal(self, class: Class, portal: Option<Portal>, found: &mut dyn FnMut(Class)) {
        let step = portal.map_or(self.0, |portal| gcd(self.0, 9 * 10_i64.pow(portal.exit() - 1)));
        let sizes = (class.size % step..self.0).step_by(step as usize);
        sizes.for_each(|size| found(Class { size, ..class }));
    }

    fn power(self, size: i64, exponent: u32) -> i64 {
        if exponent == 0 {
            return 1 % self.0;
        }
        self.power(size, exponent / 2).pow(2) * size.pow(exponent % 2) % self.0
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
