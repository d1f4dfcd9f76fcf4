//! Hands to solve on paper.

use rand::RngExt;

use super::{GOAL, equation};
use crate::engine::{Context, Exercise, Seed, Worksheet, WorksheetOptions};
use crate::error::{Error, Result};
use crate::rules::make24::{Hand, solutions};
use crate::rules::{Grade, seeded_rng};

pub fn worksheet(options: &WorksheetOptions, seed: Seed, _: &mut Context) -> Result<Worksheet> {
    if options.file.is_some() {
        return Err(Error::bad_input("--file takes calculator levels; drop it, or ask for calc"));
    }
    // Every grade has more hands than a sheet can hold.
    let (mut rng, mut hands) = (seed.rng(), Vec::new());
    while hands.len() < options.count() {
        let grade = options.grade.unwrap_or(Grade::ALL[hands.len() % Grade::ALL.len()]);
        let hand = (grade, Hand::deal(Some(grade), seeded_rng(rng.random())));
        if !hands.contains(&hand) {
            hands.push(hand);
        }
    }
    hands.sort_by_key(|(grade, _)| *grade);
    let exercise = |(grade, hand): (Grade, Hand)| {
        let solutions = solutions(&hand.numbers());
        let easiest = solutions.first()?;
        let others = solutions[1..].iter().map(|other| format!("or {}", other.expression));
        Some(Exercise {
            name: String::new(),
            grade: Some(grade),
            task: String::new(),
            tiles: hand.cards().map(|card| card.to_string()).into(),
            room: easiest.steps.len(),
            working: easiest.steps.iter().copied().map(equation).chain(others).collect(),
            answer: format!("{} = 24", easiest.expression),
        })
    };
    Ok(Worksheet {
        instructions: format!("{GOAL} Write one step on each line. Fractions are allowed."),
        exercises: hands.into_iter().filter_map(exercise).collect(),
        ..Worksheet::default()
    })
}
