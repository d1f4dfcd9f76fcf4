//! Digits that grow with the window, and a calculator's display of them.

use ratatui_core::style::Style;
use ratatui_core::symbols::border;

use super::{Painter, Zoom};
use crate::engine::{Display, Role};
use crate::ui::screen::canvas::{Align, Canvas};

/// The longest display has six digits and a sign.
const MAX_CHARACTERS: usize = 7;

const MIN_WIDTH_FOR_LARGE_FIGURES: usize = 60;

/// The shapes of the digits, three dots wide and five high. Each octal digit is one row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

impl Painter<'_> {
    /// Draws a digit or a sign at this zoom's size.
    pub(super) fn glyph(self, c: char, style: Style) -> Canvas {
        if self.zoom <= Zoom::Small {
            return Canvas::text(c, style);
        }
        let cell = |x, y| match self.zoom {
            Zoom::Huge => ["  ", "██"][dot(c, x, y)],
            _ => [[" ", "▄"], ["▀", "█"]][dot(c, x, 2 * y)][dot(c, x, 2 * y + 1)],
        };
        let row = |y| Canvas::text((0..3).map(|x| cell(x, y)).collect::<String>(), style);
        Canvas::column((0..if self.zoom == Zoom::Huge { 5 } else { 3 }).map(row))
    }

    pub(super) fn figures(self, figures: &[(usize, &str)], width: usize) -> Canvas {
        // The figures are large wherever four of them fit side by side.
        let is_roomy = width >= MIN_WIDTH_FOR_LARGE_FIGURES && self.zoom > Zoom::Tiny;
        let painter = Self { zoom: if is_roomy { Zoom::Medium } else { Zoom::Tiny }, ..self };
        let figure = |&(number, caption): &(usize, &str)| {
            let digit = |c| painter.glyph(c, self.theme.accent());
            let digits = Canvas::row(number.to_string().chars().map(digit), usize::from(is_roomy));
            Canvas::stack([digits, Canvas::text(caption, self.theme.faint())], 0, Align::Centre)
        };
        let gap = if is_roomy { 6 } else { 2 };
        Canvas::stack(Canvas::flow(figures.iter().map(figure), width - 2, gap), 1, Align::Centre)
    }

    pub(super) fn display(self, display: &Display, width: usize) -> Canvas {
        let style = match display.role {
            Role::Plain => self.theme.accent(),
            role => self.theme.look(role).edge.bold(),
        };
        // With no room for a frame, the display is a strip.
        let style = if self.zoom == Zoom::Tiny { style.reversed() } else { style };
        // Spaced digits leave room to show where an arrow starts and ends.
        let spaced = 1 + usize::from(display.arrow.is_some());
        let pitch = self.zoom.pick([spaced, spaced, 4, 4, 8]);
        let gap = self.zoom.pick([spaced - 1, spaced - 1, 1, 1, 2]);
        let digits =
            Canvas::row(display.value.to_string().chars().map(|c| self.glyph(c, style)), gap);

        let inner_width = width - if self.zoom == Zoom::Tiny { 0 } else { 4 };
        let goal = match self.zoom {
            Zoom::Tiny | Zoom::Small => Canvas::text(&display.goal, Style::new().bold()),
            // The goal is reversed, so that it stands out beside the large digits.
            _ => Canvas::text(format!(" {} ", display.goal), Style::new().bold().reversed()),
        };
        let captions = display.captions.iter().map(|text| Canvas::text(text, self.theme.faint()));
        let mut glass = Canvas::column([goal].into_iter().chain(captions));
        // The digits share rows with the words, unless the longest number would run into them.
        let characters = display.arrow.map_or(MAX_CHARACTERS, |(from, _)| from as usize + 1);
        let digits_width = digits.width.max(characters * pitch - gap);
        let is_beside = glass.width + digits_width < inner_width;
        let digits_row = if is_beside { 0 } else { glass.height };
        let arrow_row = digits_row + digits.height;
        if self.zoom == Zoom::Tiny {
            let start = inner_width.saturating_sub(digits_width);
            glass.put(start, digits_row, " ".repeat(inner_width - start), style);
        }
        glass.place(inner_width.saturating_sub(digits.width), digits_row, digits);
        if let Some((from, to)) = display.arrow {
            let middle = (pitch - gap) / 2 + 1;
            let column = |place| inner_width.saturating_sub((place as usize - 1) * pitch + middle);
            let pipe = "─".repeat((column(to) - column(from)).saturating_sub(1));
            let style = self.theme.look(Role::Played).edge;
            glass.put(column(from), arrow_row, format!("▼{pipe}▲"), style);
        }
        match self.zoom {
            Zoom::Tiny => glass,
            _ => glass.padded(1, 0).framed(border::PLAIN, self.theme.faint()),
        }
        .anchored(true)
    }
}

/// Returns 1 if the glyph of `c` has a dot at this place, and otherwise 0.
fn dot(c: char, x: usize, y: usize) -> usize {
    let glyph = match c {
        '+' => 0o02720,
        '×' => 0o05250,
        '÷' => 0o20702,
        '/' => 0o11244,
        _ => c.to_digit(10).map_or(0o00700, |digit| DIGITS[digit as usize]),
    };
    usize::from(y < 5 && glyph >> (3 * (4 - y) + 2 - x) & 1 == 1)
}
