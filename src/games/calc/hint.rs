//! The reason for a hint, in a form that a player can use on the next level.

use super::Calc;
use crate::rules::calculator::{Button, Solution};
use crate::text::numbers::counted;

impl Calc {
    /// Works backwards from the target. `solution` leads on from the present position.
    pub(super) fn reason_backwards(&self, solution: &Solution) -> String {
        let (target, now) = (self.level.target(), self.position());
        let steps: Vec<_> = self.level.steps_from(now, solution.keys()).collect();
        let [first, .., last] = steps[..] else { return format!("that makes {target}.") };
        let (source, label) = (steps[steps.len() - 2].after.display(), last.label);
        let what_ends = match last.key {
            key if self.is_only_maker(key) => format!(
                "{label} must come last, since no other key can make {target}; it does so from {source}"
            ),
            _ => format!("{label} can come last, since it makes {target} from {source}"),
        };
        let what_starts = match (steps.len() - 1, first.label) {
            _ if source == now.display() => format!("{} prepares that", first.label),
            (1, key) => format!("{key} makes {source}"),
            (presses, key) => {
                format!("{key} starts the way to {source}, {} long", counted(presses, "press"))
            }
        };
        format!("work backwards. {what_ends}. And {what_starts}.")
    }

    /// Whether no other key makes the target from any display at all.
    fn is_only_maker(&self, maker: Button) -> bool {
        let (keypad, target) = (self.level.keypad(), self.level.target());
        let may_make = |key: Button| {
            let mut is_found = !key.has_few_sources();
            // A press that leaves the target as it is cannot be the one that first makes it.
            key.sources(target, |source| is_found |= source != target);
            is_found
        };
        let mut others = keypad.keys().iter().filter(|&&key| key != maker && key != Button::Store);
        keypad.portal().is_none() && !others.any(|&key| may_make(key))
    }
}
