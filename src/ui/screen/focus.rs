//! Where the arrows and Tab take the focus.

use std::ops::Range;

use super::canvas::{Hotspot, Target};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// The nearest spot in that direction. With no focus yet, it is `start` or else the first spot.
pub fn neighbour(
    spots: &[Hotspot],
    focus: Option<&Target>,
    start: Option<Target>,
    direction: Direction,
) -> Option<Target> {
    let Some(index) = position(spots, focus) else {
        return start.or_else(|| Some(spots.first()?.target.clone()));
    };
    let from = &spots[index];
    let middle = |range: &Range<usize>| range.start + range.end;
    let distance = |spot: &&Hotspot| {
        // A spot much wider than its neighbours is measured by its left edge.
        let across = middle(&spot.columns).abs_diff(middle(&from.columns));
        let across = across.min(2 * spot.columns.start.abs_diff(from.columns.start));
        (spot.rows.start.abs_diff(from.rows.start), across)
    };
    let spot = match direction {
        Direction::Left => spots.get(index.checked_sub(1)?),
        Direction::Right => spots.get(index + 1),
        Direction::Up => {
            spots.iter().filter(|spot| spot.rows.end <= from.rows.start).min_by_key(distance)
        }
        Direction::Down => {
            spots.iter().filter(|spot| spot.rows.start >= from.rows.end).min_by_key(distance)
        }
    };
    spot.map(|spot| spot.target.clone())
}

/// The next spot in reading order, going round at the ends.
pub fn next(spots: &[Hotspot], focus: Option<&Target>, forward: bool) -> Option<Target> {
    let step = if forward { 1 } else { spots.len().saturating_sub(1) };
    let index = position(spots, focus).map_or(0, |index| (index + step) % spots.len());
    spots.get(index).map(|spot| spot.target.clone())
}

fn position(spots: &[Hotspot], focus: Option<&Target>) -> Option<usize> {
    spots.iter().position(|spot| Some(&spot.target) == focus)
}
