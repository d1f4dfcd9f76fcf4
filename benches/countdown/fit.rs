//! `cargo run --release --example fit-countdown ROUNDS.csv`: fits the numbers round's model to
//! televised rounds, and measures it on rounds that it was not fitted on.

#![expect(clippy::print_stdout, reason = "a tool for developers may panic on a closed pipe")]

#[allow(unused, reason = "only the numbers round is needed")]
#[path = "../../src/rules/mod.rs"]
mod rules;

use std::env;
use std::error::Error;
use std::f64::consts::LN_2;

use self::rules::countdown::model::{Model, StepCounts, round_counts, step_counts};
use self::rules::countdown::ways::Ways;
use self::rules::countdown::{Round, Tables};

const FOLDS: usize = 10;

/// The names of the weights: those of `StepCounts`, those of `RoundCounts`, and then the line's
/// two.
const WEIGHTS: [&str; 14] = [
    "each step",
    "a subtraction",
    "a division",
    "each doubling of the smaller number in a sum or a difference",
    "each doubling of the smaller number in a product",
    "each doubling of the larger number in a product",
    "a product within the times tables",
    "a product with a multiple of 25",
    "a product with a multiple of 10",
    "each doubling of a result past the target",
    "each doubling of the target",
    "no large tile",
    "intercept",
    "slope",
];

type Weights = [f64; WEIGHTS.len()];

struct Sample {
    round: Round,
    ways: Ways,
    was_solved: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("give a CSV file with numbers, target and solved")?;
    let samples = read(&path)?;

    println!("Fitted on all {} rounds:", samples.len());
    for (weight, name) in fit(&samples.iter().collect::<Vec<_>>()).iter().zip(WEIGHTS) {
        println!("{weight:>7.3}  {name}");
    }
    let without = |fold| samples.iter().zip(0..).filter(move |(_, index)| index % FOLDS != fold);
    let fit_without = |fold| model(fit(&without(fold).map(|(it, _)| it).collect::<Vec<_>>()));
    let models: Vec<_> = (0..FOLDS).map(fit_without).collect();
    report(&format!("Cross-validated in {FOLDS} folds"), &samples, &models);
    report("The weights in model.rs", &samples, &[Model::FITTED]);
    Ok(())
}

fn read(path: &str) -> Result<Vec<Sample>, Box<dyn Error>> {
    #[derive(serde::Deserialize)]
    struct Row {
        numbers: String,
        target: u64,
        solved: u8,
    }
    let mut samples = Vec::new();
    for row in csv::Reader::from_path(path)?.deserialize() {
        let Row { numbers, target, solved } = row?;
        let tiles: Vec<_> = numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let round = Round::new(&tiles, target).filter(|round| round.solution().is_some());
        let round = round.ok_or(format!("{numbers} to {target}: no round that can be solved"))?;
        samples.push(Sample {
            round,
            ways: round.ways(&mut Tables::default()),
            was_solved: solved > 0,
        });
    }
    Ok(samples)
}

fn model([step @ .., target, no_large, intercept, slope]: Weights) -> Model {
    Model { step, round: [target, no_large], intercept, slope }
}

/// Returns the chance of success, and how the logarithm of its odds changes with each weight.
fn predict(model: &Model, Sample { round, ways, .. }: &Sample) -> (f64, Weights) {
    // These hold each node's chance, and the counts of its ways as weighted by their chances.
    let (mut chances, mut counts) = (Vec::new(), Vec::<StepCounts>::new());
    for node in &ways.nodes {
        let (mut total, mut sums) = (f64::from(node.joins.is_empty()), StepCounts::default());
        for join in &node.joins {
            let (chance, [a, b]) = (model.chance(ways, node, join, &chances), join.parts);
            total += chance;
            for (at, own) in step_counts(ways, node, join).into_iter().enumerate() {
                sums[at] += chance * (own + counts[a][at] + counts[b][at]);
            }
        }
        chances.push(total);
        counts.push(sums.map(|sum| sum / total));
    }
    let total: f64 = ways.roots.iter().map(|&root| chances[root]).sum();
    let mean =
        |at: usize| ways.roots.iter().map(|&it| chances[it] * counts[it][at]).sum::<f64>() / total;
    let bits = model.bits(*round, total);
    let all_counts = (0..model.step.len()).map(mean).chain(round_counts(*round));
    let slopes: Vec<_> = all_counts.map(|count| -model.slope * count).chain([1.0, -bits]).collect();
    (model.success(bits), std::array::from_fn(|at| slopes[at]))
}

