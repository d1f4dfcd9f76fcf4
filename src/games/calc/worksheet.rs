//! Levels to solve on paper.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::origin::Origin;
use super::{Calc, buttons, deal, pack};
use crate::engine::{Context, Exercise, Seed, Worksheet, WorksheetOptions};
use crate::error::{Error, Result, Status};
use crate::rules::calculator::Button;
use crate::rules::calculator::generator::Ingredient;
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
        None => deal::for_paper(options.grade, options.count(), seed.rng(), &context.limits)?
            .into_iter()
            .map(|level| Calc::with_level(level, Origin::Flags, context))
            .collect::<Result<_>>()?,
    };
    // One example of each kind, but Recall and each portal have their own.
    let mut explanations = BTreeMap::new();
    for keypad in games.iter().map(|game| game.level.keypad()) {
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

fn from_file(path: &Path, options: &WorksheetOptions, context: &mut Context) -> Result<Vec<Calc>> {
    let (pack, mut games) = (Arc::new(pack::read(path, context)?), Vec::new());
    let count = options.count.unwrap_or(WorksheetOptions::MAX_COUNT);
    for game in pack::playable(&pack, 1, pack.last, context).filter_map(Result::ok) {
        if options.grade.is_none_or(|grade| game.solution.grade() == Some(grade)) {
            games.push(game);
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
        true => Err(Error::BadInput(format!("{} has no {grade}level to play", pack.file.label()))),
        false => Ok(games),
    }
}

fn exercise(game: &Calc) -> Exercise {
    let (level, keypad) = (&game.level, game.level.keypad());
    let steps: Vec<_> = level.steps(game.solution.keys()).take(MAX_STEPS).collect();
    let before = [level.start()].into_iter().chain(steps.iter().map(|step| step.after));
    let more = if steps.len() < game.solution.keys().len() { " and so on" } else { "" };
    let portal = keypad.portal().map(|it| format!(" Portal {it}.")).unwrap_or_default();
    Exercise {
        name: if let Origin::Pack { name, .. } = &game.origin {
            name.clone()
        } else {
            String::new()
        },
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
