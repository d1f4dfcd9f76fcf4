//! A whole puzzle, checked once when it is made.

use super::{Button, Keypad, LabelError, MAX_NUMBER, Position, PressError, fits_display};
use crate::rules::formula::Goal;

pub const MAX_OPS: u32 = 1_000_000;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Level {
    puzzle: Goal,
    keypad: Keypad,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LevelError {
    #[error(transparent)]
    Label(#[from] LabelError),
    #[error("a level has 1 to {most} buttons, and this one has {0}", most = Keypad::MAX_BUTTONS)]
    ButtonCount(usize),
    #[error("the button {0} is listed twice")]
    RepeatedButton(Button),
    #[error("Recall comes with Store; list only Store")]
    RecallListed,
    #[error("the start must fit the display, which holds -{MAX_NUMBER} to {MAX_NUMBER}")]
    StartOffDisplay,
    #[error("the target must fit the display, which holds -{MAX_NUMBER} to {MAX_NUMBER}")]
    TargetOffDisplay,
    #[error("with buttons, ops can be at most {MAX_OPS}")]
    TooManyOps,
    #[error(
        "a portal names two digit places from 1 to 6, counted from the right, the larger first, as \
         in 3to1"
    )]
    Portal,
}

impl Level {
    pub fn new(puzzle: Goal, keypad: Keypad) -> Result<Self, LevelError> {
        if !fits_display(puzzle.start) {
            Err(LevelError::StartOffDisplay)
        } else if !fits_display(puzzle.target) {
            Err(LevelError::TargetOffDisplay)
        } else if puzzle.ops.get() > MAX_OPS.into() {
            Err(LevelError::TooManyOps)
        } else {
            Ok(Self { puzzle, keypad })
        }
    }

    /// `target` must fit the display.
    pub fn with_target(&self, target: i32) -> Self {
        Self { puzzle: Goal { target: target.into(), ..self.puzzle }, keypad: self.keypad.clone() }
    }

    pub fn puzzle(&self) -> Goal {
        self.puzzle
    }

    pub fn keypad(&self) -> &Keypad {
        &self.keypad
    }

    pub fn start(&self) -> Position {
        Position::showing(self.puzzle.start as i32)
    }

    pub fn target(&self) -> i32 {
        self.puzzle.target as i32
    }

    pub fn ops(&self) -> usize {
        self.puzzle.ops.get() as usize
    }

    /// What each of `keys` does in turn from the start, up to the first that is illegal.
    pub fn steps(&self, keys: &[Button]) -> impl Iterator<Item = Step> {
        self.steps_from(self.start(), keys)
    }

    pub fn steps_from(&self, from: Position, keys: &[Button]) -> impl Iterator<Item = Step> {
        keys.iter().scan(from, |position, &key| {
            let step = self.step(*position, key).ok()?;
            *position = step.after;
            Some(step)
        })
    }

    pub fn step(&self, before: Position, key: Button) -> Result<Step, PressError> {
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
