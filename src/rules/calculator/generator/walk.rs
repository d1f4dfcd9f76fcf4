//! A random walk that invents each button when it is first pressed, so that each has work to do.

use super::{Ingredient, pick, shuffle};
use crate::rules::SeededRng;
use crate::rules::calculator::{Button, Keypad, Portal, Position};

/// The presses so far, on a keypad that grows with them.
pub struct Walk {
    start: i32,
    portal: Option<Portal>,
    pressed: Vec<Button>,
    pub display: i32,
}

/// The kinds that are keys, with `Recall` after a `Store`, and a portal if they include one.
pub fn keys_and_portal(
    mut kinds: Vec<Ingredient>,
    rng: &mut SeededRng,
) -> (Vec<Ingredient>, Option<Portal>) {
    let places = [(3, 1), (3, 1), (3, 2), (4, 1), (4, 2), (2, 1)];
    let places = kinds.contains(&Ingredient::Portal).then(|| pick(&places, rng)).flatten();
    kinds.retain(|&kind| kind != Ingredient::Portal);
    if kinds.contains(&Ingredient::Exact(Button::Store)) {
        kinds.push(Ingredient::Exact(Button::Recall));
    }
    (kinds, places.and_then(|(entry, exit)| Portal::new(entry, exit).ok()))
}

impl Walk {
    pub fn new(start: i32, portal: Option<Portal>) -> Self {
        Self { start, portal, pressed: Vec::new(), display: start }
    }

    /// Presses a key of each kind once, and others at random. Gives up at a display that is not
    /// `allowed`, or if two keys come out the same.
    pub fn take(
        &mut self,
        kinds: &[Ingredient],
        presses: usize,
        allowed: impl Fn(i32) -> bool,
        mut invent: impl FnMut(Ingredient, i32, &mut SeededRng) -> Option<Button>,
        rng: &mut SeededRng,
    ) -> Option<Keypad> {
        let mut order: Vec<_> = (0..kinds.len()).collect();
        while order.len() < presses {
            order.push(pick(&order[..kinds.len()], rng)?);
        }
        shuffle(&mut order, rng);
        let mut keys = vec![None; kinds.len()];
        for slot in order {
            let key = keys[slot].or_else(|| invent(kinds[slot], self.display, rng))?;
            keys[slot] = Some(key);
            self.press(key).filter(|&display| allowed(display))?;
        }
        self.keypad().filter(|keypad| keypad.keys().len() == kinds.len())
    }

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
