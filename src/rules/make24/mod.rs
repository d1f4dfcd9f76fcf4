//! The 24 game: make 24 from four numbers with + - x and /, using each once.
//!
//! ```
//! use numgames::rules::{Grade, make24::Hand};
//!
//! let hand = Hand::new([3, 3, 8, 8]).unwrap();
//! assert_eq!(hand.solution().unwrap(), "8 / (3 - 8 / 3)");
//! assert_eq!(hand.grade(), Some(Grade::Expert));
//! ```

pub(crate) mod model;
mod solutions;
mod solver;

use std::fmt;
use std::ops::RangeInclusive;

use self::model::{Estimate, Model};
pub(crate) use self::solutions::solutions;
pub(crate) use self::solver::is_solvable;
use super::arithmetic::{Number, Step};
use super::{Grade, skill};

pub(crate) const TARGET: Number = Number::new_raw(24, 1);

/// The four numbers that a game starts with, in rising order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hand([u8; 4]);

impl Hand {
    pub(crate) const NUMBERS: RangeInclusive<u8> = 1..=13;

    /// Returns `None` unless each number is from 1 to 13.
    pub fn new(mut numbers: [u8; 4]) -> Option<Self> {
        numbers.sort_unstable();
        numbers.iter().all(|number| Self::NUMBERS.contains(number)).then_some(Self(numbers))
    }

    /// Returns the easiest solution, written with + - x and /, or `None` if there is none.
    pub fn solution(self) -> Option<String> {
        solutions(&self.numbers()).first().map(|easiest| easiest.expression.to_string())
    }

    /// Returns how hard a puzzle website's players find the hand, or `None` if it cannot be solved.
    pub fn grade(self) -> Option<Grade> {
        Model::FITTED.estimate(self).map(Estimate::grade)
    }

    /// Draws until a hand can be solved, and has the grade if one is wanted.
    #[cfg(feature = "app")]
    pub(crate) fn deal(wanted: Option<Grade>, mut rng: super::SeededRng) -> Self {
        loop {
            let cards = [(); 4].map(|()| rand::RngExt::random_range(&mut rng, Self::NUMBERS));
            if let Some(hand) = Self::new(cards)
                && let Some(grade) = hand.grade()
                && wanted.is_none_or(|wanted| wanted == grade)
            {
                return hand;
            }
        }
    }

    /// Returns the difficulty in log-odds, or `None` if the hand cannot be solved.
    pub(crate) fn difficulty(self) -> Option<f64> {
        Model::FITTED.estimate(self).map(|estimate| skill::difficulty_of(estimate.solved))
    }

    /// Draws hands until one has about this difficulty. It takes one that `is_fresh` refuses only if
    /// it finds no other.
    #[cfg(feature = "app")]
    pub(crate) fn deal_near(
        aim: f64,
        is_fresh: impl Fn(Self) -> bool,
        mut rng: super::SeededRng,
    ) -> Self {
        const MAX_DRAWS: usize = 200;
        let deck = Deck { max: *Self::NUMBERS.end(), needs_whole_numbers: false };
        let spare = super::seeded_rng(rand::RngExt::random(&mut rng));
        let hands = deck.shuffled(rng).filter(|&hand| is_fresh(hand));
        let rated = hands.filter_map(|hand| Some((hand, hand.difficulty()?)));
        skill::nearest(aim, rated.take(MAX_DRAWS)).unwrap_or_else(|| Self::deal(None, spare))
    }

    /// Returns whether the hand's easiest solution passes through a fraction.
    pub(crate) fn needs_fractions(self) -> bool {
        let is_whole = |step: &Step| step.result().is_integer();
        solutions(&self.numbers()).first().is_some_and(|it| !it.steps.iter().all(is_whole))
    }

    pub(crate) fn cards(self) -> [u8; 4] {
        self.0
    }

    pub(crate) fn numbers(self) -> [Number; 4] {
        self.0.map(|card| Number::from_integer(card.into()))
    }

    pub(crate) fn different_numbers(self) -> usize {
        self.0.chunk_by(u8::eq).count()
    }

    pub(crate) fn ones(self) -> usize {
        self.0.iter().filter(|&&card| card == 1).count()
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let cards = |code: u32| [0, 1, 2, 3].map(|place| (code / 13_u32.pow(place) % 13 + 1) as u8);
        (0..13_u32.pow(4)).map(cards).filter(|cards| cards.is_sorted()).map(Self)
    }
}

/// A subset of the hands, for young players.
#[derive(Clone, Copy)]
pub(crate) struct Deck {
    /// The highest card.
    pub max: u8,
    /// Whether the easiest solution must do without fractions. Hints and answers show that
    /// solution.
    pub needs_whole_numbers: bool,
}

impl Deck {
    /// Returns each of the deck's solvable hands once, in random order. There may be few, or none.
    #[cfg(feature = "app")]
    pub(crate) fn deal(self, rng: super::SeededRng) -> impl Iterator<Item = (Grade, Hand)> {
        self.shuffled(rng).filter_map(move |hand| {
            let grade = hand.grade()?;
            (!self.needs_whole_numbers || !hand.needs_fractions()).then_some((grade, hand))
        })
    }

    #[cfg(feature = "app")]
    fn shuffled(self, mut rng: super::SeededRng) -> impl Iterator<Item = Hand> {
        let mut hands: Vec<_> = Hand::all().filter(|hand| hand.0[3] <= self.max).collect();
        std::iter::from_fn(move || {
            let last = (hands.len() as u32).checked_sub(1)?;
            Some(hands.swap_remove(rand::RngExt::random_range(&mut rng, 0..=last) as usize))
        })
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [a, b, c, d] = self.0;
        write!(f, "{a} {b} {c} {d}")
    }
}
