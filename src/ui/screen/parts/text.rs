//! The parts that are mostly words: reports, meters, logs and verdicts.

use ratatui_core::style::Style;

use super::{Painter, Zoom};
use crate::engine::{Action, Block, Chart, Message, Meter, Plot, Report, Role, Tone, VerdictRow};
use crate::text::numbers::counted;
use crate::text::table::Table;
use crate::text::{sanitize, wrap};
use crate::ui::plot;
use crate::ui::screen::canvas::{Align, Canvas, Target, width_of};

/// The widest that text is set, since longer lines are harder to read.
const MAX_TEXT_WIDTH: usize = 78;

/// Every frame lays a table out anew, so a huge one is cut short.
const MAX_TABLE_ROWS: usize = 500;

const MAX_PIPS: usize = 12;

impl Painter<'_> {
    pub fn paragraph(self, message: &Message, width: usize, align: Align) -> Canvas {
        let Message { tone, text, .. } = message;
        let indent = if *tone == Tone::Item { "  " } else { "" };
        let margin = if matches!(tone, Tone::Won | Tone::Lost) { " " } else { "" };
        let width = width.min(MAX_TEXT_WIDTH).saturating_sub(2 * margin.len());
        let lines = wrap(&sanitize(text), width.max(4), indent);
        let line = |line| Canvas::text(format!("{margin}{line}{margin}"), self.theme.tone(*tone));
        Canvas::stack(lines.into_iter().map(line), 0, align)
    }

    pub fn report(self, report: &Report, width: usize) -> Canvas {
        // The last column of the window is the scroll bar's.
        let width = width.min(self.max_width - 2);
        let block = |block: &Block| match block {
            Block::Text(message) => self.paragraph(message, width, Align::Left),
            Block::Gap => Canvas::blank(0, 1),
            Block::Table(table) => self.table(table, width),
            Block::Chart(chart) => self.chart(chart),
            Block::Plot(plot) => self.plot(plot, width),
        };
        let used = report.blocks.iter().rposition(|block| !matches!(block, Block::Gap));
        Canvas::column(report.blocks[..used.map_or(0, |last| last + 1)].iter().map(block))
    }

    fn table(self, table: &Table, width: usize) -> Canvas {
        let mut canvas = Canvas::default();
        for (y, line) in table.lines(Some(width), MAX_TABLE_ROWS).enumerate() {
            canvas.put(0, y, line, if y == 0 { self.theme.faint() } else { Style::new() });
        }
        if table.row_count() > MAX_TABLE_ROWS {
            let rest = counted(table.row_count() - MAX_TABLE_ROWS, "more row");
            canvas.put(0, canvas.height, format!("and {rest}"), self.theme.faint());
        }
        canvas
    }

    pub(super) fn menu(self, table: &Table, actions: &[Action], width: usize) -> Canvas {
        let mut lines = table.lines(Some(width.min(self.max_width - 2) - 1), actions.len());
        let titles =
            Canvas::text(format!(" {}", lines.next().unwrap_or_default()), self.theme.faint());
        let row = |(line, action): (String, &Action)| {
            let target = Target::Action(action.clone());
            let has_focus = self.focus == Some(&target);
            let look = if has_focus { self.theme.focus() } else { self.theme.look(Role::Plain) };
            Canvas::text(format!("{}{line}", look.mark), look.text).focusable(target)
        };
        Canvas::column([titles].into_iter().chain(lines.zip(actions).map(row)))
    }

    fn chart(self, chart: &Chart) -> Canvas {
        let mut canvas = Canvas::text(&chart.title, self.theme.faint());
        for ((label, length, count), y) in chart.scaled(20).zip(1..) {
            let x = canvas.put(0, y, format!("{label} │"), Style::new());
            let x = canvas.put(x, y, "■".repeat(length), self.theme.accent());
            canvas.put(x + 1, y, count.to_string(), Style::new());
        }
        canvas
    }

    /// Draws a plot at one size whatever it shows, so that nothing jumps as its values change.
    fn plot(self, plot: &Plot, width: usize) -> Canvas {
        let width = width.min(self.zoom.pick([38, 42, 50, 70, 70]));
        let height = self.zoom.pick([4, 7, 8, 12, 16]);
        let plot::Drawing { title, rows, footer, current } = plot::draw(plot, width, height);
        let (usual, lit) = (self.theme.accent().not_bold(), self.theme.tone(Tone::Hint));
        let mut canvas = Canvas::text(title, Style::new().bold());
        for ((scale, bars), y) in rows.into_iter().zip(1..) {
            let x = canvas.put(0, y, scale, self.theme.faint());
            for (at, bar) in bars.chars().enumerate() {
                canvas.put(x + at, y, bar, if current.contains(&at) { lit } else { usual });
            }
        }
        for line in footer {
            canvas.put(0, canvas.height, line, self.theme.faint());
        }
        canvas.at_least(width, height + 4)
    }

    pub(super) fn meter(self, meter: &Meter, width: usize) -> Canvas {
        let label = self.paragraph(&Tone::Heading.message(&meter.label), width, Align::Left);
        let gap = usize::from(self.zoom > Zoom::Tiny);
        let pip = |index| {
            if index < meter.left {
                Canvas::text('●', self.theme.accent())
            } else {
                Canvas::text('○', self.theme.faint())
            }
        };
        let has_pips = meter.total <= MAX_PIPS && meter.total * (1 + gap) <= width;
        let pips = has_pips.then(|| Canvas::row((0..meter.total).map(pip), gap));
        Canvas::column(Canvas::flow([label].into_iter().chain(pips), width, 2))
    }

    pub(super) fn log(self, entries: &[(String, String)], width: usize) -> Canvas {
        let width = width.min(24);
        let entry = |(index, (chosen, result)): (usize, &(String, String))| {
            let is_latest = index + 1 == entries.len();
            let style = if is_latest { Style::new().bold() } else { Style::new() };
            let mut row = Canvas::blank(width, 1);
            let end = row.put(0, 0, format!("{chosen:.width$}"), style);
            match width.checked_sub(width_of(result)) {
                Some(x) if x > end => {
                    let dots = "·".repeat((x - end).saturating_sub(2));
                    row.put(end, 0, format!(" {dots}"), self.theme.faint());
                    row.put(x, 0, result, style);
                }
                Some(x) => _ = row.put(x, 1, result, style),
                None => {
                    let breakable = Tone::Normal.message(result.replace('-', "- "));
                    row.place(1, 1, self.paragraph(&breakable, width - 1, Align::Left));
                }
            }
            row
        };
        Canvas::column(entries.iter().enumerate().map(entry))
    }

    pub(super) fn verdicts(self, rows: &[VerdictRow], width: usize) -> Canvas {
        let margin = rows.iter().map(|row| row.verdict.name().len()).max().unwrap_or(0) + 2;
        let width = width.min(self.max_width - 2).saturating_sub(margin);
        let row = |row: &VerdictRow| {
            let (mark, tone) =
                if row.is_current { ("▸", Tone::Heading) } else { (" ", Tone::Normal) };
            let mut canvas = Canvas::text(mark, self.theme.accent());
            canvas.put(1, 0, row.verdict.name(), self.theme.verdict(row.verdict));
            canvas.place(margin, 0, self.paragraph(&tone.message(&row.text), width, Align::Left));
            canvas.clickable(Target::Action(row.action.clone())).anchored(row.is_current)
        };
        Canvas::column(rows.iter().map(row))
    }
}
