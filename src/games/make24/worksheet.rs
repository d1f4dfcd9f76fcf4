//! Hands to solve on paper.

use rand::RngExt;

use super::options::too_few;
use crate::engine::{Context, Exercise, Seed};
use crate::error::Result;
use crate::games::WorksheetOptions;
use crate::games::cards::equation;
use crate::rules::make24::{Hand, solutions};
use crate::rules::{Grade, seeded_rng};

const RULES: &str = "To make 24, use each of the four numbers once, with + - x and / in any order. \
                     On each line, turn two numbers into one.";
const FRACTIONS: &str = "Some of these need a fraction on the way, such as 1 / 5 = 1/5.";

pub fn worksheet(options: &WorksheetOptions, seed: Seed, _: &mut Context) -> Result<Vec<Exercise>> {
    let is_wanted = |(grade, _): &(Grade, Hand)| options.grade.is_none_or(|it| it == *grade);
    let mut hands = match options.deck.deck() {
        Some(deck) => deck.deal(seed.rng()).filter(is_wanted).take(options.count()).collect(),
        None => from_all_hands(options, seed),
    };
    if hands.len() < options.count() {
        return Err(too_few(hands.len(), options.grade));
    }
    hands.sort_by_key(|(grade, _)| *grade);
    Ok(hands.into_iter().filter_map(|(_, hand)| exercise(hand)).collect())
}

/// Deals different hands until the sheet is full. Every grade has more hands than a sheet can hold.
fn from_all_hands(options: &WorksheetOptions, seed: Seed) -> Vec<(Grade, Hand)> {
    let mut rng = seed.rng();
    let mut hands = Vec::new();
    while hands.len() < options.count() {
        let grade = options.grade.unwrap_or(Grade::ALL[hands.len() % Grade::ALL.len()]);
        let hand = (grade, Hand::deal(Some(grade), seeded_rng(rng.random())));
        if !hands.contains(&hand) {
            hands.push(hand);
        }
    }
    hands
}

pub fn exercise(hand: Hand) -> Option<Exercise> {
    let solutions = solutions(&hand.numbers());
    let easiest = solutions.first()?;
    let others = solutions[1..].iter().map(|other| format!("or {}", other.expression));
    Some(Exercise {
        name: String::new(),
        grade: hand.grade(),
        rules: [RULES].into_iter().chain(hand.needs_fractions().then_some(FRACTIONS)).collect(),
        explanations: Vec::new(),
        task: "Make 24.".to_owned(),
        tiles: hand.cards().map(|card| card.to_string()).into(),
        room: easiest.steps.len(),
        working: easiest.steps.iter().copied().map(equation).chain(others).collect(),
        answer: format!("{} = 24", easiest.expression),
    })
}
