//! A level's keys and portal, and what a press does with them.

use super::label::with_number;
use super::{Button, LabelError, LevelError, MAX_NUMBER, Portal, Position, PressError, split_list};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Keypad {
    keys: Vec<Button>,
    portal: Option<Portal>,
}

impl Keypad {
    pub const MAX_BUTTONS: usize = 12;

    pub fn new(mut buttons: Vec<Button>, portal: Option<Portal>) -> Result<Self, LevelError> {
        if !(1..=Self::MAX_BUTTONS).contains(&buttons.len()) {
            return Err(LevelError::ButtonCount(buttons.len()));
        }
        if let Some((_, &twice)) =
            buttons.iter().enumerate().find(|(index, button)| buttons[..*index].contains(button))
        {
            return Err(LevelError::RepeatedButton(twice));
        }
        if buttons.contains(&Button::Recall) {
            return Err(LevelError::RecallListed);
        }
        if let Some(store) = buttons.iter().position(|&button| button == Button::Store) {
            buttons.insert(store + 1, Button::Recall);
        }
        Ok(Self { keys: buttons, portal })
    }

    pub fn parse(list: &str, portal: Option<Portal>) -> Result<Self, LevelError> {
        // Most lists are as plain as `+3 x2`, and a large file has millions.
        let plain = |label| with_number(label).filter(|&button| button != Button::Divide(0));
        let buttons = match list.split(' ').map(plain).collect() {
            Some(buttons) => buttons,
            None => split_list(list).map(str::parse).collect::<Result<_, LabelError>>()?,
        };
        Self::new(buttons, portal)
    }

    /// What can be pressed: the buttons, and `Recall` after `Store`.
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
            Button::Store => Ok(position.stored()),
            Button::Grow(step) => self.grow(position, step),
            _ => {
                let display = position.label(key).compute(position.display(), position.memory())?;
                Ok(position
                    .with_display(self.portal.map_or(display, |portal| portal.pass(display))))
            }
        }
    }

    fn grow(&self, position: Position, step: i32) -> Result<Position, PressError> {
        let growth = position.growth() + step;
        match self.keys.iter().filter_map(|key| key.growing_number()).max() {
            // With nothing to grow the press changes nothing, and must not look new to a search.
            None => Ok(position),
            Some(largest) if largest + growth > MAX_NUMBER => Err(PressError::Overgrown),
            Some(_) => Ok(position.with_growth(growth)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn display_after(
        start: i32,
        buttons: &str,
        portal: &str,
        presses: &str,
    ) -> Result<i32, PressError> {
        let keypad = Keypad::parse(buttons, portal.parse().ok()).unwrap();
        let press = |position, label: &str| keypad.press(position, label.parse().unwrap());
        split_list(presses).try_fold(Position::showing(start), press).map(Position::display)
    }

    #[test]
    fn store_overwrites_the_memory_and_recall_appends_it() {
        assert_eq!(display_after(1, "Store +1", "", "Store +1 Store Recall Recall"), Ok(222));
    }

    #[test]
    fn growth_lasts_for_the_rest_of_the_level_and_stops_at_six_digits() {
        assert_eq!(display_after(0, "[+]2 +1", "", "[+]2 +1 +1 [+]2 +1"), Ok(11));
        assert_eq!(display_after(0, "[+]1 +999998", "", "[+]1 [+]1"), Err(PressError::Overgrown));
    }

    #[test]
    fn a_portal_acts_only_on_a_new_display_that_fits() {
        assert_eq!(display_after(123, "Store [+]1 +1", "3to1", "Store [+]1"), Ok(123));
        assert_eq!(display_after(123, "+1", "3to1", "+1"), Ok(25));
        assert_eq!(display_after(99, "x99999", "3to1", "x99999"), Err(PressError::DoesNotFit));
    }
}
