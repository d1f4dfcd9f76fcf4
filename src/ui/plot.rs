//! A plot as rows of characters, for both front ends that draw in a terminal.

use console::{Alignment, measure_text_width, pad_str};

use crate::engine::{Flag, Mark, Plot, Point};
use crate::text::numbers::decimal;
use crate::text::sanitize;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MAX_BAR_WIDTH: usize = 3;
const MIN_LABEL_WIDTH: usize = 4;

pub struct Drawing {
    pub title: String,
    /// The rows from the top, each as its label on the scale and the bars beside it.
    pub rows: Vec<(String, String)>,
    /// The axis, its labels, and what its marks mean.
    pub footer: Vec<String>,
    /// The columns of the current point's bar, counted within the bars.
    pub current: std::ops::Range<usize>,
}

pub fn draw(plot: &Plot, width: usize, height: usize) -> Drawing {
    let Plot { points, labels: [first, last], .. } = plot;
    let highest = |points: &[Point]| points.iter().filter_map(Point::value).fold(0.0, f64::max);
    // The labels get enough room for any scale that the merged bars can need.
    let label_width =
        scale(highest(points), height).1.iter().map(String::len).fold(MIN_LABEL_WIDTH, usize::max);
    let label_width =
        plot.flags.iter().map(|(title, _)| title.len() - 1).fold(label_width, usize::max);
    let margin = label_width + 2;
    let room = width.saturating_sub(margin).max(1);
    let per_bar = points.len().div_ceil(room).max(1);
    let bar_width = (room / points.len().max(1)).clamp(1, MAX_BAR_WIDTH);
    let bars: Vec<_> = points.chunks(per_bar).map(merge).collect();
    let (per_row, labels) = scale(highest(&bars), height);

    let gap = usize::from(bar_width > 1);
    let across = |cell: &dyn Fn(&Point) -> char| -> String {
        bars.iter()
            .map(|bar| cell(bar).to_string().repeat(bar_width - gap) + &" ".repeat(gap))
            .collect()
    };
    let rows = labels.iter().enumerate().rev().map(|(row, label)| {
        // Even a value of 0 gets a sliver, to tell it from no value at all.
        let eighths = |value: f64| {
            ((value / per_row * 8.0).round() as usize).max(1).saturating_sub(row * 8).min(8)
        };
        (format!("{label:>label_width$} ┤"), across(&|bar| EIGHTHS[bar.value().map_or(0, eighths)]))
    });

    let current = plot.current.as_ref().map(|(index, _)| index / per_bar * bar_width);
    let current = current.map_or(0..0, |column| column..column + bar_width - gap);
    let axis = across(&|bar| if bar.mark == Mark::None { '─' } else { bar.mark.legend().0 });
    let pointer = |(column, c)| if current.contains(&column) { '▲' } else { c };
    let axis: String = axis.chars().enumerate().map(pointer).collect();
    let last_width = (bars.len() * bar_width).saturating_sub(gap + first.len() + 1);
    let mut footer = vec![
        format!("{:label_width$} └{axis}", ""),
        format!("{:margin$}{first} {last:>last_width$}", ""),
    ];
    for (title, flags) in &plot.flags {
        let columns = flags.iter().map(|flag| flag.index / per_bar * bar_width);
        footer.push(format!("{title:<margin$}{}", flag_row(flags, columns.collect(), room)));
    }
    let used = Mark::NOTABLE.into_iter().filter(|&mark| bars.iter().any(|bar| bar.mark == mark));
    let legend: Vec<_> = used.map(Mark::legend).map(|(sign, it)| format!("{sign} {it}")).collect();
    if !legend.is_empty() {
        footer.push(legend.join("  "));
    }

    let title = match per_bar {
        1 => plot.caption(),
        count => format!("{}, in means of {count}", plot.caption()),
    };
    Drawing { title, rows: rows.collect(), footer, current }
}

/// Draws each flag as a pole in its column, with as much of its label as there is room for.
fn flag_row(flags: &[Flag], columns: Vec<usize>, width: usize) -> String {
    let mut row = " ".repeat(columns[0]);
    for (flag, (start, end)) in
        flags.iter().zip(columns.iter().zip(columns[1..].iter().chain([&width])))
    {
        if let room @ 1.. = end - start {
            let text = format!("|{}", sanitize(&flag.label));
            // One letter of a label says nothing.
            let text = if room > 3 || measure_text_width(&text) <= room { &text } else { "|" };
            row += &pad_str(text, room, Alignment::Left, Some("…"));
        }
    }
    row.trim_end().to_owned()
}

/// Returns the round value that one row stands for, and each row's label from the bottom up.
pub fn scale(highest: f64, height: usize) -> (f64, Vec<String>) {
    let exact = (highest / height as f64).max(0.5);
    let unit = 10_f64.powf(exact.log10().floor());
    let steps = [1.0, 2.0, 3.0, 4.0, 5.0].map(|step| step * unit);
    let per_row = steps.into_iter().find(|&step| step >= exact).unwrap_or(10.0 * unit);
    let label = |row: usize| match row as f64 * per_row {
        value @ 1e7.. => format!("{value:.1e}"),
        value => decimal(value),
    };
    (per_row, (1..=height).map(label).collect())
}

/// Returns one point with the mean of the values, and the gravest mark.
fn merge(points: &[Point]) -> Point {
    let values = points.iter().filter_map(Point::value);
    let count = values.clone().count();
    let mark = points.iter().map(|point| point.mark).max().unwrap_or_default();
    Point::new((count > 0).then(|| values.sum::<f64>() / count as f64), mark)
}
