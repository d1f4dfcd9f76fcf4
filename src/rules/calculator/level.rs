//! A whole puzzle, checked once when it is made.

use super::{
    Button, InvalidLevel, Keypad, LevelError, MAX_OPS, Position, PressError, fits_display,
};
use crate::rules::formula::Goal;

/// A goal, and the buttons to reach it with.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Level {
    goal: Goal,
    keypad: Keypad,
}

impl Level {
    /// Takes `buttons` and `portal` as `--buttons` and `--portal` do: `"+3 x2 <<"` and `"3to1"`.
    ///
    /// # Errors
    ///
    /// If a label or the portal cannot be read, a button is repeated, there are not 1 to 12
    /// buttons, the start or the target has over six digits, or `ops` is over a million.
    pub fn parse(goal: Goal, buttons: &str, portal: Option<&str>) -> Result<Self, InvalidLevel> {
        let portal = portal.map(str::parse).transpose().map_err(InvalidLevel)?;
        let keypad = Keypad::parse(buttons, portal).map_err(InvalidLevel)?;
        Self::new(goal, keypad).map_err(InvalidLevel)
    }

    pub(crate) fn new(goal: Goal, keypad: Keypad) -> Result<Self, LevelError> {
        if !fits_display(goal.start) {
            Err(LevelError::StartOffDisplay)
        } else if !fits_display(goal.target) {
            Err(LevelError::TargetOffDisplay)
        } else if goal.ops.get() > MAX_OPS.into() {
            Err(LevelError::TooManyOps)
        } else {
            Ok(Self { goal, keypad })
        }
    }

    /// Returns the level with another target, which must fit the display.
    pub(crate) fn with_target(&self, target: i32) -> Self {
        Self { goal: Goal { target: target.into(), ..self.goal }, keypad: self.keypad.clone() }
    }

    pub(crate) fn goal(&self) -> Goal {
        self.goal
    }

    pub(crate) fn keypad(&self) -> &Keypad {
        &self.keypad
    }

    pub(crate) fn start(&self) -> Position {
        Position::showing(self.goal.start as i32)
    }

    pub(crate) fn target(&self) -> i32 {
        self.goal.target as i32
    }

    pub(crate) fn ops(&self) -> usize {
        self.goal.ops.get() as usize
    }

    /// Returns the step that each of `keys` makes from the start, and stops before the first that
    /// is illegal.
    pub(crate) fn steps(&self, keys: &[Button]) -> impl Iterator<Item = Step> {
        self.steps_from(self.start(), keys)
    }

    /// Returns the start, and then the position after each of `keys`.
    pub(super) fn positions(&self, keys: &[Button]) -> impl Iterator<Item = Position> {
        std::iter::once(self.start()).chain(self.steps(keys).map(|step| step.after))
    }

    pub(crate) fn steps_from(&self, from: Position, keys: &[Button]) -> impl Iterator<Item = Step> {
        keys.iter().scan(from, |position, &key| {
            let step = self.step(*position, key).ok()?;
            *position = step.after;
            Some(step)
        })
    }

    pub(crate) fn step(&self, before: Position, key: Button) -> Result<Step, PressError> {
        Ok(Step { key, label: before.label(key), after: self.keypad.press(before, key)? })
    }
}

/// One press, as a person sees it.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    /// The key as it read at the start of the level.
    pub key: Button,
    /// The key as it read when it was pressed.
    pub label: Button,
    pub after: Position,
}
