//! Levels to solve on paper.

use super::{Calc, buttons};
use crate::engine::{Context, Exercise, Seed};
use crate::error::{Error, Result};
use crate::games::WorksheetOptions;
use crate::rules::calculator::generator::{self, Ingredient, Recipe};
use crate::rules::calculator::{Button, Keypad};
use crate::text::numbers::joined;

/// A longer level gets no more lines, and only the start of its solution.
const MAX_STEPS: usize = 20;

const RULES: &str = "On the calculator, each press of a button changes the number. You may press a \
                     button more than once, or not at all. The number may go below zero, but must \
                     stay whole and have at most six digits. On each line, write a button and the \
                     number that it gives.";

/// Deals levels whose buttons need little explaining. A level file can bring any others.
pub fn worksheet(
    options: &WorksheetOptions,
    seed: Seed,
    context: &mut Context,
) -> Result<Vec<Exercise>> {
    options.deck.check_unused()?;
    let limits = &context.limits;
    let others = [Button::Backspace, Button::Reverse, Button::Sum].map(Ingredient::Exact);
    let pool = [&Ingredient::BASICS[..], &others].concat();
    let (recipe, count) = (Recipe { pool, displays: -9999..=9999 }, options.count());
    let levels = generator::pack(&recipe, options.grade, count, seed.rng(), limits, drop)?;
    if levels.len() < count {
        return Err(Error::Failed("this seed gave too few levels; try another".to_owned()));
    }
    levels.into_iter().map(|level| Ok(exercise(&Calc::new(level, limits)?))).collect()
}

pub fn exercise(game: &Calc) -> Exercise {
    let (level, keypad) = (&game.level, game.level.keypad());
    let steps: Vec<_> = level.steps(game.solution.keys()).take(MAX_STEPS).collect();
    let before = [level.start()].into_iter().chain(steps.iter().map(|step| step.after));
    let more = if steps.len() < game.solution.keys().len() { " and so on" } else { "" };
    let portal = keypad.portal().map(|it| format!(" Portal {it}.")).unwrap_or_default();
    Exercise {
        name: String::new(),
        grade: game.solution.grade(),
        rules: vec![RULES],
        explanations: explanations(keypad),
        task: game.goal() + &portal,
        tiles: keypad.keys().iter().map(ToString::to_string).collect(),
        room: level.ops().max(game.solution.keys().len()).min(MAX_STEPS),
        working: before
            .zip(&steps)
            .map(|(it, &step)| buttons::narrate(it.display(), step))
            .collect(),
        answer: joined(steps.iter().map(|step| step.label), ", ") + more,
    }
}

/// Explains the keys, each under a name for its kind. Recall and each portal are kinds of their
/// own.
fn explanations(keypad: &Keypad) -> Vec<(String, String)> {
    let kind = |key: Button| match key {
        Button::Recall => key.to_string(),
        _ => format!("{:?}", Ingredient::kind_of(key)),
    };
    let keys = keypad.keys().iter().map(|&key| (kind(key), buttons::explain(key)));
    let portal = keypad.portal().map(|portal| {
        (portal.to_string(), format!("Portal {portal}. {}", buttons::explain_portal(portal)))
    });
    keys.chain(portal).collect()
}
