//! Reads a typed step or expression as steps on the current numbers.

use super::{Allowed, in_words};
use crate::error::{Error, Result};
use crate::rules::arithmetic::{Number, Operation, Step};

/// The most tokens in a line, which is more than any expression of six numbers needs. It bounds the
/// nesting, and the ways of reading a line that are tried.
const MAX_TOKENS: usize = 36;

const TOO_LARGE: &str = "That number is far larger than any that you have.";
const NO_OPERATION: &str = "An operation is missing between two numbers.";
const EXAMPLE: &str = "Type a step such as 8/3, or an expression such as (2+5)x3-1.";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Token {
    Number(Number),
    Operation(Operation),
    Open,
    Close,
}

pub fn operation(sign: char) -> Option<Operation> {
    match sign {
        '+' => Some(Operation::Add),
        '-' => Some(Operation::Subtract),
        'x' | 'X' | '*' => Some(Operation::Multiply),
        '/' | ':' => Some(Operation::Divide),
        _ => None,
    }
}

pub fn step(left: Number, operation: Operation, right: Number, allowed: Allowed) -> Result<Step> {
    let step = Step::new(left, operation, right);
    let step = step.ok_or_else(|| Error::illegal("Division by zero has no answer."))?;
    let result = step.result();
    if allowed == Allowed::Anything || (result.is_integer() && result > Number::ZERO) {
        return Ok(step);
    }
    let fault = if result.is_integer() {
        "is not above 0, and every result must be"
    } else {
        "leaves a remainder, and every result must be whole"
    };
    Err(Error::Illegal(format!("{} {fault}.", step.spaced())))
}

pub fn missing(number: Number) -> Error {
    Error::Illegal(format!("There is no {number} to use."))
}

/// Splits a line into its sums. A comma that no sign follows is part of a number, as in `8/3 = 2,67`.
pub fn sums(line: &str) -> Vec<String> {
    let mut sums: Vec<String> = Vec::new();
    for part in line.replace(". ", ";").trim_end().trim_end_matches(['.', '!']).split(';') {
        for (index, piece) in part.split(',').enumerate().filter(|(_, it)| !it.trim().is_empty()) {
            let is_sum = index == 0 || piece.chars().any(|c| operation(c).is_some());
            match sums.last_mut().filter(|_| !is_sum) {
                Some(last) => *last += &format!(",{piece}"),
                None => sums.push(piece.to_owned()),
            }
        }
    }
    if sums.is_empty() { vec![line.to_owned()] } else { sums }
}

/// Returns a sum's steps, of which there is at least one, in the order in which to make them. Each
/// comes with the places of its two numbers, and its result takes the lower of those.
pub fn steps(
    line: &str,
    places: &[Option<Number>],
    allowed: Allowed,
) -> Result<Vec<(Step, [usize; 2])>> {
    let numbers: &[_] = &places.iter().flatten().copied().collect::<Vec<_>>();
    let (expression, claim) = match line.split('=').map(str::trim).collect::<Vec<_>>()[..] {
        [expression] => (expression, ""),
        [claim, expression] if claim.parse::<u64>().is_ok() => (expression, claim),
        [expression, claim] => (expression, claim),
        _ => return Err(malformed("A line can have only one =.")),
    };
    let tokens = tokens(expression)?;
    // `8/3` is a division, unless that fails and one of the numbers is 8/3.
    let fractions: Vec<_> = (0..tokens.len())
        .filter_map(|index| Some((index, fraction_at(&tokens[index..])?)))
        .filter(|(_, it)| numbers.contains(it) || numbers.contains(&-it))
        .collect();
    // Each bit of `chosen` reads one of those fractions as a number.
    let read = |chosen: u32| {
        let mut tokens = tokens.clone();
        let fractions = fractions.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
        for (_, &(index, fraction)) in fractions.rev() {
            if fraction_at(&tokens[index..]).is_some() {
                tokens.splice(index..index + 3, [Token::Number(fraction)]);
            }
        }
        Parser {
            tokens: &tokens,
            allowed,
            all: numbers,
            unused: places.to_vec(),
            steps: Vec::new(),
        }
        .read()
    };
    let last = (1 << fractions.len()) - 1;
    let steps = (0..last).find_map(|chosen| read(chosen).ok()).map_or_else(|| read(last), Ok)?;
    let result = steps[steps.len() - 1].0.result();
    if !is_true(claim, result) {
        return Err(Error::Illegal(format!(
            "That makes {result}, not {claim:.20}. Nothing was done."
        )));
    }
    Ok(steps)
}

