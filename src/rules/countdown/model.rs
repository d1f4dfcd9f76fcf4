//! How hard people find a round. `benches/countdown/fit.rs` fits the weights.
//!
//! Each step has a cost in bits, and a solution is found with a chance of 2^-cost. The chances add
//! up, so a round with many solutions is easier.

use super::ways::{Join, Node, Ways};
use super::{LARGE, Round};
use crate::rules::Grade;
use crate::rules::arithmetic::Operation::{Add, Divide, Multiply, Subtract};

/// What a step is charged for; see `step_counts`.
pub type StepCounts = [f64; 10];
/// What a whole round is charged for; see `round_counts`.
pub type RoundCounts = [f64; 2];

/// Products of numbers up to this are known by heart.
pub const TIMES_TABLES: u64 = 12;

#[derive(Debug, Clone, Copy)]
pub struct Model {
    /// The cost in bits of each feature of a step.
    pub step: StepCounts,
    /// The cost in bits of each feature of a round.
    pub round: RoundCounts,
    /// The logarithm of the odds of success is `intercept - slope * bits`.
    pub intercept: f64,
    pub slope: f64,
}

impl Model {
    /// The fitted model. Seeds and dates deal by the grades that it gives, so its weights must not
    /// change.
    pub const FITTED: Self = Self {
        step: [1.55, 0.71, 2.22, 0.82, 2.40, 1.03, -5.06, -5.15, -1.55, 2.18],
        round: [-2.13, -2.70],
        intercept: 1.07,
        slope: 0.423,
    };

    /// Returns the chance that at least one of two contestants finds one of the ways, to three
    /// places.
    pub fn solved(&self, round: Round, ways: &Ways) -> f64 {
        let chances = ways.fold(|node, earlier: &[f64]| {
            if node.joins.is_empty() {
                return 1.0;
            }
            node.joins.iter().map(|join| self.chance(ways, node, join, earlier)).sum()
        });
        let bits = self.bits(round, ways.roots.iter().map(|&root| chances[root]).sum());
        (self.success(bits) * 1000.0).round() / 1000.0
    }

    /// Returns the chance of making a node by this last step, given the `chances` of its parts.
    pub fn chance(&self, ways: &Ways, node: &Node, join: &Join, chances: &[f64]) -> f64 {
        let cost = dot(&self.step, &step_counts(ways, node, join));
        (-cost).exp2() * chances[join.parts[0]] * chances[join.parts[1]]
    }

    /// Returns nearly the same value as `chance`, but of two orders of a sum, it favours the one
    /// that gets near the target sooner.
    pub fn appeal(&self, ways: &Ways, node: &Node, join: &Join, appeals: &[f64]) -> f64 {
        let distance = doublings(node.number.abs_diff(ways.target) + 1);
        self.chance(ways, node, join, appeals) * (1.0 - distance / 1e6)
    }

    pub fn bits(&self, round: Round, chance: f64) -> f64 {
        dot(&self.round, &round_counts(round)) - chance.log2()
    }

    pub fn success(&self, bits: f64) -> f64 {
        1.0 / (1.0 + (self.slope * bits - self.intercept).exp())
    }
}

pub fn grade(solved: f64) -> Grade {
    match solved {
        0.9.. => Grade::Easy,
        0.7.. => Grade::Medium,
        0.4.. => Grade::Hard,
        _ => Grade::Expert,
    }
}

pub fn step_counts(ways: &Ways, node: &Node, &Join { operation, parts }: &Join) -> StepCounts {
    let [high, low] = parts.map(|part| ways.nodes[part].number);
    let is_sum = matches!(operation, Add | Subtract);
    let is_product = operation == Multiply;
    let has_multiple_of = |unit| high % unit == 0 || low % unit == 0;
    let doublings_if = |holds: bool, number: u64| if holds { doublings(number) } else { 0.0 };
    [
        1.0,
        f64::from(operation == Subtract),
        f64::from(operation == Divide),
        doublings_if(is_sum, low),
        doublings_if(is_product, low),
        doublings_if(is_product, high),
        f64::from(is_product && high <= TIMES_TABLES),
        f64::from(is_product && has_multiple_of(25)),
        f64::from(is_product && has_multiple_of(10)),
        if node.number > ways.target {
            doublings(node.number) - doublings(ways.target)
        } else {
            0.0
        },
    ]
}

pub fn round_counts(round: Round) -> RoundCounts {
    [doublings(round.target), f64::from(round.tiles.iter().all(|&tile| tile < LARGE[0]))]
}

fn doublings(number: u64) -> f64 {
    (number as f64).log2()
}

fn dot(weights: &[f64], counts: &[f64]) -> f64 {
    weights.iter().zip(counts).map(|(weight, count)| weight * count).sum()
}
