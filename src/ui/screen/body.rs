//! Arranges a view's board, side and notes at one zoom, and tells whether they fit.

use super::canvas::{Align, Canvas};
use super::parts::{Painter, Zoom};
use crate::engine::{Layout, Pane, Part, Tone, View};

/// In a window narrower than this, text to read stands above or below the board.
const MIN_WIDTH_FOR_TWO_PANES: usize = 66;
const MIN_READING_WIDTH: usize = 32;
const MAX_READING_WIDTH: usize = 60;
const MIN_SIDE_WIDTH: usize = 8;

/// Notes beyond this many rows scroll rather than shrink the board.
const MAX_FITTED_NOTE_ROWS: usize = 4;

pub struct Body {
    /// The part that stands still, to the left of what scrolls.
    pub fixed: Canvas,
    pub scrolling: Canvas,
    pub fits: bool,
}

#[derive(Clone, Copy)]
pub struct Room {
    pub width: usize,
    pub height: usize,
    /// Whether only the board has to fit, and the lead is left out.
    pub is_cramped: bool,
}

pub fn arrange(view: &View, painter: Painter, room: Room) -> Body {
    match view.layout {
        Layout::Board | Layout::Game | Layout::Menu => board_with_side(view, painter, room),
        Layout::List => {
            let zoom = if room.width < MIN_WIDTH_FOR_TWO_PANES { Zoom::Tiny } else { Zoom::Small };
            let list = board(view, Painter { zoom, ..painter }, room.width - 2);
            Body { fixed: Canvas::default(), scrolling: list.at_least(0, room.height), fits: true }
        }
        Layout::Reading { first, current } if room.width < MIN_WIDTH_FOR_TWO_PANES => {
            one_pane(view, painter, room, first, current)
        }
        Layout::Reading { first, current } => two_panes(view, painter, room).unwrap_or_else(|| {
            Body { fits: false, ..one_pane(view, painter, room, first, current) }
        }),
    }
}

fn board(view: &View, painter: Painter, width: usize) -> Canvas {
    let is_text = view.board.iter().all(|part| matches!(part, Part::Text(_)));
    let gaps = [usize::from(is_text), 1, 1, 1, 1];
    let align = if is_text { Align::Left } else { Align::Centre };
    painter.parts(&view.board, width, painter.zoom.pick(gaps), align)
}

fn board_with_side(view: &View, painter: Painter, room: Room) -> Body {
    let zoom = painter.zoom;
    let (side_width, gutter) = (zoom.pick([14, 20, 22, 24, 28]), zoom.pick([2, 3, 3, 5, 6]));
    let beside = if view.side.is_empty() { 0 } else { side_width + gutter + 2 };
    let mut middle = board(view, painter, room.width.saturating_sub(beside).max(22));

    let line = |text| painter.paragraph(&Tone::Normal.message(text), room.width - 2, Align::Centre);
    let lead = view.lead.lines().filter(|_| !room.is_cramped).map(line);
    let lead = Canvas::stack(lead, 0, Align::Centre);
    let notes = painter.report(&view.notes, room.width);
    let gap = zoom.pick([0, 0, 1, 1, 2]);
    let rows = |height: usize| if height == 0 { 0 } else { height + gap };
    let fitted_notes = if room.is_cramped { 0 } else { notes.height.min(MAX_FITTED_NOTE_ROWS) };
    let spare = room.height.saturating_sub(rows(lead.height) + rows(fitted_notes));
    let mut fits = middle.height <= spare && middle.width <= room.width;

    if !view.side.is_empty() {
        let free = room.width.saturating_sub(middle.width);
        let gutter = gutter.min(free.saturating_sub(MIN_SIDE_WIDTH)).max(1);
        let width = free.saturating_sub(gutter).min(side_width);
        fits &= width >= if zoom == Zoom::Tiny { MIN_SIDE_WIDTH } else { side_width - 4 };
        // The side's size does not depend on what it holds, so that the board stays still.
        let below_notes = room.height.saturating_sub(rows(lead.height) + rows(notes.height));
        let height = middle.height.max(below_notes.min(6));
        middle = if width < MIN_SIDE_WIDTH {
            Canvas::stack([side(view, painter, side_width, 1), middle], 0, Align::Centre)
        } else {
            Canvas::row([middle, side(view, painter, width, height)], gutter)
        };
        fits &= middle.width <= room.width;
    }
    let scrolling = Canvas::stack([lead, middle, notes], gap, Align::Centre);
    Body { fixed: Canvas::default(), scrolling, fits }
}

/// Draws the parts beside the board. A log gets the rows that the others leave, and shows its end.
fn side(view: &View, painter: Painter, width: usize, height: usize) -> Canvas {
    let gap = painter.zoom.pick([0, 0, 1, 1, 1]);
    // The side starts level with the inside of the board's frame.
    let mut side = Canvas::blank(width, 0);
    let mut y = usize::from(painter.zoom > Zoom::Tiny);
    for part in &view.side {
        let mut drawn = painter.part(part, width);
        if let Part::Log(_) | Part::Steps { .. } = part {
            let rows = drawn.height.saturating_sub(height.saturating_sub(y))..drawn.height;
            drawn = drawn.cropped(rows);
        }
        let next = y + drawn.height + gap;
        side.place(0, y.min(height), drawn);
        y = next;
    }
    side.at_least(width, height)
}

fn two_panes(view: &View, painter: Painter, room: Room) -> Option<Body> {
    let gutter = painter.zoom.pick([2, 2, 3, 4, 6]);
    let board = board(view, painter, room.width - MIN_READING_WIDTH - gutter - 2);
    let width = room.width.saturating_sub(board.width + gutter + 2).min(MAX_READING_WIDTH);
    if width < MIN_READING_WIDTH || board.height > room.height {
        return None;
    }
    let side = painter.parts(&view.side, width, 1, Align::Left).at_least(width, 0);
    let (fixed_width, top) = (board.width + gutter, usize::from(board.height < room.height));
    let [fixed, scrolling] = [board.at_least(fixed_width, 0), side]
        .map(|pane| Canvas::column([Canvas::blank(0, top), pane]));
    Some(Body { fixed, scrolling, fits: true })
}

fn one_pane(view: &View, painter: Painter, room: Room, first: Pane, current: Pane) -> Body {
    let board = board(view, painter, room.width - 1);
    let fits = board.height <= room.height && board.width <= room.width;
    let side = painter.parts(&view.side, room.width, 1, Align::Left);
    let mut panes = [(Pane::Board, board), (Pane::Side, side)];
    panes.sort_by_key(|(pane, _)| *pane != first);
    let panes = panes.map(|(pane, mut canvas)| {
        canvas.anchors.retain(|_| pane == current);
        canvas.anchored(pane == current)
    });
    Body { fixed: Canvas::default(), scrolling: Canvas::stack(panes, 1, Align::Centre), fits }
}
