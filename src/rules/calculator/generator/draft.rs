//! Drafts a level by playing it: a random walk that invents each button when it is first pressed.
//!
//! The taste in levels lives here. `licence` is 0 until drafts keep failing; each step of it
//! allows larger numbers and odder shapes.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::{Brief, Ingredient, MOST_BUTTONS, pick, shuffle};
use crate::rules::SeededRng;
use crate::rules::calculator::{Button, Grade, Keypad, Level, Portal, Position};
use crate::rules::formula::Puzzle;

const STORE: Ingredient = Ingredient::Exact(Button::Store);

pub struct Draft {
    pub level: Level,
    /// What a solution may show on the way.
    pub displays: RangeInclusive<i32>,
}

pub fn draft(brief: Brief, licence: u32, rng: &mut SeededRng) -> Option<Draft> {
    let mut kinds = choose_ingredients(brief, licence, rng)?;
    let displays = comfortable_displays(brief, &kinds, licence, rng);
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
    let presses = choose_presses(brief, kinds.len(), licence, rng)?;
    let start = choose_start(&kinds, portal, &displays, licence, rng);

    // Every key once, and the other presses at random.
    let mut order: Vec<_> = (0..kinds.len()).collect();
    while order.len() < presses {
        order.push(pick(&order[..kinds.len()], rng)?);
    }
    shuffle(&mut order, rng);

    let mut keys = vec![None; kinds.len()];
    let mut walk = Walk { start, portal, pressed: Vec::new(), display: start };
    for slot in order {
        let key = keys[slot].or_else(|| kinds[slot].button_for(walk.display, licence, rng))?;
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

fn choose_ingredients(brief: Brief, licence: u32, rng: &mut SeededRng) -> Option<Vec<Ingredient>> {
    let fewest = if licence == 0 { 2 } else { 1 };
    let wanted = rng.random_range(fewest..=MOST_BUTTONS as u32) as usize;
    let most_seasoning = if brief.grade == Grade::Easy { 1 } else { 2 } + licence as usize;
    let mut kinds = brief.featured.to_vec();
    while kinds.iter().filter(|&&kind| kind != Ingredient::Portal).count() < wanted {
        // Plain arithmetic carries a level; the other buttons only season it.
        let is_seasoned =
            kinds.iter().filter(|kind| !kind.is_arithmetic()).count() >= most_seasoning;
        let weight = |kind: Ingredient| match (kinds.contains(&kind), kind.is_arithmetic()) {
            (_, false) if is_seasoned => 0,
            (false, true) => 4,
            (false, false) => 1,
            (true, _) if matches!(kind, Ingredient::Exact(_) | Ingredient::Portal) => 0,
            (true, is_arithmetic) => usize::from(is_arithmetic || licence > 0),
        };
        let weighted =
            brief.recipe.pool.iter().flat_map(|&kind| std::iter::repeat_n(kind, weight(kind)));
        kinds.push(pick(&weighted.collect::<Vec<_>>(), rng)?);
    }
    Some(kinds)
}

/// A length at which a level with one solution, or a few, would be of the grade.
fn choose_presses(brief: Brief, keys: usize, licence: u32, rng: &mut SeededRng) -> Option<usize> {
    let least_bits = brief.grade.least_bits();
    let most_bits = least_bits.max(2.0) + 3.2 + f64::from(licence);
    // Many presses on few keys is a grind, not a puzzle.
    let lengths = keys.max(2)..=brief.most_presses.min(keys + 2 + licence as usize);
    let suits = |&presses: &usize| {
        (least_bits..most_bits).contains(&(presses as f64 * (keys as f64).log2()))
    };
    pick(&lengths.filter(suits).collect::<Vec<_>>(), rng)
}

fn comfortable_displays(
    brief: Brief,
    kinds: &[Ingredient],
    licence: u32,
    rng: &mut SeededRng,
) -> RangeInclusive<i32> {
    let has = |button| kinds.contains(&Ingredient::Exact(button));
    let largest = if has(Button::Mirror) || has(Button::Store) {
        9999
    } else if kinds.iter().all(|kind| kind.is_arithmetic()) {
        100 + 20 * brief.grade.least_bits() as i32
    } else {
        999
    };
    let largest = largest << licence;
    let dips_below_zero = has(Button::Negate)
        || licence > 0
        || brief.grade > Grade::Easy && rng.random_range(0..4_u32) == 0;
    let least = if dips_below_zero { -largest } else { 0 };
    least.max(*brief.recipe.displays.start())..=largest.min(*brief.recipe.displays.end())
}

fn choose_start(
    kinds: &[Ingredient],
    portal: Option<Portal>,
    displays: &RangeInclusive<i32>,
    licence: u32,
    rng: &mut SeededRng,
) -> i32 {
    let grows_fast = kinds.iter().any(|kind| {
        matches!(kind, Ingredient::Multiply | Ingredient::Power | Ingredient::Append | &STORE)
    });
    let largest = if grows_fast { 20 } else { 99 } << licence;
    let below_the_portal = portal.map_or(i32::MAX, |portal| 10_i32.pow(portal.entry() - 1) - 1);
    let largest = below_the_portal.min(largest).min(*displays.end());
    let least = if licence > 1 { (-largest).max(*displays.start()) } else { 0 };
    rng.random_range(least..=largest)
}
