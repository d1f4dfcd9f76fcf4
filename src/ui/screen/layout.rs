//! Lays out a whole window: the title, the largest body that fits, the messages and the legend.

use std::iter::once_with;

use ratatui_core::style::Style;

use super::body::{self, Body, Room};
use super::canvas::{Align, Canvas, Hotspot, Target};
use super::parts::{Painter, Zoom};
use super::theme::Theme;
use crate::engine::{
    Action, Control, FieldKind, Key, Layout, Message, Phase, Role, Summary, Tone, View,
};

const MIN_WIDTH: usize = 40;
const MIN_HEIGHT: usize = 12;

/// From this height on, a line sets the legend apart.
const MIN_HEIGHT_FOR_RULE: usize = 20;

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
pub struct Drawn {
    pub canvas: Canvas,
    /// Everything that takes the focus, in view or not, in the body's coordinates.
    pub focusable: Vec<Hotspot>,
    pub offset: usize,
    pub max_offset: usize,
    pub body_rows: usize,
    pub is_too_small: bool,
}

impl Scroll {
    /// Returns the offset that shows what is being followed, with the least scrolling.
    fn offset_for(self, canvas: &Canvas, focus: Option<&Target>, rows: usize) -> usize {
        if self.follows == Follow::Nothing {
            return self.offset;
        }
        let mut wanted = canvas.anchors.clone();
        let focused = canvas.hotspots.iter().find(|it| it.takes_focus && Some(&it.target) == focus);
        if let Some(spot) = focused.filter(|_| self.follows == Follow::Focus) {
            // A few rows above the focus are shown too, since its heading may be there.
            let above = rows.saturating_sub(spot.rows.len()).min(3);
            wanted.push(spot.rows.start.saturating_sub(above)..spot.rows.end);
        }
        let mut offset = self.offset;
        for span in wanted {
            offset = offset.max(span.end.saturating_sub(rows)).min(span.start);
        }
        offset
    }
}

/// How much of the window goes to what surrounds the body.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Chrome {
    Full,
    /// The lead is left out, and messages get a row less.
    Slim,
    /// The title is left out too, and a message and the legend get one row each.
    Bare,
}

impl Chrome {
    fn header_rows(self) -> usize {
        usize::from(self != Self::Bare)
    }

    /// Returns the rows reserved below the body. They do not depend on the messages, so that the
    /// board keeps its size and place.
    fn footer_rows(self, view: &View, height: usize) -> usize {
        match self {
            // A menu has at most one short message.
            Self::Full if view.layout == Layout::Menu => 3,
            Self::Slim if view.layout == Layout::Menu => 2,
            Self::Full if height >= 32 => 8,
            Self::Full if height >= MIN_HEIGHT_FOR_RULE => 5,
            Self::Full => 4,
            Self::Slim => 3,
            Self::Bare => 2,
        }
    }
}

