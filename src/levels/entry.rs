//! One calculator level with its name, and the cells that it is written as.

use serde::Serialize;

use super::args::flag_error;
use super::kind::ColumnKind;
use crate::error::Error;
use crate::rules::calculator::{Button, Keypad, Level, Piece};
use crate::rules::formula::Goal;
use crate::text::table::{labels_cell, text_cell};

/// One level, with or without buttons.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub goal: Goal,
    pub level: Option<Level>,
    /// The buttons that are meant to be unneeded.
    pub decoys: Vec<Button>,
}

impl Entry {
    pub fn unnamed(goal: Goal, keypad: Option<Keypad>) -> Result<Self, Error> {
        let level = keypad.map(|keypad| Level::new(goal, keypad)).transpose();
        let level = level.map_err(flag_error)?;
        Ok(Self { name: String::new(), goal, level, decoys: Vec::new() })
    }

    /// Returns the level without its decoys, or `None` if no button is left.
    pub fn without_decoys(&self) -> Option<Level> {
        self.decoys
            .iter()
            .try_fold(self.level.clone()?, |it, &decoy| it.without(Piece::Button(decoy)))
    }

    pub fn columns() -> [&'static str; 6] {
        std::array::from_fn(|index| ColumnKind::ALL[index].name())
    }

    /// Returns the cells of a CSV row, in the order of `columns`.
    pub fn cells(&self) -> impl Serialize {
        let Goal { start, target, ops } = self.goal;
        let keypad = self.level.as_ref().map(Level::keypad);
        let buttons = keypad.map(|keypad| labels_cell(keypad.buttons()));
        let portal = keypad.and_then(Keypad::portal).map(|portal| portal.to_string());
        (text_cell(&self.name), start, target, ops, buttons, portal)
    }
}
