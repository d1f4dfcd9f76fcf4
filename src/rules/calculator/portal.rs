//! Portals, which carry a digit from one place of the display to a lower one.

use std::fmt;
use std::str::FromStr;

use super::Digits;
use super::spelling::normalized;

/// Places count from the right, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Portal {
    entry: u32,
    exit: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a portal names two digit places from 1 to 6, counted from the right, the larger first, as \
     in 3to1"
)]
pub struct PortalError;

impl Portal {
    pub fn new(entry: u32, exit: u32) -> Result<Self, PortalError> {
        (1 <= exit && exit < entry && entry <= Digits::MAX_LENGTH)
            .then_some(Self { entry, exit })
            .ok_or(PortalError)
    }

    pub fn entry(self) -> u32 {
        self.entry
    }

    pub fn exit(self) -> u32 {
        self.exit
    }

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
    type Err = PortalError;

    fn from_str(text: &str) -> Result<Self, PortalError> {
        let text = normalized(text).replace("=>", "to");
        let (entry, exit) = text.split_once("to").ok_or(PortalError)?;
        let place = |text: &str| text.parse().map_err(|_| PortalError);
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
    fn digits_fall_through_until_none_is_left_at_the_entry() {
        let portal: Portal = "3to1".parse().unwrap();
        assert_eq!(
            [99, 123, 1999, -123, 1000].map(|display| portal.pass(display)),
            [99, 24, 10, -24, 1]
        );
    }

    #[test]
    fn a_portal_must_lead_down_within_the_display() {
        for text in [" 4 TO 2", "4->2", "4 → 2"] {
            assert_eq!(text.parse::<Portal>().unwrap().to_string(), "4to2");
        }
        for text in ["1to3", "2to2", "3to0", "7to1", "3", "to"] {
            assert_eq!(text.parse::<Portal>(), Err(PortalError));
        }
    }
}
