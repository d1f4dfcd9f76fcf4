//! The sessions of all browsers, and the threads that their requests run on.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::task::spawn_blocking;

use super::{MAX_PLAYERS, Refusal, lock};
use crate::rules::Limits;
use crate::teaching::packs::MAX_POSITIONS;
use crate::ui::browser::BrowserSession;

/// An idle session is dropped after this long. Its game is in the score file, and is resumed from
/// there.
const MAX_IDLE: Duration = Duration::from_secs(30 * 60);

#[derive(Default)]
pub struct BrowserSessions(Mutex<HashMap<String, Slot>>);

#[derive(Clone)]
struct Slot {
    session: Arc<tokio::sync::Mutex<Option<BrowserSession>>>,
    limits: Limits,
    last_used: Instant,
    /// Whether the browser has sent the cookie back. If not, its slot may go to another when the
    /// server is full.
    is_claimed: bool,
}

impl BrowserSessions {
    /// Runs `work` on a thread of its own, so that a search delays no other player. The session is
    /// `None` at first, and a site that is made for it must use the limits that `work` is given.
    pub async fn with<T: Send + 'static>(
        &self,
        token: String,
        is_claimed: bool,
        work: impl FnOnce(&mut Option<BrowserSession>, Limits) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let Slot { session, limits, .. } = self.entry(token, is_claimed, Instant::now())?;
        let mut session = session.lock_owned().await;
        let work = move |limits| {
            // A panic leaves the slot empty, and the session is made again from what is stored.
            let mut taken = session.take();
            let value = work(&mut taken, limits);
            *session = taken;
            value
        };
        run_cancellable(limits, work).await
    }

    fn entry(&self, token: String, is_claimed: bool, now: Instant) -> Result<Slot, Refusal> {
        let mut sessions = lock(&self.0);
        if sessions.len() >= MAX_PLAYERS && !sessions.contains_key(&token) {
            let unclaimed = sessions.iter().filter(|(_, entry)| !entry.is_claimed);
            let oldest = unclaimed.min_by_key(|(_, entry)| entry.last_used).ok_or(Refusal::Full)?;
            let oldest = oldest.0.clone();
            sessions.remove(&oldest);
        }
        let new =
            || Slot { session: Arc::default(), limits: new_limits(), last_used: now, is_claimed };
        let entry = sessions.entry(token).or_insert_with(new);
        entry.last_used = now;
        entry.is_claimed = is_claimed;
        Ok(entry.clone())
    }

    pub fn remove(&self, token: &str) {
        lock(&self.0).remove(token);
    }

    pub fn drop_idle(&self, now: Instant) {
        lock(&self.0).retain(|_, entry| now.duration_since(entry.last_used) < MAX_IDLE);
    }
}

/// Returns a twentieth of the terminal's limits, since all players share one process's memory.
pub fn new_limits() -> Limits {
    Limits::new(MAX_POSITIONS)
}

/// Runs `work` that needs no session on a blocking thread, with limits of its own.
pub async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce(Limits) -> T + Send + 'static,
) -> Result<T, Refusal> {
    run_cancellable(new_limits(), work).await
}

/// Runs `work` on a blocking thread. If the request is dropped, the search in `work` is cancelled.
async fn run_cancellable<T: Send + 'static>(
    limits: Limits,
    work: impl FnOnce(Limits) -> T + Send + 'static,
) -> Result<T, Refusal> {
    struct CancelOnDrop(Option<Limits>);
    impl Drop for CancelOnDrop {
        fn drop(&mut self) {
            if let Some(limits) = &self.0 {
                limits.set_cancelled(true);
            }
        }
    }
    limits.set_cancelled(false);
    let mut guard = CancelOnDrop(Some(limits.clone()));
    // With a box, tokio's task is not compiled again for each caller.
    let work: Box<dyn FnOnce() -> T + Send> = Box::new(move || work(limits));
    let value = spawn_blocking(work).await;
    guard.0 = None;
    value.map_err(|_| Refusal::Panicked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_costs_one_request() {
        let sessions = BrowserSessions::default();
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let ask = |has_bug: bool| {
            runtime.block_on(sessions.with("a".to_owned(), true, move |_, _| assert!(!has_bug)))
        };
        assert!(matches!([ask(true), ask(false)], [Err(Refusal::Panicked), Ok(())]));
    }

    #[test]
    fn only_idle_players_and_clients_without_cookies_make_room_for_new_ones() {
        let (sessions, start) = (BrowserSessions::default(), Instant::now());
        for number in 0..=MAX_PLAYERS {
            sessions.entry(number.to_string(), number != 7, start).unwrap();
        }
        assert!(matches!(sessions.entry("late".to_owned(), true, start), Err(Refusal::Full)));
        sessions.entry("0".to_owned(), true, start + MAX_IDLE / 2).unwrap();
        sessions.drop_idle(start + MAX_IDLE);
        assert_eq!(sessions.0.lock().unwrap().keys().collect::<Vec<_>>(), ["0"]);
    }
}
