//! The full-screen front end. Its loop sleeps until something happens, and the engine works on
//! another thread, so that a long search never freezes the screen.

mod body;
mod canvas;
mod edit;
mod input;
mod layout;
mod parts;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod window;

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use self::input::Input;
use self::terminal::Terminal;
use self::theme::Theme;
use self::window::{Response, Window};
use super::plain::{self, Console, report_error};
use crate::engine::{Action, Address, Key, Layout, Part, Phase, Puzzle, Seed, Tone};
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::rules::Limits;
use crate::text::numbers::joined;
use crate::ui::wants_no_colour;

pub fn run(site: &mut Site, start: Address, console: &Console) -> Result<()> {
    let result =
        Screen::open(site.context.limits.clone()).and_then(|screen| screen.run(site, start));
    site.controller.leave(&mut site.context);
    site.context.flush(Duration::MAX);
    for warning in &site.context.warnings {
        report_error(&warning.text);
    }
    result?;
    print_closing_lines(site, console)
}

/// Prints the lines that stay in the terminal after the full screen has closed.
fn print_closing_lines(site: &mut Site, console: &Console) -> Result<()> {
    if let Some(pack) = site.context.packs.last().cloned() {
        return plain::print_result(&pack, &site.context, console);
    }
    let mut replay = None;
    let is_on_map = matches!(site.address(), Address::Map(_));
    if let Some(session) = site.controller.last_played(!is_on_map, &site.context) {
        let context = &site.context;
        let puzzle = session.attempt.puzzle.clone();
        console.line(&if session.is_over() {
            joined(session.conclusion().iter().map(|message| &message.text), " ")
        } else {
            plain::left_unfinished(session, context)
        })?;
        plain::print_review(session, context, console)?;
        replay = Some(match puzzle.date() {
            // A daily game goes by its day, and its seed would give an unfinished one away.
            Some(_) if !session.is_over() => puzzle.command(),
            Some(date) => Puzzle { seed: Some(Seed::Late(date)), ..puzzle }.command(),
            None => puzzle.replay_command(),
        });
    }
    for line in site.share_lines.iter().flat_map(|text| text.lines()) {
        console.line(line)?;
    }
    if let Some(replay) = replay {
        console.line(&format!("Replay it: {replay:#}"))?;
    }
    for line in site.copied.as_deref().unwrap_or_default().lines() {
        console.line(line)?;
    }
    Ok(())
}

/// The pause before the computer's move.
const REPLY_PAUSE: Duration = Duration::from_millis(330);

/// How long the engine works before the screen says so, and how often the spinner then turns.
const TICK: Duration = Duration::from_millis(120);
const SPINNER: [char; 4] = ['◐', '◓', '◑', '◒'];

const CLOCK_TICK: Duration = Duration::from_millis(250);

/// A page that shows today is opened again this often. One timer for midnight would not do, since
/// timers stand still while a laptop sleeps.
const DAY_TICK: Duration = Duration::from_secs(20);

const DOUBLE_ENTER: Duration = Duration::from_millis(400);

/// Keys that follow each other faster than this come from a paste.
const PASTE_GAP: Duration = Duration::from_millis(40);

enum Wakeup {
    Input(io::Result<Vec<Input>>),
    Continued,
    EngineDone,
}

struct Screen {
    terminal: Terminal,
    window: Window,
    events: Receiver<Wakeup>,
    sender: Sender<Wakeup>,
    /// Input that has arrived and waits its turn.
    pending: VecDeque<Input>,
    limits: Limits,
    /// How many of the context's warnings have left the screen. The context keeps them all for
    /// stderr.
    old_warnings: usize,
    /// When Enter was pressed, if it was the last key.
    last_enter: Option<Instant>,
}

