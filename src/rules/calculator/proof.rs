//! Proves a level impossible without a search, in a way that a person can check.
//!
//! The level is played on remainders instead of numbers. Where a press has several possible
//! results, all are taken, so the classes found may be too many and are never too few.

use std::collections::BTreeSet;
use std::fmt;

use super::Button::{self, *};
use super::{Keypad, Portal, Position};

/// The moduli to try, starting with those that people follow most easily. 10 stands for the last
/// digit, and 1 for the sign.
const MODULI: [i64; 20] = [2, 3, 5, 10, 1, 9, 4, 11, 6, 7, 8, 12, 13, 14, 15, 16, 17, 18, 19, 25];

/// A proof lists at most this many remainders. With more, it names the target's remainder instead.
const MAX_LISTED: usize = 4;

/// A proof that every display which the keys can compute has one of `marks`, and that the target
/// has none. A mark is a remainder, a last digit or a sign.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proof {
    modulus: Modulus,
    marks: BTreeSet<i64>,
    /// Whether the display has such a mark before any press, too.
    holds_now: bool,
    target: i32,
}

impl Proof {
    /// Looks for a proof that no number of presses leads from `from` to `target`. `None` does not
    /// mean that the target can be reached.
    pub fn find(keypad: &Keypad, from: Position, target: i32) -> Option<Self> {
        if from.display() == target {
            return None;
        }
        MODULI.into_iter().map(Modulus).find_map(|modulus| {
            let is_target = |class| modulus.mark(class) == modulus.mark_of(target);
            let classes = modulus.reachable(keypad, from, is_target)?;
            let marks: BTreeSet<_> = classes.into_iter().map(|class| modulus.mark(class)).collect();
            let holds_now = marks.contains(&modulus.mark_of(from.display()));
            (!marks.is_empty()).then_some(Self { modulus, marks, holds_now, target })
        })
    }

    /// Returns whether the same argument shows that no press computes `number`.
    pub fn rules_out(&self, number: i32) -> bool {
        !self.marks.contains(&self.modulus.mark_of(number))
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { modulus: Modulus(by), target, .. } = *self;
        let target_mark = self.modulus.mark_of(target);
        let marks: Vec<_> = self.marks.iter().map(i64::to_string).collect();
        let list = match &marks[..] {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            _ => marks.concat(),
        };
        let made = "new number that the buttons can make";
        let subject = if self.holds_now {
            "Every button keeps the display".to_owned()
        } else {
            format!("Every {made} is")
        };
        // Few people know offhand what a negative number leaves.
        let sum = if target < 0 {
            format!(" ({target} = {} + {target_mark})", i64::from(target) - target_mark)
        } else {
            String::new()
        };
        match (by, target_mark) {
            (1, 0) => write!(f, "{subject} negative, and {target} is not."),
            (1, _) => write!(f, "{subject} at 0 or above, and {target} is negative."),
            (2, 0) => write!(f, "{subject} odd, and {target} is even."),
            (2, _) => write!(f, "{subject} even, and {target} is odd."),
            (10, _) if marks.len() > MAX_LISTED => {
                write!(f, "No {made} ends in {target_mark}, as {target} does.")
            }
            (10, _) => {
                write!(f, "Every {made} ends in {list}, and {target} ends in {target_mark}.")
            }
            _ if list == "0" => write!(f, "{subject} a multiple of {by}, and {target} is not."),
            (_, 0) => write!(f, "No {made} is a multiple of {by}, and {target} is."),
            _ if marks.len() > MAX_LISTED => {
                write!(
                    f,
                    "Divided by {by}, no {made} leaves a remainder of {target_mark}, as {target} does{sum}."
                )
            }
            _ => write!(
                f,
                "Divided by {by}, every {made} leaves a remainder of {list}, and {target} leaves {target_mark}{sum}."
            ),
        }
    }
}

/// A class of numbers: those with one sign, and one remainder of their absolute value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Residue {
    is_negative: bool,
    size: i64,
}

/// Arithmetic on the classes of one modulus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Modulus(i64);

impl Modulus {
    fn class_of(self, number: i32) -> Residue {
        Residue { is_negative: number < 0, size: i64::from(number).abs() % self.0 }
    }

    /// Returns the class's mark: its sign, its last digit or its remainder, depending on the
    /// modulus.
    fn mark(self, class: Residue) -> i64 {
        match self.0 {
            1 => class.is_negative.into(),
            10 => class.size,
            _ => self.remainder(class),
        }
    }

    fn mark_of(self, number: i32) -> i64 {
        self.mark(self.class_of(number))
    }

    /// Returns the remainder, which is never negative: -1 divided by 3 leaves 2.
    fn remainder(self, class: Residue) -> i64 {
        if class.is_negative { -class.size } else { class.size }.rem_euclid(self.0)
    }

