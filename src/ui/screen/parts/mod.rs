//! Draws each part of a view, at any of five sizes.

mod display;
mod fields;
mod grid;
mod number_line;
mod text;

use console::truncate_str;
use ratatui_core::style::Style;
use ratatui_core::symbols::border;

use super::canvas::{Align, Canvas, Target};
use super::edit::Cursor;
use super::theme::Theme;
use crate::engine::{Field, Part, Tone};
use crate::text::sanitize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zoom {
    Tiny,
    Small,
    Medium,
    Large,
    Huge,
}

impl Zoom {
    pub const LARGEST_FIRST: [Self; 5] =
        [Self::Huge, Self::Large, Self::Medium, Self::Small, Self::Tiny];

    /// Returns this zoom's entry in a list that runs from tiny to huge.
    pub fn pick(self, values: [usize; 5]) -> usize {
        values[self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Painter<'a> {
    pub theme: Theme,
    pub zoom: Zoom,
    pub focus: Option<&'a Target>,
    pub focused_field: Option<&'a Field>,
    pub cursor: Cursor,
    /// The text in the box of `Part::Entry`.
    pub typed: &'a str,
    /// The width of the window, which even a part that outgrows its room must keep within.
    pub max_width: usize,
}

impl Painter<'_> {
    /// Draws a part, which may be wider than `width` if it has no narrower form at this zoom.
    pub fn part(self, part: &Part, width: usize) -> Canvas {
        match part {
            Part::Text(report) => self.report(report, width),
            Part::Grid(grid) => self.grid(grid, width),
            Part::NumberLine(line) => self.number_line(line, width),
            Part::Display(display) => {
                self.display(display, width.min(self.zoom.pick([32, 36, 48, 52, 80])))
            }
            Part::Meter(meter) => self.meter(meter, width),
            Part::Clock(seconds) => Canvas::text(format!("{seconds:>2} s"), self.theme.accent()),
            Part::Entry { digits, .. } => self.entry(self.typed, *digits, true),
            Part::Typed { text, is_open } => self.entry(text, 24, *is_open),
            Part::Share(text) | Part::Code { text, .. } => self.share(text, width),
            Part::Log(entries) => self.log(entries, width),
            Part::Verdicts(rows) => self.verdicts(rows, width),
            Part::Fields(fields) => self.fields(fields, width),
            Part::Sections(sections) => self.sections(sections, width),
            Part::Menu(table, actions) => self.menu(table, actions, width),
            Part::Calendar(days) => self.calendar(days),
            Part::Card { title, summary, parts, .. } => self.card(title, summary, parts, width),
            Part::Case(parts) => self.case(parts, width),
        }
    }

    pub fn parts(self, parts: &[Part], width: usize, gap: usize, align: Align) -> Canvas {
        Canvas::stack(parts.iter().map(|part| self.part(part, width)), gap, align)
    }

    fn card(self, title: &str, summary: &str, parts: &[Part], width: usize) -> Canvas {
        let width = width.min(self.zoom.pick([66, 70, 72, 84, 96]));
        let title = truncate_str(&sanitize(title), width - 4, "…").into_owned();
        if self.zoom == Zoom::Tiny {
            let parts = self.parts(parts, width - 2, 0, Align::Left);
            let mut title = Canvas::text(title, self.theme.accent());
            if title.width + summary.len() + 5 <= width && !summary.is_empty() {
                title.put(title.width, 0, format!(" · {summary}"), self.theme.faint());
            }
            return Canvas::column([title, parts]).at_least(width - 2, 0);
        }
        let gap = self.zoom.pick([0, 0, 0, 0, 1]);
        let inside = self.parts(parts, width - 4, gap, Align::Left).at_least(width - 4, 0);
        let mut card = match self.zoom {
            // With whole frames, the home screen would not fit 24 rows.
            Zoom::Small => {
                let rule = Canvas::text("─".repeat(width), self.theme.faint());
                Canvas::column([rule, inside.padded(2, 0)])
            }
            _ => inside.padded(1, 0).framed(border::ROUNDED, self.theme.faint()),
        };
        let x = card.put(1, 0, format!(" {title} "), self.theme.accent());
        if x + summary.len() + 4 < width && !summary.is_empty() {
            card.put(x, 0, format!("· {summary} "), self.theme.faint());
        }
        card
    }

    fn share(self, text: &str, width: usize) -> Canvas {
        let lines =
            self.report(&text.lines().map(|line| Tone::Item.message(line)).collect(), width - 4);
        match self.zoom {
            Zoom::Tiny => lines,
            _ => lines.padded(1, 0).framed(border::ROUNDED, self.theme.accent().not_bold()),
        }
    }

    fn case(self, parts: &[Part], width: usize) -> Canvas {
        if self.zoom == Zoom::Tiny {
            return self.parts(parts, width.min(32), 0, Align::Centre);
        }
        let inner_width = self.zoom.pick([0, 36, 48, 52, 80]);
        let (gap, margin) = (self.zoom.pick([0, 0, 0, 1, 1]), self.zoom.pick([0, 1, 1, 2, 3]));
        let inside = self.parts(parts, inner_width, gap, Align::Centre).padded(margin, gap);
        inside.framed(border::ROUNDED, Style::new())
    }
}
