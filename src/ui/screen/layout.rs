//! Lays out a whole window: the title, the largest body that fits, the messages and the legend.

use std::ops::Range;

use ratatui::style::Style;

use super::body::{self, Body, Room};
use super::canvas::{Align, Canvas, Hotspot, Target, width_of};
use super::parts::{Painter, Zoom};
use crate::engine::{Action, Message, Phase, Tone, View};

pub const MIN_WIDTH: usize = 40;
pub const MIN_HEIGHT: usize = 12;

/// From this height on, a line sets the legend apart.
const MIN_HEIGHT_FOR_RULE: usize = 20;

/// A view, and what the front end adds to it.
pub struct Scene<'a> {
    pub view: &'a View,
    pub messages: Vec<Message>,
    pub legend: Vec<LegendEntry>,
    pub scroll: Scroll,
}

pub struct LegendEntry {
    pub key: String,
    pub label: &'static str,
    pub target: Target,
}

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

#[derive(Default)]
pub struct Frame {
    pub canvas: Canvas,
    /// Everything that takes the focus, in view or not, in the body's coordinates.
    pub focusable: Vec<Hotspot>,
    pub offset: usize,
    pub max_offset: usize,
    pub body_rows: usize,
}

/// How much of the window goes to what surrounds the body.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Chrome {
    Full,
    /// No lead, and a row less for messages.
    Slim,
    /// No title either, and one row each for a message and the legend.
    Bare,
}

impl Chrome {
    fn header_rows(self) -> usize {
        usize::from(self != Self::Bare)
    }

    /// Set aside whatever the messages need, so that the board keeps its size and place.
    fn footer_rows(self, height: usize) -> usize {
        match self {
            Self::Full if height >= 32 => 8,
            Self::Full if height >= MIN_HEIGHT_FOR_RULE => 5,
            Self::Full => 4,
            Self::Slim => 3,
            Self::Bare => 2,
        }
    }
}

pub fn lay_out(scene: Scene, painter: Painter, width: usize, height: usize) -> Frame {
    if width < MIN_WIDTH || height < MIN_HEIGHT {
        return Frame {
            canvas: too_small(painter, width, height),
            offset: scene.scroll.offset,
            ..Frame::default()
        };
    }
    let (chrome, Body { fixed, scrolling, .. }) = largest_body(scene.view, painter, width, height);
    let mut canvas = Canvas::blank(width, height);
    let header_rows = chrome.header_rows();
    if header_rows > 0 {
        canvas.place(0, 0, title(&scene.view.title, painter, width));
    }
    // The board needs every row only while the game is on.
    let is_on = scene.view.phase != Phase::GameOver;
    let legend_rows = if chrome == Chrome::Bare && is_on { 1 } else { 2 };
    let legend = legend(&scene.legend, painter, width, legend_rows);
    let rule = Canvas::text("─".repeat(width), painter.theme.faint());
    let footer = (height >= MIN_HEIGHT_FOR_RULE && chrome == Chrome::Full)
        .then_some(rule)
        .into_iter()
        .chain([legend]);
    let footer = Canvas::stack(footer, 0, Align::Centre);
    let bottom = height - footer.height;
    canvas.place(width.saturating_sub(footer.width) / 2, bottom, footer);

    let reserved = height - header_rows - chrome.footer_rows(height);
    let messages =
        messages(scene.messages, painter, width, (bottom - header_rows).saturating_sub(reserved));
    let messages = messages.cropped(0..bottom - header_rows - 2);

    // A long message pushes the body up, and then covers its last rows.
    let body_height = fixed.height.max(scrolling.height);
    let rows = body_height.min(bottom - header_rows - messages.height.max(1));
    let rows = if body_height > reserved + 2 { rows.min(reserved + 1) } else { rows };
    let centred = header_rows + reserved.saturating_sub(body_height).div_ceil(2);
    let top = centred.min(bottom - messages.height.max(1) - rows);
    let message_row = (top + rows + 1).min(bottom - messages.height);
    canvas.place((width - messages.width.min(width)) / 2, message_row, messages);

    let focusable = fixed.hotspots.iter().chain(&scrolling.hotspots);
    let focusable: Vec<_> = focusable.filter(|spot| spot.takes_focus).cloned().collect();
    let max_offset = scrolling.height.saturating_sub(rows);
    let offset = offset(&scrolling, scene.scroll, painter.focus, rows).min(max_offset);
    let body = Canvas::row([fixed.cropped(0..rows), scrolling.cropped(offset..offset + rows)], 0);
    let (x, has_free_column) = ((width - body.width.min(width)) / 2, body.width < width);
    if max_offset > 0 && has_free_column {
        let column = (x + body.width + 1).min(width - 1);
        canvas.place(column, top, scroll_bar(painter, rows, offset, max_offset));
    }
    canvas.place(x, top, body);
    Frame { canvas, focusable, offset, max_offset, body_rows: rows }
}

