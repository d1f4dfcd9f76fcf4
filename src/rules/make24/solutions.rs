//! Groups the winning sequences of steps into different solutions, and orders those by ease.

use super::model::{Model, step_counts};
use super::solver::sequences;
use crate::rules::arithmetic::{CanonicalForm, Expression, Number, Solution, Step};

/// Returns the solutions that differ by more than their order, easiest first. Each is the plainest
/// of those that come to the same thing.
pub fn solutions(numbers: &[Number]) -> Vec<Solution> {
    let chance = |steps: &[Step]| Model::FITTED.chance(&step_counts(steps));
    let parts: Vec<_> = numbers.iter().copied().map(Expression::Number).collect();
    let read = |steps: Vec<Step>| (Expression::readings(parts.clone(), &steps), steps);
    let mut sequences: Vec<_> = sequences(numbers).into_iter().map(read).collect();
    // The first of each group stands for it, and 9 - 9 + 3 x 8 reads better than 3 x 8 / (9 / 9).
    let clutter = |expression: &Expression, steps: &[Step]| {
        let fractions = steps.iter().filter(|step| !step.result().is_integer()).count();
        let written = expression.to_string();
        (fractions, written.matches('/').count(), written.matches('(').count())
    };
    sequences.sort_by(|(_, a), (_, b)| chance(b).total_cmp(&chance(a)));
    sequences.sort_by_cached_key(|(readings, steps)| clutter(&readings[0], steps));
    let mut groups: Vec<(CanonicalForm, f64, Solution)> = Vec::new();
    for (readings, steps) in &sequences {
        let (canonical_form, chance) = (readings[0].canonical_form(), chance(steps));
        match groups.iter_mut().find(|(other, ..)| *other == canonical_form) {
            Some((_, total, _)) => *total += chance,
            None => {
                let solution = Solution { steps: steps.clone(), expression: readings[0].clone() };
                groups.push((canonical_form, chance, solution));
            }
        }
    }
    groups.sort_by(|(_, a, _), (_, b, _)| b.total_cmp(a));
    // In 5 + 1, 6 x 5 and 30 - 6, either 6 may be the one that was made.
    for (readings, steps) in sequences {
        for expression in readings.into_iter().skip(1) {
            let canonical_form = expression.canonical_form();
            if groups.iter().all(|(other, ..)| *other != canonical_form) {
                groups.push((canonical_form, 0.0, Solution { steps: steps.clone(), expression }));
            }
        }
    }
    groups.into_iter().map(|(.., solution)| solution).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::make24::Hand;

    fn written(cards: [u8; 4]) -> Vec<String> {
        let solutions = solutions(&Hand::new(cards).unwrap().numbers());
        solutions.iter().map(|solution| solution.expression.to_string()).collect()
    }

    #[test]
    fn solutions_that_differ_only_in_order_or_in_idle_numbers_are_one() {
        assert_eq!(written([1, 5, 5, 5]), ["(5 - 1 / 5) x 5"]);
        assert_eq!(written([1, 1, 4, 6]), ["1 x 1 x 4 x 6"]);
        assert_eq!(written([3, 8, 9, 9]), ["9 - 9 + 3 x 8"]);
        assert_eq!(written([1, 5, 5, 6]), ["5 x 6 - 5 - 1", "(1 + 5) x 5 - 6"]);
        for (cards, count) in [([1, 2, 3, 4], 3), ([6, 6, 6, 6], 2), ([3, 8, 13, 13], 1)] {
            assert_eq!(written(cards).len(), count, "{:?}", written(cards));
        }
    }
}
