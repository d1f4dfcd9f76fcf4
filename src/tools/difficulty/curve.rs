//! A pack's difficulty as a small bar chart.

use console::style;

use super::rating::{Rating, Verdict};

const HEIGHT: usize = 6;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn draw(pack: &[(usize, Rating)], width: usize) -> Vec<String> {
    // The top label is rounded up by less than `HEIGHT`.
    let max_bits = pack.iter().filter_map(|(_, rating)| rating.bits()).fold(0.0, f64::max);
    let label_width = (max_bits as usize + HEIGHT).to_string().len().max(4);
    let margin = label_width + 2;
    let room = width - margin;
    let levels_per_bar = pack.len().div_ceil(room);
    let bar_width = (room / pack.len()).clamp(1, 3);
    let bars: Vec<_> =
        pack.chunks(levels_per_bar).map(|levels| (mean_bits(levels), mark(levels))).collect();
    let Some(highest) = bars.iter().filter_map(|(bits, _)| *bits).reduce(f64::max) else {
        return Vec::new();
    };
    let bits_per_row = (highest / HEIGHT as f64).ceil().max(1.0);

    let across = |cell: &dyn Fn(Option<f64>, char) -> char| -> String {
        let gap = usize::from(bar_width > 1);
        bars.iter()
            .map(|&(bits, mark)| {
                cell(bits, mark).to_string().repeat(bar_width - gap) + &" ".repeat(gap)
            })
            .collect()
    };
    let title = match levels_per_bar {
        1 => "Bits, level by level".to_owned(),
        count => format!("Bits, mean of each {count} levels"),
    };
    let mut rows = vec![String::new(), title];
    for row in (0..(highest / bits_per_row).ceil().max(1.0) as usize).rev() {
        // Even a level of 0 bits gets a sliver, to tell it from one with no bits at all.
        let eighths = |bits: f64| {
            ((bits / bits_per_row * 8.0).round() as usize).max(1).saturating_sub(row * 8).min(8)
        };
        let line = across(&|bits, _| EIGHTHS[bits.map_or(0, eighths)]);
        rows.push(format!(
            "{:>label_width$} ┤{}",
            (row + 1) as f64 * bits_per_row,
            style(line.trim_end()).cyan()
        ));
    }
    let marks = across(&|_, mark| mark);
    let (first, last) = (format!("#{}", pack[0].0), format!("#{}", pack[pack.len() - 1].0));
    let last_width = marks.chars().count().saturating_sub(first.len() + 1);
    rows.push(format!("{:label_width$} └{marks}", ""));
    rows.push(if pack.len() == 1 {
        format!("{:margin$}{first}", "")
    } else {
        format!("{:margin$}{first} {last:>last_width$}", "")
    });
    if marks.contains(['!', '+']) {
        rows.push(format!("{:margin$}! unsolvable  + spare moves", ""));
    }
    rows
}

fn mean_bits(levels: &[(usize, Rating)]) -> Option<f64> {
    let bits: Vec<_> = levels.iter().filter_map(|(_, rating)| rating.bits()).collect();
    (!bits.is_empty()).then(|| bits.iter().sum::<f64>() / bits.len() as f64)
}

fn mark(levels: &[(usize, Rating)]) -> char {
    if levels.iter().any(|(_, rating)| rating.verdict == Verdict::Unsolvable) {
        '!'
    } else if levels.iter().any(|(_, rating)| rating.spare_moves() > 0) {
        '+'
    } else {
        '─'
    }
}
