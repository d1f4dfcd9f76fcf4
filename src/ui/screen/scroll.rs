//! Scrolling a body that is taller than its room.

use std::ops::Range;

use super::canvas::{Align, Canvas, Hotspot, Target};
use super::theme::Theme;

#[derive(Debug, Clone, Copy, Default)]
pub struct Scroll {
    pub offset: usize,
    pub follows: Follow,
}

/// What the scrolling keeps in view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Follow {
    Action,
    #[default]
    Focus,
    Nothing,
}

/// Scrolls no further than it takes to show what is being followed.
pub fn offset(canvas: &Canvas, scroll: Scroll, focus: Option<&Target>, rows: usize) -> usize {
    let is_focused = |spot: &&Hotspot| spot.takes_focus && Some(&spot.target) == focus;
    let focused = canvas.hotspots.iter().find(is_focused).map(|spot| {
        // With some rows above it, where its heading may be.
        spot.rows.start.saturating_sub(rows.saturating_sub(spot.rows.len()).min(3))..spot.rows.end
    });
    let wanted: Vec<Range<usize>> = match scroll.follows {
        Follow::Nothing => Vec::new(),
        Follow::Action => canvas.anchors.clone(),
        Follow::Focus => canvas.anchors.iter().cloned().chain(focused).collect(),
    };
    let show = |offset: usize, rows_wanted: Range<usize>| {
        offset.max(rows_wanted.end.saturating_sub(rows)).min(rows_wanted.start)
    };
    wanted.into_iter().fold(scroll.offset, show)
}

pub fn bar(theme: Theme, rows: usize, offset: usize, max_offset: usize) -> Canvas {
    let thumb = 1 + (offset * rows.saturating_sub(3)).div_ceil(max_offset);
    let cell = |y: usize| {
        let (symbol, style) = match y {
            0 => ("▲", if offset > 0 { theme.accent() } else { theme.faint() }),
            _ if y + 1 == rows && offset < max_offset => ("▼", theme.accent()),
            _ if y + 1 == rows => ("▼", theme.faint()),
            _ if y == thumb => ("┃", theme.accent()),
            _ => ("│", theme.faint()),
        };
        Canvas::text(symbol, style).clickable(Target::Scroll { down: y > thumb || y + 1 == rows })
    };
    Canvas::stack((0..rows).map(cell), 0, Align::Left)
}
