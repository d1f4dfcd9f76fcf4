//! The grades of difficulty that all games share.

use std::ops::Range;

/// The four words for how hard a puzzle is. Each game says what earns them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[allow(missing_docs, reason = "the names say it all, and --help would print any more")]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Grade {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// Returns the grade's name in lower case, as the program prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    /// Returns the fewest bits that earn a calculator level this grade.
    pub(crate) fn min_bits(self) -> f64 {
        match self {
            Self::Easy => 0.0,
            Self::Medium => 5.0,
            Self::Hard => 8.0,
            Self::Expert => 11.0,
        }
    }

    pub(crate) fn of_bits(bits: f64) -> Self {
        Self::ALL.into_iter().rfind(|grade| bits >= grade.min_bits()).unwrap_or(Self::Easy)
    }

    pub(crate) fn bits(self) -> Range<f64> {
        let next = Self::ALL.get(self as usize + 1);
        self.min_bits()..next.map_or(f64::INFINITY, |next| next.min_bits())
    }
}
