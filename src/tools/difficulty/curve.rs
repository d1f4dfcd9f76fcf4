//! A pack's difficulty as a small bar chart.

use console::style;

use super::rating::{Rating, Verdict};

const HEIGHT: usize = 6;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

#[derive(Default)]
pub struct Curve {
    points: Vec<Point>,
    /// Of the first level and the last.
    numbers: (usize, usize),
}

/// Small, since a file can have twenty million rows.
#[derive(Clone, Copy)]
enum Point {
    Graded { bits: f32, mark: Mark },
    Ungraded(Mark),
}

/// A bar of several levels gets the last of these that any of them has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Sound,
    SpareMoves,
    Unsolvable,
}

impl Curve {
    pub fn push(&mut self, number: usize, rating: &Rating) {
        let mark = match rating.verdict {
            Verdict::Unsolvable => Mark::Unsolvable,
            _ if rating.spare_moves() > 0 => Mark::SpareMoves,
            _ => Mark::Sound,
        };
        self.numbers = (if self.points.is_empty() { number } else { self.numbers.0 }, number);
        let graded = |bits| Point::Graded { bits: bits as f32, mark };
        self.points.push(rating.bits().map_or(Point::Ungraded(mark), graded));
    }

    pub fn draw(&self, width: usize) -> Vec<String> {
        let pack = &self.points;
        // The top label is rounded up by less than `HEIGHT`.
        let max_bits = pack.iter().filter_map(Point::bits).fold(0.0, f64::max);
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
        let (first, last) = (format!("#{}", self.numbers.0), format!("#{}", self.numbers.1));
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
}

impl Point {
    fn bits(&self) -> Option<f64> {
        match *self {
            Self::Graded { bits, .. } => Some(bits.into()),
            Self::Ungraded(_) => None,
        }
    }
}

fn mean_bits(levels: &[Point]) -> Option<f64> {
    let bits = levels.iter().filter_map(Point::bits);
    let count = bits.clone().count();
    (count > 0).then(|| bits.sum::<f64>() / count as f64)
}

fn mark(levels: &[Point]) -> char {
    let marks = levels.iter().map(|&(Point::Graded { mark, .. } | Point::Ungraded(mark))| mark);
    match marks.max() {
        Some(Mark::Unsolvable) => '!',
        Some(Mark::SpareMoves) => '+',
        _ => '─',
    }
}
