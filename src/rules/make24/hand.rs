//! The four numbers that a game starts with.

use std::fmt;
use std::ops::RangeInclusive;

use rand::RngExt;

use super::Number;
use super::model::Model;
use crate::rules::{Grade, SeededRng};

/// In rising order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hand([u8; 4]);

impl Hand {
    pub const NUMBERS: RangeInclusive<u8> = 1..=13;

    pub fn new(mut numbers: [u8; 4]) -> Option<Self> {
        numbers.sort_unstable();
        numbers.iter().all(|number| Self::NUMBERS.contains(number)).then_some(Self(numbers))
    }

    /// Draws until a hand can be solved, and has the grade if one is wanted.
    pub fn deal(grade: Option<Grade>, mut rng: SeededRng) -> Self {
        loop {
            let mut numbers = [(); 4].map(|()| rng.random_range(Self::NUMBERS));
            numbers.sort_unstable();
            let estimate = Model::FITTED.estimate(Self(numbers));
            if estimate.is_some_and(|it| grade.is_none_or(|grade| grade == it.grade())) {
                return Self(numbers);
            }
        }
    }

    pub fn cards(self) -> [u8; 4] {
        self.0
    }

    pub fn numbers(self) -> [Number; 4] {
        self.0.map(|card| Number::from_integer(card.into()))
    }

    pub fn different_numbers(self) -> usize {
        self.0.chunk_by(u8::eq).count()
    }

    pub fn ones(self) -> usize {
        self.0.iter().filter(|&&card| card == 1).count()
    }

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        let cards = |code: u32| [0, 1, 2, 3].map(|place| (code / 13_u32.pow(place) % 13 + 1) as u8);
        (0..13_u32.pow(4)).map(cards).filter(|cards| cards.is_sorted()).map(Self)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [a, b, c, d] = self.0;
        write!(f, "{a} {b} {c} {d}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::seeded_rng;

    #[test]
    fn a_deal_has_the_grade_that_was_asked_for() {
        for (grade, seed) in Grade::ALL.into_iter().cycle().zip(0..200) {
            let hand = Hand::deal(Some(grade), seeded_rng(seed));
            assert_eq!(Model::FITTED.estimate(hand).unwrap().grade(), grade);
        }
    }
}
