//! Where a game's randomness comes from.

use jiff::civil::Date;

use crate::rules::{SeededRng, seeded_rng};
use crate::text::numbers::{self, NumberError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seed {
    Random(u64),
    Chosen(u64),
    Daily(Date),
}

impl Seed {
    /// From the `seed` and `day` of a stored game.
    pub(super) fn stored(number: Option<&str>, day: Option<&str>) -> Option<Self> {
        match day {
            Some(day) => day.parse().ok().map(Self::Daily),
            None => number?.parse().ok().map(Self::Random),
        }
    }

    pub fn date(self) -> Option<Date> {
        if let Self::Daily(date) = self { Some(date) } else { None }
    }

    /// Reads the value of `--seed`.
    pub fn parse(text: &str) -> Result<u64, NumberError> {
        numbers::parse(text, 0..=u64::MAX)
    }

    pub fn number(self) -> u64 {
        match self {
            Self::Random(number) | Self::Chosen(number) => number,
            Self::Daily(date) => {
                let parts = [date.year(), date.month().into(), date.day().into()];
                parts.iter().fold(0, |digits, part| digits * 100 + u64::from(part.unsigned_abs()))
            }
        }
    }

    pub fn rng(self) -> SeededRng {
        seeded_rng(self.number())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_daily_seed_is_the_digits_of_its_date() {
        assert_eq!(Seed::Daily(jiff::civil::date(2027, 1, 9)).number(), 20_270_109);
    }
}
