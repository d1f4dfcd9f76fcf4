//! The levels that are generated.

use jiff::civil::Date;

use crate::error::{Error, Result};
use crate::rules::calculator::generator::{self, Cancelled, Ingredient, Recipe};
use crate::rules::calculator::{Button, Level};
use crate::rules::{Grade, Limits, SeededRng};

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

pub fn on_ladder(number: u32, limits: &Limits) -> Result<Level> {
    let number = number.try_into().map_err(|_| Error::bad_input("the ladder starts at level 1"))?;
    Ok(generator::ladder_level(number, limits)?)
}

pub fn of_grade(grade: Grade, rng: SeededRng, limits: &Limits) -> Result<Level> {
    let mut pack = generator::pack(&Recipe::default(), Some(grade), 1, rng, limits, drop)?;
    pack.pop().ok_or_else(no_level)
}

pub fn of_day(date: Date, rng: SeededRng, limits: &Limits) -> Result<(Level, Grade)> {
    let weekday = date.weekday().to_monday_zero_offset();
    generator::daily_level(weekday as usize, rng, limits)?.ok_or_else(no_level)
}

/// With buttons that need little explaining. A level file can bring any others.
pub fn for_paper(
    grade: Option<Grade>,
    count: usize,
    rng: SeededRng,
    limits: &Limits,
) -> Result<Vec<Level>> {
    let others = [Button::Backspace, Button::Reverse, Button::Sum].map(Ingredient::Exact);
    let recipe =
        Recipe { pool: [&Ingredient::BASICS[..], &others].concat(), displays: -9999..=9999 };
    let pack = generator::pack(&recipe, grade, count, rng, limits, drop)?;
    if pack.len() < count {
        return Err(Error::Failed("this seed gave too few levels; try another".to_owned()));
    }
    Ok(pack)
}

fn no_level() -> Error {
    Error::Failed("this seed gave no level; try another".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::calculator::generator::new_on_ladder;
    use crate::rules::seeded_rng;

    fn each_deal(limits: &Limits) -> [Result<Level>; 4] {
        [
            on_ladder(99, limits),
            of_grade(Grade::Expert, seeded_rng(1), limits),
            of_day(Date::MIN, seeded_rng(1), limits).map(|(level, _)| level),
            for_paper(None, 4, seeded_rng(1), limits).map(|mut levels| levels.remove(3)),
        ]
    }

    #[test]
    fn limits_can_cancel_a_deal_and_cannot_change_it() {
        let limits = Limits::new(1);
        let usual = each_deal(&Limits::default()).map(Result::unwrap);
        assert_eq!(each_deal(&limits).map(Result::unwrap), usual);
        limits.cancel(true);
        assert!(each_deal(&limits).iter().all(|deal| matches!(deal, Err(Error::Cancelled))));
    }

    #[test]
    fn the_ladder_has_no_level_0() {
        assert!(matches!(on_ladder(0, &Limits::default()), Err(Error::BadInput(_))));
        assert_eq!(new_on_ladder(0), []);
    }
}
