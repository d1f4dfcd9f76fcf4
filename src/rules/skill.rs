//! A player's skill at one game, from how they have fared at puzzles of known difficulty.
//!
//! Skill and difficulty are on one scale of log-odds: a player whose skill equals a puzzle's
//! difficulty solves it half the time. As in Glicko, a skill is a normal distribution, which each
//! attempt moves and narrows.

use std::f64::consts::PI;

/// Only this many of the latest attempts count. Earlier ones would weigh little, unless all since were
/// far too easy or far too hard.
pub const WINDOW: usize = 100;

/// How far a skill can lie below a newcomer's, and above it. No game's puzzles tell skills apart beyond.
const MAX_LOSS: f64 = 4.0;
const MAX_GAIN: f64 = 6.0;

/// The variance grows by this much after each attempt, so that the skill follows a player who improves.
const DRIFT: f64 = 0.06;

/// This many dead ends halve the credit for a win.
const HALVING_DEAD_ENDS: f64 = 4.0;

/// The chances of success that practice aims at: for a newcomer's first puzzles, and from then on.
/// The last is a little under three in four, since the skill lags behind a player who improves.
const FIRST_CHANCES: [f64; 3] = [0.9, 0.85, 0.8];
const USUAL_CHANCE: f64 = 0.735;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skill {
    pub mean: f64,
    pub deviation: f64,
}

/// One attempt, as far as the skill goes.
#[derive(Debug, Clone, Copy)]
pub struct Trial {
    pub difficulty: f64,
    /// From 0 for a miss to 1 for a clean win.
    pub credit: f64,
}

impl Skill {
    /// The skill of a newcomer to the 24 game, on which 0 is a puzzle website's players.
    /// `benches/skill/fit.rs` fits it.
    pub const NEW_TO_MAKE24: Self = Self { mean: -2.1, deviation: 1.4 };

    /// The skill of a newcomer to Countdown, on which 0 is the better of two contestants. It has not
    /// been checked against people.
    pub const NEW_TO_COUNTDOWN: Self = Self { mean: -1.5, deviation: 1.4 };

    /// The skill of a newcomer to the calculator. It has not been checked against people.
    pub const NEW_TO_CALCULATOR: Self = Self { mean: 0.0, deviation: 1.4 };

    /// Returns the skill of a newcomer with this one, after these trials, oldest first.
    pub fn after(self, trials: &[Trial]) -> Self {
        let counted = &trials[trials.len().saturating_sub(WINDOW)..];
        counted.iter().fold(self, |skill, trial| {
            let expected = skill.chance(trial.difficulty);
            let variance = 1.0 / (skill.deviation.powi(-2) + expected * (1.0 - expected));
            let mean = skill.mean + variance * (trial.credit - expected);
            Self {
                mean: mean.clamp(self.mean - MAX_LOSS, self.mean + MAX_GAIN),
                deviation: (variance + DRIFT).sqrt().min(self.deviation),
            }
        })
    }

    /// Returns the chance of solving a puzzle unaided. The less sure the skill, the nearer it is to a half.
    pub fn chance(self, difficulty: f64) -> f64 {
        1.0 / (1.0 + ((difficulty - self.mean) / self.spread()).exp())
    }

    /// Returns the difficulty that practice should deal after this many attempts.
    pub fn aim(self, attempts: usize) -> f64 {
        let chance = FIRST_CHANCES.get(attempts).unwrap_or(&USUAL_CHANCE);
        self.mean + difficulty_of(*chance) * self.spread()
    }

    fn spread(self) -> f64 {
        (1.0 + PI * self.deviation.powi(2) / 8.0).sqrt()
    }
}

/// Returns the difficulty of a puzzle that this share of players with a skill of 0 solve.
pub fn difficulty_of(solved: f64) -> f64 {
    let solved = solved.clamp(0.001, 0.999);
    ((1.0 - solved) / solved).ln()
}

/// Returns the credit for an unaided win. Trying every key earns little.
pub fn credit_for_win(dead_ends: usize) -> f64 {
    HALVING_DEAD_ENDS / (HALVING_DEAD_ENDS + dead_ends as f64)
}

