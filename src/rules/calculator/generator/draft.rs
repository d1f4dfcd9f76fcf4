//! Drafts a level by playing it: a random walk that invents each button when it is first pressed.
//!
//! The taste in levels lives here. `relaxation` is 0 until drafts keep failing; each step of it
//! allows larger numbers and odder shapes.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::{Ingredient, LevelSpec, MAX_BUTTONS, pick, shuffle};
use crate::rules::SeededRng;
use crate::rules::calculator::{Button, Grade, Keypad, Level, Portal, Position};
use crate::rules::formula::Puzzle;

const STORE: Ingredient = Ingredient::Exact(Button::Store);

pub struct Draft {
    pub level: Level,
    /// What a solution may show on the way.
    pub displays: RangeInclusive<i32>,
}

pub fn draft(spec: LevelSpec, relaxation: u32, rng: &mut SeededRng) -> Option<Draft> {
    let mut kinds = choose_ingredients(spec, relaxation, rng)?;
    let displays = comfortable_displays(spec, &kinds, relaxation, rng);
    let portal = if kinds.contains(&Ingredient::Portal) {
        let (entry, exit) = pick(&[(3, 1), (3, 1), (3, 2), (4, 1), (4, 2), (2, 1)], rng)?;
        Portal::new(entry, exit).ok()
    } else {
        None
    };
    kinds.retain(|&kind| kind != Ingredient::Portal);
    if kinds.contains(&STORE) {
        kinds.push(Ingredient::Exact(Button::Recall));
    }
    let presses = choose_presses(spec, kinds.len(), relaxation, rng)?;
    let start = choose_start(&kinds, portal, &displays, relaxation, rng);

    // Every key once, and the other presses at random.
    let mut order: Vec<_> = (0..kinds.len()).collect();
    while order.len() < presses {
        order.push(pick(&order[..kinds.len()], rng)?);
    }
    shuffle(&mut order, rng);

    let mut keys = vec![None; kinds.len()];
    let mut walk = Walk { start, portal, pressed: Vec::new(), display: start };
    for slot in order {
        let key = keys[slot].or_else(|| kinds[slot].button_for(walk.display, relaxation, rng))?;
        keys[slot] = Some(key);
        walk.press(key).filter(|display| displays.contains(display))?;
    }
    let keypad = walk.keypad().filter(|keypad| keypad.keys().len() == kinds.len())?;
    let puzzle = Puzzle {
        start: start.into(),
        target: walk.display.into(),
        ops: (presses as u64).try_into().ok()?,
    };
    Some(Draft { level: Level::new(puzzle, keypad).ok()?, displays })
}

/// The presses so far, on a keypad that grows with them.
struct Walk {
    start: i32,
    portal: Option<Portal>,
    pressed: Vec<Button>,
    display: i32,
}

impl Walk {
    /// Sorted, so that the order of the buttons gives nothing away.
    fn keypad(&self) -> Option<Keypad> {
        let mut buttons = self.pressed.clone();
        buttons.retain(|&key| key != Button::Recall);
        buttons.sort_unstable();
        buttons.dedup();
        Keypad::new(buttons, self.portal).ok()
    }

    fn press(&mut self, key: Button) -> Option<i32> {
        self.pressed.push(key);
        // From the start again, since an earlier `[+]` also grows a button that is new.
        let keypad = self.keypad()?;
        let end = self
            .pressed
            .iter()
            .try_fold(Position::showing(self.start), |at, &key| keypad.press(at, key).ok())?;
        self.display = end.display();
        Some(self.display)
    }
}

fn choose_ingredients(
    spec: LevelSpec,
    relaxation: u32,
    rng: &mut SeededRng,
) -> Option<Vec<Ingredient>> {
    let fewest = if relaxation == 0 { 2 } else { 1 };
    let wanted = rng.random_range(fewest..=MAX_BUTTONS as u32) as usize;
    let max_special = if spec.grade == Grade::Easy { 1 } else { 2 } + relaxation as usize;
    let mut kinds = spec.featured.to_vec();
    while kinds.iter().filter(|&&kind| kind != Ingredient::Portal).count() < wanted {
        // Most buttons of a level are arithmetic.
        let has_enough_special =
            kinds.iter().filter(|kind| !kind.is_arithmetic()).count() >= max_special;
        let weight = |kind: Ingredient| match (kinds.contains(&kind), kind.is_arithmetic()) {
            (_, false) if has_enough_special => 0,
            (false, true) => 4,
            (false, false) => 1,
            (true, _) if matches!(kind, Ingredient::Exact(_) | Ingredient::Portal) => 0,
            (true, is_arithmetic) => usize::from(is_arithmetic || relaxation > 0),
        };
        let weighted =
            spec.recipe.pool.iter().flat_map(|&kind| std::iter::repeat_n(kind, weight(kind)));
        kinds.push(pick(&weighted.collect::<Vec<_>>(), rng)?);
    }
    Some(kinds)
}

/// A length at which a level with one solution, or a few, would be of the grade.
fn choose_presses(
    spec: LevelSpec,
    keys: usize,
    relaxation: u32,
    rng: &mut SeededRng,
) -> Option<usize> {
    let min_bits = spec.grade.min_bits();
    let max_bits = min_bits.max(2.0) + 3.2 + f64::from(relaxation);
    // Many presses on few keys is a grind, not a puzzle.
    let lengths = keys.max(2)..=spec.max_presses.min(keys + 2 + relaxation as usize);
    let suits =
        |&presses: &usize| (min_bits..max_bits).contains(&(presses as f64 * (keys as f64).log2()));
    pick(&lengths.filter(suits).collect::<Vec<_>>(), rng)
}

fn comfortable_displays(
    spec: LevelSpec,
    kinds: &[Ingredient],
    relaxation: u32,
    rng: &mut SeededRng,
) -> RangeInclusive<i32> {
    let has = |button| kinds.contains(&Ingredient::Exact(button));
    let largest = if has(Button::Mirror) || has(Button::Store) {
        9999
    } else if kinds.iter().all(|kind| kind.is_arithmetic()) {
        100 + 20 * spec.grade.min_bits() as i32
    } else {
        999
    };
    let largest = largest << relaxation;
    let dips_below_zero = has(Button::Negate)
        || relaxation > 0
        || spec.grade > Grade::Easy && rng.random_range(0..4_u32) == 0;
    let least = if dips_below_zero { -largest } else { 0 };
    least.max(*spec.recipe.displays.start())..=largest.min(*spec.recipe.displays.end())
}

fn choose_start(
    kinds: &[Ingredient],
    portal: Option<Portal>,
    displays: &RangeInclusive<i32>,
    relaxation: u32,
    rng: &mut SeededRng,
) -> i32 {
    let grows_fast = kinds.iter().any(|kind| {
        matches!(kind, Ingredient::Multiply | Ingredient::Power | Ingredient::Append | &STORE)
    });
    let largest = if grows_fast { 20 } else { 99 } << relaxation;
    let below_the_portal = portal.map_or(i32::MAX, |portal| 10_i32.pow(portal.entry() - 1) - 1);
    let largest = below_the_portal.min(largest).min(*displays.end());
    let least = if relaxation > 1 { (-largest).max(*displays.start()) } else { 0 };
    rng.random_range(least..=largest)
}
