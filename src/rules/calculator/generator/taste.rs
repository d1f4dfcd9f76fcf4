//! What makes a level look designed: a target with a pattern or a likeness to the start, and a
//! solution with a twist.

use std::cmp::Reverse;

use super::Ingredient;
use crate::rules::calculator::{Button, Level};

/// A reason for a person to notice a target.
#[derive(Debug, Clone, Copy)]
pub struct Charm {
    name: &'static str,
    weight: i32,
}

impl Charm {
    /// Returns the target's charms: at most one pattern, and then at most one likeness to the
    /// start.
    pub fn of(start: i32, target: i32) -> impl Iterator<Item = Self> {
        Self::pattern(target).into_iter().chain(Self::likeness(start, target))
    }

    pub fn pattern(target: i32) -> Option<Self> {
        let charm = |name, weight| Some(Self { name, weight });
        let digits = digits(target);
        let steps_by =
            |digits: &[u8], step| digits.windows(2).all(|two| two[1].wrapping_sub(two[0]) == step);
        if target == 0 {
            charm("zero", 6)
        } else if digits.len() <= 2 {
            None
        } else if steps_by(&digits, 0) {
            charm("one digit repeated", 8)
        } else if steps_by(&digits, 1) || steps_by(&digits, u8::MAX) {
            charm("counts up or down", 8)
        } else if target % 10_i32.pow(2.max(digits.len() as u32 - 2)) == 0 {
            charm("round number", 7)
        } else if digits.iter().eq(digits.iter().rev()) {
            charm("palindrome", 6)
        } else if digits.windows(3).all(|three| three[0] == three[2]) {
            charm("two digits in turn", 6)
        } else if steps_by(&sorted(digits), 1) {
            charm("consecutive digits, mixed up", 4)
        } else {
            None
        }
    }

    pub fn likeness(start: i32, target: i32) -> Option<Self> {
        let charm = |name, weight| Some(Self { name, weight });
        let (from, to) = (digits(start), digits(target));
        let changed = from.iter().zip(&to).filter(|(a, b)| a != b).count();
        if start == target || start == 0 {
            None
        } else if start == -target {
            charm("the start negated", 7)
        } else if to.len() > from.len() && to.chunks(from.len()).all(|chunk| chunk == from) {
            charm("the start repeated", 7)
        } else if from.len() == 1 {
            None
        } else if from.iter().eq(to.iter().rev()) {
            charm("the start reversed", 8)
        } else if start.abs_diff(target) == 1 {
            charm("next to the start", 7)
        } else if from.len() >= 3 && from.len() == to.len() && changed == 1 {
            charm("the start, but for one digit", 4)
        } else if sorted(from) == sorted(to) {
            charm("the start shuffled", 6)
        } else {
            None
        }
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}

/// Returns a score that is higher for a more striking target. Among equals, it favours short and
/// positive ones.
pub fn appeal(start: i32, target: i32) -> i32 {
    let length = digits(target).len() as i32;
    let is_tidy = length == 2 && (target % 10 == 0 || target % 11 == 0);
    Charm::of(start, target).map(|charm| charm.weight).sum::<i32>() + i32::from(is_tidy)
        - (length - 4).max(0)
        - 2 * i32::from(target < 0 && start >= 0)
}

/// Sorts the targets, with the most striking first.
pub fn sort_by_appeal(start: i32, targets: &mut [i32]) {
    targets
        .sort_by_cached_key(|&target| (Reverse(appeal(start, target)), target.abs(), target < 0));
}

/// Returns a score that is above 0 for a solution that leads away from the target or mixes its
/// kinds of key, and below 0 for one that repeats one key or stores a zero.
pub fn twist(level: &Level, keys: &[Button]) -> i32 {
    let gap = |display: i32| display.abs_diff(level.target());
    let leads_away =
        level.steps(keys).any(|step| gap(step.after.display()) > gap(level.start().display()));
    let hammers =
        keys.windows(3).filter(|three| three[0] == three[1] && three[1] == three[2]).count();
    let is_arithmetic = |key: &Button| Ingredient::kind_of(*key).is_arithmetic();
    let interleaves = keys.iter().skip_while(|key| is_arithmetic(key)).any(is_arithmetic);
    let stores_zero = level.steps(keys).any(|step| step.after.memory() == Some(0));
    i32::from(leads_away) + i32::from(interleaves) - 2 * hammers as i32 - 4 * i32::from(stores_zero)
}

/// Returns whether some press of `button` does what no simpler button would. `Shift>` on two digits
/// is only a `Reverse`, and teaches nothing.
pub fn is_demonstrated(button: Button, level: &Level, keys: &[Button]) -> bool {
    let mut presses = level.positions(keys).zip(keys).filter(|&(_, &key)| key == button);
    presses.any(|(before, _)| {
        let result = |key: Button| key.compute(before.display(), None);
        let shown = digits(before.display());
        match button {
            Button::ShiftLeft
            | Button::ShiftRight
            | Button::SortAscending
            | Button::SortDescending => result(button) != result(Button::Reverse),
            Button::Cut(_) => shown.len() > 2 && result(button) != result(Button::Backspace),
            Button::Mirror => shown.iter().ne(shown.iter().rev()),
            Button::Reverse => shown.last() != Some(&b'0'),
            Button::Sum | Button::Inv10 => shown.iter().filter(|&&digit| digit != b'0').count() > 1,
            _ => true,
        }
    })
}

fn digits(number: i32) -> Vec<u8> {
    number.unsigned_abs().to_string().into_bytes()
}

fn sorted(mut digits: Vec<u8>) -> Vec<u8> {
    digits.sort_unstable();
    digits
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU64;

    use super::*;
    use crate::rules::formula::Goal;

    #[test]
    fn a_press_that_a_simpler_button_could_make_shows_nothing() {
        for (label, dull, telling) in [("Shift>", 12, 123), ("Cut3", 123, 132), ("Mirror", 55, 12)]
        {
            let button = label.parse().unwrap();
            let shows = |start| {
                let goal = Goal { start, target: 0, ops: NonZeroU64::MIN };
                is_demonstrated(button, &Level::parse(goal, label, None).unwrap(), &[button])
            };
            assert_eq!((shows(dull), shows(telling)), (false, true), "{label}");
        }
    }

    #[test]
    fn a_target_is_noticed_for_its_pattern_and_for_its_likeness_to_the_start() {
        for (start, target, charms) in [
            (6, 3997, ""),
            (2, 40, ""),
            (2, 123_400, ""),
            (2, -777, "one digit repeated"),
            (2, 3210, "counts up or down"),
            (2, 2500, "round number"),
            (2, 1331, "palindrome"),
            (2, 2435, "consecutive digits, mixed up"),
            (12, 1212, "two digits in turn; the start repeated"),
            (123, 321, "counts up or down; the start reversed"),
            (158, 815, "the start shuffled"),
            (214, 514, "the start, but for one digit"),
            (142, 143, "next to the start"),
            (7, -7, "the start negated"),
        ] {
            let names: Vec<_> = Charm::of(start, target).map(Charm::name).collect();
            assert_eq!(names.join("; "), charms, "{target}");
        }
    }
}
