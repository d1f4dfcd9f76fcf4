//! Every way to make 24 from some numbers.

use super::TARGET;
use super::model::{Model, step_counts};
use crate::rules::arithmetic::{Essence, Expression, Number, Operation, Solution, Step};

/// The really different solutions, easiest first. Each is the plainest of those that come to the
/// same thing.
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
    let mut groups: Vec<(Essence, f64, Solution)> = Vec::new();
    for (readings, steps) in &sequences {
        let (essence, chance) = (readings[0].essence(), chance(steps));
        match groups.iter_mut().find(|(other, ..)| *other == essence) {
            Some((_, total, _)) => *total += chance,
            None => {
                let solution = Solution { steps: steps.clone(), expression: readings[0].clone() };
                groups.push((essence, chance, solution));
            }
        }
    }
    groups.sort_by(|(_, a, _), (_, b, _)| b.total_cmp(a));
    // In 5 + 1, 6 x 5 and 30 - 6, either 6 may be the one that was made.
    for (readings, steps) in sequences {
        for expression in readings.into_iter().skip(1) {
            let essence = expression.essence();
            if groups.iter().all(|(other, ..)| *other != essence) {
                groups.push((essence, 0.0, Solution { steps: steps.clone(), expression }));
            }
        }
    }
    groups.into_iter().map(|(.., solution)| solution).collect()
}

pub fn is_solvable(numbers: &[Number]) -> bool {
    !sequences(numbers).is_empty()
}

/// Every winning sequence of steps. It makes no negative number unless it has one already, since
/// taking the smaller from the larger always does as well.
pub(super) fn sequences(numbers: &[Number]) -> Vec<Vec<Step>> {
    let mut found = Vec::new();
    extend(numbers, &mut Vec::new(), &mut found);
    found
}

fn extend(numbers: &[Number], made: &mut Vec<Step>, found: &mut Vec<Vec<Step>>) {
    if numbers == [TARGET] {
        found.push(made.clone());
    }
    if matches!(*numbers, [a, b] if !can_finish(a, b)) {
        return;
    }
    let has_negatives = numbers.iter().any(|number| *number < Number::ZERO);
    for (i, &left) in numbers.iter().enumerate().filter(|&(i, it)| !numbers[..i].contains(it)) {
        let mut others = numbers.to_vec();
        others.remove(i);
        for (j, &right) in others.iter().enumerate().filter(|&(j, it)| !others[..j].contains(it)) {
            let is_needed = |operation: &Operation| match operation {
                Operation::Divide => true,
                Operation::Subtract => left >= right || has_negatives,
                Operation::Add | Operation::Multiply => left <= right,
            };
            let mut next = others.clone();
            let operations = Operation::ALL.into_iter().filter(is_needed);
            for step in operations.filter_map(|operation| Step::new(left, operation, right)) {
                next[j] = step.result();
                made.push(step);
                extend(&next, made, found);
                made.pop();
            }
        }
    }
}

/// Most of the search is last steps that miss. This spares them the reducing of fractions.
fn can_finish(a: Number, b: Number) -> bool {
    let [p, q, r, s, target] = [a.numer(), a.denom(), b.numer(), b.denom(), TARGET.numer()];
    let results = [
        (p * s + r * q, q * s),
        ((p * s - r * q).abs(), q * s),
        (p * r, q * s),
        (p * s, q * r),
        (q * r, p * s),
    ];
    results.into_iter().any(|(top, bottom)| top == target * bottom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::make24::Hand;

    /// Tries everything, negative numbers too.
    fn can_make_24(numbers: &[Number]) -> bool {
        let pairs = (0..numbers.len()).flat_map(|i| (1..numbers.len()).map(move |j| (i, j - 1)));
        numbers == [TARGET]
            || pairs.into_iter().any(|(i, j)| {
                let mut rest = numbers.to_vec();
                let (left, right) = (rest.remove(i), rest.remove(j));
                let steps = Operation::ALL.map(|operation| Step::new(left, operation, right));
                steps.iter().flatten().any(|it| can_make_24(&[&rest[..], &[it.result()]].concat()))
            })
    }

    fn written(cards: [u8; 4]) -> Vec<String> {
        let solutions = solutions(&Hand::new(cards).unwrap().numbers());
        solutions.iter().map(|solution| solution.expression.to_string()).collect()
    }

    #[test]
    fn no_solution_is_missed_after_any_first_step() {
        for hand in Hand::all() {
            let [a, b, c, d] = hand.numbers();
            for step in Operation::ALL.into_iter().filter_map(|it| Step::new(a, it, d)) {
                let numbers = [b, step.result(), c];
                assert_eq!(is_solvable(&numbers), can_make_24(&numbers), "{hand}");
            }
        }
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
