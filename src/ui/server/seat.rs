//! Each browser's way through the pages, and the forms that it posts.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::task::spawn_blocking;

use super::Refusal;
use crate::engine::{Action, Address, MAX_VALUE_CHARS, Phase, Tone, Try, TryId, View};
use crate::pages::Site;
use crate::rules::Limits;
use crate::text::names::player_key;
use crate::ui::html::field_name;

pub const MAX_PLAYERS: usize = 200;

/// A twentieth of the terminal's limit, since all players share one process's memory.
const MAX_POSITIONS: usize = 500_000;

/// The game of a player who is dropped is in the score file, and is resumed from there.
const MAX_IDLE: Duration = Duration::from_secs(30 * 60);

/// A move that has been answered should outlast a kill, but a slow disk must not hold it up.
const MAX_SAVE_WAIT: Duration = Duration::from_millis(50);

pub type Fields = HashMap<String, String>;

/// What a page's forms are good for. It holds after a restart of the server too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    page: u64,
    /// Of the player and, in a game, of its position. It holds no seed, which may be a secret.
    pub state: u64,
    pub id: Option<TryId>,
}

impl Ticket {
    pub fn of(site: &Site) -> Self {
        fn hash(value: impl Hash) -> u64 {
            BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
        }
        let id = site.address().try_id();
        let position = id.and_then(|id| site.open_game(id)).map(|open| {
            let Try { puzzle, events, outcome, .. } = &open.session.attempt;
            (puzzle.setup(), events.iter().map(ToString::to_string).collect::<Vec<_>>(), outcome)
        });
        // A game that is resumed may have equal tiles in other places.
        let tiles = id.map(|_| site.view().tiles().map(|it| it.label.clone()).collect::<Vec<_>>());
        let state = hash((player_key(site.context.player()), position, tiles));
        Self { page: hash(site.address().page()), state, id }
    }

    pub fn read(text: &str) -> Option<Self> {
        let [page, state, id] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
        Some(Self { page: page.parse().ok()?, state: state.parse().ok()?, id: id.parse().ok() })
    }

    /// A link to a puzzle names no try, but the page that it led to does.
    pub fn pin(self, address: Address) -> Address {
        match address {
            Address::Play { launch, id, pending } => {
                Address::Play { launch, id: self.id.or(id), pending }
            }
            Address::Help(page) => Address::Help(Box::new(self.pin(*page))),
            other => other,
        }
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let id = self.id.map(|id| id.to_string()).unwrap_or_default();
        write!(f, "{}-{}-{id}", self.page, self.state)
    }
}

pub struct Seat {
    pub site: Site,
    /// For a pupil, the number of the round that is open.
    pub round: usize,
    /// Whether the last form was out of date, and no page has said so yet.
    pub was_stale: bool,
    /// What the script called the last post that was carried out.
    last_post: Option<String>,
}

impl Seat {
    pub fn new(site: Site) -> Self {
        let mut seat = Self { site, round: 0, was_stale: false, last_post: None };
        seat.let_computer_reply();
        seat
    }

    pub fn visit(&mut self, address: Address) -> Result<(), Refusal> {
        self.site.visit(address).map_err(|error| Refusal::of(&error, &self.site.context))?;
        self.let_computer_reply();
        // A game may have been dealt.
        self.site.context.flush(MAX_SAVE_WAIT);
        Ok(())
    }

    /// Whether the form is the last one again, which a script sends if it gets no answer.
    pub fn has_answered(&self, form: &Fields) -> bool {
        self.last_post.is_some() && self.last_post.as_ref() == form.get("post")
    }

