//! One player's chance of solving a level, a hand or a round unaided.

use super::level::LevelRating;
use super::numbers::NumbersRating;
use crate::engine::Context;
use crate::games::{Definition, Rating, calc, countdown, make24};
use crate::rules::skill::{Skill, difficulty_of};

/// A player's skill at each of the games that the estimator rates.
#[derive(Clone, Copy)]
pub struct Skills {
    levels: Skill,
    hands: Skill,
    rounds: Skill,
}

impl Skills {
    pub fn read(context: &Context) -> Self {
        let skill =
            |game: &Definition| Rating::read(game, context).expect("the game has ratings").skill();
        Self {
            levels: skill(&calc::GAME),
            hands: skill(&make24::GAME),
            rounds: skill(&countdown::GAME),
        }
    }

    /// Returns whether no attempt of the player's has counted yet.
    pub fn are_a_newcomers(self) -> bool {
        [self.levels, self.hands, self.rounds]
            == [Skill::NEW_TO_CALCULATOR, Skill::NEW_TO_MAKE24, Skill::NEW_TO_COUNTDOWN]
    }

    /// Returns the chance to three places. There is none for a level without buttons.
    pub fn chance_at_level(self, rating: &LevelRating) -> Option<f64> {
        let level = rating.entry.level.as_ref()?;
        Some(rating.solution().map_or(0.0, |_| rounded(self.levels.chance(level.difficulty()))))
    }

    /// Returns the chance to three places. There is none for a selection, or a round unlike the show's.
    pub fn chance_at_numbers(self, rating: &NumbersRating) -> Option<f64> {
        let (skill, solved) = match rating {
            NumbersRating::Hand(_, Some((estimate, _))) => (self.hands, estimate.solved),
            NumbersRating::Round(_, rating) => (self.rounds, rating.solved?),
            NumbersRating::Hand(_, None) | NumbersRating::UnsolvableRound(..) => return Some(0.0),
            NumbersRating::Selection(..) => return None,
        };
        Some(rounded(skill.chance(difficulty_of(solved))))
    }
}

/// A puzzle that can be solved is never given as certain either way.
fn rounded(chance: f64) -> f64 {
    (chance * 1000.0).round().clamp(1.0, 999.0) / 1000.0
}

/// Writes a chance in percent, and never rounds one to 0% or 100%.
pub fn chance_in_percent(chance: f64) -> String {
    let percent = if chance == 0.0 { 0.0 } else { (chance * 100.0).round().clamp(1.0, 99.0) };
    format!("{percent}%")
}

/// Words a chance. `whose` is "Your", or a name with its apostrophe.
pub fn describe_chance(whose: &str, chance: f64) -> String {
    format!("{whose} chance of solving it unaided: {}.", chance_in_percent(chance))
}
