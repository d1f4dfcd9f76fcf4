//! The parts that take typing: a form's fields, and the box for a number or a sum.

use console::{Alignment, pad_str};
use ratatui_core::style::Style;
use ratatui_core::symbols::border;

use super::{Painter, Zoom};
use crate::engine::{Field, FieldKind};
use crate::text::sanitize;
use crate::ui::screen::canvas::{Align, Canvas, Target, width_of};
use crate::ui::screen::edit::Cursor;

impl Painter<'_> {
    pub(super) fn entry(self, text: &str, length: usize, is_open: bool) -> Canvas {
        let prompt = Canvas::text("›", self.theme.accent());
        let width = length + self.zoom.pick([2, 4, 6, 6, 8]);
        let typed = text_box(text, width, Style::new().bold(), is_open.then(Cursor::default));
        let entry = Canvas::row([prompt, typed], 1);
        match self.zoom {
            Zoom::Tiny => entry,
            _ => entry.padded(1, 0).framed(border::ROUNDED, self.theme.accent().not_bold()),
        }
    }

    pub(super) fn fields(self, fields: &[Field], width: usize) -> Canvas {
        let margin = fields.iter().map(|field| field.label.len()).max().unwrap_or(0) + 4;
        let room = width.saturating_sub(margin + 2);
        let box_width = room.min(self.zoom.pick([30, 30, 34, 40, 48])).max(16);
        let field = |(index, field): (usize, &Field)| {
            let has_focus = self.focus == Some(&Target::Field(index));
            let mut row = if has_focus {
                Canvas::text(format!("▸ {}", field.label), self.theme.accent())
            } else {
                Canvas::text(format!("  {}", field.label), Style::new())
            };
            row.place(margin, 0, self.value(index, field, box_width, has_focus));
            row.focusable(Target::Field(index))
        };
        let gap = self.zoom.pick([0, 0, 1, 1, 1]);
        Canvas::stack(fields.iter().enumerate().map(field), gap, Align::Left)
    }

    fn value(self, index: usize, field: &Field, width: usize, has_focus: bool) -> Canvas {
        let step = |forward| Target::Choice { field: index, forward };
        let arrow = |text| Canvas::text(text, self.theme.accent());
        let back = arrow("‹ ").clickable(step(false));
        let cursor = has_focus.then_some(self.cursor);
        let typed = |width| text_box(&field.value, width, Style::new().bold().underlined(), cursor);
        let drawn = match &field.kind {
            FieldKind::Dial(_) => {
                Canvas::row([back, typed(10), arrow(" › ").clickable(step(true))], 0)
            }
            FieldKind::Choice(choices) => {
                let widest = choices.iter().map(String::len).max().unwrap_or(0);
                let style = if has_focus { self.theme.focus().text } else { Style::new().bold() };
                let value = Canvas::text(format!(" {:^widest$} ", field.value), style);
                Canvas::row([back, Canvas::row([value, arrow(" ›")], 0).clickable(step(true))], 0)
            }
            FieldKind::Number | FieldKind::Text => {
                let mut text = typed(width);
                if field.value.is_empty() {
                    let placeholder = format!("{:<width$.width$}", field.placeholder);
                    text.put(0, 0, placeholder, self.theme.faint().underlined());
                }
                text
            }
        };
        drawn.at_least(width, 0)
    }
}

/// Draws a box with the start of the text, or with as much as fits before the cursor.
fn text_box(text: &str, width: usize, style: Style, cursor: Option<Cursor>) -> Canvas {
    let text = sanitize(text);
    let (before, _) = cursor.map_or(("", ""), |cursor| cursor.split(&text));
    let starts = before.char_indices().map(|(start, _)| start).rev();
    let start = starts.take_while(|&start| width_of(&before[start..]) < width - 1).last();
    let start = start.unwrap_or(before.len());
    let shown = pad_str(&text[start..], width, Alignment::Left, Some("…"));
    let mut canvas = Canvas::text(shown, style).at_least(width, 1);
    canvas.cursor = cursor.map(|_| (width_of(&before[start..]), 0));
    canvas
}
