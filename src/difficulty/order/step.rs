//! What ordering needs to know of a row.

use std::cmp::Ordering;

use crate::difficulty::RowRating;
use crate::difficulty::level::LevelRating;
use crate::difficulty::level::lessons::Material;
use crate::difficulty::numbers::NumbersRating;
use crate::levels::{ColumnKind, Row, RowError};
use crate::rules::calculator::Pattern;
use crate::rules::countdown;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pin {
    First,
    Last,
}

#[derive(Default)]
pub struct Step {
    /// The row's position in the file.
    pub index: usize,
    pub pin: Option<Pin>,
    /// How hard the row is, on a scale that holds for all the rows of one file.
    pub measure: f64,
    /// Whether the measure is a level's effort, in bits.
    pub has_effort: bool,
    pub material: Material,
    /// Two rows with one of these in common are alike.
    pub pattern: Option<Pattern>,
    pieces: String,
    /// The whole puzzle. It orders rows of equal measure, so that the file's order does not.
    pub puzzle: String,
}

impl Pin {
    pub fn of(row: &Row) -> Result<Option<Self>, RowError> {
        match row.value(ColumnKind::Pin).to_lowercase().as_str() {
            "first" => Ok(Some(Self::First)),
            "last" => Ok(Some(Self::Last)),
            "" => Ok(None),
            other => {
                let cause =
                    format!("\"{other:.40}\" is neither first nor last, so it pins nothing");
                Err(RowError::in_column(ColumnKind::Pin, cause))
            }
        }
    }
}

impl Step {
    /// Returns the row's step, or why it has no measure. A level without buttons has its score, which
    /// is of use only if no other `has_buttons`.
    pub fn new(
        index: usize,
        rating: &RowRating,
        pin: Option<Pin>,
        has_buttons: bool,
    ) -> Result<Self, &'static str> {
        let step = match rating {
            RowRating::Level(rating) => Self::of_level(rating, has_buttons)?,
            RowRating::Numbers(rating) => Self::of_numbers(rating)?,
        };
        Ok(Self { index, pin, ..step })
    }

    fn of_level(rating: &LevelRating, has_buttons: bool) -> Result<Self, &'static str> {
        let goal = rating.entry.goal;
        let numbers = format!("{} {} {}", goal.start, goal.target, goal.ops);
        let Some(level) = &rating.entry.level else {
            let step = Self { measure: goal.score(), ..Self::with_pieces(numbers, "") };
            return if has_buttons { Err("the level has no buttons") } else { Ok(step) };
        };
        let material = Material::of(rating).filter(|_| !rating.is_already_solved());
        let material = material.ok_or("the level cannot be played")?;
        let mut buttons: Vec<_> = level.keypad().buttons().map(|it| it.to_string()).collect();
        buttons.sort_unstable();
        buttons.extend(level.keypad().portal().map(|portal| portal.to_string()));
        let step = Self::with_pieces(buttons.join(" "), &format!("{numbers} {}", material.used));
        Ok(Self {
            measure: level.effort(),
            has_effort: true,
            material,
            pattern: Some(level.pattern()),
            ..step
        })
    }

    /// Measures a hand or a round by its grade, and within that by its own estimate.
    fn of_numbers(rating: &NumbersRating) -> Result<Self, &'static str> {
        let (measure, step) = match rating {
            NumbersRating::Hand(hand, Some((estimate, _))) => {
                let share = estimate.seconds / (estimate.seconds + 1.0);
                (f64::from(estimate.grade() as u8) + share, Self::with_pieces(hand.to_string(), ""))
            }
            NumbersRating::Round(round, countdown::Rating { solved: Some(solved), .. }) => {
                let grade = countdown::model::grade(*solved) as u8;
                let step = Self::with_pieces(round.tiles.to_string(), &round.target.to_string());
                (f64::from(grade) + 1.0 - solved, step)
            }
            NumbersRating::Selection(tiles, reachable) => (
                1.0 - *reachable as f64 / countdown::TARGETS.count() as f64,
                Self::with_pieces(tiles.to_string(), ""),
            ),
            _ => return Err("a round unlike the show's has no estimate"),
        };
        Ok(Self { measure, ..step })
    }

    fn with_pieces(pieces: String, rest: &str) -> Self {
        Self { puzzle: format!("{pieces}: {rest}"), pieces, ..Self::default() }
    }

    /// Compares by how hard the rows are. Only rows with the same puzzle are equal.
    pub fn compare(&self, other: &Self) -> Ordering {
        self.measure.total_cmp(&other.measure).then_with(|| self.puzzle.cmp(&other.puzzle))
    }

    /// Whether the two are one puzzle, perhaps on different scales.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle || self.pattern.is_some() && self.pattern == other.pattern
    }

    /// Whether the two are twins, or have the same buttons or tiles.
    pub fn is_like(&self, other: &Self) -> bool {
        self.is_twin_of(other) || self.pieces == other.pieces
    }
}
