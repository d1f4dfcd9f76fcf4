//! Draws each part of a view, at any of five sizes.

mod display;
mod fields;
mod grid;
mod list;
mod number_line;
mod rows;
mod text;

use ratatui_core::style::Style;
use ratatui_core::symbols::border;

pub use self::list::MIN_WIDTH_FOR_SENTENCES;
use super::canvas::{Align, Canvas, Target};
use super::edit::Cursor;
use super::theme::Theme;
use crate::engine::{Field, Part, Tone};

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
            Part::Steps { done, room } => self.steps(done, *room, width),
            Part::Guesses(rows) => self.guesses(rows),
            Part::Figures(figures) => self.figures(figures, width),
            Part::Case(parts) => self.case(parts, width),
        }
    }

    pub fn parts(self, parts: &[Part], width: usize, gap: usize, align: Align) -> Canvas {
        Canvas::stack(parts.iter().map(|part| self.part(part, width)), gap, align)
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
