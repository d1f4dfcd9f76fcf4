//! What the full screen adds to a view: the focus, the scrolling and the number being typed.
//! Nothing here touches a terminal.

mod respond;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Position;

pub use self::respond::Response;
use super::canvas::Target;
use super::edit::Cursor;
use super::layout::{self, Drawn, Scroll};
use super::parts::{MIN_WIDTH_FOR_SENTENCES, Painter, Zoom};
use super::theme::Theme;
use crate::engine::{Address, Field, Grid, Message, Part, Shape, Tile, Tone, View};
use crate::text::numbers::counted;

#[derive(Default)]
pub struct Window {
    theme: Theme,
    view: View,
    typed: String,
    focus: Option<Target>,
    /// The cursor within the focused field.
    cursor: Cursor,
    scroll: Scroll,
    /// The front end's own message, which lasts until the next input.
    notice: Option<Message>,
    /// The window as it was last drawn.
    frame: Drawn,
}

impl Window {
    pub fn new(theme: Theme) -> Self {
        // No page has this address, so the first one takes the focus.
        let view =
            View { address: Address::Latest, title: "Starting".to_owned(), ..View::default() };
        Self { theme, view, ..Self::default() }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn show(&mut self, view: View) {
        let old = std::mem::replace(&mut self.view, view);
        self.notice = None;
        if old.address.page() != self.view.address.page() {
            let first_field = self.view.fields().first().map(|_| Target::Field(0));
            self.focus = self.view.focus.clone().map(Target::Action).or(first_field);
            self.scroll = Scroll::default();
            self.cursor = Cursor::default();
        }
    }

    pub fn notify(&mut self, notice: Message) {
        self.notice = Some(notice);
    }

    /// Shows `message` in place of the view's own messages.
    pub fn replace_messages(&mut self, message: Message) {
        self.view.messages = vec![message];
    }

    /// Draws the window, and returns the place of the cursor if something takes typing.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let (width, height) = (usize::from(buffer.area.width), usize::from(buffer.area.height));
        let painter = Painter {
            theme: self.theme,
            zoom: Zoom::Tiny,
            focus: self.focus.as_ref(),
            focused_field: self.focused_field().map(|(_, field)| field),
            cursor: self.cursor,
            typed: &self.typed,
            max_width: width,
        };
        self.frame =
            layout::lay_out(&self.view, &self.messages(width), self.scroll, painter, height);
        self.scroll.offset = self.frame.offset;
        self.frame.canvas.paint(buffer);
        let cursor = self.frame.canvas.cursor.filter(|&(x, y)| x < width && y < height);
        cursor.map(|(x, y)| Position::new(x as u16, y as u16))
    }

    #[cfg(test)]
    pub fn drawn_size(&self) -> (usize, usize) {
        (self.frame.canvas.width, self.frame.canvas.height)
    }

    fn messages(&self, width: usize) -> Vec<Message> {
        let (warnings, mut messages): (Vec<_>, Vec<_>) =
            self.view.messages.iter().cloned().partition(|message| message.tone == Tone::Warning);
        messages.extend(warnings.first().cloned());
        if warnings.len() > 1 {
            let more = counted(warnings.len() - 1, "more warning");
            messages.push(Tone::Warning.message(format!("{more} will be listed when you leave.")));
        }
        messages.retain(|message| message.tone != Tone::Aside || self.notice.is_none());
        messages.extend(self.notice.clone());
        if messages.is_empty() {
            messages.extend(self.about_focus(width));
        }
        messages
    }

    fn about_focus(&self, width: usize) -> Option<Message> {
        let Some(tile) = self.focused_tile() else {
            return Some(Tone::Normal.message(&self.focused_field()?.1.about));
        };
        let is_listed = |part: &Part| {
            matches!(part, Part::Grid(Grid { shape: Shape::List, tiles, .. })
                if tiles.iter().any(|other| other.action == tile.action))
        };
        if width < MIN_WIDTH_FOR_SENTENCES || !self.view.parts().any(is_listed) {
            return Some(Tone::Normal.message(&tile.about));
        }
        let any = || self.view.tiles().find_map(|tile| tile.aside.as_ref());
        let aside = tile.aside.as_ref().or_else(any).map(|aside| format!("   → {}", aside.about));
        Some(Tone::Aside.message(format!("↑↓ choose   Enter go{}", aside.unwrap_or_default())))
    }

    fn focused_tile(&self) -> Option<&Tile> {
        let Some(Target::Action(action)) = &self.focus else { return None };
        self.view.tiles().find(|tile| tile.action.as_ref() == Some(action))
    }

    fn focused_field(&self) -> Option<(usize, &Field)> {
        let Some(Target::Field(index)) = self.focus else { return None };
        Some((index, self.view.fields().get(index)?))
    }
}