/// Returns the first puzzle whose difficulty is near enough to `aim`, or else the nearest of all.
pub fn nearest<T>(aim: f64, puzzles: impl Iterator<Item = (T, f64)>) -> Option<T> {
    const TOLERANCE: f64 = 0.25;
    let mut best: Option<(T, f64)> = None;
    for (puzzle, difficulty) in puzzles {
        let miss = (difficulty - aim).abs();
        if miss <= TOLERANCE {
            return Some(puzzle);
        }
        if best.as_ref().is_none_or(|(_, least)| miss < *least) {
            best = Some((puzzle, miss));
        }
    }
    best.map(|(puzzle, _)| puzzle)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::rules::seeded_rng;

    const NEW: Skill = Skill::NEW_TO_MAKE24;

    fn after(credits: &[f64], difficulty: f64) -> Skill {
        NEW.after(&Vec::from_iter(credits.iter().map(|&credit| Trial { difficulty, credit })))
    }

    #[test]
    fn one_even_trial_moves_the_skill_by_half_its_new_variance() {
        let variance = 1.0 / (1.0 / 1.96 + 0.25);
        assert!((after(&[1.0], NEW.mean).mean - NEW.mean - variance / 2.0).abs() < 1e-12);
        assert!((after(&[0.0], NEW.mean).mean - NEW.mean + variance / 2.0).abs() < 1e-12);
    }

    #[test]
    fn practice_aims_at_three_in_four_after_a_gentle_start() {
        let chances = [0, 1, 2, 3, 99].map(|attempts| NEW.chance(NEW.aim(attempts)));
        assert_eq!(chances.map(|it| (it * 1000.0).round()), [900.0, 850.0, 800.0, 735.0, 735.0]);
    }

    #[test]
    fn players_of_fixed_rising_and_low_skill_solve_three_in_four_of_puzzles_21_to_40() {
        const PLAYERS: usize = 500;
        let mut luck = seeded_rng(1);
        for (start, gain) in [(0.0, 0.0), (1.5, 0.0), (3.0, 0.0), (0.0, 0.03), (-2.0, 0.0)] {
            let mut solved = 0.0;
            for _ in 0..PLAYERS {
                let mut trials = Vec::new();
                for number in 0..40 {
                    let difficulty = NEW.after(&trials).aim(number);
                    let truth =
                        Skill { mean: NEW.mean + start + gain * number as f64, deviation: 0.0 };
                    let credit = luck.random_bool(truth.chance(difficulty)).into();
                    trials.push(Trial { difficulty, credit });
                }
                solved += trials[20..].iter().map(|trial| trial.credit).sum::<f64>();
            }
            let share = solved / (20 * PLAYERS) as f64;
            assert!((0.7..=0.8).contains(&share), "from {start}, gaining {gain}: {share}");
        }
    }

    #[test]
    fn certainty_stops_growing_and_old_trials_drop_out() {
        let mixed = [1.0, 0.0].repeat(WINDOW);
        assert!((0.6..0.8).contains(&after(&mixed, 0.0).deviation));
        assert_eq!(after(&[&[0.0; 500], &mixed[..]].concat(), 0.0), after(&mixed, 0.0));
    }

    #[test]
    fn a_long_streak_never_moves_the_skill_the_wrong_way() {
        // The puzzles are those at either end of the game, and vary a little.
        for (credit, difficulty, sign) in [(1.0, 0.0, 1.0), (0.0, -4.0, -1.0)] {
            let trial = |n: usize| Trial { difficulty: difficulty + (n % 7) as f64 / 7.0, credit };
            let trials: Vec<_> = (0..3 * WINDOW).map(trial).collect();
            let means = (0..trials.len()).map(|count| sign * NEW.after(&trials[..count]).mean);
            assert!(means.is_sorted());
        }
    }

    #[test]
    fn winning_by_trying_every_key_lowers_the_skill() {
        assert!(after(&[credit_for_win(7)], NEW.aim(9)).mean < NEW.mean);
        assert!(after(&[credit_for_win(0)], NEW.aim(9)).mean > NEW.mean);
    }
}
