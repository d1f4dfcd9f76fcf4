//! What the ladder and the designer share: a choice of kinds, and a random walk that invents each
//! button when it is first pressed, so that each has work to do.

use std::ops::RangeInclusive;

use super::Ingredient;
use super::random::{pick, shuffle};
use crate::rules::SeededRng;
use crate::rules::calculator::{Button, Keypad, Level, Portal, Position, Solution};
use crate::rules::formula::Goal;

/// A candidate level, whose target is where its random walk ended.
pub struct Sketch {
    pub level: Level,
    /// The numbers that a solution may show on the way.
    pub displays: RangeInclusive<i32>,
}

impl Sketch {
    pub fn allows(&self, solution: &Solution) -> bool {
        self.level.steps(solution.keys()).all(|step| self.displays.contains(&step.after.display()))
    }
}

/// Adds random kinds from `pool` until there are enough for `buttons` buttons. It stops adding
/// kinds other than arithmetic at `max_special`. `weight` is told whether a kind is taken already.
pub fn add_kinds(
    mut kinds: Vec<Ingredient>,
    pool: &[Ingredient],
    buttons: usize,
    max_special: usize,
    weight: impl Fn(Ingredient, bool) -> usize,
    rng: &mut SeededRng,
) -> Option<Vec<Ingredient>> {
    while kinds.iter().filter(|&&kind| kind != Ingredient::Portal).count() < buttons {
        let special = kinds.iter().filter(|kind| !kind.is_arithmetic()).count();
        let mut weighted = Vec::new();
        for &kind in pool.iter().filter(|kind| kind.is_arithmetic() || special < max_special) {
            weighted.extend(std::iter::repeat_n(kind, weight(kind, kinds.contains(&kind))));
        }
        kinds.push(pick(&weighted, rng)?);
    }
    Some(kinds)
}

/// A keypad whose buttons have no numbers yet.
pub struct Blueprint {
    /// The kind of each key, including `Recall` if there is a `Store`.
    pub keys: Vec<Ingredient>,
    pub portal: Option<Portal>,
}

impl Blueprint {
    pub fn of(mut keys: Vec<Ingredient>, rng: &mut SeededRng) -> Self {
        let mut portal = None;
        if keys.contains(&Ingredient::Portal) {
            let places = pick(&[(3, 1), (3, 1), (3, 2), (4, 1), (4, 2), (2, 1)], rng);
            portal = places.and_then(|(entry, exit)| Portal::new(entry, exit).ok());
            keys.retain(|&kind| kind != Ingredient::Portal);
        }
        if keys.contains(&Ingredient::Exact(Button::Store)) {
            keys.push(Ingredient::Exact(Button::Recall));
        }
        Self { keys, portal }
    }

    /// Returns the largest start that has no digit at the portal's entry.
    pub fn max_start(&self) -> i32 {
        self.portal.map_or(i32::MAX, |portal| 10_i32.pow(portal.entry() - 1) - 1)
    }

    /// Walks `presses` of the level's `ops`: each key once, and others at random. Gives up outside
    /// the `displays`, or if two keys come out the same.
    pub fn walk(
        &self,
        start: i32,
        presses: usize,
        ops: usize,
        displays: RangeInclusive<i32>,
        invent: impl Fn(Ingredient, i32, &mut SeededRng) -> Option<Button>,
        rng: &mut SeededRng,
    ) -> Option<Sketch> {
        let mut order: Vec<_> = (0..self.keys.len()).collect();
        while order.len() < presses {
            order.push(pick(&order[..self.keys.len()], rng)?);
        }
        shuffle(&mut order, rng);
        let mut keys = vec![None; self.keys.len()];
        let mut pressed = Vec::new();
        let mut display = start;
        for slot in order {
            let key = keys[slot].or_else(|| invent(self.keys[slot], display, rng))?;
            keys[slot] = Some(key);
            pressed.push(key);
            // The presses are replayed from the start, since an earlier `[+]` also grows a button
            // that is new.
            let keypad = self.keypad(&pressed)?;
            let press = |at, &key| keypad.press(at, key).ok();
            display = pressed.iter().try_fold(Position::showing(start), press)?.display();
            if !displays.contains(&display) {
                return None;
            }
        }
        let keypad = self.keypad(&pressed).filter(|keypad| keypad.keys().len() == keys.len())?;
        let ops = (ops as u64).try_into().ok()?;
        let goal = Goal { start: start.into(), target: display.into(), ops };
        Some(Sketch { level: Level::new(goal, keypad).ok()?, displays })
    }

    /// Returns a keypad of the pressed buttons. They are sorted, so that their order gives nothing
    /// away.
    fn keypad(&self, pressed: &[Button]) -> Option<Keypad> {
        let mut buttons = pressed.to_vec();
        buttons.retain(|&key| key != Button::Recall);
        buttons.sort_unstable();
        buttons.dedup();
        Keypad::new(buttons, self.portal).ok()
    }
}