/// Whether what follows an = is the result, or nothing. A decimal may be rounded or cut short.
fn is_true(claim: &str, result: Number) -> bool {
    let claim = claim.replace([' ', '(', ')'], "").replace(',', ".");
    let exact = *result.numer() as f64 / *result.denom() as f64;
    let is_near = |(whole, places): (&str, &str)| {
        let places = places.trim_end_matches('.');
        let decimal = format!("{whole}.{places}").parse::<f64>();
        decimal.is_ok_and(|it| (it - exact).abs() < 0.1_f64.powi(places.len().min(9) as i32))
    };
    let (top, bottom) = claim.split_once('/').unwrap_or((&claim, "1"));
    let is_equal = match (top.parse::<i64>(), bottom.parse::<u16>()) {
        (Ok(top), Ok(bottom @ 1..)) => {
            i128::from(top) * i128::from(*result.denom())
                == i128::from(*result.numer()) * i128::from(bottom)
        }
        _ => false,
    };
    ["", "?"].contains(&&*claim) || is_equal || claim.split_once('.').is_some_and(is_near)
}

fn tokens(text: &str) -> Result<Vec<Token>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim());
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (word, tail) = rest.split_at(digits.max(first.len_utf8()));
        tokens.push(match (first, operation(first)) {
            (_, Some(operation)) => Token::Operation(operation),
            ('(' | '[', _) => Token::Open,
            (')' | ']', _) => Token::Close,
            ('0'..='9', _) => Token::Number(word.parse().map_err(|_| Error::illegal(TOO_LARGE))?),
            ('.' | ',', _) => {
                let advice = "write a fraction as 8/3";
                return Err(Error::Illegal(format!(
                    "There is no \"{first}\" in a move: {advice}."
                )));
            }
            _ => return Err(malformed(&format!("Sorry, \"{first}\" is no number or operation."))),
        });
        if tokens.len() > MAX_TOKENS {
            return Err(Error::illegal("That is too long for these numbers."));
        }
        rest = tail.trim_start();
    }
    Ok(tokens)
}

/// Returns the fraction that the tokens start with, if they spell one in its lowest terms.
fn fraction_at(tokens: &[Token]) -> Option<Number> {
    let &[Token::Number(top), Token::Operation(Operation::Divide), Token::Number(bottom), ..] =
        tokens
    else {
        return None;
    };
    let fraction = (bottom.is_integer() && bottom > Number::ONE).then(|| top / bottom)?;
    (fraction.denom() == bottom.numer()).then_some(fraction)
}

struct Parser<'a> {
    tokens: &'a [Token],
    allowed: Allowed,
    all: &'a [Number],
    unused: Vec<Option<Number>>,
    steps: Vec<(Step, [usize; 2])>,
}

impl Parser<'_> {
    fn read(mut self) -> Result<Vec<(Step, [usize; 2])>> {
        self.chain(false)?;
        match self.tokens {
            [] if self.steps.is_empty() => Err(malformed("A step takes two numbers.")),
            [] => Ok(self.steps),
            [Token::Close, ..] => Err(malformed("A bracket is closed that was never opened.")),
            _ => Err(malformed(NO_OPERATION)),
        }
    }

    /// Parses a sum of products, or a product of operands, and returns its value and its place.
    fn chain(&mut self, is_product: bool) -> Result<(Number, usize)> {
        let part =
            |parser: &mut Self| if is_product { parser.operand() } else { parser.chain(true) };
        let (mut value, mut place) = part(self)?;
        loop {
            let operation = match *self.tokens {
                [Token::Operation(operation), ..] if operation.binds_tightly() == is_product => {
                    self.tokens = &self.tokens[1..];
                    operation
                }
                // A bracket straight after an operand multiplies, as in 3(4+4).
                [Token::Open, ..] if is_product => Operation::Multiply,
                _ => return Ok((value, place)),
            };
            let (right, other) = part(self)?;
            let step = step(value, operation, right, self.allowed)?;
            self.steps.push((step, [place, other]));
            value = step.result();
            place = place.min(other);
        }
    }

    fn operand(&mut self) -> Result<(Number, usize)> {
        let (number, rest) = match self.tokens {
            [Token::Number(number), rest @ ..] => (*number, rest),
            [Token::Operation(Operation::Subtract), Token::Number(number), rest @ ..] => {
                (-number, rest)
            }
            [Token::Open, rest @ ..] => {
                self.tokens = rest;
                let value = self.chain(false)?;
                self.tokens = match self.tokens {
                    [Token::Close, rest @ ..] => rest,
                    [] => return Err(malformed("A bracket is opened and never closed.")),
                    _ => return Err(malformed(NO_OPERATION)),
                };
                return Ok(value);
            }
            _ => return Err(malformed("Each operation needs a number on both sides.")),
        };
        let Some(place) = self.unused.iter().position(|unused| *unused == Some(number)) else {
            let cause = if self.all.contains(&number) {
                format!("That uses {number} too often.")
            } else if self.all.contains(&-number) {
                format!("{} A minus needs a number on both sides.", missing(number))
            } else {
                missing(number).to_string()
            };
            return Err(Error::Illegal(format!("{cause} You have {}.", in_words(self.all))));
        };
        self.tokens = rest;
        self.unused[place] = None;
        Ok((number, place))
    }
}

