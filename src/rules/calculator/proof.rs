//! Proves a level impossible without a search, in a way that a person can check.

use std::collections::BTreeSet;
use std::fmt;

use super::remainders::{Class, Modulus};
use super::{Keypad, Position};

/// In the order of how easily people follow them. 10 stands for the last digit, and 1 for the sign.
const MODULI: [i64; 20] = [2, 3, 5, 10, 1, 9, 4, 11, 6, 7, 8, 12, 13, 14, 15, 16, 17, 18, 19, 25];

/// A longer list of remainders is told by the one that it lacks.
const MAX_LISTED: usize = 4;

/// Every display that the keys can compute has one of `marks`, and the target has not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proof {
    modulus: Modulus,
    marks: BTreeSet<i64>,
    /// Whether the display has such a mark before any press, too.
    holds_now: bool,
    target: i32,
}

impl Proof {
    /// That no number of presses leads from `from` to `target`. `None` says nothing.
    pub fn find(keypad: &Keypad, from: Position, target: i32) -> Option<Self> {
        if from.display() == target {
            return None;
        }
        MODULI.into_iter().map(Modulus).find_map(|modulus| {
            let mark_of = |number| mark(modulus, modulus.class_of(number));
            let is_target = |class| mark(modulus, class) == mark_of(target);
            let classes = modulus.reachable(keypad, from, is_target)?;
            let marks: BTreeSet<_> =
                classes.into_iter().map(|class| mark(modulus, class)).collect();
            let holds_now = marks.contains(&mark_of(from.display()));
            (!marks.is_empty()).then_some(Self { modulus, marks, holds_now, target })
        })
    }

    /// Whether the same argument shows that no press computes `number`.
    pub fn rules_out(&self, number: i32) -> bool {
        !self.marks.contains(&mark(self.modulus, self.modulus.class_of(number)))
    }
}

fn mark(modulus: Modulus, class: Class) -> i64 {
    match modulus.0 {
        1 => class.is_negative.into(),
        10 => class.size,
        _ => modulus.remainder(class),
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { modulus: Modulus(by), target, .. } = *self;
        let its = mark(self.modulus, self.modulus.class_of(target));
        let marks: Vec<_> = self.marks.iter().map(i64::to_string).collect();
        let list = match &marks[..] {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            _ => marks.concat(),
        };
        let made = "new number that the buttons can make";
        let is = match self.holds_now {
            true => "Every button keeps the display".to_owned(),
            false => format!("Every {made} is"),
        };
        // Few people know offhand what a negative number leaves.
        let sum = if target < 0 {
            format!(" ({target} = {} + {its})", i64::from(target) - its)
        } else {
            String::new()
        };
        match (by, its) {
            (1, 0) => write!(f, "{is} negative, and {target} is not."),
            (1, _) => write!(f, "{is} at 0 or above, and {target} is negative."),
            (2, 0) => write!(f, "{is} odd, and {target} is even."),
            (2, _) => write!(f, "{is} even, and {target} is odd."),
            (10, _) if marks.len() > MAX_LISTED => {
                write!(f, "No {made} ends in {its}, as {target} does.")
            }
            (10, _) => write!(f, "Every {made} ends in {list}, and {target} ends in {its}."),
            _ if list == "0" => write!(f, "{is} a multiple of {by}, and {target} is not."),
            (_, 0) => write!(f, "No {made} is a multiple of {by}, and {target} is."),
            _ if marks.len() > MAX_LISTED => {
                write!(
                    f,
                    "Divided by {by}, no {made} leaves a remainder of {its}, as {target} does{sum}."
                )
            }
            _ => write!(
                f,
                "Divided by {by}, every {made} leaves a remainder of {list}, and {target} leaves {its}{sum}."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::Limits;
    use crate::rules::calculator::search::{Forwards, Search};
    use crate::rules::seeded_cases;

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
            _ = (0..30).try_for_each(|_| search.spread(500, &Limits::default(), Forwards(&keypad), |_| true));
            let displays = search.nodes().iter().map(|node| node.position.display());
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
