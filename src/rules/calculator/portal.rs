//! The portal, which moves a digit of the display after a press.

use std::fmt;
use std::str::FromStr;

use super::label::normalized;
use super::{Digits, LevelError};

/// A portal, which carries a digit from one place of the display to a lower one. Places count from
/// 1, on the right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Portal {
    entry: u32,
    exit: u32,
}

impl Portal {
    pub fn new(entry: u32, exit: u32) -> Result<Self, LevelError> {
        let leads_down = 1 <= exit && exit < entry && entry <= Digits::MAX_LENGTH;
        if leads_down { Ok(Self { entry, exit }) } else { Err(LevelError::Portal) }
    }

    pub fn entry(self) -> u32 {
        self.entry
    }

    pub fn exit(self) -> u32 {
        self.exit
    }

    /// Returns the display once no digit is left at the portal's entry.
    pub fn pass(self, display: i32) -> i32 {
        let [entry, exit] = [self.entry, self.exit].map(|place| 10_i32.pow(place - 1));
        let mut size = display.abs();
        while size >= entry {
            let (above, digit, below) = (size / entry / 10, size / entry % 10, size % entry);
            size = above * entry + below + digit * exit;
        }
        size * display.signum()
    }
}

impl FromStr for Portal {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let text = normalized(text).replace("=>", "to");
        let (entry, exit) = text.split_once("to").ok_or(LevelError::Portal)?;
        let place = |text: &str| text.parse().map_err(|_| LevelError::Portal);
        Self::new(place(entry)?, place(exit)?)
    }
}

impl fmt::Display for Portal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}to{}", self.entry, self.exit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_portal_must_lead_down_within_the_display() {
        for text in [" 4 TO 2", "4->2", "4 → 2"] {
            assert_eq!(text.parse::<Portal>().unwrap().to_string(), "4to2");
        }
        for text in ["1to3", "2to2", "3to0", "7to1", "3", "to"] {
            assert_eq!(text.parse::<Portal>(), Err(LevelError::Portal));
        }
    }
}