    /// Returns the classes that the keys can compute from `from` on, or `None` as soon as
    /// `is_enough` holds for one.
    fn reachable(
        self,
        keypad: &Keypad,
        from: Position,
        is_enough: impl Fn(Residue) -> bool,
    ) -> Option<Vec<Residue>> {
        let keys = self.grown_keys(keypad, from);
        let start = self.class_of(from.display());
        let memory = from.memory().map(|n| self.class_of(n));
        let mut reached: Vec<Residue> = Vec::new();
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
            for &class in &shown {
                for &(key, has_grown) in &keys {
                    match key {
                        Recall => {
                            for end in storable.clone() {
                                self.append_any_length(class, end.size, &mut pass);
                            }
                        }
                        Append(end) if has_grown => {
                            self.append_any_length(class, end.value().into(), &mut pass);
                        }
                        _ => self.press(key, class, &mut pass),
                    }
                }
            }
            if reached.iter().any(|&class| is_enough(class)) {
                return None;
            } else if reached.len() == count {
                return Some(reached);
            }
        }
    }

    /// Returns each key with every remainder that `[+]` can give its number, and whether `[+]` acts
    /// on it.
    fn grown_keys(self, keypad: &Keypad, from: Position) -> Vec<(Button, bool)> {
        let steps = keypad.keys().iter().filter_map(|&key| match key {
            Grow(step @ 1..) => Some(i64::from(step)),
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

    #[deny(clippy::wildcard_enum_match_arm)]
    fn press(self, key: Button, class: Residue, found: &mut dyn FnMut(Residue)) {
        let Residue { is_negative, size } = class;
        let number = self.remainder(class);
        let sizes = (0..self.0).filter(|&after| self.digits_allow(key, size, after));
        let rearranged = sizes.map(|size| Residue { size, ..class });
        // This reports the result's remainder with each sign that the result may have.
        let mut signed = |signs: &[bool], number: i64| {
            for &is_negative in signs {
                let size = if is_negative { -number } else { number }.rem_euclid(self.0);
                found(Residue { is_negative, size });
            }
        };
        match key {
            Add(n) => signed(&[false, is_negative], number + i64::from(n)),
            Subtract(n) => signed(&[is_negative, true], number - i64::from(n)),
            Multiply(0) => signed(&[false], 0),
            Multiply(n) => self.scaled(class, n < 0, size * i64::from(n.abs()), found),
            Negate => self.scaled(class, true, size, found),
            Divide(n) => {
                let quotients = (0..self.0).filter(|q| q * i64::from(n.abs()) % self.0 == size);
                quotients.for_each(|quotient| self.scaled(class, n < 0, quotient, found));
            }
            Power(n) => {
                found(Residue {
                    is_negative: is_negative && n % 2 == 1,
                    size: self.power(size, n),
                });
            }
            Append(end) => found(Residue { size: end.written_after(size) % self.0, ..class }),
            Grow(_) | Store | Recall => {}
            Reverse | Sum | ShiftLeft | ShiftRight | Mirror | Inv10 | SortAscending
            | SortDescending => rearranged.for_each(found),
            // These can leave 0, which has no sign.
            Backspace | Replace(..) | Cut(_) => {
                if self.digits_allow(key, size, 0) {
                    found(self.class_of(0));
                }
                rearranged.for_each(found);
            }
        }
    }

    /// Calls `found` with the classes that follow `x`, `/` or `+/-`. The class of 0 may hold 0
    /// itself, which stays 0.
    fn scaled(self, class: Residue, flips: bool, size: i64, found: &mut dyn FnMut(Residue)) {
        found(Residue { is_negative: class.is_negative != flips, size: size % self.0 });
        if class == self.class_of(0) {
            found(class);
        }
    }

    /// Returns whether a button that rearranges digits can turn a size like `before` into one like
    /// `after`.
    fn digits_allow(self, key: Button, before: i64, after: i64) -> bool {
        let is_like = |size: i64, divisor: i64| (after - size) % gcd(self.0, divisor) == 0;
        // A number leaves the same remainder by 9 as the sum of its digits, and by 11 as their
        // sum with alternating signs.
        match key {
            Reverse => is_like(before, 9) && (is_like(before, 11) || is_like(-before, 11)),
            Sum | ShiftLeft | ShiftRight | SortAscending | SortDescending => is_like(before, 9),
            Mirror => is_like(2 * before, 9) && is_like(0, 11),
            Inv10 => is_like(-before, 10),
            Cut(old) => is_like(before, gcd(9, old.value().into())),
            Replace(old, new) => {
                let [from, to] = [old, new].map(|digits| i64::from(digits.value()));
                let may_end_in_match = (before - from) % gcd(self.0, 10) == 0;
                let shifts_digits = old.length() != new.length();
                is_like(before, gcd(to - from, if shifts_digits { 9 } else { 0 }))
                    && (is_like(before, 10) || may_end_in_match && is_like(to, 10))
            }
            // Allowing too much may lose a proof, but never makes a wrong one.
            _ => true,
        }
    }

    fn append_any_length(self, class: Residue, end: i64, found: &mut dyn FnMut(Residue)) {
        for length in 1..=6 {
            found(Residue { size: (class.size * 10_i64.pow(length) + end) % self.0, ..class });
        }
    }

    /// Calls `found` with each class that the portal can make of this one. A portal keeps the
    /// remainder by 9, and the digits below its exit.
    fn through_portal(
        self,
        class: Residue,
        portal: Option<Portal>,
        found: &mut dyn FnMut(Residue),
    ) {
        let step = portal.map_or(self.0, |portal| gcd(self.0, 9 * 10_i64.pow(portal.exit() - 1)));
        let sizes = (class.size % step..self.0).step_by(step as usize);
        sizes.for_each(|size| found(Residue { size, ..class }));
    }

    fn power(self, size: i64, exponent: u32) -> i64 {
        if exponent == 0 {
            return 1 % self.0;
        }
        self.power(size, exponent / 2).pow(2) * size.pow(exponent % 2) % self.0
    }
}

pub(super) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::calculator::search::{Direction, Search};
    use crate::rules::{Limits, seeded_cases};

    fn reason(start: i32, target: i32, buttons: &str) -> Option<String> {
        let keypad = Keypad::parse(buttons, None).unwrap();
        Proof::find(&keypad, Position::showing(start), target).map(|proof| proof.to_string())
    }

    #[test]
    fn a_proof_is_a_sentence_that_a_person_can_check() {
        for (start, target, buttons, ending) in [
            (0, 15, "+2 x2", "Every button keeps the display even, and 15 is odd."),
            (2, 7, "+2 x2 -4 +/- 8 Store", "keeps the display even, and 7 is odd."),
            (0, 7, "[+]2 +4 -2 x4", "keeps the display even, and 7 is odd."),
            (1, 15, "x2 4", "Every new number that the buttons can make is even, and 15 is odd."),
            (3, 100, "+6 Reverse SUM Mirror", "a multiple of 3, and 100 is not."),
            (1, 13, "+9 Reverse <Shift Sort>", "leaves a remainder of 1, and 13 leaves 4."),
            (1, 21, "x2 +3", "is a multiple of 3, and 21 is."),
            (1, -109, "1 3 +/-", "ends in 1 or 3, and -109 ends in 9."),
            (-1, -5, "-3", "leaves a remainder of 2, and -5 leaves 1 (-5 = -6 + 1)."),
            (5, -1, "+1 Reverse", "at 0 or above, and -1 is negative."),
            (12, 120, "Mirror +11 -22", "leaves a remainder of 0 or 1, and 120 leaves 10."),
        ] {
            let reason = reason(start, target, buttons).unwrap_or_default();
            assert!(reason.ends_with(ending), "{buttons}: {reason}");
        }
        assert_eq!(reason(0, 15, "+2 /2"), None);
        assert_eq!(reason(0, 15, "+2 [+]1"), None);
    }

    proptest! {
        #![proptest_config(seeded_cases(1500))]

        #[test]
        fn no_proof_contradicts_the_search(
            start in -40..130,
            buttons in prop::collection::btree_set(
                r"[-+]([024689]|1[0-5]|25|33)|x-?[0-6]|/-?[1-4]|x\^[23]|\+/-|0?[0-9]|<<|[0-9]{1,2}=>[0-9]{1,2}|Cut[0-9]|Reverse|SUM|<Shift|Shift>|Sort[<>]|Mirror|Inv10|\[\+\][0-6]|Store",
                1..=3,
            ),
            portal in prop::option::weighted(0.2, "[34]to[12]"),
            first_presses in prop::collection::vec(any::<prop::sample::Index>(), 0..3),
        ) {
            let list = buttons.into_iter().collect::<Vec<_>>().join(" ");
            let Ok(keypad) = Keypad::parse(&list, portal.map(|text| text.parse().unwrap())) else { return Ok(()) };
            let press = |at, key: &prop::sample::Index| keypad.press(at, *key.get(keypad.keys())).unwrap_or(at);
            let from = first_presses.iter().fold(Position::showing(start), press);
            let mut search = Search::default();
            search.restart(from);
            _ = (0..30).try_for_each(|_| search.expand(&keypad, Direction::Forwards, 500, &Limits::default(), |_| true));
            let displays = search.nodes.iter().map(|node| node.position.display());
            let displays: Vec<_> = displays.filter(|&display| display != from.display()).collect();
            for modulus in MODULI.map(Modulus) {
                let classes = modulus.reachable(&keypad, from, |_| false).unwrap();
                let stray = displays.iter().find(|&&display| !classes.contains(&modulus.class_of(display)));
                prop_assert_eq!(stray, None, "{:?}", modulus);
            }
            for &display in displays.iter().take(5) {
                prop_assert_eq!(Proof::find(&keypad, from, display), None);
            }
        }
    }
}
