//! What makes a sound level dull, and what makes two levels the same puzzle.

use foldhash::HashSet;

use super::proof::gcd;
use super::{Button, Level, Portal, Solution};

/// The orders of a solution's presses are tried up to this many positions.
const MAX_POSITIONS: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dullness {
    /// Pressing this key again and again is as short as any solution.
    OneKey(Button),
    /// A shortest solution has several keys, and works in every order.
    AnyOrder,
}

/// What a level has in common with itself on another scale, and with other ops.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    start: i32,
    target: i32,
    buttons: Vec<Button>,
    portal: Option<(u32, u32)>,
}

impl Level {
    pub(crate) fn dullness(&self, solution: &Solution) -> Option<Dullness> {
        let presses = solution.presses();
        if presses < 2 {
            return None;
        }
        let is_enough = |&key: &Button| {
            let end = (0..presses).try_fold(self.start(), |at, _| self.keypad().press(at, key));
            end.is_ok_and(|end| end.display() == self.target())
        };
        match self.keypad().buttons().find(is_enough) {
            Some(key) => Some(Dullness::OneKey(key)),
            None => self.works_in_any_order(solution.keys()).then_some(Dullness::AnyOrder),
        }
    }

    fn works_in_any_order(&self, presses: &[Button]) -> bool {
        let is_addition = |key: &Button| matches!(key, Button::Add(_) | Button::Subtract(_));
        if presses.iter().all(is_addition) && self.keypad().portal().is_none() {
            return true;
        }
        let keys = self.keypad().keys();
        let counts: Vec<_> =
            keys.iter().map(|key| presses.iter().filter(|it| *it == key).count()).collect();
        let (mut open, mut seen) = (vec![(self.start(), counts)], HashSet::default());
        while let Some((position, left)) = open.pop() {
            let is_done = left.iter().all(|&count| count == 0);
            if is_done && position.display() != self.target() || seen.len() > MAX_POSITIONS {
                return false;
            }
            for index in (0..keys.len()).filter(|&index| left[index] > 0) {
                let Ok(next) = self.keypad().press(position, keys[index]) else { return false };
                let mut left = left.clone();
                left[index] -= 1;
                if seen.insert((next, left.clone())) {
                    open.push((next, left));
                }
            }
        }
        true
    }

    /// Returns the level on its smallest scale. One that works on digits has no other scale.
    pub(crate) fn pattern(&self) -> Pattern {
        use Button::*;
        let (start, keypad) = (self.start().display(), self.keypad());
        let addend = |button| match button {
            Add(n) => Some(n),
            Subtract(n) => Some(-n),
            _ => None,
        };
        let is_linear = |it| addend(it).is_some() || matches!(it, Multiply(_) | Divide(_) | Negate);
        let mut scale = 1;
        if keypad.portal().is_none() && keypad.buttons().all(is_linear) {
            let numbers =
                [start, self.target()].into_iter().chain(keypad.buttons().filter_map(addend));
            let size = numbers.fold(0, |size, number| gcd(size, number.abs().into())).max(1) as i32;
            scale = if (start, self.target()) < (0, 0) { -size } else { size };
        }
        let scaled = |button| addend(button).map_or(button, |n| Add(n / scale));
        let mut buttons: Vec<_> = keypad.buttons().map(scaled).collect();
        buttons.sort_unstable();
        let portal = keypad.portal().map(|it: Portal| (it.entry(), it.exit()));
        Pattern { start: start / scale, target: self.target() / scale, buttons, portal }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::calculator::Solver;
    use crate::rules::formula::Goal;

    fn level(start: i64, target: i64, buttons: &str) -> Level {
        Level::parse(Goal { start, target, ops: 9.try_into().unwrap() }, buttons, None).unwrap()
    }

    #[test]
    fn a_level_is_dull_if_one_key_or_any_order_does() {
        for (start, target, buttons, expected) in [
            (0, 25, "+5", Some(Dullness::OneKey(Button::Add(5)))),
            (1, 1000, "+9 x10", Some(Dullness::OneKey(Button::Multiply(10)))),
            (0, 17, "+3 +4", Some(Dullness::AnyOrder)),
            (1, -12, "x2 x3 +/-", Some(Dullness::AnyOrder)),
            (12, 21, "Reverse", None),
            (0, 12, "+1 +2 x4", None),
            // Dividing first would leave a remainder.
            (2, 3, "x6 /4", None),
            (0, 12, "1 2", None),
        ] {
            let level = level(start, target, buttons);
            let solution = Solver::default().solve(&level).unwrap().unwrap();
            assert_eq!(level.dullness(&solution), expected, "{buttons}");
        }
    }

    #[test]
    fn only_arithmetic_has_a_scale() {
        let pattern = |start, target, buttons| level(start, target, buttons).pattern();
        assert_eq!(pattern(0, 80, "+30 +20"), pattern(0, 8, "+2 +3"));
        assert_eq!(pattern(-2, -14, "x3 +4"), pattern(1, 7, "-2 x3"));
        assert_ne!(pattern(0, 80, "+20 x30"), pattern(0, 8, "+2 x3"));
        assert_ne!(pattern(0, 80, "+20 Reverse"), pattern(0, 8, "+2 Reverse"));
    }
}
