//! What the full screen adds to a view: the focus, the scrolling and the number being typed.
//! It turns keys and clicks into actions, and touches no terminal.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Position;

use super::canvas::{Hotspot, Target};
use super::edit::{self, Cursor};
use super::input::Input;
use super::layout::{self, Drawn, Follow, Scroll};
use super::parts::{Painter, Zoom};
use super::theme::Theme;
use crate::engine::{
    Action, Address, Field, Key, MAX_VALUE_CHARS, Message, Part, Tile, Tone, View,
};
use crate::text::numbers::counted;

const MAX_TYPED: usize = 20;
const WHEEL_ROWS: usize = 3;

#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Redraw,
    Act(Action),
    Quit,
}

#[derive(Default)]
pub struct Window {
    theme: Theme,
    view: View,
    typed: String,
    focus: Option<Target>,
    /// Within the focused field.
    cursor: Cursor,
    scroll: Scroll,
    /// The front end's own message, which lasts until the next input.
    notice: Option<Message>,
    /// As last drawn.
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

    /// In place of the view's own messages.
    pub fn replace_messages(&mut self, message: Message) {
        self.view.messages = vec![message];
    }

    /// Gives the place of the cursor, if something takes typing.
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
        self.frame = layout::lay_out(&self.view, &self.messages(), self.scroll, painter, height);
        self.scroll.offset = self.frame.offset;
        self.frame.canvas.paint(buffer);
        let cursor = self.frame.canvas.cursor.filter(|&(x, y)| x < width && y < height);
        cursor.map(|(x, y)| Position::new(x as u16, y as u16))
    }

    #[cfg(test)]
    pub fn drawn_size(&self) -> (usize, usize) {
        (self.frame.canvas.width, self.frame.canvas.height)
    }

    fn messages(&self) -> Vec<Message> {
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
            messages.extend(self.about_focus().map(|about| Tone::Normal.message(about)));
        }
        messages
    }

    fn about_focus(&self) -> Option<&str> {
        match self.focus.as_ref()? {
            Target::Action(action) => {
                Some(&self.view.tiles().find(|tile| tile.action.as_ref() == Some(action))?.about)
            }
            _ => Some(&self.focused_field()?.1.about),
        }
    }

    pub fn respond(&mut self, input: &Input) -> Response {
        self.notice = None;
        if *input == Input::Quit {
            return Response::Quit;
        }
        // A key that is pressed blind must not change the game.
        if self.frame.is_too_small {
            return if input.is_quit() { Response::Quit } else { Response::Redraw };
        }
        let edit = self.edit_field(input).or_else(|| self.edit_entry(input));
        let response = edit.unwrap_or_else(|| self.command(input));
        if let Response::Act(action) = &response {
            let is_edit = matches!(action, Action::SetField { .. });
            self.scroll.follows = if is_edit { Follow::Focus } else { Follow::Action };
            if !matches!(action, Action::Help | Action::Hint | Action::Spell(Key::HINT)) {
                self.typed.clear();
            }
        }
        response
    }

    fn focused_field(&self) -> Option<(usize, &Field)> {
        let Some(Target::Field(index)) = self.focus else { return None };
        Some((index, self.view.fields().get(index)?))
    }

    fn edit_field(&mut self, input: &Input) -> Option<Response> {
        let field = self.focused_field()?.1.clone();
        let value = edit::field(&field, &mut self.cursor, input)?;
        self.scroll.follows = Follow::Focus;
        if value == field.value {
            return Some(Response::Redraw);
        }
        Some(Response::Act(Action::SetField { name: field.name, value }))
    }

    fn edit_entry(&mut self, input: &Input) -> Option<Response> {
        self.view.parts().find(|part| matches!(part, Part::Entry { .. }))?;
        if *input == Input::Key(Key::Enter) && !self.typed.is_empty() {
            return Some(Response::Act(Action::Line(self.typed.clone())));
        }
        let typed = edit::number(&self.typed, input)?;
        if typed.chars().count() > MAX_TYPED {
            self.notify(Tone::Refusal.message("That is too long for a number here."));
        } else {
            self.typed = typed;
            self.focus = None;
        }
        Some(Response::Redraw)
    }

    fn command(&mut self, input: &Input) -> Response {
        let page = self.frame.body_rows.saturating_sub(1).max(1);
        match *input {
            Input::Key(key) => return self.press(key),
            Input::Backspace => return self.press(Key::Backspace),
            Input::Click { x, y } => return self.click(x.into(), y.into()),
            Input::Up | Input::Down => return self.arrow(input),
            Input::Tab { forward } => {
                let spots = &self.frame.focusable;
                let step = if forward { 1 } else { spots.len().saturating_sub(1) };
                let next = self.focused_spot().map_or(0, |index| (index + step) % spots.len());
                self.move_focus(spots.get(next).map(|spot| spot.target.clone()));
            }
            Input::Wheel { down } => self.scroll_by(WHEEL_ROWS, down),
            Input::Page { down } => self.scroll_by(page, down),
            Input::Home | Input::End => self.scroll_by(self.frame.max_offset, *input == Input::End),
            Input::Paste(ref text) => return self.paste(text),
            _ => {}
        }
        Response::Redraw
    }

    /// It fills the box with its first line, and makes no move.
    fn paste(&mut self, text: &str) -> Response {
        let line = text.trim().lines().next().unwrap_or_default();
        let keys: Vec<_> =
            line.chars().take(MAX_VALUE_CHARS).map(|c| Key::Char(c).plain()).collect();
        if self.has_box() && keys.iter().all(|key| key.is_for_typing()) {
            self.focus = None;
            return Response::Act(Action::Type(keys));
        }
        self.notify(Tone::Aside.message("That cannot be pasted here."));
        Response::Redraw
    }

    fn has_box(&self) -> bool {
        self.view.parts().any(|it| matches!(it, Part::Typed { is_open: true, .. }))
    }

    /// `None` too if what has the focus is no longer drawn.
    fn focused_spot(&self) -> Option<usize> {
        self.frame.focusable.iter().position(|spot| Some(&spot.target) == self.focus.as_ref())
    }

    fn press(&mut self, typed: Key) -> Response {
        let key = typed.plain();
        // Among cards, a capital Q is a queen.
        if typed == Key::Char('Q') && self.has_box() {
            self.notify(Tone::Aside.message("Type each number in digits. To leave, press q."));
            return Response::Redraw;
        }
        if key != Key::QUIT && self.view.word_keys.contains(&typed) {
            return Response::Act(Action::Spell(typed));
        }
        if let (Key::Enter | Key::Char(' '), Some(Target::Action(action))) = (key, &self.focus)
            && self.focused_spot().is_some()
        {
            return Response::Act(action.clone());
        }
        match (self.view.action_of(key), key) {
            (Some(action), _) => return Response::Act(action),
            (None, Key::QUIT) => return Response::Quit,
            (None, _) if self.view.takes_typing && key.is_for_typing() => {
                // So that Enter ends what is typed.
                self.focus = None;
                return Response::Act(Action::Type(vec![key]));
            }
            (None, Key::Left | Key::Right) => return self.arrow(&Input::Key(key)),
            (None, Key::Esc) => self.notify(Tone::Aside.message("To leave, press q.")),
            (None, Key::Enter | Key::Backspace | Key::Char(' ')) => {}
            (None, Key::Char(c)) => {
                self.notify(Tone::Aside.message(format!("There is no key {c} here. ? explains.")));
            }
        }
        Response::Redraw
    }

    fn click(&mut self, x: usize, y: usize) -> Response {
        let mut spots = self.frame.canvas.hotspots.iter();
        let spot = spots.rfind(|spot| spot.columns.contains(&x) && spot.rows.contains(&y));
        match spot.map(|spot| spot.target.clone()) {
            Some(Target::Action(action)) => return Response::Act(action),
            Some(Target::Quit) => return Response::Quit,
            Some(Target::Choice { field: index, forward }) => {
                self.focus = Some(Target::Field(index));
                self.cursor = Cursor::default();
                if let Some(field) = self.view.fields().get(index)
                    && let Some(value) = field.stepped(forward)
                {
                    return Response::Act(Action::SetField { name: field.name.clone(), value });
                }
            }
            Some(Target::Scroll { down }) => self.scroll_by(self.frame.body_rows / 2, down),
            field @ Some(Target::Field(_)) => self.move_focus(field),
            None => {}
        }
        Response::Redraw
    }

    /// Moves the focus, or else scrolls, or else does what the arrow's neighbour does.
    fn arrow(&mut self, arrow: &Input) -> Response {
        let spots = &self.frame.focusable;
        let next = match self.focused_spot() {
            Some(index) => neighbour(spots, index, arrow).map(|spot| spot.target.clone()),
            None => match self.view.tiles().find(|tile| tile.is_current) {
                Some(Tile { action: Some(action), .. }) => Some(Target::Action(action.clone())),
                _ => spots.first().map(|spot| spot.target.clone()),
            },
        };
        if next.is_some() {
            self.move_focus(next);
        } else if matches!(arrow, Input::Up | Input::Down) {
            let down = *arrow == Input::Down;
            if self.frame.max_offset > 0 {
                self.scroll_by(1, down);
            } else if let Some(step) =
                self.view.action_of(if down { Key::Right } else { Key::Left })
            {
                return Response::Act(step);
            }
        }
        Response::Redraw
    }

    fn move_focus(&mut self, target: Option<Target>) {
        self.focus = target;
        self.scroll.follows = Follow::Focus;
        self.cursor = Cursor::default();
        self.typed.clear();
        // Makes way for what the newly focused thing has to say.
        if self.view.focus.is_some() || self.focused_field().is_some() {
            self.view.messages.retain(|message| message.tone == Tone::Aside);
        }
    }

    fn scroll_by(&mut self, rows: usize, down: bool) {
        let offset = self.scroll.offset;
        let offset = if down { offset + rows } else { offset.saturating_sub(rows) };
        self.scroll = Scroll { offset, follows: Follow::Nothing };
    }
}

/// The nearest spot to the one at `index` in the direction of `arrow`.
fn neighbour<'a>(spots: &'a [Hotspot], index: usize, arrow: &Input) -> Option<&'a Hotspot> {
    let from = &spots[index];
    let middle = |spot: &Hotspot| spot.columns.start + spot.columns.end;
    let distance = |spot: &&Hotspot| {
        // A spot much wider than its neighbours is measured by its left edge.
        let across = middle(spot).abs_diff(middle(from));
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
