//! The seed that a puzzle is dealt from, and where that came from.

use jiff::civil::Date;

use crate::rules::{Grade, SeededRng, seeded_rng};
use crate::text::numbers::{self, NumberError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Seed {
    Random(u64),
    Chosen(u64),
    Daily(Date),
    /// A daily game that is played after its day.
    Late(Date),
}

impl Seed {
    /// Reads the value of `--seed`.
    pub fn parse(text: &str) -> Result<u64, NumberError> {
        numbers::parse(text, 0..=u64::MAX)
    }

    /// Reads the value of `--date`.
    pub fn parse_date(text: &str) -> Result<Date, &'static str> {
        // A year of two digits is a slip, and a negative one would have the seed of another day.
        let date = Date::strptime("%Y-%m-%d", text.trim()).ok().filter(|date| date.year() >= 1000);
        date.ok_or("it must be a real date, written year first, as in 2026-12-20")
    }

    pub fn date(self) -> Option<Date> {
        if let Self::Daily(date) | Self::Late(date) = self { Some(date) } else { None }
    }

    /// Returns the grade of a daily puzzle, which rises from Monday to Sunday.
    pub fn daily_grade(self) -> Option<Grade> {
        Some(Grade::ALL[self.date()?.weekday().to_monday_zero_offset() as usize / 2])
    }

    /// Returns the seed as a number. That of a daily game is the digits of its date, as in
    /// 20270109.
    pub fn number(self) -> u64 {
        match self {
            Self::Random(number) | Self::Chosen(number) => number,
            Self::Daily(date) | Self::Late(date) => {
                let parts = [date.year(), date.month().into(), date.day().into()];
                parts.iter().fold(0, |digits, part| digits * 100 + u64::from(part.unsigned_abs()))
            }
        }
    }

    pub fn rng(self) -> SeededRng {
        seeded_rng(self.number())
    }
}
