//! Lists to choose from, with a sentence beside each entry.

use console::truncate_str;
use ratatui_core::style::Style;

use super::{Painter, Zoom};
use crate::engine::{SideAction, Tile, Tone};
use crate::text::sanitize;
use crate::ui::screen::canvas::{Align, Canvas, Target, width_of};

/// In a narrower window, a list leaves out its sentences, and the focused one shows below it.
pub const MIN_WIDTH_FOR_SENTENCES: usize = 60;

const MAX_WIDTH: usize = 74;

/// Labels get at least this many columns, so that the lists on one page line up.
const MIN_LABEL_WIDTH: usize = 16;

impl Painter<'_> {
    pub(super) fn list(self, tiles: &[Tile]) -> Canvas {
        let width = MAX_WIDTH.min(self.max_width - 3);
        let widest = tiles.iter().map(|tile| width_of(&tile.label)).max().unwrap_or(0);
        let label_width = widest.clamp(MIN_LABEL_WIDTH, 24);
        let rows = tiles.iter().map(|tile| self.entry_row(tile, label_width, width));
        Canvas::stack(rows, usize::from(self.zoom > Zoom::Small), Align::Left)
    }

    fn entry_row(self, tile: &Tile, label_width: usize, width: usize) -> Canvas {
        let has_focus = self.has_focus(tile);
        let (mark, style) = match has_focus {
            true => ('▸', self.theme.focus().text),
            false => (' ', self.theme.accent()),
        };
        let label = truncate_str(&sanitize(&tile.label), label_width, "…").into_owned();
        let padding = " ".repeat(label_width - width_of(&label));
        let mut row = Canvas::text(format!("{mark} {label}{padding} "), style);
        if self.max_width >= MIN_WIDTH_FOR_SENTENCES {
            let tone = if has_focus { Tone::Normal } else { Tone::Aside };
            let room = width - row.width - 5;
            row.place(
                row.width + 2,
                0,
                self.paragraph(&tone.message(&tile.about), room, Align::Left),
            );
        }
        let mut row = self.interactive(tile, row.at_least(width - 3, 0));
        if let Some(SideAction { action, .. }) = &tile.aside {
            let style = if has_focus { Style::new().bold() } else { self.theme.faint() };
            row.place(
                width - 3,
                0,
                Canvas::text(" → ", style).clickable(Target::Action(action.clone())),
            );
        }
        row.at_least(width, 0)
    }
}
