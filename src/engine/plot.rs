//! How a figure changes along a series of levels.

#[derive(Debug, Clone)]
pub struct Plot {
    pub title: String,
    pub points: Vec<Point>,
    /// Of the first point and the last.
    pub labels: [String; 2],
    /// The point to stand out.
    pub current: Option<usize>,
}

/// Eight bytes, since a level file can have twenty million rows.
#[derive(Debug, Clone, Copy)]
pub struct Point {
    /// NaN for none.
    value: f32,
    pub mark: Mark,
}

/// From the least grave to the most.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    #[default]
    None,
    SpareMoves,
    Unknown,
    Unsolvable,
}

impl Point {
    pub fn new(value: Option<f64>, mark: Mark) -> Self {
        Self { value: value.map_or(f32::NAN, |value| value.min(f32::MAX.into()) as f32), mark }
    }

    pub fn value(&self) -> Option<f64> {
        (!self.value.is_nan()).then_some(self.value.into())
    }
}

impl Mark {
    pub const NOTABLE: [Self; 3] = [Self::Unsolvable, Self::SpareMoves, Self::Unknown];

    pub fn meaning(self) -> &'static str {
        match self {
            Self::None => "",
            Self::SpareMoves => "spare moves",
            Self::Unknown => "not known",
            Self::Unsolvable => "unsolvable",
        }
    }
}
