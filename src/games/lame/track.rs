//! The track of who took what.

use std::ops::RangeInclusive;

use console::style;

use super::race::{Race, Side};
use crate::engine::excerpt;

/// A longer track is cut down to the part around the action.
const MAX_LINES: u32 = 3;

pub fn during_play(race: &Race, width: usize) -> Vec<String> {
    draw(race, race.count(), false, width)
}

pub fn with_key_numbers(race: &Race, focus: u32, width: usize) -> Vec<String> {
    draw(race, focus, true, width)
}

/// "4", "4, 5" or "4 to 7".
pub fn span(numbers: RangeInclusive<u32>) -> String {
    match numbers.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) if first + 1 == last => format!("{first}, {last}"),
        (first, last) => format!("{first} to {last}"),
    }
}

fn draw(race: &Race, focus: u32, mark_keys: bool, width: usize) -> Vec<String> {
    let rules = race.terms.rules;
    let digits = rules.limit.to_string().len();
    let fit = (width / (digits + 3)) as u32;
    // Lines of ten or five keep the columns familiar, like a hundred square.
    let per_line = if rules.limit <= fit {
        fit
    } else {
        [10, 5, fit].into_iter().find(|&count| count <= fit).unwrap_or(fit)
    };
    let lines = rules.limit.div_ceil(per_line);
    let most = if lines <= MAX_LINES + 2 { lines } else { MAX_LINES };
    let shown = excerpt(lines as usize, (focus / per_line) as usize, most as usize);
    let shown = shown.start as u32..shown.end as u32;

    let mut rows = vec![String::new()];
    for line in shown.clone() {
        let numbers = line * per_line + 1..=rules.limit.min((line + 1) * per_line);
        rows.push(
            numbers
                .clone()
                .map(|number| cell(&format!("{number:>digits$}"), race.taker_of(number)) + " ")
                .collect(),
        );
        if mark_keys && numbers.clone().any(|number| rules.is_key(number)) {
            let mark =
                |number| format!(" {:>digits$}  ", if rules.is_key(number) { "^" } else { "" });
            rows.push(numbers.map(mark).collect());
        }
    }
    if shown.end < lines {
        rows.push(format!(" ... up to {}", rules.limit));
    }
    let owner = |side| cell(race.terms.name(side), Some(side));
    let keys = if mark_keys { "  ^ key number" } else { "" };
    rows.extend([format!("{} {}{keys}", owner(Side::Player), owner(Side::Rival)), String::new()]);
    rows
}

/// The brackets tell the sides apart where there is no colour.
fn cell(text: &str, taker: Option<Side>) -> String {
    match taker {
        Some(Side::Player) => style(format!("({text})")).cyan().to_string(),
        Some(Side::Rival) => style(format!("[{text}]")).magenta().to_string(),
        None => format!(" {text} "),
    }
}
