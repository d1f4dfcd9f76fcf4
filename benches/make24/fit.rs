//! `cargo run --release --example fit-make24 PEOPLE.csv`: fits the 24 game's model to players'
//! figures, and measures it on hands that it was not fitted on.

#![expect(clippy::print_stdout, reason = "a tool for developers may panic on a closed pipe")]

#[allow(unused, reason = "only the 24 game is needed")]
#[path = "../../src/rules/mod.rs"]
mod rules;
mod statistics;

use std::env;
use std::error::Error;

use self::rules::make24::Hand;
use self::rules::make24::model::{self, Counts, Estimate, MIN_SECONDS, Model};
use self::statistics::{correlation, median, rank_correlation, regression};

const FOLDS: usize = 10;

/// The names of the features, in the order of `Counts`.
const FEATURES: [&str; 8] = [
    "each fraction on the way",
    "each doubling of a result on the way",
    "each result on the way that divides 24",
    "each result of 1 on the way",
    "each division, unless by 1 or of equal numbers",
    "a multiplication as the last step",
    "each different number in the hand",
    "each 1 in the hand",
];

struct Sample {
    ways: Vec<Counts>,
    people: Estimate,
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("give a CSV file with numbers, seconds and solved")?;
    let samples = read(&path)?;
    let samples: Vec<_> = samples.iter().collect();

    let fitted = fit(&samples);
    println!("Fitted on all {} hands:", samples.len());
    for (weight, feature) in fitted.weights.iter().zip(FEATURES) {
        println!("{weight:>6.2}  {feature}");
    }
    println!("time: {:.3?}\nsuccess: {:.3?}\n", fitted.time, fitted.success);

    let estimate = |model: &Model, sample: &Sample| model.estimate_from(model.bits(&sample.ways));
    let without = |fold| samples.iter().zip(0..).filter(move |(_, index)| index % FOLDS != fold);
    let models: Vec<_> =
        (0..FOLDS).map(|fold| fit(&without(fold).map(|(it, _)| *it).collect::<Vec<_>>())).collect();
    let unseen = samples.iter().zip(models.iter().cycle()).map(|(it, model)| estimate(model, it));
    report(&format!("Cross-validated in {FOLDS} folds"), &samples, &unseen.collect::<Vec<_>>());
    let built_in: Vec<_> = samples.iter().map(|it| estimate(&Model::FITTED, it)).collect();
    report("The weights in model.rs", &samples, &built_in);
    Ok(())
}

fn read(path: &str) -> Result<Vec<Sample>, Box<dyn Error>> {
    #[derive(serde::Deserialize)]
    struct Row {
        numbers: String,
        seconds: f64,
        solved: f64,
    }
    let mut samples = Vec::new();
    for row in csv::Reader::from_path(path)?.deserialize() {
        let Row { numbers, seconds, solved } = row?;
        let cards: Vec<u8> =
            numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let ways = cards.try_into().ok().and_then(Hand::new).map(model::ways).unwrap_or_default();
        if ways.is_empty() || seconds <= MIN_SECONDS || solved <= 0.0 || solved >= 1.0 {
            return Err(
                format!("{numbers}: not a solvable hand, or its figures are extreme").into()
            );
        }
        samples.push(Sample { ways, people: Estimate { seconds, solved } });
    }
    Ok(samples)
}

/// Moves one weight at a time, by ever smaller steps, while that brings a hand's bits closer to a
/// straight line with both figures.
fn fit(samples: &[&Sample]) -> Model {
    let people = || samples.iter().map(|sample| sample.people);
    let times: Vec<_> = people().map(|it| (it.seconds - MIN_SECONDS).ln()).collect();
    let odds: Vec<_> = people().map(|it| (it.solved / (1.0 - it.solved)).ln()).collect();
    let bits = |weights: Counts| -> Vec<_> {
        let model = Model { weights, ..Model::FITTED };
        samples.iter().map(|sample| model.bits(&sample.ways)).collect()
    };
    let explained = |weights| {
        let bits = bits(weights);
        correlation(&bits, &times).powi(2) + correlation(&bits, &odds).powi(2)
    };

    let (mut weights, mut step) = (Counts::default(), 0.5);
    let mut best = explained(weights);
    while step > 0.001 {
        let before = best;
        for (index, change) in (0..weights.len()).flat_map(|it| [(it, step), (it, -step)]) {
            let mut tried = weights;
            tried[index] += change;
            let score = explained(tried);
            if score > best {
                (weights, best) = (tried, score);
            }
        }
        if best == before {
            step /= 2.0;
        }
    }
    let bits = bits(weights);
    Model { weights, time: regression(&bits, &times), success: regression(&bits, &odds) }
}

fn report(title: &str, samples: &[&Sample], estimates: &[Estimate]) {
    let pairs = || samples.iter().map(|sample| sample.people).zip(estimates.iter().copied());
    let ranks = |figure: fn(Estimate) -> f64| {
        let (people, model): (Vec<_>, Vec<_>) =
            pairs().map(|(a, b)| (figure(a), figure(b))).unzip();
        rank_correlation(&people, &model)
    };
    let ratios = pairs().map(|(a, b)| (a.seconds / b.seconds).max(b.seconds / a.seconds));
    let misses = pairs().map(|(a, b)| 100.0 * (a.solved - b.solved).abs());
    println!("{title}:");
    println!(
        "  seconds: rank correlation {:.3}, median error a factor of {:.2}",
        ranks(|it| it.seconds),
        median(ratios.collect())
    );
    println!(
        "  solved:  rank correlation {:.3}, median error {:.1} points",
        ranks(|it| it.solved),
        median(misses.collect())
    );
}
