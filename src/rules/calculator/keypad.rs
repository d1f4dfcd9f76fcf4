//! A calculator's keypad, and the position that a press changes.

use super::label::parse_numbered;
use super::{
    Button, LabelError, LevelError, MAX_BUTTONS, MAX_NUMBER, Portal, PressError, split_list,
};

/// The keys of a level, with its portal and its rule for `Store`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Keypad {
    keys: Vec<Button>,
    portal: Option<Portal>,
    /// Whether storing costs no press. It is never set without a `Store` key.
    has_free_store: bool,
}

impl Keypad {
    pub fn new(mut buttons: Vec<Button>, portal: Option<Portal>) -> Result<Self, LevelError> {
        if !(1..=MAX_BUTTONS).contains(&buttons.len()) {
            return Err(LevelError::ButtonCount(buttons.len()));
        }
        if let Some(twice) = (1..buttons.len()).find(|&at| buttons[..at].contains(&buttons[at])) {
            return Err(LevelError::RepeatedButton(buttons[twice]));
        }
        if buttons.contains(&Button::Recall) {
            return Err(LevelError::RecallListed);
        }
        if let Some(store) = buttons.iter().position(|&button| button == Button::Store) {
            buttons.insert(store + 1, Button::Recall);
        }
        Ok(Self { keys: buttons, portal, has_free_store: false })
    }

    pub fn parse(list: &str, portal: Option<Portal>) -> Result<Self, LevelError> {
        // Most lists are as plain as `+3 x2`, and a large file has millions.
        let plain = |label| parse_numbered(label).filter(|&button| button != Button::Divide(0));
        let buttons = match list.split(' ').map(plain).collect() {
            Some(buttons) => buttons,
            None => split_list(list).map(str::parse).collect::<Result<_, LabelError>>()?,
        };
        Self::new(buttons, portal)
    }

    /// Returns the keypad with storing free or not. In some editions of the game, storing costs no
    /// press.
    pub fn with_free_store(self, is_free: bool) -> Self {
        Self { has_free_store: is_free && self.keys.contains(&Button::Store), ..self }
    }

    pub fn has_free_store(&self) -> bool {
        self.has_free_store
    }

    pub fn is_free(&self, key: Button) -> bool {
        self.has_free_store && key == Button::Store
    }

    /// Returns how many presses these keys cost.
    pub fn cost(&self, keys: impl IntoIterator<Item = Button>) -> usize {
        keys.into_iter().filter(|&key| !self.is_free(key)).count()
    }

    /// Returns a keypad with these buttons and this portal, and the same rule for `Store`.
    pub fn with(&self, buttons: Vec<Button>, portal: Option<Portal>) -> Result<Self, LevelError> {
        Ok(Self::new(buttons, portal)?.with_free_store(self.has_free_store))
    }

    /// Returns all that can be pressed: the buttons, and `Recall` after `Store`.
    pub fn keys(&self) -> &[Button] {
        &self.keys
    }

    pub fn buttons(&self) -> impl Iterator<Item = Button> {
        self.keys.iter().copied().filter(|&key| key != Button::Recall)
    }

    pub fn portal(&self) -> Option<Portal> {
        self.portal
    }

    #[inline]
    pub fn press(&self, position: Position, key: Button) -> Result<Position, PressError> {
        match key {
            Button::Store => Ok(position.with_field(MEMORY, position.field(DISPLAY) + 1)),
            Button::Grow(step) => self.grow(position, step),
            _ => {
                let display = position.label(key).compute(position.display(), position.memory())?;
                let display = self.portal.map_or(display, |portal| portal.pass(display));
                Ok(position.with_field(DISPLAY, display + MAX_NUMBER))
            }
        }
    }

    /// Returns each way to spend one press: whether a free `Store` comes first, the key, and the
    /// position that follows. What is stored for free must be recalled before the next store, so
    /// that a useless store does not count as a second solution.
    pub fn successors(&self, from: Position) -> impl Iterator<Item = (bool, Button, Position)> {
        let may_store =
            self.has_free_store && !from.owes_recall() && from.memory() != Some(from.display());
        let stored = self.press(from, Button::Store).ok().filter(|_| may_store);
        let starts = [(false, Some(from)), (true, stored.map(|it| it.owing_recall(true)))];
        starts.into_iter().flat_map(move |(stores, start)| {
            self.keys.iter().filter(|&&key| !self.is_free(key)).filter_map(move |&key| {
                let next = self.press(start?, key).ok()?;
                let next = if key == Button::Recall { next.owing_recall(false) } else { next };
                Some((stores, key, next))
            })
        })
    }

