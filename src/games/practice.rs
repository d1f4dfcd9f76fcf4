//! Practice: one puzzle after another that the player solves about three times in four.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Definition, Preset, Rating};
use crate::engine::{AttemptRow, Context, GameCommand, Params, Puzzle, Query, Seed, Source};
use crate::error::{Error, Result};
use crate::rules::skill::Skill;
use crate::rules::{Limits, SeededRng};

/// No puzzle of the player's latest so many in the game is dealt again.
const RECENT: usize = 200;

pub const NAME: &str = "Practice";
pub const PRESET: Preset = Preset::new(NAME, "Puzzles that keep to your level.", "practice");

/// What a game needs for ratings and practice.
pub struct Practice {
    pub newcomer: Skill,
    /// Kinds of puzzle that a player knows by name, from easy to hard, each with its median difficulty.
    pub landmarks: &'static [(&'static str, f64)],
    pub deal: fn(&Request, SeededRng) -> Result<Arc<dyn Params>>,
}

/// What a game is asked to deal.
pub struct Request<'a> {
    pub difficulty: f64,
    /// The player's latest attempts at the game, oldest first.
    pub recent: &'a [AttemptRow],
    pub limits: &'a Limits,
    setups: HashSet<&'a GameCommand>,
}

impl<'a> Request<'a> {
    pub fn new(difficulty: f64, recent: &'a [AttemptRow], limits: &'a Limits) -> Self {
        Self { difficulty, recent, limits, setups: recent.iter().map(|row| &row.setup).collect() }
    }

    pub fn is_fresh(&self, params: &dyn Params) -> bool {
        !self.setups.contains(&GameCommand::new(params.info().name, params.flags()))
    }
}

pub fn deal(game: &Definition, seed: Seed, context: &Context) -> Result<Puzzle> {
    let (practice, rating) =
        game.practice.zip(Rating::read(game, context)).ok_or(Error::NotFound("practice"))?;
    let own = Query { game: Some(game.info.name), ..context.own_attempts() };
    let recent = context.history.latest(own, RECENT);
    let request = Request::new(rating.skill().aim(rating.attempts()), &recent, &context.limits);
    let params = (practice.deal)(&request, seed.rng())?;
    Ok(Puzzle { params, seed: Some(seed), source: Source::Practice })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::{Action, Controller, Hint, Host, Policy};
    use crate::games;
    use crate::rules::seeded_rng;

    const PLAYERS: u64 = 25;

    /// Plays forty puzzles through the controller, and returns the mean chance at the last twenty.
    /// `skill` is the player's true skill at each puzzle.
    fn later_chance(game: &Definition, skill: impl Fn(f64) -> f64, seed: u64) -> f64 {
        let host = Host { random: seeded_rng(seed), ..Host::default() };
        let context = &mut Context::new(Default::default(), host, Default::default());
        let (mut controller, mut luck) =
            (Controller::new(Policy::Program, games::choose), seeded_rng(!seed));
        let (mut chances, mut dealt) = (Vec::new(), HashSet::new());
        for number in 0..40 {
            controller.open(&Puzzle::practice_board(game.info.name), context).unwrap();
            let puzzle = controller.current().attempt.puzzle.clone();
            assert!(dealt.insert(puzzle.setup()), "{puzzle} came twice");
            let chance =
                1.0 / (1.0 + (puzzle.params.difficulty().unwrap() - skill(number.into())).exp());
            chances.push(chance);
            let is_solved = luck.random_bool(chance);
            while !controller.current().is_over() {
                let action = match controller.current().game.hint(&context.limits) {
                    Hint::Try { best, .. } if is_solved => Action::Line(best.word),
                    _ => Action::GiveUp,
                };
                controller.act(action, &mut None, context).unwrap();
            }
        }
        chances[20..].iter().sum::<f64>() / 20.0
    }

    fn keeps_to_three_in_four(name: &str) {
        let game = games::named(name).unwrap();
        let newcomer = game.practice.unwrap().newcomer.mean;
        for (kind, start, gain) in [("fixed", 1.5, 0.0), ("rising", 0.0, 0.02), ("low", -0.6, 0.0)]
        {
            let play = |seed| later_chance(game, |number| newcomer + start + gain * number, seed);
            let mean = (0..PLAYERS).map(play).sum::<f64>() / PLAYERS as f64;
            assert!((0.7..=0.8).contains(&mean), "{name}, {kind} skill: {mean}");
        }
    }

    #[test]
    fn the_calculator_keeps_to_three_in_four() {
        keeps_to_three_in_four("calc");
    }

    #[test]
    fn the_24_game_keeps_to_three_in_four() {
        keeps_to_three_in_four("make24");
    }

    #[test]
    fn countdown_keeps_to_three_in_four() {
        keeps_to_three_in_four("countdown");
    }
}