fn malformed(cause: &str) -> Error {
    Error::Illegal(format!("{cause} {EXAMPLE}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::make24::{Hand, TARGET, solutions};
    use crate::rules::seeded_cases;

    fn steps(line: &str, numbers: &[Number]) -> Result<Vec<Step>> {
        let places: Vec<_> = numbers.iter().copied().map(Some).collect();
        Ok(super::steps(line, &places, Allowed::Anything)?
            .into_iter()
            .map(|(step, _)| step)
            .collect())
    }

    #[test]
    fn what_follows_an_equals_sign_must_be_the_result() {
        let is_taken = |claim| steps(&format!("8/3={claim}"), &[8.into(), 3.into()]).is_ok();
        for claim in ["", "8/3", "(8/3)", "16/6", "2.67", "2,6", "2.666..."] {
            assert!(is_taken(claim), "{claim}");
        }
        for claim in ["banana", "2", "7/3", "2.9", "1/0", "nan.", "-2147483648/-1"] {
            assert!(!is_taken(claim), "{claim}");
        }
    }

    #[test]
    fn every_solution_as_it_is_printed_uses_all_four_numbers_and_makes_24() {
        let mut count = 0;
        for hand in Hand::all() {
            for solution in solutions(&hand.numbers()) {
                count += 1;
                let read = steps(&solution.expression.to_string(), &hand.numbers()).unwrap();
                assert_eq!((read.len(), read[2].result()), (3, TARGET), "{}", solution.expression);
            }
        }
        assert_eq!(count, 3017);
    }

    proptest! {
        #![proptest_config(seeded_cases(5000))]

        #[test]
        fn every_step_reads_back_as_itself(
            cards in prop::array::uniform4(1..=5_i64),
            choices in prop::array::uniform3((0..12_usize, 0..12_usize, 0..4_usize)),
        ) {
            let mut numbers = cards.map(Number::from_integer).to_vec();
            for (i, j, operation) in choices {
                let before = numbers.clone();
                let left = numbers.remove(i % numbers.len());
                let right = numbers.remove(j % numbers.len());
                let Some(step) = Step::new(left, Operation::ALL[operation], right) else { break };
                prop_assert_eq!(steps(&step.to_string(), &before).unwrap(), [step]);
                numbers.push(step.result());
            }
        }

        #[test]
        fn no_line_causes_a_panic_or_uses_a_number_twice(
            junk in "([-+x/()= ]|[0-38]|8/3|9223372036854775807|é){0,40}",
            // Junk hardly ever parses, so well-formed expressions are tried too.
            expression in r"(0|3|8/3|\(3[-+x/](0|8/3)\))([-+x/](0|3|8/3)){1,2}",
        ) {
            for line in [junk, expression] {
                let mut numbers = vec![Number::new(8, 3), Number::ZERO, 3.into(), 8.into()];
                for step in steps(&line, &numbers).unwrap_or_default() {
                    for operand in [step.left, step.right] {
                        let index = numbers.iter().position(|&number| number == operand);
                        prop_assert!(index.is_some(), "{line} uses {operand} too often");
                        numbers.remove(index.unwrap());
                    }
                    numbers.push(step.result());
                }
            }
        }
    }
}
