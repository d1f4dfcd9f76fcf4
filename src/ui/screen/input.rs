//! Reads keys, clicks and pastes from the terminal, on a thread of its own.

use std::time::Duration;
use std::{io, thread};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use crate::engine::Key;

/// How long after an Esc the rest of an arrow key's bytes may arrive.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(50);

/// How long to wait for more of a burst. With zero, crossterm would not look at what it has read
/// already.
const BURST_TIMEOUT: Duration = Duration::from_micros(50);
const MAX_BURST: usize = 4096;

/// A key, a click or a paste. `translate_key` shows which keys give each; a resize gives `Refresh`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Up,
    Down,
    Tab { forward: bool },
    Page { down: bool },
    Wheel { down: bool },
    Home,
    End,
    Backspace,
    Delete,
    ClearLine,
    Paste(String),
    Click { x: u16, y: u16 },
    Quit,
    Interrupt,
    Suspend,
    Refresh,
}

impl Input {
    pub fn is_quit(&self) -> bool {
        matches!(self, Self::Key(key) if key.normalized() == Key::QUIT) || *self == Self::Quit
    }
}

/// Starts a thread that passes each burst of input to `deliver`, until that returns `false`.
pub fn spawn(deliver: impl Fn(io::Result<Vec<Input>>) -> bool + Send + 'static) -> io::Result<()> {
    // crossterm starts to watch for resizes at its first poll, which must precede the first frame.
    event::poll(Duration::ZERO)?;
    let read = move || loop {
        let burst = read_burst();
        let has_failed = burst.is_err();
        let is_empty = burst.as_ref().is_ok_and(Vec::is_empty);
        if !is_empty && (!deliver(burst) || has_failed) {
            break;
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

/// Waits for input, and returns all that has arrived together.
fn read_burst() -> io::Result<Vec<Input>> {
    let mut burst = Vec::new();
    loop {
        match translate(event::read()?) {
            Some(Input::Key(Key::Esc)) => burst.extend(after_escape()?),
            input => burst.extend(input),
        }
        if burst.len() >= MAX_BURST || !event::poll(BURST_TIMEOUT)? {
            return Ok(burst);
        }
    }
}

/// Puts together an arrow key that crossterm has read as Esc, `[` and `A`, as it does on a slow
/// line.
fn after_escape() -> io::Result<Vec<Input>> {
    let next = || -> io::Result<Option<Input>> {
        Ok(if event::poll(ESCAPE_TIMEOUT)? { translate(event::read()?) } else { None })
    };
    match next()? {
        Some(Input::Key(Key::Char('[' | 'O'))) => {}
        other => return Ok([Input::Key(Key::Esc)].into_iter().chain(other).collect()),
    }
    loop {
        let arrow = match next()? {
            Some(Input::Key(Key::Char('0'..='?'))) => continue,
            Some(Input::Key(Key::Char('A'))) => Some(Input::Up),
            Some(Input::Key(Key::Char('B'))) => Some(Input::Down),
            Some(Input::Key(Key::Char('C'))) => Some(Input::Key(Key::Right)),
            Some(Input::Key(Key::Char('D'))) => Some(Input::Key(Key::Left)),
            Some(Input::Key(Key::Char(_))) => None,
            other => other,
        };
        return Ok(arrow.into_iter().collect());
    }
}

fn translate(event: Event) -> Option<Input> {
    match event {
        // Windows reports releases too.
        Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Some(Input::Click { x: mouse.column, y: mouse.row })
            }
            MouseEventKind::ScrollUp => Some(Input::Wheel { down: false }),
            MouseEventKind::ScrollDown => Some(Input::Wheel { down: true }),
            _ => None,
        },
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::Resize(..) => Some(Input::Refresh),
        _ => None,
    }
}

fn translate_key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Input> {
    // Windows reports AltGr, which types ordinary characters, as Ctrl and Alt together.
    let is_control = modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(match code {
        KeyCode::Char(c) if is_control => match c {
            'c' => Input::Interrupt,
            'd' => Input::Quit,
            'h' => Input::Backspace,
            'j' => Input::Key(Key::Enter),
            'l' => Input::Refresh,
            'u' => Input::ClearLine,
            'z' => Input::Suspend,
            _ => return None,
        },
        KeyCode::Char(c) => Input::Key(Key::Char(c)),
        KeyCode::Enter => Input::Key(Key::Enter),
        KeyCode::Esc => Input::Key(Key::Esc),
        KeyCode::Left => Input::Key(Key::Left),
        KeyCode::Right => Input::Key(Key::Right),
        KeyCode::Up => Input::Up,
        KeyCode::Down => Input::Down,
        KeyCode::Tab | KeyCode::BackTab => Input::Tab { forward: code == KeyCode::Tab },
        KeyCode::PageUp | KeyCode::PageDown => Input::Page { down: code == KeyCode::PageDown },
        KeyCode::Home => Input::Home,
        KeyCode::End => Input::End,
        KeyCode::Backspace => Input::Backspace,
        KeyCode::Delete => Input::Delete,
        _ => return None,
    })
}
