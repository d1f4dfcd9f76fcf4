//! Where the arrows and Tab take the focus, and how the scrolling follows it.

use std::ops::Range;

use super::canvas::{Canvas, Hotspot, Target};
use super::input::Input;
use crate::engine::Key;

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

/// The nearest spot to the one at `index` in the direction of `arrow`.
pub fn neighbour<'a>(spots: &'a [Hotspot], index: usize, arrow: &Input) -> Option<&'a Hotspot> {
    let from = &spots[index];
    let middle = |range: &Range<usize>| range.start + range.end;
    let distance = |spot: &&Hotspot| {
        // A spot much wider than its neighbours is measured by its left edge.
        let across = middle(&spot.columns).abs_diff(middle(&from.columns));
        let across = across.min(2 * spot.columns.start.abs_diff(from.columns.start));
        (spot.rows.start.abs_diff(from.rows.start), across)
    };
    match arrow {
        Input::Key(Key::Left) => spots[..index].last(),
        Input::Key(Key::Right) => spots.get(index + 1),
        Input::Up => spots.iter().filter(|it| it.rows.end <= from.rows.start).min_by_key(distance),
        _ => spots.iter().filter(|it| it.rows.start >= from.rows.end).min_by_key(distance),
    }
}

/// Scrolls no further than it takes to show what is being followed.
pub fn offset(canvas: &Canvas, scroll: Scroll, focus: Option<&Target>, rows: usize) -> usize {
    if scroll.follows == Follow::Nothing {
        return scroll.offset;
    }
    let mut wanted = canvas.anchors.clone();
    let focused = canvas.hotspots.iter().find(|it| it.takes_focus && Some(&it.target) == focus);
    if let Some(spot) = focused.filter(|_| scroll.follows == Follow::Focus) {
        // With some rows above it, where its heading may be.
        let above = rows.saturating_sub(spot.rows.len()).min(3);
        wanted.push(spot.rows.start.saturating_sub(above)..spot.rows.end);
    }
    let show =
        |offset: usize, it: Range<usize>| offset.max(it.end.saturating_sub(rows)).min(it.start);
    wanted.into_iter().fold(scroll.offset, show)
}
