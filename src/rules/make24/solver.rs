//! Every way to make 24 from some numbers.

use super::TARGET;
use crate::rules::arithmetic::{Number, Operation, Step};

pub fn is_solvable(numbers: &[Number]) -> bool {
    !sequences(numbers).is_empty()
}

/// Returns every winning sequence of steps. No step makes a negative number unless there is one
/// already, since taking the smaller from the larger always does as well.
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

/// Returns whether one step makes 24 from the two numbers. Most of the search is last steps that
/// miss, and this check spares them the reducing of fractions.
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

    /// Returns whether the numbers make 24, by trying every step, even those with negative results.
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
}
