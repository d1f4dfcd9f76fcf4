//! The levels that are generated.

use jiff::civil::Date;

use crate::error::{Error, Result};
use crate::rules::calculator::generator::{self, Ingredient, Recipe};
use crate::rules::calculator::{Button, Level};
use crate::rules::{Grade, Limits, SeededRng};

pub fn on_ladder(number: u32, _: &Limits) -> Result<Level> {
    Ok(generator::ladder_level(number))
}

pub fn of_grade(grade: Grade, rng: SeededRng, _: &Limits) -> Result<Level> {
    let pack = generator::pack(&Recipe::default(), Some(grade), 1, rng, drop);
    pack.into_iter().flatten().next().ok_or_else(no_level)
}

pub fn of_day(date: Date, rng: SeededRng, _: &Limits) -> Result<(Level, Grade)> {
    let weekday = date.weekday().to_monday_zero_offset();
    let (level, grade) = generator::daily_level(weekday as usize, rng);
    Ok((level.ok_or_else(no_level)?, grade))
}

/// With buttons that need little explaining. A level file can bring any others.
pub fn for_paper(
    grade: Option<Grade>,
    count: usize,
    rng: SeededRng,
    _: &Limits,
) -> Result<Vec<Level>> {
    let others = [Button::Backspace, Button::Reverse, Button::Sum].map(Ingredient::Exact);
    let recipe =
        Recipe { pool: [&Ingredient::BASICS[..], &others].concat(), displays: -9999..=9999 };
    generator::pack(&recipe, grade, count, rng, drop)
        .map_err(|_| Error::Failed("this seed gave too few levels; try another".to_owned()))
}

fn no_level() -> Error {
    Error::Failed("this seed gave no level; try another".to_owned())
}