/// Lays out the window, with `messages` in place of the view's own.
pub fn lay_out(
    view: &View,
    messages: &[Message],
    scroll: Scroll,
    painter: Painter,
    height: usize,
) -> Drawn {
    let width = painter.max_width;
    if width < MIN_WIDTH || height < MIN_HEIGHT {
        let canvas = too_small(painter, width, height);
        return Drawn { canvas, offset: scroll.offset, is_too_small: true, ..Drawn::default() };
    }
    let (chrome, Body { fixed, scrolling, .. }) = largest_body(view, painter, width, height);
    let mut canvas = Canvas::blank(width, height);
    let rule = || Canvas::filled('─', width, 1, painter.theme.faint());
    let header_rows = chrome.header_rows();
    if header_rows > 0 {
        let title = format!(" {} ", console::truncate_str(&view.title, width - 2, "…"));
        canvas.place(0, 0, if view.is_festive { stars(painter.theme, width) } else { rule() });
        canvas.centre(0, Canvas::text(title, Style::new().bold()));
    }
    // The board needs every row only while the game is on.
    let is_on = view.phase != Phase::GameOver;
    let legend_rows = if chrome == Chrome::Bare && is_on { 1 } else { 2 };
    let mut footer = legend(view, painter, legend_rows);
    if height >= MIN_HEIGHT_FOR_RULE && chrome == Chrome::Full {
        footer = Canvas::stack([rule(), footer], 0, Align::Centre);
    }
    let bottom = height - footer.height;
    canvas.centre(bottom, footer);

    let reserved = height - header_rows - chrome.footer_rows(view, height);
    let message_rows = (bottom - header_rows).saturating_sub(reserved);
    let mut messages = messages.to_vec();
    if let Some(Summary { fact, badges, .. }) = &view.summary {
        // The smallest windows need their rows for the board, and keep only the badges.
        messages
            .extend(fact.iter().filter(|_| message_rows > 2).map(|it| Tone::Normal.message(it)));
        messages.extend(rows_of(badges, width).into_iter().map(|row| Tone::Heading.message(row)));
    }
    let messages = draw_messages(&messages, painter, message_rows);
    let messages = messages.cropped(0..bottom - header_rows - 2);

    // A long message pushes the body up, and then covers its last rows.
    let body_height = fixed.height.max(scrolling.height);
    let rows = body_height.min(bottom - header_rows - messages.height.max(1));
    let rows = if body_height > reserved + 2 { rows.min(reserved + 1) } else { rows };
    let centred = header_rows + reserved.saturating_sub(body_height).div_ceil(2);
    let top = centred.min(bottom - messages.height.max(1) - rows);
    let message_row = (top + rows + 1).min(bottom - messages.height);
    canvas.centre(message_row, messages);

    let focusable = fixed.hotspots.iter().chain(&scrolling.hotspots);
    let focusable: Vec<_> = focusable.filter(|spot| spot.takes_focus).cloned().collect();
    let max_offset = scrolling.height.saturating_sub(rows);
    let offset = scroll.offset_for(&scrolling, painter.focus, rows).min(max_offset);
    let body = Canvas::row([fixed.cropped(0..rows), scrolling.cropped(offset..offset + rows)], 0);
    let (x, has_free_column) = ((width - body.width.min(width)) / 2, body.width < width);
    if max_offset > 0 && has_free_column {
        let column = (x + body.width + 1).min(width - 1);
        canvas.place(column, top, scroll_bar(painter.theme, rows, offset, max_offset));
    }
    canvas.place(x, top, body);
    Drawn { canvas, focusable, offset, max_offset, body_rows: rows, is_too_small: false }
}

fn largest_body(view: &View, painter: Painter, width: usize, height: usize) -> (Chrome, Body) {
    let arrange = |(zoom, chrome): (Zoom, Chrome)| {
        let height = height - chrome.header_rows() - chrome.footer_rows(view, height);
        let room = Room { width, height, is_cramped: chrome != Chrome::Full };
        (chrome, body::arrange(view, Painter { zoom, ..painter }, room))
    };
    let roomy = Zoom::LARGEST_FIRST.map(|zoom| (zoom, Chrome::Full));
    let cramped = [(Zoom::Tiny, Chrome::Slim), (Zoom::Tiny, Chrome::Bare)];
    let mut bodies = roomy.into_iter().chain(cramped).map(arrange);
    bodies.find(|(_, body)| body.fits).unwrap_or_else(|| arrange(cramped[0]))
}

/// Draws the line of stars that takes the place of the title's rule after a win.
fn stars(theme: Theme, width: usize) -> Canvas {
    let roles = [Role::Answer, Role::Hinted, Role::Yours, Role::Played].into_iter().cycle();
    let star = |role| Canvas::text("★ · ", theme.look(role).edge);
    Canvas::row(roles.take(width / 4).map(star), 0)
}

fn too_small(painter: Painter, width: usize, height: usize) -> Canvas {
    let text = format!(
        "Window too small: {width}x{height}. Make it {MIN_WIDTH}x{MIN_HEIGHT} to go on, or press q."
    );
    let notice = painter.paragraph(&Tone::Heading.message(text), width, Align::Centre);
    let mut canvas = Canvas::blank(width, 0);
    canvas.centre(height.saturating_sub(notice.height) / 2, notice);
    canvas
}

