//! A number line, with bars above it and numbers under its ticks.

use std::ops::Range;

use ratatui_core::style::Style;

use super::{Painter, Zoom};
use crate::engine::{Action, NumberLine, Role};
use crate::rules::range::Span;
use crate::ui::screen::canvas::{Align, Canvas, Target};

impl Painter<'_> {
    pub(super) fn number_line(self, line: &NumberLine, width: usize) -> Canvas {
        let margin = self.zoom.pick([0, 4, 4, 8, 8]);
        let width = (width - margin).min(self.zoom.pick([60, 60, 80, 100, 130]));
        let scale = Scale::new(line.span, width);
        let bars = line.bars.iter().map(|stretches| {
            let mut bar = Canvas::blank(scale.width, 1);
            for &stretch in stretches {
                self.stretch(&mut bar, scale, stretch, "▄");
            }
            bar
        });

        let mut axis = Canvas::text("─".repeat(scale.width), self.theme.faint());
        let mut labels = Labels::new(scale);
        for number in scale.ticks() {
            if labels.add(number, Style::new()) {
                axis.put(scale.middle(number), 0, "┬", self.theme.faint());
            }
        }
        let mut names = Labels::new(scale);
        for &stretch in &line.marks {
            self.stretch(&mut axis, scale, stretch, "█");
        }
        for &(Span { low, .. }, role) in line.marks.iter().rev() {
            if role.is_point() && scale.span.contains(low) {
                names.add(low, self.theme.look(role).edge.bold());
            }
        }
        let names = (self.zoom > Zoom::Tiny).then_some(names.canvas);

        let rows = bars.chain(names).chain([axis, labels.canvas]);
        let mut drawn = Canvas::column(rows);
        if line.is_open {
            let choose = |number: u32| Target::Action(Action::Line(number.to_string()));
            for x in 0..scale.width {
                let column = Canvas::blank(1, drawn.height).clickable(choose(scale.number_at(x)));
                drawn.place(x, 0, column);
            }
            // On a long line a column holds many numbers, but a click on a label means that number.
            for (columns, number) in labels.taken {
                let label = Canvas::blank(columns.len(), 1).clickable(choose(number));
                drawn.place(columns.start, drawn.height - 1, label);
            }
        }
        let title = (self.zoom > Zoom::Tiny).then(|| Canvas::text(line.title, self.theme.faint()));
        let rows = [title.unwrap_or_default().at_least(width, 0), drawn];
        Canvas::stack(rows, 0, Align::Centre).at_least(width, 0).anchored(true)
    }

    fn stretch(self, row: &mut Canvas, scale: Scale, (span, role): (Span, Role), solid: &str) {
        let shown = span.overlap(scale.span);
        if shown.low > shown.high {
            return;
        }
        let look = self.theme.look(role);
        if role.is_point() {
            row.put(scale.middle(shown.low), 0, look.mark, look.text);
            return;
        }
        let columns = scale.columns(shown.low).start..scale.columns(shown.high).end;
        let filler = if role == Role::Excluded { &look.filler.to_string() } else { solid };
        row.put(columns.start, 0, filler.repeat(columns.len()), look.edge);
        if span.low < shown.low {
            row.put(columns.start, 0, "‹", look.edge);
        }
        if span.high > shown.high {
            row.put(columns.end - 1, 0, "›", look.edge);
        }
    }
}

/// Maps a span of numbers onto columns.
#[derive(Clone, Copy)]
struct Scale {
    span: Span,
    width: usize,
}

impl Scale {
    /// Makes a scale that gives each number the same whole count of columns, if there is room for
    /// that.
    fn new(span: Span, room: usize) -> Self {
        let count = span.count() as usize;
        Self { span, width: if count <= room { room / count * count } else { room } }
    }

    fn columns(self, number: u32) -> Range<usize> {
        let column = |offset: u32| {
            (u64::from(offset) * self.width as u64 / u64::from(self.span.count())) as usize
        };
        let start = column(number - self.span.low);
        start..column(number - self.span.low + 1).max(start + 1)
    }

    fn middle(self, number: u32) -> usize {
        let columns = self.columns(number);
        columns.start + (columns.len() - 1) / 2
    }

    /// Returns the number in the middle of a column.
    fn number_at(self, column: usize) -> u32 {
        let offset =
            (2 * column as u64 + 1) * u64::from(self.span.count()) / (2 * self.width as u64);
        self.span.low + offset as u32
    }

    /// Returns the numbers to label, the most important first: usually round numbers, and then the
    /// ends.
    fn ticks(self) -> impl Iterator<Item = u32> {
        let Span { low, high } = self.span;
        let round = self.span.round_numbers(self.width);
        // A line that starts at 1 is the whole line, whose ends matter most.
        let ends = (low == 1).then_some([low, high]).into_iter().flatten();
        ends.chain(round).chain([low, high])
    }
}

/// A row of numbers, none of which touches another.
struct Labels {
    scale: Scale,
    canvas: Canvas,
    taken: Vec<(Range<usize>, u32)>,
}

impl Labels {
    fn new(scale: Scale) -> Self {
        Self { scale, canvas: Canvas::blank(scale.width, 1), taken: Vec::new() }
    }

    /// Adds a number's label if there is room for it, and returns whether there was.
    fn add(&mut self, number: u32, style: Style) -> bool {
        let text = number.to_string();
        let start = self.scale.middle(number).saturating_sub((text.len() - 1) / 2);
        let start = start.min(self.scale.width.saturating_sub(text.len()));
        let end = start + text.len();
        let is_free = self.taken.iter().all(|(other, _)| other.end < start || end < other.start);
        if is_free {
            self.canvas.put(start, 0, text, style);
            self.taken.push((start..end, number));
        }
        is_free
    }
}
