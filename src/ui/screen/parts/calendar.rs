//! The last few weeks as a strip, which ends on today.

use jiff::civil::Date;

use super::Painter;
use crate::engine::Role;
use crate::ui::screen::canvas::{Align, Canvas};

impl Painter<'_> {
    pub(super) fn calendar(self, days: &[(Date, bool)]) -> Canvas {
        let count = self.zoom.pick([7, 14, 14, 21, 21]).min((self.max_width - 2) / 4);
        let day = |(index, &(date, is_played)): (usize, &(Date, bool))| {
            let is_today = index + 1 == days.len();
            let name = if is_today { self.theme.accent() } else { self.theme.faint() };
            let look = self.theme.look(match (is_played, is_today) {
                (true, _) => Role::Answer,
                (false, true) => Role::Open,
                (false, false) => Role::RuledOut,
            });
            let weekday = Canvas::text(format!(" {:.2}", date.strftime("%a").to_string()), name);
            let number = Canvas::text(format!("{}{:>2} ", look.mark, date.day()), look.text);
            Canvas::stack([weekday, number], 0, Align::Left)
        };
        Canvas::row(days.iter().enumerate().skip(days.len().saturating_sub(count)).map(day), 0)
    }
}
