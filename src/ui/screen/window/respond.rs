//! Turns keys and clicks into actions, or into moves of the focus and the scrolling.

use super::Window;
use crate::engine::{Action, Key, MAX_VALUE_CHARS, Part, Tile, Tone};
use crate::rules::typed::plain;
use crate::ui::screen::canvas::{Hotspot, Target};
use crate::ui::screen::edit::{self, Cursor};
use crate::ui::screen::input::Input;
use crate::ui::screen::layout::{Follow, Scroll};

const MAX_TYPED: usize = 20;
const WHEEL_ROWS: usize = 3;

#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Redraw,
    Act(Action),
    Quit,
}

impl Window {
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

    /// Puts the first line of a paste into the box, and makes no move.
    fn paste(&mut self, text: &str) -> Response {
        let line = text.trim().lines().next().unwrap_or_default();
        let keys: Vec<_> =
            plain(line).chars().take(MAX_VALUE_CHARS).map(|c| Key::Char(c).normalized()).collect();
        if self.view.has_box() && keys.iter().all(|key| key.is_for_typing()) {
            self.focus = None;
            return Response::Act(Action::Type(keys));
        }
        self.notify(Tone::Aside.message("That cannot be pasted here."));
        Response::Redraw
    }

    /// Returns the index of the focused hotspot, or `None` if nothing that is drawn has the focus.
    fn focused_spot(&self) -> Option<usize> {
        self.frame.focusable.iter().position(|spot| Some(&spot.target) == self.focus.as_ref())
    }

    fn press(&mut self, typed: Key) -> Response {
        let key = typed.normalized();
        // Among cards, a capital Q is a queen.
        if typed == Key::Char('Q') && self.view.has_box() {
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
        let aside = self.focused_tile().and_then(|tile| tile.aside.clone());
        let aside = aside.filter(|_| key == Key::Right).map(|aside| aside.action);
        match (self.view.action_of(key).or(aside), key) {
            (Some(action), _) => return Response::Act(action),
            (None, Key::QUIT) => return Response::Quit,
            (None, _) if self.view.takes_typing && key.is_for_typing() => {
                // The focus is dropped, so that Enter ends what is typed.
                self.focus = None;
                return Response::Act(Action::Type(vec![key]));
            }
            (None, Key::Char('j')) => return self.arrow(&Input::Down),
            (None, Key::Char('k')) => return self.arrow(&Input::Up),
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

    /// Moves the focus, or else scrolls. If neither is possible, Up acts as Left and Down as Right.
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
        // The old messages make way for the description of what now has the focus.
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

/// Returns the hotspot that is nearest to the one at `index` in the direction of `arrow`.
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
