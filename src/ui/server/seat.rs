//! Each browser's engine, and the forms that it posts.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::task::spawn_blocking;

use super::Refusal;
use crate::engine::{Action, Engine, GAME_LOCATION, MAX_VALUE_CHARS, Part, Phase, Tone, View};
use crate::rules::Limits;

pub const MAX_PLAYERS: usize = 200;

/// A twentieth of the terminal's limit, since all players share one process's memory.
const MAX_POSITIONS: usize = 500_000;

/// The game of a player who is dropped is in the score file, and is resumed from there.
const MAX_IDLE: Duration = Duration::from_secs(30 * 60);

/// A move that has been answered should outlast a kill, but a slow disk must not hold it up.
const MAX_SAVE_WAIT: Duration = Duration::from_millis(50);

pub type Fields = HashMap<String, String>;

pub struct Seat {
    pub engine: Engine,
    /// Changes with every post to the game. A move from a page with another was made already, or
    /// was meant for another position.
    pub turn: u64,
    /// For a pupil, the number of the round in the engine.
    pub round: usize,
    was_stale: bool,
}

impl Seat {
    pub fn new(engine: Engine) -> Self {
        let mut seat =
            Self { engine, turn: rand::random::<u32>().into(), round: 0, was_stale: false };
        seat.let_computer_reply();
        seat
    }

    pub fn visit(&mut self, location: &str) {
        self.engine.visit(location);
        self.let_computer_reply();
    }

    /// Does what a form of the page in view asks for, if `allows` it.
    pub fn submit(
        &mut self,
        form: &Fields,
        allows: impl Fn(&Action) -> bool,
    ) -> Result<(), Refusal> {
        let is_game = |engine: &Engine| engine.location() == GAME_LOCATION;
        self.was_stale = is_game(&self.engine) && form.get("turn") != Some(&self.turn.to_string());
        if self.was_stale {
            return Ok(());
        }
        let action = match (form.get("do"), form.get("line")) {
            (Some(action), _) => {
                Some(serde_json::from_str(action).map_err(|_| Refusal::Malformed)?)
            }
            (None, line) => line.map(|line| Action::Line(line.trim().to_owned())),
        };
        if form.values().any(|value| value.chars().count() > MAX_VALUE_CHARS) {
            return Err(Refusal::LongValue);
        }
        let changes = changed_fields(&self.engine.view(), form);
        for action in changes.into_iter().chain(action).filter(allows) {
            self.engine.handle(action);
        }
        self.let_computer_reply();
        self.turn += u64::from(is_game(&self.engine));
        self.engine.context_mut().score_file().iter().for_each(|file| file.wait(MAX_SAVE_WAIT));
        Ok(())
    }

    fn let_computer_reply(&mut self) {
        if self.engine.view().phase == Phase::AwaitingReply {
            self.engine.handle(Action::Reply);
        }
    }

    pub fn view(&mut self) -> View {
        let mut view = self.engine.view();
        if std::mem::take(&mut self.was_stale) {
            let text = "That page was out of date, so nothing was done. This is the game now.";
            view.messages.push(Tone::Refusal.message(text));
        }
        view
    }
}

fn changed_fields(view: &View, form: &Fields) -> Vec<Action> {
    let fields = view.parts().flat_map(|part| match part {
        Part::Fields(fields) => &fields[..],
        _ => &[],
    });
    let change = |(index, old): (usize, &String)| {
        let value =
            form.get(&crate::ui::html::field_name(index)).filter(|new| *new != old)?.clone();
        Some(Action::SetField { index, value })
    };
    fields.map(|field| &field.value).enumerate().filter_map(change).collect()
}

#[derive(Default)]
pub struct Seats(Mutex<HashMap<String, Entry>>);

#[derive(Clone)]
struct Entry {
    seat: Arc<tokio::sync::Mutex<Option<Seat>>>,
    limits: Limits,
    last_used: Instant,
}

impl Seats {
    /// Runs `work` on a thread of its own, so that a search delays no other player. The seat is
    /// empty at first, and an engine for it must use the limits that are given.
    pub async fn with<T: Send + 'static>(
        &self,
        token: String,
        work: impl FnOnce(&mut Option<Seat>, Limits) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let Entry { seat, limits, .. } = self.entry(token, Instant::now())?;
        let mut seat = seat.lock_owned().await;
        run_blocking(limits, move |limits| work(&mut seat, limits)).await
    }

    fn entry(&self, token: String, now: Instant) -> Result<Entry, Refusal> {
        let mut seats = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if seats.len() >= MAX_PLAYERS && !seats.contains_key(&token) {
            return Err(Refusal::Full);
        }
        let new = || Entry { seat: Arc::default(), limits: new_limits(), last_used: now };
        let entry = seats.entry(token).or_insert_with(new);
        entry.last_used = now;
        Ok(entry.clone())
    }

    pub fn remove(&self, token: &str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(token);
    }

    pub fn drop_idle(&self, now: Instant) {
        let mut seats = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seats.retain(|_, entry| now.duration_since(entry.last_used) < MAX_IDLE);
    }
}

pub fn new_limits() -> Limits {
    Limits::new(MAX_POSITIONS)
}

/// If the request is given up, so is the search that `work` is in.
pub async fn run_blocking<T: Send + 'static>(
    limits: Limits,
    work: impl FnOnce(Limits) -> T + Send + 'static,
) -> Result<T, Refusal> {
    struct CancelOnDrop(Option<Limits>);
    impl Drop for CancelOnDrop {
        fn drop(&mut self) {
            self.0.iter().for_each(|limits| limits.cancel(true));
        }
    }
    limits.cancel(false);
    let mut guard = CancelOnDrop(Some(limits.clone()));
    let value = spawn_blocking(move || work(limits)).await;
    guard.0 = None;
    value.map_err(|_| Refusal::Malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_idle_players_make_room_for_new_ones() {
        let (seats, start) = (Seats::default(), Instant::now());
        (0..MAX_PLAYERS).for_each(|number| _ = seats.entry(number.to_string(), start).unwrap());
        assert!(matches!(seats.entry("late".to_owned(), start), Err(Refusal::Full)));
        seats.entry("0".to_owned(), start + MAX_IDLE / 2).unwrap();
        seats.drop_idle(start + MAX_IDLE);
        assert_eq!(seats.0.lock().unwrap().keys().collect::<Vec<_>>(), ["0"]);
    }
}
