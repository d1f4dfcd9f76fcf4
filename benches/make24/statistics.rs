//! The few statistics that the fit needs.

use crate::rules::make24::model::Line;

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn covariance(xs: &[f64], ys: &[f64]) -> f64 {
    let (mean_x, mean_y) = (mean(xs), mean(ys));
    xs.iter().zip(ys).map(|(x, y)| (x - mean_x) * (y - mean_y)).sum::<f64>() / xs.len() as f64
}

pub fn correlation(xs: &[f64], ys: &[f64]) -> f64 {
    covariance(xs, ys) / (covariance(xs, xs) * covariance(ys, ys)).sqrt()
}

/// Returns the least-squares line.
pub fn regression(xs: &[f64], ys: &[f64]) -> Line {
    let slope = covariance(xs, ys) / covariance(xs, xs);
    Line { intercept: mean(ys) - slope * mean(xs), slope }
}

/// Returns Spearman's rank correlation. Equal values share the mean of their ranks.
pub fn rank_correlation(xs: &[f64], ys: &[f64]) -> f64 {
    let ranks = |values: &[f64]| -> Vec<_> {
        let count = |test: &dyn Fn(&&f64) -> bool| values.iter().filter(test).count() as f64;
        values
            .iter()
            .map(|value| count(&|it| *it < value) + count(&|it| *it == value) / 2.0)
            .collect()
    };
    correlation(&ranks(xs), &ranks(ys))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
