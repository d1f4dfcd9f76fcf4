//! Reads a turn: how many numbers to take, or the numbers themselves.

use super::in_digits;
use crate::error::{Error, Result};
use crate::rules::counting::numbers_taken;
use crate::text::numbers::{self, NumberError};

/// Returns how many numbers the answer takes. A lone number that can be a count is read as one, as
/// the prompt says: when the count stands at 1, `2` takes 2 and 3.
pub fn parse(answer: &str, max_take: u32, choices: &[u32], count: u32) -> Result<u32> {
    let as_count = numbers::parse(answer, 1..=max_take);
    let named = || choices.iter().copied().find(|&take| names(answer, count, take));
    as_count.or_else(|cause| named().ok_or_else(|| refusal(answer, cause, count, choices)))
}

fn refusal(answer: &str, cause: NumberError, count: u32, choices: &[u32]) -> Error {
    let choices = in_digits(choices);
    Error::Illegal(match cause {
        NumberError::Outside(..) => format!("Type how many numbers to take: {choices}."),
        _ if readings(answer).next().is_some_and(|list| list.len() > 1) => {
            format!("The next number is {}. Take {choices} in a row from there.", count + 1)
        }
        _ => format!("Sorry, {cause}. Type how many numbers to take: {choices}."),
    })
}

/// Whether the answer is this take's last number, its first and last, or all of its numbers.
fn names(answer: &str, count: u32, take: u32) -> bool {
    let is_range = answer.contains('-') || answer.to_lowercase().contains("to");
    readings(answer).any(|list| match list[..] {
        [last] => last == count + take,
        [first, last] if is_range => (first, last) == (count + 1, count + take),
        _ => numbers_taken(count, take).eq(list),
    })
}

/// Returns each way to read the answer as a list of numbers. A comma may separate two numbers or
/// mark thousands.
fn readings(answer: &str) -> impl Iterator<Item = Vec<u32>> {
    // A leading minus is a sign, and so makes the first number unreadable.
    let (head, tail) = answer.split_at(answer.chars().next().map_or(0, char::len_utf8));
    let tail = tail.to_lowercase().replace("and", " ").replace("to", " ");
    let spaced = format!("{head}{}", tail.replace('-', " "));
    [spaced.replace(',', " "), spaced.replace(", ", " ")].into_iter().filter_map(|list| {
        list.split_whitespace().map(|word| numbers::parse(word, 1..=u32::MAX).ok()).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(count: u32, max_take: u32, answer: &str) -> Option<u32> {
        parse(answer, max_take, &Vec::from_iter(1..=max_take), count).ok()
    }

    #[test]
    fn the_numbers_themselves_are_a_take() {
        for answer in ["2", "4", "3, 4", "3,4", "3 4", "3 and 4", "3-4", "3 TO 4"] {
            assert_eq!(take(2, 2, answer), Some(2), "{answer}");
        }
        assert_eq!(take(2, 2, "3"), Some(1));
        assert_eq!(take(0, 2, "1, 2"), Some(2));
        assert_eq!(take(6, 4, "7 to 10"), Some(4));
        assert_eq!(take(99, 2, "100,101"), Some(2));
        assert_eq!(take(999, 2, "1,000, 1,001"), Some(2));
        assert_eq!(take(1, 2, "2"), Some(2), "a number that can be a count is one");
    }

    #[test]
    fn numbers_that_are_not_the_next_ones_are_refused() {
        for answer in ["5", "4, 5", "3, 5", "4, 3", "3, 3", "3, 4, 5", "3 to 5", "-3", "3.4", ","] {
            assert_eq!(take(2, 2, answer), None, "{answer}");
        }
        assert_eq!(take(6, 4, "7, 10"), None);
    }
}
