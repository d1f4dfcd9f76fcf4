//! The ranges, stacked on a number line that zooms in as they narrow.

use console::style;

use crate::rules::range::{Clue, Round, Span};

const MAX_BARS: usize = 5;
const MAX_CELLS_PER_NUMBER: u32 = 4;

/// Ranges only: the lean is for the player to find.
pub fn during_play(round: &Round, width: usize) -> Vec<String> {
    let bars = latest_bars(round).into_iter().map(|clue| Clue { implied: clue.told, ..clue });
    draw(round, &bars.collect::<Vec<_>>(), None, width)
}

pub fn with_the_secret(round: &Round, width: usize) -> Vec<String> {
    let bars = latest_bars(round);
    let mut rows = draw(round, &bars, Some(round.secret()), width);
    let lean = if bars.iter().any(|bar| bar.implied != bar.told) { "  ┄ never here" } else { "" };
    rows.insert(rows.len() - 1, format!("● secret  x miss{lean}"));
    rows
}

fn latest_bars(round: &Round) -> Vec<Clue> {
    let bar = |(index, clue)| {
        if round.rules().mode.gives_ranges() {
            return clue;
        }
        // "Too low" reaches to the end of the line; what is left after it is the better picture.
        let left = round.possible_after(index + 1).span;
        Clue { told: left, implied: left }
    };
    let clues = round.turns().iter().filter_map(|turn| turn.clue);
    let mut bars: Vec<_> = clues.enumerate().map(bar).collect();
    bars.split_off(bars.len().saturating_sub(MAX_BARS))
}

fn draw(round: &Round, bars: &[Clue], secret: Option<u32>, width: usize) -> Vec<String> {
    let labels: Vec<_> =
        bars.iter().map(|bar| format!("{}-{} ", bar.told.low, bar.told.high)).collect();
    let widest = labels.iter().map(String::len).max().unwrap_or(0);
    let labels_fit_beside = widest <= width / 3;
    let margin = if labels_fit_beside { widest } else { 0 };
    let scale = Scale::new(window(round.rules().all_numbers(), bars), width - margin - 1);

    let mut rows = vec![String::new()];
    for (bar, label) in bars.iter().zip(labels) {
        let bar = style(scale.bar(*bar, secret)).cyan();
        if labels_fit_beside {
            rows.push(format!("{label:>margin$}{bar}"));
        } else {
            rows.extend([label, bar.to_string()]);
        }
    }
    let misses =
        round.turns().iter().map(|turn| turn.guess).filter(|&guess| guess != round.secret());
    let marks = scale.marks(&misses.collect::<Vec<_>>(), secret);
    let (axis, ticks) = scale.axis();
    let below =
        [(!marks.is_empty()).then(|| style(marks).red()), Some(style(axis)), Some(style(ticks))];
    rows.extend(below.into_iter().flatten().map(|row| format!("{:margin$}{row}", "")));
    rows.push(String::new());
    rows
}

/// The part of the line worth showing. Ranges far wider than the narrowest run off its edges.
fn window(all: Span, bars: &[Clue]) -> Span {
    let narrowest = bars.iter().map(|bar| bar.told.count()).min().unwrap_or(0);
    let in_view = bars
        .iter()
        .map(|bar| bar.told)
        .filter(|span| span.count() <= narrowest.saturating_mul(8).max(32));
    let hull = in_view
        .reduce(|a, b| Span { low: a.low.min(b.low), high: a.high.max(b.high) })
        .unwrap_or(all);
    let padding = (hull.count() / 8).max(3);
    Span {
        low: hull.low.saturating_sub(padding).max(all.low),
        high: (hull.high + padding).min(all.high),
    }
}

/// Maps a window of numbers onto columns.
struct Scale {
    window: Span,
    last_column: u64,
}

impl Scale {
    fn new(window: Span, columns: usize) -> Self {
        let (steps, room) = (window.count() - 1, columns as u32 - 1);
        // A whole number of cells for each number keeps the ticks even.
        let last_column =
            if steps <= room { steps * (room / steps).min(MAX_CELLS_PER_NUMBER) } else { room };
        Self { window, last_column: last_column.into() }
    }

    fn column(&self, number: u32) -> usize {
        let steps = u64::from(self.window.count() - 1);
        let offset = u64::from(number.clamp(self.window.low, self.window.high) - self.window.low);
        ((offset * self.last_column + steps / 2) / steps) as usize
    }

    fn row(&self, filling: char) -> Row {
        Row(vec![filling; self.last_column as usize + 1])
    }

