//! How many moves the wins needed.

use std::collections::BTreeMap;

use crate::engine::Chart;
use crate::text::capitalized;
use crate::text::numbers::{counted, joined, plural};

const MAX_ROWS: u64 = 8;

/// `wins` holds how many took each number of moves.
pub fn chart(wins: &BTreeMap<u64, usize>, move_noun: &str) -> Option<Chart> {
    let most = *wins.keys().last()?;
    let step = most.div_ceil(MAX_ROWS).max(1);
    let row = |low: u64| {
        let label = if step == 1 { low.to_string() } else { format!("{low}-{}", low + step - 1) };
        (label, wins.range(low..low + step).map(|(_, count)| count).sum::<usize>())
    };
    let rows: Vec<_> = (1..=most).step_by(step as usize).map(row).collect();

    let in_words = rows
        .iter()
        .filter(|(_, wins)| *wins > 0)
        .map(|(label, wins)| format!("{} in {label}", counted(wins, "win")));
    let title = format!("{} needed", plural(move_noun));
    let description = format!("{}: {}.", capitalized(&title), joined(in_words, ", "));
    Some(Chart { title, bars: rows, description })
}
