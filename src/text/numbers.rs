//! Numbers as people type them, and as people like to read them.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use crate::rules::typed::plain;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("that is not a number")]
    NotANumber,
    #[error("that is not a whole number")]
    Fraction,
    #[error("the {0} could mark thousands or decimals; write the number without it")]
    Ambiguous(&'static str),
    #[error("a spreadsheet may have rounded that number; write it out in full")]
    Rounded,
    #[error("the number must be from {0} to {1}")]
    Outside(String, String),
}

const THOUSANDS_MARKS: [char; 8] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Reads a whole number such as `+5`, `−4`, `1,000`, `1 000` or `3.0`.
pub fn parse<T>(text: &str, allowed: RangeInclusive<T>) -> Result<T, NumberError>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    // Most numbers are plain, and a large file has millions.
    let value = text.parse::<i64>().map(i128::from).or_else(|_| parse_typed(text))?;
    T::try_from(value)
        .ok()
        .filter(|number| allowed.contains(number))
        .ok_or_else(|| NumberError::Outside(allowed.start().to_string(), allowed.end().to_string()))
}

fn parse_typed(text: &str) -> Result<i128, NumberError> {
    let text = plain(text);
    let text = text.trim();
    let (sign, unsigned) = match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let magnitude = match unsigned.split_once(['E', 'e']) {
        Some((mantissa, exponent)) => scientific(mantissa, exponent)?,
        None => value_of(whole_part(unsigned)?),
    };
    Ok(sign * magnitude)
}

fn value_of(digits: &str) -> i128 {
    let digits = digits.bytes().filter(u8::is_ascii_digit);
    digits.fold(0, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()))
}

/// Parses scientific notation. `1E+06` and `1.25E+02` are exact, but `1.25E+05` is refused, since a
/// narrow spreadsheet column makes that of 124,999.
fn scientific(mantissa: &str, exponent: &str) -> Result<i128, NumberError> {
    let (units, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    if !exponent.starts_with('+') || !is_digits(&format!("{units}{decimals}")) {
        return Err(NumberError::NotANumber);
    }
    let places = usize::from(exponent.parse::<u8>().map_err(|_| NumberError::NotANumber)?);
    if (1..places).contains(&decimals.len()) {
        return Err(NumberError::Rounded);
    }
    let padded = format!("{decimals:0<places$}");
    let (shifted, fraction) = padded.split_at(places);
    if value_of(fraction) == 0 {
        Ok(value_of(&format!("{units}{shifted}")))
    } else {
        Err(NumberError::Fraction)
    }
}

fn whole_part(text: &str) -> Result<&str, NumberError> {
    if is_digits(text) {
        return Ok(text);
    }
    if is_in_thousands(text) {
        let lone_dot = text.matches('.').count() == 1;
        return if lone_dot { Err(NumberError::Ambiguous("dot")) } else { Ok(text) };
    }
    let (whole, fraction) = text.split_at(text.rfind(['.', ',']).ok_or(NumberError::NotANumber)?);
    let (mark, decimals) = fraction.split_at(1);
    // One mark cannot have both meanings: `1,000,00` is a slip, and not a thousand.
    if whole.contains(mark) || !(is_digits(whole) || is_in_thousands(whole)) || !is_digits(decimals)
    {
        return Err(NumberError::NotANumber);
    }
    // `1000,000` and `1000.000` may each be a million that lacks a mark.
    if decimals.len() == 3 && is_digits(whole) && value_of(whole) > 0 {
        return Err(NumberError::Ambiguous(if mark == "," { "comma" } else { "dot" }));
    }
    if value_of(decimals) == 0 { Ok(whole) } else { Err(NumberError::Fraction) }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_in_thousands(text: &str) -> bool {
    THOUSANDS_MARKS.iter().any(|&mark| {
        text.split_once(mark).is_some_and(|(head, tail)| {
            is_digits(head)
                && head.len() <= 3
                && !head.starts_with('0')
                && tail.split(mark).all(|group| group.len() == 3 && is_digits(group))
        })
    })
}

/// Formats a number with at most two decimals, and no trailing zeros.
pub fn decimal(number: f64) -> String {
    match number {
        // Past this, an f64's decimals are noise.
        1e15.. => format!("{number:.2e}"),
        1e13.. => ((number * 100.0).round() / 100.0).to_string(),
        _ => {
            let mut text = two_decimals(number);
            text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
            text
        }
    }
}

/// Formats a number from 0 to 10^13 with exactly two decimals. It prints an integer, which is
/// several times faster than printing a float.
pub fn two_decimals(number: f64) -> String {
    let mut text = format!("{:03}", (number * 100.0).round() as u64);
    text.insert(text.len() - 2, '.');
    text
}

/// Returns the count with its noun, as in "1 guess", "2 guesses" or "3 turns".
pub fn counted(count: impl Display, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count => format!("{count} {}", plural(noun)),
    }
}

/// Formats a time as minutes and seconds, as in "1:05".
pub fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn plural(noun: &str) -> String {
    format!("{noun}{}", if noun.ends_with('s') { "es" } else { "s" })
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::with_capacity(32);
    for (index, item) in items.into_iter().enumerate() {
        text.push_str(if index == 0 { "" } else { separator });
        // Writing to a `String` cannot fail.
        let _ = write!(text, "{item}");
    }
    text
}

/// Joins the items as a list in a sentence, as in "a", "a and b" or "a, b and c".
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        few => few.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<i64, NumberError> {
        parse(text, i64::MIN..=i64::MAX)
    }

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for text in [
            "1000",
            " +1000\r",
            "1,000",
            "1 000",
            "1\u{a0}000",
            "1'000",
            "01000",
            "＋１，０００",
            "1000.0",
            "1,000.00",
            "1.000,00",
            "1000,0",
            "1e+03",
            "1.0000E+03",
        ] {
            assert_eq!(read(text), Ok(1000), "{text}");
        }
        assert_eq!(read("−4"), Ok(-4));
        assert_eq!(read("1.000.000"), Ok(1_000_000));
        assert_eq!(read("0.000"), Ok(0));
        assert_eq!(read("-9223372036854775808"), Ok(i64::MIN));
    }

    #[test]
    fn doubtful_numbers_are_refused_with_the_cause() {
        assert_eq!(read("1.000"), Err(NumberError::Ambiguous("dot")));
        assert_eq!(read("1000.000"), Err(NumberError::Ambiguous("dot")));
        assert_eq!(read("1000,000"), Err(NumberError::Ambiguous("comma")));
        assert_eq!(read("1.25E+05"), Err(NumberError::Rounded));
        assert_eq!(read("1.25E+01"), Err(NumberError::Fraction));
        assert_eq!(read("2.5"), Err(NumberError::Fraction));
        assert_eq!(read("12,34"), Err(NumberError::Fraction));
        assert_eq!(read("1,000,00"), Err(NumberError::NotANumber));
        assert_eq!(read("1.000.0000"), Err(NumberError::NotANumber));
        for text in ["", "-", "ten", "1 2", "--1", "1,,000", "1e3", "E+1", "1E+", "5.", "5²"] {
            assert_eq!(read(text), Err(NumberError::NotANumber), "{text}");
        }
        assert_eq!(
            parse(&"9".repeat(99), 1..=5),
            Err(NumberError::Outside("1".into(), "5".into()))
        );
    }

    #[test]
    fn decimals_are_short() {
        let printed = [0.0, 0.05, 100.0, 1012.5, 2.0 / 3.0, 3.4e38].map(decimal);
        assert_eq!(printed, ["0", "0.05", "100", "1012.5", "0.67", "3.40e38"]);
    }
}