    fn bar(&self, clue: Clue, secret: Option<u32>) -> String {
        let mut row = self.row(' ');
        let (low, high) = (self.column(clue.told.low), self.column(clue.told.high));
        row.0[low..=high].fill('┄');
        row.0[low..=self.column(clue.implied.high)].fill('━');
        row.0[high] = if clue.told.high > self.window.high { '›' } else { '┫' };
        row.0[low] = match low == high {
            true => '┃',
            false if clue.told.low < self.window.low => '‹',
            false => '┣',
        };
        if let Some(secret) = secret {
            row.0[self.column(secret)] = '●';
        }
        row.text()
    }

    /// An `x` for each miss, with its number if there is room. Those out of view get an arrow.
    fn marks(&self, misses: &[u32], secret: Option<u32>) -> String {
        let mut row = self.row(' ');
        let (in_view, beyond): (Vec<u32>, Vec<u32>) =
            misses.iter().rev().partition(|&&miss| self.window.contains(miss));
        in_view.iter().for_each(|&miss| row.0[self.column(miss)] = 'x');
        if let Some(secret) = secret {
            row.0[self.column(secret)] = '●';
        }
        for number in secret.into_iter().chain(in_view) {
            let column = self.column(number);
            if row.0[column] == 'x' || Some(number) == secret {
                row.write_if_free(column + 1, &number.to_string());
            }
        }
        let nearest_below = beyond.iter().filter(|&&miss| miss < self.window.low).max();
        let nearest_above = beyond.iter().filter(|&&miss| miss > self.window.high).min();
        if let Some(miss) = nearest_below {
            row.write_apart(0, &format!("‹x{miss}"));
        }
        if let Some(miss) = nearest_above {
            let label = format!("x{miss}›");
            row.write_apart(usize::MAX, &label);
        }
        row.text()
    }

    /// The line, and the numbers under its ticks.
    fn axis(&self) -> (String, String) {
        let Span { low, high } = self.window;
        let room = u64::from(high.ilog10()) + 4;
        let mut round_steps =
            (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = round_steps
            .find(|step| step * self.last_column >= room * u64::from(high - low))
            .unwrap_or(1) as usize;
        let round_numbers = ((low as usize).next_multiple_of(step)..=high as usize).step_by(step);

        let (mut line, mut labels) = (self.row('─'), self.row(' '));
        let first = (low == 1).then_some(low);
        for number in first.into_iter().chain(round_numbers.map(|number| number as u32)) {
            line.0[self.column(number)] = '┬';
            labels.write_apart(self.column(number), &number.to_string());
        }
        (line.text(), labels.text())
    }
}

struct Row(Vec<char>);

impl Row {
    /// Writes `label` if it fits with a blank after it.
    fn write_if_free(&mut self, start: usize, label: &str) {
        let end = start + label.chars().count();
        if end <= self.0.len()
            && self.0[start..].iter().take(end - start + 1).all(|&cell| cell == ' ')
        {
            self.0.splice(start..end, label.chars());
        }
    }

    /// Writes `label` as near `start` as the row's end allows, if it touches nothing.
    fn write_apart(&mut self, start: usize, label: &str) {
        let start = start.min(self.0.len().saturating_sub(label.chars().count()));
        if start == 0 || self.0[start - 1] == ' ' {
            self.write_if_free(start, label);
        }
    }

    fn text(&self) -> String {
        self.0.iter().collect::<String>().trim_end().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::range::{Mode, Rules};
    use crate::rules::{seeded_cases, seeded_rng};

    proptest! {
        #![proptest_config(seeded_cases(1000))]

        #[test]
        fn any_game_fits_the_window(
            mode in prop::sample::select(vec![Mode::Range, Mode::Fair, Mode::HighLow, Mode::Blind]),
            max in prop_oneof![2..200_u32, 2..=1_000_000_000_u32],
            widths in prop::collection::vec(prop_oneof![1..40_u32, 1..=u32::MAX], 1..5),
            guesses in prop::collection::vec(prop::option::of(any::<u32>()), 0..40),
            width in 40..=80_usize,
            seed: u64,
        ) {
            let mut round = Round::deal(Rules { mode, max, guesses: 100, widths }, &mut seeded_rng(seed));
            for guess in guesses {
                if !round.is_over() {
                    round.guess(guess.map_or_else(|| round.possible().median(), |guess| guess % max + 1));
                }
            }
            for row in during_play(&round, width).iter().chain(&with_the_secret(&round, width)) {
                prop_assert!(console::measure_text_width(row) <= width, "{}", row);
            }
        }
    }
}
