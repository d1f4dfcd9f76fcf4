//! How many guesses the wins needed.

use console::style;

use crate::text::numbers::{counted, joined};
use crate::ui::plain::Printer;

const MAX_ROWS: u64 = 8;
const MAX_BAR_WIDTH: usize = 20;

pub fn write(guesses_needed: &[u64], out: &mut Printer) {
    let Some(&most) = guesses_needed.iter().max() else {
        return;
    };
    let step = most.div_ceil(MAX_ROWS).max(1);
    let row = |low: u64| {
        let label = if step == 1 { low.to_string() } else { format!("{low}-{}", low + step - 1) };
        (label, guesses_needed.iter().filter(|count| (low..low + step).contains(count)).count())
    };
    let rows: Vec<_> = (1..=most).step_by(step as usize).map(row).collect();

    let in_words = rows
        .iter()
        .filter(|(_, wins)| *wins > 0)
        .map(|(label, wins)| format!("{} in {label}", counted(wins, "win")));
    out.describe(format!("Guesses needed: {}.", joined(in_words, ", ")));
    out.draw(|_| {
        let tallest = rows.iter().map(|(_, wins)| *wins).fold(MAX_BAR_WIDTH, usize::max);
        let margin = rows.last().map_or(0, |(label, _)| label.len());
        let bar = |(label, wins): &(String, usize)| {
            format!(
                "{label:>margin$} │{} {wins}",
                style("■".repeat((wins * MAX_BAR_WIDTH).div_ceil(tallest))).cyan()
            )
        };
        [style("guesses needed").dim().to_string()]
            .into_iter()
            .chain(rows.iter().map(bar))
            .collect()
    });
}