impl Screen {
    fn open(limits: Limits) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let (for_signals, for_input) = (sender.clone(), sender.clone());
        terminal::watch(move || drop(for_signals.send(Wakeup::Continued)))?;
        let terminal = Terminal::open()?;
        input::spawn(move |burst| for_input.send(Wakeup::Input(burst)).is_ok())?;
        let window = Window::new(Theme { has_colour: !wants_no_colour() });
        Ok(Self {
            terminal,
            window,
            events,
            sender,
            pending: VecDeque::new(),
            limits,
            old_warnings: 0,
            last_enter: None,
        })
    }

    fn run(mut self, site: &mut Site, start: Address) -> Result<()> {
        let open = |site: &mut Site| site.visit(Address::Home).and_then(|()| site.visit(start));
        match self.work(site, open)? {
            Err(Error::Cancelled) => {
                self.window.notify(Tone::Refusal.message("The search was cancelled."))
            }
            started => started?,
        }
        loop {
            self.terminal.draw(&mut self.window)?;
            let action = if self.window.view().phase == Phase::AwaitingReply {
                self.pause_before_reply()?;
                Action::Reply
            } else {
                let Some(input) = self.next_input(self.next_refresh())? else {
                    self.work(site, |site| site.visit(site.address().clone()))??;
                    continue;
                };
                if self.is_double_enter(&input) {
                    continue;
                }
                match self.window.respond(&input) {
                    Response::Redraw => continue,
                    Response::Act(action) => {
                        self.old_warnings = site.context.warnings.len();
                        action
                    }
                    Response::Quit => return Ok(()),
                }
            };
            let is_move = matches!(
                action,
                Action::Line(_) | Action::Type(_) | Action::Spell(_) | Action::Reply
            );
            let is_copy = action == Action::Copy;
            self.work(site, |site| site.handle(action))?;
            if let Some(text) = site.copied.as_ref().filter(|_| is_copy) {
                self.window.replace_messages(self.terminal.copy(text));
            }
            if is_move && self.window.view().phase == Phase::GameOver {
                self.drop_rest_of_paste()?;
            }
        }
    }

    /// Returns when to open the page again, if it changes with the time.
    fn next_refresh(&self) -> Option<Instant> {
        let view = self.window.view();
        let has_clock = view.parts().any(|part| matches!(part, Part::Clock(_)));
        let tick = has_clock.then_some(CLOCK_TICK).or(view.shows_today.then_some(DAY_TICK));
        tick.map(|tick| Instant::now() + tick)
    }

    /// Whether this is a second Enter that would skip the result or the offer which the first has brought up.
    fn is_double_enter(&mut self, input: &Input) -> bool {
        let is_enter = *input == Input::Key(Key::Enter);
        let last = std::mem::replace(&mut self.last_enter, is_enter.then(Instant::now));
        let is_soon = last.is_some_and(|last| last.elapsed() < DOUBLE_ENTER);
        let view = self.window.view();
        is_enter && is_soon && view.layout == Layout::Game && view.action_of(Key::Enter).is_some()
    }

    /// Pauses until the time is up or a key is pressed. A key that makes a move still makes it
    /// afterwards.
    fn pause_before_reply(&mut self) -> Result<()> {
        match self.next_input(Some(Instant::now() + REPLY_PAUSE))? {
            None | Some(Input::Key(Key::Enter | Key::Char(' ')) | Input::Click { .. }) => {}
            Some(input) => self.pending.push_front(input),
        }
        Ok(())
    }

    /// Drops the keys that are left of a paste at the end of a game, so that they do not start the
    /// next. Where a terminal does not mark pastes, one arrives as a burst of keys.
    fn drop_rest_of_paste(&mut self) -> Result<()> {
        self.receive(Some(Instant::now()))?;
        let mut quit = None;
        while !self.pending.is_empty() {
            quit = self.pending.drain(..).find(Input::is_quit).or(quit);
            self.receive(Some(Instant::now() + PASTE_GAP))?;
        }
        self.pending.extend(quit);
        Ok(())
    }

    /// Runs `job`, and shows the view that follows. If it takes long, a key cancels it.
    fn work<T: Send>(
        &mut self,
        site: &mut Site,
        job: impl FnOnce(&mut Site) -> T + Send,
    ) -> Result<T> {
        let done = self.sender.clone();
        let (value, mut view) = thread::scope(|scope| -> Result<_> {
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let result = (job(site), site.view());
                let _ = done.send(Wakeup::EngineDone);
                result
            })?;
            self.await_engine().inspect_err(|_| self.limits.set_cancelled(true))?;
            Ok(worker.join().expect("a panic ends the program"))
        })?;
        self.limits.set_cancelled(false);
        view.messages.extend_from_slice(&site.context.warnings[self.old_warnings..]);
        self.window.show(view);
        Ok(value)
    }

    fn await_engine(&mut self) -> Result<()> {
        for (ticks, spinner) in SPINNER.into_iter().cycle().enumerate() {
            let deadline = Instant::now() + TICK;
            while Instant::now() < deadline {
                // Keys from before the screen said that it was thinking are typed ahead.
                let typed_ahead = self.pending.len();
                if self.receive(Some(deadline))? {
                    return Ok(());
                }
                let is_interrupted =
                    self.pending.len() > typed_ahead || self.pending.iter().any(Input::is_quit);
                if ticks > 0 && is_interrupted {
                    self.limits.set_cancelled(true);
                    self.pending.retain(Input::is_quit);
                }
            }
            self.window
                .notify(Tone::Hint.message(format!("{spinner} Thinking... any key cancels.")));
            self.terminal.draw(&mut self.window)?;
        }
        Ok(())
    }

    fn next_input(&mut self, deadline: Option<Instant>) -> Result<Option<Input>> {
        while self.pending.is_empty() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            self.receive(deadline)?;
        }
        Ok(self.pending.pop_front())
    }

    /// Waits for one event, and returns whether it was the engine finishing. The keys that control
    /// the terminal act here, whatever else is going on.
    fn receive(&mut self, deadline: Option<Instant>) -> Result<bool> {
        let event = match deadline {
            Some(at) => self.events.recv_timeout(at.saturating_duration_since(Instant::now())).ok(),
            None => self.events.recv().ok(),
        };
        match event {
            Some(Wakeup::Input(burst)) => {
                for input in burst? {
                    match input {
                        Input::Interrupt => terminal::interrupt(),
                        Input::Suspend => terminal::suspend(),
                        Input::Refresh => {
                            self.terminal.clear()?;
                            self.terminal.draw(&mut self.window)?;
                        }
                        input => self.pending.push_back(input),
                    }
                }
            }
            Some(Wakeup::Continued) => {
                self.terminal.retake()?;
                self.terminal.draw(&mut self.window)?;
            }
            Some(Wakeup::EngineDone) => return Ok(true),
            None => {}
        }
        Ok(false)
    }
}
