//! The reason for a hint, in a form that a player can use on the next level.

use super::Calc;
use crate::rules::calculator::{Button, Solution};

impl Calc {
    /// Works backwards from the target. `solution` leads on from the present position.
    pub(super) fn reason_backwards(&self, solution: &Solution) -> String {
        let (target, now) = (self.level.target(), self.position());
        let steps: Vec<_> = self.level.steps_from(now, solution.keys()).collect();
        let [first, .., last] = steps[..] else { return format!("that makes {target}.") };
        let (source, label) = (steps[steps.len() - 2].after.display(), last.label);
        let is_carried = label.compute(source, last.after.memory()) != Ok(target);
        let from = format!("from {source}{}", if is_carried { ", through the portal" } else { "" });
        let what_ends = match self.is_only_maker(last.key) {
            true => format!(
                "{label} must come last, since no other key can make {target}; it does so {from}"
            ),
            false => format!("{label} can come last, since it makes {target} {from}"),
        };
        let what_starts = match (steps.len() - 1, first.label) {
            (_, key) if source == now.display() => format!("You need {key} before that"),
            (1, key) => format!("And {key} makes {source}"),
            (presses, key) => {
                format!("So aim for {source}: it is {presses} presses away, starting with {key}")
            }
        };
        format!("work backwards. {what_ends}. {what_starts}.")
    }

    /// Whether no other key makes the target from any display at all.
    fn is_only_maker(&self, maker: Button) -> bool {
        let (keypad, target) = (self.level.keypad(), self.level.target());
        let may_make = |key: Button| {
            let mut is_found = !key.has_few_sources(target);
            // A press that leaves the target as it is cannot be the one that first makes it.
            key.sources(target, |source| is_found |= source != target);
            is_found
        };
        let mut others = keypad.keys().iter().filter(|&&key| key != maker && key != Button::Store);
        keypad.portal().is_none() && !others.any(|&key| may_make(key))
    }
}
