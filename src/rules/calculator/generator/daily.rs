//! The level of the day, which grows harder from Monday to Sunday.

use super::Recipe;
use super::designer::Designer;
use super::pack::MAX_EFFORT;
use crate::rules::calculator::Level;
use crate::rules::{Grade, SeededRng};

/// Each day's bits lie between two neighbours, and within one grade.
const BITS: [f64; 8] = [3.0, 5.0, 6.5, 8.0, 9.5, 11.0, 12.5, 15.0];

/// `weekday` is 0 for Monday.
pub fn daily_level(weekday: usize, rng: SeededRng) -> (Option<Level>, Grade) {
    let (recipe, mut effort) = (Recipe::default(), MAX_EFFORT);
    let spec = recipe.spec(BITS[weekday]..BITS[weekday + 1]);
    let design = Designer::new(rng).design(&spec, &mut (0..u32::MAX), &mut effort);
    (design.map(|design| design.level), Grade::of_bits(BITS[weekday]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::calculator::Solver;
    use crate::rules::seeded_rng;

    #[test]
    fn every_day_of_a_week_is_harder_than_the_day_before() {
        for week in 0..52 {
            let bits = (0..7).map(|weekday| {
                let (level, grade) = daily_level(weekday, seeded_rng(week * 7 + weekday as u64));
                let solution = Solver::quick().solve(&level.unwrap()).unwrap().unwrap();
                assert_eq!(solution.grade(), Some(grade));
                solution.bits().unwrap()
            });
            assert!(bits.is_sorted_by(|a, b| a < b), "week {week}");
        }
    }
}
