//! Levels to solve on paper.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Calc, buttons, pack};
use crate::engine::{Context, Exercise, Item, Seed, Worksheet, WorksheetOptions};
use crate::error::{Error, Result, Status};
use crate::rules::Limits;
use crate::rules::calculator::Button;
use crate::rules::calculator::generator::{self, Ingredient, Recipe};
use crate::text::levels::{Entry, RowError};
use crate::text::numbers::joined;

/// A longer level gets no more lines, and only the start of its solution.
const MAX_STEPS: usize = 20;

const INSTRUCTIONS: &str = "Each press of a button changes the number, and a button may be used \
                            more than once. On each line, write a button and the number that it \
                            gives.";

pub fn worksheet(
    options: &WorksheetOptions,
    seed: Seed,
    context: &mut Context,
) -> Result<Worksheet> {
    let games = match &options.file {
        Some(path) => from_file(path, options, context)?,
        None => dealt(options, seed, &context.limits)?,
    };
    // One example of each kind, but Recall and each portal have their own.
    let mut explanations = BTreeMap::new();
    for keypad in games.iter().map(|(_, game)| game.level.keypad()) {
        for &key in keypad.keys() {
            let kind = (Ingredient::kind_of(key), (key == Button::Recall).then(|| key.to_string()));
            explanations.entry(kind).or_insert_with(|| buttons::explain(key));
        }
        if let Some(portal) = keypad.portal() {
            explanations.insert(
                (Ingredient::Portal, Some(portal.to_string())),
                format!("Portal {portal}. {}", buttons::explain_portal(portal)),
            );
        }
    }
    Ok(Worksheet {
        instructions: INSTRUCTIONS.to_owned(),
        explanations: explanations.into_values().collect(),
        exercises: games.iter().map(exercise).collect(),
        ..Worksheet::default()
    })
}

/// With buttons that need little explaining. A level file can bring any others.
fn dealt(options: &WorksheetOptions, seed: Seed, limits: &Limits) -> Result<Vec<(String, Calc)>> {
    let others = [Button::Backspace, Button::Reverse, Button::Sum].map(Ingredient::Exact);
    let pool = [&Ingredient::BASICS[..], &others].concat();
    let (recipe, count) = (Recipe { pool, displays: -9999..=9999 }, options.count());
    let levels = generator::pack(&recipe, options.grade, count, seed.rng(), limits, drop)?;
    if levels.len() < count {
        return Err(Error::Failed("this seed gave too few levels; try another".to_owned()));
    }
    levels.into_iter().map(|level| Ok((String::new(), Calc::new(level, limits)?))).collect()
}

/// Each with its name.
fn from_file(
    path: &Path,
    options: &WorksheetOptions,
    context: &mut Context,
) -> Result<Vec<(String, Calc)>> {
    let (file, ..) = pack::read(path, context)?;
    let count = options.count.unwrap_or(WorksheetOptions::MAX_COUNT);
    let mut games = Vec::new();
    for row in file.rows() {
        let Ok(Entry { name, level, .. }) = file.entry(&row) else { continue };
        let level = level.ok_or_else(|| Error::bad_input(Item::NO_LEVEL));
        match level.and_then(|level| Calc::new(level, &context.limits)) {
            Ok(game) if options.grade.is_none_or(|it| game.solution.grade() == Some(it)) => {
                games.push((name, game));
            }
            Ok(_) => {}
            Err(error) => {
                context.warn(file.locate(&row, &RowError::of_row(&error)), error.status())
            }
        }
        if games.len() == count + usize::from(options.count.is_none()) {
            break;
        }
    }
    if games.len() > count {
        games.truncate(count);
        context
            .warn(format!("warning: a sheet holds only the first {count} levels"), Status::Success);
    }
    let grade = options.grade.map(|grade| format!("{} ", grade.name())).unwrap_or_default();
    match games.is_empty() {
        true => Err(Error::BadInput(format!("{} has no {grade}level to play", file.label()))),
        false => Ok(games),
    }
}

fn exercise((name, game): &(String, Calc)) -> Exercise {
    let (level, keypad) = (&game.level, game.level.keypad());
    let steps: Vec<_> = level.steps(game.solution.keys()).take(MAX_STEPS).collect();
    let before = [level.start()].into_iter().chain(steps.iter().map(|step| step.after));
    let more = if steps.len() < game.solution.keys().len() { " and so on" } else { "" };
    let portal = keypad.portal().map(|it| format!(" Portal {it}.")).unwrap_or_default();
    Exercise {
        name: name.clone(),
        grade: game.solution.grade(),
        task: game.goal() + &portal,
        tiles: keypad.keys().iter().map(ToString::to_string).collect(),
        room: level.ops().min(MAX_STEPS),
        working: before
            .zip(&steps)
            .map(|(it, &step)| buttons::narrate(it.display(), step))
            .collect(),
        answer: joined(steps.iter().map(|step| step.label), ", ") + more,
    }
}
