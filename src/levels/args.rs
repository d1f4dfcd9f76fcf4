//! One level, given as flags.

use std::num::NonZeroU64;

use clap::Args;

use super::ColumnKind;
use crate::error::{Error, FlagFault, Result};
use crate::rules::calculator::{Keypad, LevelError, Portal, thousands_warning};
use crate::rules::formula::Goal;
use crate::text::puzzle::{number, ops};

#[derive(Args)]
#[group(id = "LevelArgs", args = ["start", "target", "ops", "buttons", "portal"])]
pub struct LevelArgs {
    /// The number on the display at first
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = number)]
    pub start: Option<i64>,

    /// The number to reach
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = number)]
    pub target: Option<i64>,

    /// The most presses allowed
    #[arg(long, alias = "presses", value_name = "N", value_parser = ops)]
    pub ops: Option<NonZeroU64>,

    #[command(flatten)]
    pub keypad: KeypadArgs,
}

#[derive(Args)]
pub struct KeypadArgs {
    /// The buttons, such as "+3 x2 Reverse"
    ///
    /// One of each kind: +3 -2 x4 /5 x^2 +/- 12 << 1=>3 Reverse SUM <Shift Shift> Mirror Inv10
    /// Sort> Sort< Cut4 [+]1 Store
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub buttons: Option<String>,

    /// A portal from one digit place to a lower one, such as 3to1
    #[arg(long, hide_short_help = true, value_name = "AtoB", requires = "buttons")]
    pub portal: Option<Portal>,
}

impl LevelArgs {
    pub fn has_any_flag(&self) -> bool {
        self.start.is_some()
            || self.target.is_some()
            || self.ops.is_some()
            || self.keypad.buttons.is_some()
    }

    pub fn goal(&self) -> Result<Goal> {
        complete_goal(self.start, self.target, self.ops)
    }
}

impl KeypadArgs {
    pub fn keypad(&self) -> Result<Option<Keypad>> {
        let keypad = self.buttons.as_ref().map(|list| Keypad::parse(list, self.portal));
        keypad.transpose().map_err(flag_error)
    }

    pub fn warning(&self) -> Option<String> {
        Some(format!("warning: {}", thousands_warning(self.buttons.as_ref()?)?))
    }
}

/// Turns a level's error into that of the flag at fault, so that a form can show it by its field.
pub fn flag_error(error: LevelError) -> Error {
    Error::bad_value(ColumnKind::at_fault(&error).name(), error)
}

/// Returns the three numbers as a goal, or an error that names the missing flags.
pub fn complete_goal(
    start: Option<i64>,
    target: Option<i64>,
    ops: Option<NonZeroU64>,
) -> Result<Goal> {
    if let (Some(start), Some(target), Some(ops)) = (start, target, ops) {
        return Ok(Goal { start, target, ops });
    }
    let flags = [("start", start.is_none()), ("target", target.is_none()), ("ops", ops.is_none())];
    let missing: Vec<_> =
        flags.iter().filter(|(_, is_missing)| *is_missing).map(|it| it.0).collect();
    let advice = format!(
        "the puzzle is incomplete: add --{}, or give a level file with --file",
        missing.join(", --")
    );
    Err(Error::flag(missing[0], FlagFault::Missing, advice))
}
