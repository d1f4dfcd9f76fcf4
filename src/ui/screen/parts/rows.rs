//! The parts that tell a game's story row by row: guesses with their clues, and the steps of a sum.

use ratatui_core::style::Style;
use ratatui_core::symbols::border;

use super::{Painter, Zoom};
use crate::engine::{GuessRow, Role, Tone};
use crate::ui::screen::canvas::{Align, Canvas};

/// The longest clue is the word "secret".
const CLUE_WIDTH: usize = 7;

impl Painter<'_> {
    pub(super) fn guesses(self, rows: &[GuessRow]) -> Canvas {
        let latest = rows.iter().rposition(|row| row.role != Role::RuledOut);
        let row = |(index, row): (usize, &GuessRow)| {
            let look = self.theme.look(row.role);
            let mark = if row.role == Role::Open { '▸' } else { look.mark };
            let digits = row.digits.chars().map(|digit| self.digit(digit, row.role));
            let mut drawn = Canvas::blank(2, 0);
            drawn.place(2, 0, Canvas::row(digits, self.zoom.pick([0, 1, 1, 0, 1])));
            let (x, y) = (drawn.width + self.zoom.pick([1, 2, 2, 2, 3]), drawn.height / 2);
            drawn.put(0, y, mark, look.edge);
            drawn.put(x, y, &row.clue[0], self.theme.accent());
            drawn.at_least(x + CLUE_WIDTH, 0).anchored(Some(index) == latest)
        };
        Canvas::stack(
            rows.iter().enumerate().map(row),
            self.zoom.pick([0, 0, 1, 0, 0]),
            Align::Left,
        )
    }

    fn digit(self, digit: char, role: Role) -> Canvas {
        let look = self.theme.look(role);
        let (shown, style) = match (digit, role) {
            (' ', Role::Open) => ('_', self.theme.accent()),
            (' ', _) => ('·', look.text),
            (_, Role::Plain) if self.zoom <= Zoom::Medium => {
                (digit, Style::new().bold().reversed())
            }
            _ => (digit, look.text.bold()),
        };
        let margin = " ".repeat(self.zoom.pick([1, 1, 2, 2, 3]));
        let face = Canvas::text(format!("{margin}{shown}{margin}"), style);
        if self.zoom >= Zoom::Large { face.framed(border::ROUNDED, look.edge) } else { face }
    }

    /// Draws the steps so far, and where there is room a line for each that may follow.
    pub(super) fn steps(self, done: &[String], room: usize, width: usize) -> Canvas {
        let step = |text| self.paragraph(&Tone::Heading.message(text), width, Align::Left);
        let blanks = if self.zoom == Zoom::Tiny { 0 } else { room.saturating_sub(done.len()) };
        let blank = |_| Canvas::filled('┄', width.min(12), 1, self.theme.faint());
        let gap = usize::from(self.zoom >= Zoom::Medium && room <= 3 || self.zoom >= Zoom::Large);
        Canvas::stack(done.iter().map(step).chain((0..blanks).map(blank)), gap, Align::Left)
    }
}