    /// Does what a form of the page in view asks for, as far as it is allowed.
    pub fn submit(
        &mut self,
        form: &Fields,
        is_current: bool,
        allows: impl Fn(&Action) -> bool,
    ) -> Result<(), Refusal> {
        self.was_stale = !is_current;
        if self.was_stale {
            return Ok(());
        }
        let action = match form.get("do") {
            Some(json) => {
                let value = serde_json::from_str(json).map_err(|_| Refusal::Malformed)?;
                // A page of another version may send an action that this one does not have.
                serde_json::from_value(value).ok()
            }
            None => form.get("line").map(|line| Action::Line(line.trim().to_owned())),
        };
        if form.iter().any(|(name, value)| name != "do" && value.chars().count() > MAX_VALUE_CHARS)
        {
            return Err(Refusal::LongValue);
        }
        let mut actions = Vec::new();
        for (index, field) in self.site.view().fields().iter().enumerate() {
            if let Some(value) = form.get(&field_name(index)).filter(|new| **new != field.value) {
                actions.push(Action::SetField { name: field.name.clone(), value: value.clone() });
            }
        }
        for action in actions.into_iter().chain(action).filter(allows) {
            self.site.handle(action);
        }
        self.let_computer_reply();
        self.site.context.flush(MAX_SAVE_WAIT);
        // A search that was given up with its request is still to be made.
        let is_done = !self.site.context.limits.is_cancelled();
        self.last_post = form.get("post").filter(|_| is_done).cloned();
        Ok(())
    }

    fn let_computer_reply(&mut self) {
        if self.site.view().phase == Phase::AwaitingReply {
            self.site.handle(Action::Reply);
        }
    }

    pub fn view(&mut self) -> View {
        let mut view = self.site.view();
        if std::mem::take(&mut self.was_stale) {
            let text = "That page was out of date, so nothing was done. This is how things stand.";
            view.messages.push(Tone::Refusal.message(text));
        }
        view.messages.append(&mut self.site.context.warnings);
        view
    }
}

#[derive(Default)]
pub struct Seats(Mutex<HashMap<String, Booking>>);

#[derive(Clone)]
struct Booking {
    seat: Arc<tokio::sync::Mutex<Option<Seat>>>,
    limits: Limits,
    last_used: Instant,
    /// Whether its browser has sent the cookie back. A client that keeps none keeps no seat.
    is_claimed: bool,
}

impl Seats {
    /// Runs `work` on a thread of its own, so that a search delays no other player. The seat is
    /// empty at first, and a site for it must use the limits that are given.
    pub async fn with<T: Send + 'static>(
        &self,
        token: String,
        is_claimed: bool,
        work: impl FnOnce(&mut Option<Seat>, Limits) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let Booking { seat, limits, .. } = self.entry(token, is_claimed, Instant::now())?;
        let mut seat = seat.lock_owned().await;
        run_blocking(limits, move |limits| work(&mut seat, limits)).await
    }

    fn entry(&self, token: String, is_claimed: bool, now: Instant) -> Result<Booking, Refusal> {
        let mut seats = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if seats.len() >= MAX_PLAYERS && !seats.contains_key(&token) {
            let unclaimed = seats.iter().filter(|(_, entry)| !entry.is_claimed);
            let oldest = unclaimed.min_by_key(|(_, entry)| entry.last_used).ok_or(Refusal::Full)?;
            let oldest = oldest.0.clone();
            seats.remove(&oldest);
        }
        let new =
            || Booking { seat: Arc::default(), limits: new_limits(), last_used: now, is_claimed };
        let entry = seats.entry(token).or_insert_with(new);
        entry.last_used = now;
        entry.is_claimed = is_claimed;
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
    fn only_idle_players_and_clients_without_cookies_make_room_for_new_ones() {
        let (seats, start) = (Seats::default(), Instant::now());
        for number in 0..=MAX_PLAYERS {
            seats.entry(number.to_string(), number != 7, start).unwrap();
        }
        assert!(matches!(seats.entry("late".to_owned(), true, start), Err(Refusal::Full)));
        seats.entry("0".to_owned(), true, start + MAX_IDLE / 2).unwrap();
        seats.drop_idle(start + MAX_IDLE);
        assert_eq!(seats.0.lock().unwrap().keys().collect::<Vec<_>>(), ["0"]);
    }
}
