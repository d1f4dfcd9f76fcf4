//! Writes a report as lines, without what its reader cannot use.

use std::io::{self, Write};

use console::{Style, style};

use crate::engine::{Block, Chart, Plot, Report, Tone};
use crate::text;
use crate::ui::plot;

/// Longer lines of prose and wider drawings are harder to read.
const MAX_WIDTH: usize = 80;
const MAX_BAR_WIDTH: usize = 20;
const PLOT_HEIGHT: usize = 6;

#[derive(Clone, Copy)]
pub struct Printer {
    /// The width to wrap at, if this goes to a terminal.
    window: Option<usize>,
    takes_drawings: bool,
}

impl Printer {
    pub const PLAIN: Self = Self { window: None, takes_drawings: false };
    pub const FOR_FILE: Self = Self { window: None, takes_drawings: true };

    pub fn for_window(width: usize) -> Self {
        Self { window: Some(width), takes_drawings: true }
    }

    pub fn print(self, report: &Report, out: &mut impl Write) -> io::Result<()> {
        for block in &report.blocks {
            match block {
                Block::Text(message) => self.paragraph(message.tone, &message.text, out)?,
                Block::Table(table) => {
                    let mut lines = table.lines(self.window, usize::MAX);
                    let titles = lines.next().unwrap_or_default();
                    writeln!(out, "{}", self.style(Tone::Aside).apply_to(titles))?;
                    lines.try_for_each(|line| writeln!(out, "{line}"))?;
                }
                Block::Gap if self.takes_drawings => writeln!(out)?,
                Block::Plot(plot) if self.takes_drawings => self.columns(plot, out)?,
                Block::Chart(chart) if self.takes_drawings => bars(chart, out)?,
                Block::Chart(chart) => self.paragraph(Tone::Normal, &chart.description, out)?,
                // Programs and screen readers get no blank lines.
                Block::Gap | Block::Plot(_) => {}
            }
        }
        Ok(())
    }

    fn columns(self, plot: &Plot, out: &mut impl Write) -> io::Result<()> {
        let width = self.window.unwrap_or(MAX_WIDTH).min(MAX_WIDTH);
        let plot::Drawing { title, rows, footer, .. } = plot::draw(plot, width, PLOT_HEIGHT);
        writeln!(out, "\n{title}")?;
        for (scale, bars) in rows.iter().skip_while(|(_, bars)| bars.trim().is_empty()) {
            writeln!(out, "{scale}{}", style(bars.trim_end()).cyan())?;
        }
        footer.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
    }

    fn paragraph(self, tone: Tone, text: &str, out: &mut impl Write) -> io::Result<()> {
        let text = text::sanitize(text);
        let Some(width) = self.window else {
            return writeln!(out, "{}", text.trim_end());
        };
        let indent = if tone == Tone::Item { "   " } else { "" };
        let lines = text::wrap(&text, width.min(MAX_WIDTH), indent);
        lines.iter().try_for_each(|line| writeln!(out, "{}", self.style(tone).apply_to(line)))
    }

    fn style(self, tone: Tone) -> Style {
        if self.window.is_none() {
            return Style::new();
        }
        match tone {
            Tone::Heading | Tone::Lost => Style::new().bold(),
            Tone::Won => Style::new().bold().green(),
            Tone::Aside => Style::new().dim(),
            _ => Style::new(),
        }
    }
}

fn bars(chart: &Chart, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", style(&chart.title).dim())?;
    for (label, length, count) in chart.scaled(MAX_BAR_WIDTH) {
        writeln!(out, "{label} │{} {count}", style("■".repeat(length)).cyan())?;
    }
    Ok(())
}
