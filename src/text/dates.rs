//! Dates in words.

use jiff::civil::{Date, DateTime};

/// Writes a date that is near, as in "Saturday 2 January".
pub fn day(date: Date) -> String {
    date.strftime("%A %-d %B").to_string()
}

/// Writes a date of any year, as in "2 January 2027".
pub fn with_year(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

/// Writes a date and a time, as in "2 January 2027 at 14:05".
pub fn moment(time: DateTime) -> String {
    format!("{} at {}", with_year(time.date()), time.strftime("%R"))
}