/// Returns the likeliest weights, found by the Levenberg-Marquardt method.
fn fit(samples: &[&Sample]) -> Weights {
    let mut weights = Weights::default();
    weights[WEIGHTS.len() - 1] = LN_2;
    let (mut best, mut damping) = (Fit::at(weights, samples), 100.0);
    while damping < 1e9 {
        let tried = Fit::at(best.improved(damping), samples);
        let gain = tried.likelihood - best.likelihood;
        if gain > 0.0 {
            (best, damping) = (tried, damping / 4.0);
        } else {
            damping *= 8.0;
        }
        if gain.abs() < 1e-4 {
            break;
        }
    }
    best.weights
}

#[derive(Default)]
struct Fit {
    weights: Weights,
    /// The logarithm of the likelihood.
    likelihood: f64,
    gradient: Weights,
    curvature: [Weights; WEIGHTS.len()],
}

impl Fit {
    fn at(weights: Weights, samples: &[&Sample]) -> Self {
        let (model, mut fit) = (model(weights), Self { weights, ..Self::default() });
        for sample in samples {
            let (chance, slopes) = predict(&model, sample);
            fit.likelihood += if sample.was_solved { chance } else { 1.0 - chance }.ln();
            for (row, slope) in slopes.iter().enumerate() {
                fit.gradient[row] += (f64::from(sample.was_solved) - chance) * slope;
                for (cell, other) in fit.curvature[row].iter_mut().zip(slopes) {
                    *cell += chance * (1.0 - chance) * slope * other;
                }
            }
        }
        fit
    }

    /// Returns the weights after one step, found by Gauss-Jordan elimination.
    fn improved(&self, damping: f64) -> Weights {
        let (mut rows, mut sides) = (self.curvature, self.gradient);
        (0..rows.len()).for_each(|at| rows[at][at] += damping);
        for pivot in 0..rows.len() {
            for other in (0..rows.len()).filter(|&other| other != pivot) {
                let factor = rows[other][pivot] / rows[pivot][pivot];
                rows[other] = std::array::from_fn(|at| rows[other][at] - factor * rows[pivot][at]);
                sides[other] -= factor * sides[pivot];
            }
        }
        std::array::from_fn(|at| self.weights[at] + sides[at] / rows[at][at])
    }
}

/// Prints how well the models predict. Each sample is judged by the next model in turn, which
/// matches the folds.
fn report(title: &str, samples: &[Sample], models: &[Model]) {
    let pair = |(it, model): (&Sample, &Model)| (model.solved(it.round, &it.ways), it.was_solved);
    let mut pairs: Vec<_> = samples.iter().zip(models.iter().cycle()).map(pair).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let solved = |pairs: &[(f64, bool)]| pairs.iter().filter(|pair| pair.1).count() as f64;

    let (mut unsolved_below, mut in_order) = (0.0, 0.0);
    for equals in pairs.chunk_by(|a, b| a.0 == b.0) {
        let unsolved = equals.len() as f64 - solved(equals);
        in_order += solved(equals) * (unsolved_below + unsolved / 2.0);
        unsolved_below += unsolved;
    }
    println!(
        "\n{title}: area under the ROC curve {:.3}",
        in_order / unsolved_below / solved(&pairs)
    );
    println!("tenth  predicted  happened");
    for (tenth, number) in pairs.chunks(pairs.len().div_ceil(10)).zip(1..) {
        let (count, predicted) = (tenth.len() as f64, tenth.iter().map(|it| it.0).sum::<f64>());
        println!("{number:>5}  {:>9.3}  {:>8.3}", predicted / count, solved(tenth) / count);
    }
}
