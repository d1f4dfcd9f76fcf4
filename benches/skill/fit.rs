//! `cargo run --release --example fit-skill ATTEMPTS.csv`: fits a newcomer's skill at the 24 game.
//!
//! The file has the columns `person`, `numbers` and `solved`, with each person's attempts in order.
//! Each attempt is predicted from that person's earlier ones alone.

#![expect(clippy::print_stdout, reason = "a tool for developers may panic on a closed pipe")]

#[allow(unused, reason = "only the 24 game is needed")]
#[path = "../../src/rules/mod.rs"]
mod rules;

use std::collections::BTreeMap;
use std::env;
use std::error::Error;

use serde::Deserialize;

use self::rules::make24::Hand;
use self::rules::skill::{Skill, Trial};

#[derive(Deserialize)]
struct Row {
    person: String,
    numbers: String,
    solved: u8,
}

/// A predicted chance, and whether the attempt succeeded.
type Prediction = (f64, bool);

fn main() -> Result<(), Box<dyn Error>> {
    let people = read(&env::args().nth(1).ok_or("name a file of attempts")?)?;
    let everyone: Vec<_> = people.iter().map(Vec::as_slice).collect();
    println!("Fitted: {:.1?}", fit(&everyone));
    let in_use: Vec<_> = people.iter().flat_map(|it| predict(Skill::NEW_TO_MAKE24, it)).collect();
    report("The newcomer in use", &in_use);
    let mut unseen = Vec::new();
    for (index, person) in people.iter().enumerate() {
        let others = [&everyone[..index], &everyone[index + 1..]].concat();
        unseen.extend(predict(fit(&others), person));
    }
    report("Each person, fitted on the others", &unseen);
    Ok(())
}

fn read(path: &str) -> Result<Vec<Vec<Trial>>, Box<dyn Error>> {
    let mut people = BTreeMap::<_, Vec<_>>::new();
    for row in csv::Reader::from_path(path)?.deserialize() {
        let Row { person, numbers, solved } = row?;
        let cards = numbers.split_whitespace().map(str::parse).collect::<Result<Vec<u8>, _>>()?;
        let difficulty = cards.try_into().ok().and_then(Hand::new).and_then(Hand::difficulty);
        let difficulty = difficulty.ok_or(format!("{numbers} is no solvable hand"))?;
        people.entry(person).or_default().push(Trial { difficulty, credit: solved.into() });
    }
    Ok(people.into_values().collect())
}

fn predict(newcomer: Skill, trials: &[Trial]) -> impl Iterator<Item = Prediction> {
    trials.iter().enumerate().map(move |(index, trial)| {
        (newcomer.after(&trials[..index]).chance(trial.difficulty), trial.credit > 0.0)
    })
}

/// Returns the likeliest newcomer, on a grid of tenths.
fn fit(people: &[&[Trial]]) -> Skill {
    let loss = |&newcomer: &Skill| -> f64 {
        let predictions = people.iter().flat_map(|trials| predict(newcomer, trials));
        predictions
            .map(|(chance, is_solved)| -if is_solved { chance } else { 1.0 - chance }.ln())
            .sum()
    };
    let tenths = |first: i32, last: i32| (first..=last).map(|tenths| f64::from(tenths) / 10.0);
    let grid = tenths(-40, 0)
        .flat_map(|mean| tenths(5, 25).map(move |deviation| Skill { mean, deviation }));
    let scored = grid.map(|newcomer| (loss(&newcomer), newcomer));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the grid is not empty").1
}

fn report(title: &str, predictions: &[Prediction]) {
    let mean = |value: fn(&Prediction) -> f64| {
        predictions.iter().map(value).sum::<f64>() / predictions.len() as f64
    };
    let (solved, missed): (Vec<&Prediction>, Vec<_>) = predictions.iter().partition(|it| it.1);
    let order = |high: f64, low: f64| if high == low { 0.5 } else { f64::from(high > low) };
    let ordered: f64 = solved.iter().flat_map(|a| missed.iter().map(|b| order(a.0, b.0))).sum();
    println!(
        "{title}: area under the ROC curve {:.3}, Brier score {:.3}, {:.3} predicted and {:.3} solved",
        ordered / (solved.len() * missed.len()) as f64,
        mean(|&(chance, is_solved)| (chance - f64::from(is_solved)).powi(2)),
        mean(|it| it.0),
        mean(|it| it.1.into()),
    );
}
