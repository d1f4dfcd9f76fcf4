//! A drawing that knows its own size and what can be clicked in it.
//!
//! ratatui's widgets are told their area. Here the parts are measured first, to find the largest
//! size that fits, and may then be taller than the window and scroll.

use std::ops::Range;

use ratatui_core::buffer::Buffer;
use ratatui_core::style::Style;
use ratatui_core::symbols::border;
use ratatui_core::text::Span;

use crate::engine::Action;
use crate::text::sanitize;

/// What a click or the focus can be on. `Choice` moves a field to its next value, or back.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Action(Action),
    Field(usize),
    Choice { field: usize, forward: bool },
    Scroll { down: bool },
    Quit,
}

#[derive(Debug, Clone)]
pub struct Hotspot {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub target: Target,
    pub takes_focus: bool,
}

#[derive(Default)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    spans: Vec<(usize, usize, Span<'static>)>,
    /// The areas that can be clicked. Later ones lie over earlier ones.
    pub hotspots: Vec<Hotspot>,
    /// Rows to bring into view, the most important last.
    pub anchors: Vec<Range<usize>>,
    pub cursor: Option<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
}

pub fn width_of(text: &str) -> usize {
    Span::raw(text).width()
}

impl Canvas {
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub fn text(text: impl Into<String>, style: Style) -> Self {
        let mut canvas = Self::default();
        canvas.put(0, 0, text, style);
        canvas
    }

    pub fn filled(filler: char, width: usize, height: usize, style: Style) -> Self {
        Self::column((0..height).map(|_| Self::text(filler.to_string().repeat(width), style)))
    }

    /// Writes text, growing the canvas to hold it, and returns the column after it.
    pub fn put(&mut self, x: usize, y: usize, text: impl Into<String>, style: Style) -> usize {
        let span = Span::styled(sanitize(&text.into()).into_owned(), style);
        let end = x + span.width();
        (self.width, self.height) = (self.width.max(end), self.height.max(y + 1));
        self.spans.push((x, y, span));
        end
    }

    pub fn place(&mut self, x: usize, y: usize, other: Self) {
        let shift = |range: Range<usize>, by| range.start + by..range.end + by;
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        self.spans.extend(other.spans.into_iter().map(|(dx, dy, span)| (x + dx, y + dy, span)));
        self.hotspots.extend(other.hotspots.into_iter().map(|spot| Hotspot {
            columns: shift(spot.columns, x),
            rows: shift(spot.rows, y),
            ..spot
        }));
        self.anchors.extend(other.anchors.into_iter().map(|rows| shift(rows, y)));
        self.cursor = other.cursor.map(|(dx, dy)| (x + dx, y + dy)).or(self.cursor);
    }

    pub fn centre(&mut self, y: usize, other: Self) {
        self.place(self.width.saturating_sub(other.width) / 2, y, other);
    }

    /// Stacks the items one under another. An item of no height leaves no gap.
    pub fn stack(items: impl IntoIterator<Item = Self>, gap: usize, align: Align) -> Self {
        let items: Vec<_> = items.into_iter().filter(|item| item.height > 0).collect();
        let mut stack = Self::blank(items.iter().map(|item| item.width).max().unwrap_or(0), 0);
        for item in items {
            let y = if stack.height == 0 { 0 } else { stack.height + gap };
            match align {
                Align::Left => stack.place(0, y, item),
                Align::Centre => stack.centre(y, item),
            }
        }
        stack
    }

    pub fn column(items: impl IntoIterator<Item = Self>) -> Self {
        Self::stack(items, 0, Align::Left)
    }

    pub fn row(items: impl IntoIterator<Item = Self>, gap: usize) -> Self {
        let mut row = Self::default();
        for item in items {
            row.place(if row.width == 0 { 0 } else { row.width + gap }, 0, item);
        }
        row
    }

    /// Sets the items side by side, in as many rows as `width` makes necessary.
    pub fn flow(items: impl IntoIterator<Item = Self>, width: usize, gap: usize) -> Vec<Self> {
        let mut rows: Vec<Self> = Vec::new();
        for item in items {
            match rows.last_mut() {
                Some(row) if row.width + gap + item.width <= width => {
                    row.place(row.width + gap, 0, item);
                }
                _ => rows.push(item),
            }
        }
        rows
    }

    pub fn at_least(self, width: usize, height: usize) -> Self {
        Self { width: self.width.max(width), height: self.height.max(height), ..self }
    }

    pub fn padded(self, columns: usize, rows: usize) -> Self {
        let mut padded = Self::blank(self.width + 2 * columns, self.height + 2 * rows);
        padded.place(columns, rows, self);
        padded
    }

    pub fn framed(self, lines: border::Set, style: Style) -> Self {
        let (width, height) = (self.width, self.height);
        let mut frame = self.padded(1, 1);
        let edge = |left, line: &str, right| format!("{left}{}{right}", line.repeat(width));
        frame.put(0, 0, edge(lines.top_left, lines.horizontal_top, lines.top_right), style);
        for y in 1..=height {
            frame.put(0, y, lines.vertical_left, style);
            frame.put(width + 1, y, lines.vertical_right, style);
        }
        let bottom = edge(lines.bottom_left, lines.horizontal_bottom, lines.bottom_right);
        frame.put(0, height + 1, bottom, style);
        frame
    }

    pub fn clickable(mut self, target: Target) -> Self {
        let (columns, rows) = (0..self.width, 0..self.height);
        self.hotspots.insert(0, Hotspot { columns, rows, target, takes_focus: false });
        self
    }

    pub fn focusable(self, target: Target) -> Self {
        let mut canvas = self.clickable(target);
        canvas.hotspots[0].takes_focus = true;
        canvas
    }

    pub fn anchored(mut self, is_anchor: bool) -> Self {
        if is_anchor {
            self.anchors.insert(0, 0..self.height);
        }
        self
    }

    /// Keeps only these rows, and moves them to the top.
    pub fn cropped(mut self, rows: Range<usize>) -> Self {
        let inside = |y: usize| y.clamp(rows.start, rows.end) - rows.start;
        self.spans.retain(|(_, y, _)| rows.contains(y));
        self.spans.iter_mut().for_each(|(_, y, _)| *y = inside(*y));
        for spot in &mut self.hotspots {
            spot.rows = inside(spot.rows.start)..inside(spot.rows.end);
        }
        let cursor = self.cursor.filter(|(_, y)| rows.contains(y)).map(|(x, y)| (x, inside(y)));
        Self { height: inside(self.height), anchors: Vec::new(), cursor, ..self }
    }

    pub fn paint(&self, buffer: &mut Buffer) {
        let (width, height) = (usize::from(buffer.area.width), usize::from(buffer.area.height));
        for (x, y, span) in self.spans.iter().filter(|(x, y, _)| *x < width && *y < height) {
            // A cell would otherwise keep the style of what was drawn under it.
            let style = Style::reset().patch(span.style);
            buffer.set_stringn(*x as u16, *y as u16, &span.content, width - x, style);
        }
    }
}