    fn grow(&self, position: Position, step: i32) -> Result<Position, PressError> {
        let growth = position.field(GROWTH) + step;
        match self.keys.iter().filter_map(|key| key.growing_number()).max() {
            // With nothing to grow the press changes nothing, and must not look new to a search.
            None => Ok(position),
            Some(largest) if largest + growth > MAX_NUMBER => Err(PressError::Overgrown),
            Some(_) => Ok(position.with_field(GROWTH, growth)),
        }
    }
}

/// Everything that a press can change, packed into one word so that a search can hold millions.
///
/// From the low bits up: the display plus `MAX_NUMBER`; the memory likewise and plus one, or 0 if
/// it is empty; the growth, which is what the `[+]` presses so far add up to; and, in a search,
/// whether a free store is still to be recalled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(u64);

const FIELD_BITS: u32 = 21;
const FIELD: u64 = (1 << FIELD_BITS) - 1;

const DISPLAY: u32 = 0;
const MEMORY: u32 = FIELD_BITS;
const GROWTH: u32 = 2 * FIELD_BITS;
const OWES_RECALL: u64 = 1 << (3 * FIELD_BITS);

impl Position {
    /// The number of positions with no memory or growth. They are exactly the words below this one.
    pub(super) const FRESH_COUNT: usize = 2 * MAX_NUMBER as usize + 1;

    /// Returns the position that shows `display`, with no memory or growth. The number must fit the
    /// display.
    pub(super) fn showing(display: i32) -> Self {
        Self(0).with_field(DISPLAY, display + MAX_NUMBER)
    }

    pub fn display(self) -> i32 {
        self.field(DISPLAY) - MAX_NUMBER
    }

    pub fn memory(self) -> Option<i32> {
        (self.field(MEMORY) != 0).then(|| self.field(MEMORY) - 1 - MAX_NUMBER)
    }

    /// Returns a key as it reads now, after any `[+]`.
    pub fn label(self, key: Button) -> Button {
        key.grown(self.field(GROWTH))
    }

    pub(super) fn owes_recall(self) -> bool {
        self.0 & OWES_RECALL != 0
    }

    fn owing_recall(self, owes: bool) -> Self {
        Self(if owes { self.0 | OWES_RECALL } else { self.0 & !OWES_RECALL })
    }

    /// Returns the high and the low half of the word.
    pub(super) fn halves(self) -> (u32, u32) {
        ((self.0 >> 32) as u32, self.0 as u32)
    }

    fn field(self, shift: u32) -> i32 {
        (self.0 >> shift & FIELD) as i32
    }

    fn with_field(self, shift: u32, value: i32) -> Self {
        Self(self.0 & !(FIELD << shift) | (value as u64) << shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(start: i32, buttons: &str, portal: &str, presses: &str) -> Result<i32, PressError> {
        let keypad = Keypad::parse(buttons, portal.parse().ok()).unwrap();
        let press = |position, label: &str| keypad.press(position, label.parse().unwrap());
        split_list(presses).try_fold(Position::showing(start), press).map(Position::display)
    }

    #[test]
    fn memory_and_growth_last_from_press_to_press_and_growth_stops_at_six_digits() {
        assert_eq!(after(1, "Store +1", "", "Store +1 Store Recall Recall"), Ok(222));
        assert_eq!(after(0, "[+]2 +1", "", "[+]2 +1 +1 [+]2 +1"), Ok(11));
        assert_eq!(after(0, "[+]1 +999998", "", "[+]1 [+]1"), Err(PressError::Overgrown));
    }

    #[test]
    fn a_portal_acts_only_on_a_new_display_that_fits_until_no_digit_is_left_at_its_entry() {
        assert_eq!(after(123, "Store [+]1 +1", "3to1", "Store [+]1"), Ok(123));
        assert_eq!(after(99, "x99999", "3to1", "x99999"), Err(PressError::DoesNotFit));
        for (display, passed) in [(99, 99), (123, 24), (1999, 10), (-123, -24), (1000, 1)] {
            assert_eq!(after(display, "+0", "3to1", "+0"), Ok(passed));
        }
    }
}