fn largest_body(view: &View, painter: Painter, width: usize, height: usize) -> (Chrome, Body) {
    let arrange = |(zoom, chrome): (Zoom, Chrome)| {
        let height = height - chrome.header_rows() - chrome.footer_rows(height);
        let room = Room { width, height, is_cramped: chrome != Chrome::Full };
        (chrome, body::arrange(view, Painter { zoom, ..painter }, room))
    };
    let roomy = Zoom::LARGEST_FIRST.map(|zoom| (zoom, Chrome::Full));
    let cramped = [(Zoom::Tiny, Chrome::Slim), (Zoom::Tiny, Chrome::Bare)];
    let mut bodies = roomy.into_iter().chain(cramped).map(arrange);
    bodies.find(|(_, body)| body.fits).unwrap_or_else(|| arrange(cramped[0]))
}

/// Scrolls no further than it takes to show what is being followed.
fn offset(canvas: &Canvas, scroll: Scroll, focus: Option<&Target>, rows: usize) -> usize {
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

fn too_small(painter: Painter, width: usize, height: usize) -> Canvas {
    let text = format!(
        "Window too small: {width}x{height}. Make it {MIN_WIDTH}x{MIN_HEIGHT} to go on, or press q."
    );
    let notice = painter.paragraph(&Tone::Heading.message(text), width, Align::Centre);
    let (x, y) = (width.saturating_sub(notice.width), height.saturating_sub(notice.height));
    let mut canvas = Canvas::default();
    canvas.place(x / 2, y / 2, notice);
    canvas
}

fn title(title: &str, painter: Painter, width: usize) -> Canvas {
    let title = format!(" {} ", console::truncate_str(title, width - 2, "…"));
    let mut rule = Canvas::text("─".repeat(width), painter.theme.faint());
    rule.put(width.saturating_sub(width_of(&title)) / 2, 0, title, Style::new().bold());
    rule
}

/// Where they outgrow `rows`, the earliest plain ones go: the board shows what they told.
fn messages(messages: Vec<Message>, painter: Painter, width: usize, rows: usize) -> Canvas {
    let draw = |message: &Message| (message.tone, painter.paragraph(message, width, Align::Centre));
    let mut drawn: Vec<_> = messages.iter().map(draw).collect();
    let mut excess = drawn.iter().map(|(_, text)| text.height).sum::<usize>().saturating_sub(rows);
    while excess > 0 && drawn.len() > 1 && drawn[0].0 == Tone::Normal {
        excess = excess.saturating_sub(drawn.remove(0).1.height);
    }
    Canvas::stack(drawn.into_iter().map(|(_, text)| text), 0, Align::Centre)
}

/// Where the entries outgrow `max_rows`, the last ones lose their labels. Help keeps its own, since
/// it explains the others.
fn legend(entries: &[LegendEntry], painter: Painter, width: usize, max_rows: usize) -> Canvas {
    let help = Target::Action(Action::Help);
    let draw = |labelled: usize, gap: usize| {
        let entry = |(index, entry): (usize, &LegendEntry)| {
            let key = Canvas::text(&entry.key, painter.theme.accent());
            let is_labelled = index < labelled || entry.target == help;
            let label = is_labelled.then(|| Canvas::text(entry.label, Style::new()));
            Canvas::row([key].into_iter().chain(label), 1).clickable(entry.target.clone())
        };
        Canvas::flow(entries.iter().enumerate().map(entry), width, gap)
    };
    let all = entries.len();
    let tighter = (0..=all).rev().map(|labelled| (labelled, 1, max_rows));
    let mut tries = [(all, 3, 1), (all, 2, max_rows)].into_iter().chain(tighter);
    let fitting = tries.find_map(|(labelled, gap, max_rows)| {
        Some(draw(labelled, gap)).filter(|rows| rows.len() <= max_rows)
    });
    Canvas::stack(fitting.unwrap_or_else(|| draw(0, 1)), 0, Align::Centre)
}

fn scroll_bar(painter: Painter, rows: usize, offset: usize, max_offset: usize) -> Canvas {
    let thumb = 1 + (offset * rows.saturating_sub(3)).div_ceil(max_offset);
    let cell = |y: usize| {
        let (symbol, style) = match y {
            0 => ("▲", if offset > 0 { painter.theme.accent() } else { painter.theme.faint() }),
            _ if y + 1 == rows && offset < max_offset => ("▼", painter.theme.accent()),
            _ if y + 1 == rows => ("▼", painter.theme.faint()),
            _ if y == thumb => ("┃", painter.theme.accent()),
            _ => ("│", painter.theme.faint()),
        };
        Canvas::text(symbol, style).clickable(Target::Scroll { down: y > thumb || y + 1 == rows })
    };
    Canvas::stack((0..rows).map(cell), 0, Align::Left)
}