/// Draws the messages. If they outgrow `rows`, the earliest plain ones are dropped, since the board
/// shows what they said.
fn draw_messages(messages: &[Message], painter: Painter, rows: usize) -> Canvas {
    let draw = |it: &Message| (it.tone, painter.paragraph(it, painter.max_width, Align::Centre));
    let mut drawn: Vec<_> = messages.iter().map(draw).collect();
    let mut excess = drawn.iter().map(|(_, text)| text.height).sum::<usize>().saturating_sub(rows);
    while excess > 0 && drawn.len() > 1 && drawn[0].0 == Tone::Normal {
        excess = excess.saturating_sub(drawn.remove(0).1.height);
    }
    Canvas::stack(drawn.into_iter().map(|(_, text)| text), 0, Align::Centre)
}

/// Joins badges into as few rows as will hold each of them whole.
fn rows_of(badges: &[String], width: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for badge in badges {
        match rows.last_mut().map(|row| (format!("{row} · {badge}"), row)) {
            Some((longer, row)) if console::measure_text_width(&longer) <= width => *row = longer,
            _ => rows.push(badge.clone()),
        }
    }
    rows
}

/// Draws the list of keys. If it outgrows `max_rows`, the last entries lose their labels, or are
/// dropped if their key is a letter that would say nothing by itself. Help keeps its label, since
/// it lists them all.
fn legend(view: &View, painter: Painter, max_rows: usize) -> Canvas {
    // A text field takes every character, so only the other keys work while one has the focus.
    let is_typing_text = painter.focused_field.is_some_and(|it| it.kind == FieldKind::Text);
    let mut entries = Vec::new();
    for Control { key, label, action, .. } in view.controls.iter().filter(|it| !it.is_tucked_away) {
        if !(is_typing_text && matches!(key, Key::Char(_))) {
            entries.push((key.to_string(), label.as_str(), Target::Action(action.clone())));
        }
    }
    let quit = if is_typing_text { "Ctrl-D".to_owned() } else { Key::QUIT.to_string() };
    entries.push((quit, "quit", Target::Quit));

    let draw = |labelled: usize| {
        entries.iter().enumerate().filter_map(move |(index, (key, label, target))| {
            let mut drawn = Canvas::text(key, painter.theme.accent());
            if index < labelled || *target == Target::Action(Action::Help) {
                drawn.put(drawn.width + 1, 0, *label, Style::new());
            } else if key.len() == 1 && *target != Target::Quit {
                return None;
            }
            Some(drawn.clickable(target.clone()))
        })
    };
    let width = painter.max_width;
    let (all, half) = (entries.len(), entries.len().div_ceil(2));
    let one_row = |gap| vec![Canvas::row(draw(all), gap)];
    let halves =
        || vec![Canvas::row(draw(all).take(half), 2), Canvas::row(draw(all).skip(half), 2)];
    let mut candidates = ([3, 2].into_iter().map(one_row))
        .chain(once_with(halves))
        .chain(once_with(|| Canvas::flow(draw(all), width, 2)))
        .chain((0..=all).rev().map(|labelled| Canvas::flow(draw(labelled), width, 1)));
    let fits =
        |rows: &Vec<Canvas>| rows.len() <= max_rows && rows.iter().all(|row| row.width <= width);
    Canvas::stack(candidates.find(fits).unwrap_or_default(), 0, Align::Centre)
}

fn scroll_bar(theme: Theme, rows: usize, offset: usize, max_offset: usize) -> Canvas {
    let thumb = 1 + (offset * rows.saturating_sub(3)).div_ceil(max_offset);
    Canvas::column((0..rows).map(|y| {
        let (symbol, is_lit) = if y == 0 {
            ("▲", offset > 0)
        } else if y + 1 == rows {
            ("▼", offset < max_offset)
        } else {
            (if y == thumb { "┃" } else { "│" }, y == thumb)
        };
        let style = if is_lit { theme.accent() } else { theme.faint() };
        Canvas::text(symbol, style).clickable(Target::Scroll { down: y > thumb || y + 1 == rows })
    }))
}
