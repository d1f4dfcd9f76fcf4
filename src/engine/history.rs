//! The one way to ask what someone has played. It joins the store with what the store does not
//! hold: a guest's games, and changes that still wait for the disk.
//!
//! Trouble with the store never stops a game. The history then answers from memory alone.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{
    Assignment, Attempt, AttemptId, AttemptRow, GameCommand, Only, PackId, Query, Score, Take,
};
use crate::error::Result;
use crate::text::names::player_key;

/// Keeps attempts from one start of the program to the next.
pub trait Store: Send + Sync {
    /// Queues a change without waiting. It is retried until it is made; an error is the latest
    /// failure.
    fn queue(&self, change: Change) -> Result<()>;

    /// Waits for the queued changes, and returns whether they were all made in that time.
    fn flush(&self, timeout: Duration) -> Result<bool>;

    fn rows(&self, query: Query, take: Take) -> Result<Vec<AttemptRow>>;

    /// Returns the stored row of an attempt, if another window has got further with it. It never
    /// waits, and returns `None` while the store is busy.
    fn row_ahead_of(&self, attempt: &Attempt) -> Option<AttemptRow>;

    /// Visits each finished attempt, oldest first, in memory that does not grow with their number.
    fn each_result(&self, query: Query, visit: &mut dyn FnMut(GameResult)) -> Result<()>;

    /// Returns the `Puzzle::answer_key` of each answer that the player has been shown.
    fn answers_seen(&self, player: &str) -> Result<Vec<String>>;

    /// Returns those of these setups that the player has won.
    fn won_among(&self, player: &str, setups: &[GameCommand]) -> Result<Vec<GameCommand>>;

    /// Returns the name of everyone who has played outside a class, in alphabetical order.
    fn players(&self) -> Result<Vec<String>>;

    /// Returns a stored pack's id, and its text in the format of a pack file. The id that its codes
    /// carry finds it too.
    fn pack(&self, id: PackId) -> Result<Option<(PackId, String)>>;
}

pub enum Change {
    Attempt(Box<AttemptRow>),
    /// The time of an unfinished attempt has grown, and nothing else.
    Time {
        id: AttemptId,
        seconds: u32,
    },
    /// The difficulty of an attempt's puzzle has been worked out.
    Difficulty {
        id: AttemptId,
        difficulty: f64,
    },
    Pack(Assignment),
    AnswerSeen {
        player: String,
        game: &'static str,
        answer: String,
    },
    Rename {
        from: String,
        to: String,
    },
}

/// What a score board needs to know of a finished attempt.
pub struct GameResult<'a> {
    pub board: &'a str,
    pub player: &'a str,
    pub is_won: bool,
    pub is_ranked: bool,
    pub score: Option<Score>,
}

/// Every attempt that has been made. Clones share one history, and the default has no store.
#[derive(Clone, Default)]
pub struct History {
    store: Option<Arc<dyn Store>>,
    /// A class has all its attempts in memory, and only writes to the store.
    is_all_in_memory: bool,
    memory: Arc<Mutex<Memory>>,
}

#[derive(Default)]
struct Memory {
    /// The row that was recorded last comes last.
    rows: Vec<HeldRow>,
    /// The answers that have been shown, under each player's key. Each says whether it is stored.
    answers_seen: HashMap<String, HashMap<String, bool>>,
    /// The first thing that went wrong with the store.
    trouble: Option<String>,
}

struct HeldRow {
    player_key: String,
    by_guest: bool,
    row: AttemptRow,
}

impl History {
    pub fn new(store: impl Store + 'static) -> Self {
        Self { store: Some(Arc::new(store)), ..Self::default() }
    }

    /// Makes the history of a class. It never reads its store, so no pupil waits to read a locked file.
    pub fn of_class(store: impl Store + 'static) -> Self {
        Self { is_all_in_memory: true, ..Self::new(store) }
    }

    /// Reads what the store holds of a class and its pupils into memory.
    pub fn load_class(&self, class: u32, pupils: impl Iterator<Item = String>) -> Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        let rows = store.rows(Query { class: Some(class), ..Query::default() }, Take::All)?;
        let mut memory = self.memory();
        memory.rows = rows.into_iter().map(|row| HeldRow::new(row, false)).collect();
        for pupil in pupils {
            memory.answers_seen.insert(
                player_key(&pupil),
                store.answers_seen(&pupil)?.into_iter().map(|answer| (answer, true)).collect(),
            );
        }
        Ok(())
    }

    /// Returns the matching attempts, oldest first.
    pub fn rows(&self, query: Query) -> Vec<AttemptRow> {
        self.joined(query, Take::All)
    }

    /// Returns all the matching attempts or about `count` of them, in no order.
    pub fn sample(&self, query: Query, count: u32) -> Vec<AttemptRow> {
        self.joined(query, Take::Any(count))
    }

    /// Returns the latest `count` of the matching attempts, oldest first.
    pub fn latest(&self, query: Query, count: usize) -> Vec<AttemptRow> {
        let mut rows = self.joined(query, Take::Latest { skip: 0, count: count as u32 });
        rows.split_off(rows.len().saturating_sub(count))
    }

    /// Returns the index of the first setup that the player has not won. It takes no longer with a
    /// longer history.
    pub fn first_unwon(&self, player: &str, setups: &[GameCommand]) -> Option<usize> {
        let held = Query { player: Some(player), ..Query::default() }.only(Only::Won).matcher();
        let mut won = self.read(|store| store.won_among(player, setups));
        let memory = self.memory();
        let unstored = memory.rows.iter().filter(|it| held(&it.player_key, &it.row));
        won.extend(unstored.map(|it| it.row.setup.clone()));
        setups.iter().position(|setup| !won.contains(setup))
    }

    /// Stores the difficulty of an attempt's puzzle, so that it need not be worked out again.
    pub fn cache_difficulty(&self, id: AttemptId, difficulty: f64) {
        self.write(Change::Difficulty { id, difficulty });
    }

    pub fn has(&self, query: Query) -> bool {
        !self.sample(query, 1).is_empty()
    }

    pub fn row(&self, id: AttemptId) -> Option<AttemptRow> {
        self.rows(Query { id: Some(id), ..Query::default() }).pop()
    }

    fn joined(&self, query: Query, take: Take) -> Vec<AttemptRow> {
        // What has reached the store is read from there, since another window may have changed it.
        self.flush(Duration::ZERO);
        let mut rows = match query.by_guest {
            Some(true) => Vec::new(),
            _ => self.read(|store| store.rows(query, take)),
        };
        if let Take::Latest { .. } = take {
            rows.reverse();
        }
        let (matches, mut unstored) = (query.matcher(), Vec::new());
        for HeldRow { player_key, by_guest, row } in &self.memory().rows {
            if query.by_guest.is_some_and(|wanted| wanted != *by_guest) {
                continue;
            }
            match rows.iter().position(|stored| stored.id == row.id) {
                // The store has it already, or another window has got further with it.
                Some(index) if !row.continues(&rows[index]) => continue,
                Some(index) => _ = rows.remove(index),
                None => {}
            }
            unstored.extend(matches(player_key, row).then(|| row.clone()));
        }
        rows.extend(unstored);
        rows
    }

    /// Returns the stored row of an attempt if another window has got further, and never waits.
    pub(super) fn row_ahead_of(&self, attempt: &Attempt) -> Option<AttemptRow> {
        self.readable_store()?.row_ahead_of(attempt)
    }

    /// Returns only the attempts that are stored. A list of scores must fail rather than seem empty.
    pub fn stored(&self, query: Query, take: Take) -> Result<Vec<AttemptRow>> {
        self.readable_store().map_or(Ok(Vec::new()), |store| store.rows(query, take))
    }

    /// Visits each finished attempt that is stored, oldest first.
    pub fn each_result(&self, query: Query, mut visit: impl FnMut(GameResult)) -> Result<()> {
        self.readable_store().map_or(Ok(()), |store| store.each_result(query, &mut visit))
    }

    pub fn has_seen(&self, player: &str, answer: &str) -> bool {
        let has_it = |answers: &HashMap<_, _>| answers.contains_key(answer);
        let is_in_memory = self.memory().answers_seen.get(&player_key(player)).is_some_and(has_it);
        is_in_memory || self.read(|store| store.answers_seen(player)).iter().any(|it| it == answer)
    }

    pub fn players(&self) -> Vec<String> {
        self.read(|store| store.players())
    }

    pub fn pack(&self, id: PackId) -> Option<(PackId, String)> {
        self.read(|store| store.pack(id))
    }

    /// Puts the row in place of any earlier one of its attempt.
    pub(super) fn record(&self, mut row: AttemptRow, by_guest: bool) {
        let mut memory = self.memory();
        if let Some(index) = memory.rows.iter().position(|held| held.row.id == row.id) {
            row.carry_over(memory.rows.remove(index).row);
        }
        memory.rows.push(HeldRow::new(row.clone(), by_guest));
        drop(memory);
        if !by_guest {
            self.write(Change::Attempt(Box::new(row)));
        }
    }

    /// Records the time that has been spent on an attempt, if the history still holds that.
    pub(super) fn record_time(&self, attempt: &Attempt, by_guest: bool) {
        let Attempt { id, seconds, .. } = *attempt;
        if let Some(held) = self.memory().rows.iter_mut().find(|held| held.row.id == id) {
            held.row.seconds = seconds;
        }
        if !by_guest {
            self.write(Change::Time { id, seconds });
        }
    }

    pub(super) fn see_answer(
        &self,
        player: &str,
        game: &'static str,
        answer: String,
        is_guest: bool,
    ) {
        let mut memory = self.memory();
        let answers = memory.answers_seen.entry(player_key(player)).or_default();
        let is_stored = answers.entry(answer.clone()).or_default();
        if !is_guest && !std::mem::replace(is_stored, true) {
            drop(memory);
            self.write(Change::AnswerSeen { player: player.to_owned(), game, answer });
        }
    }

    /// Moves all that was played under one name to another.
    pub fn rename(&self, from: &str, to: &str) {
        self.write(Change::Rename { from: from.to_owned(), to: to.to_owned() });
        let (old_key, new_key) = (player_key(from), player_key(to));
        let mut memory = self.memory();
        for held in memory.rows.iter_mut().filter(|held| held.player_key == old_key) {
            held.player_key.clone_from(&new_key);
            to.clone_into(&mut held.row.player);
        }
        let answers = memory.answers_seen.remove(&old_key).unwrap_or_default();
        memory.answers_seen.entry(new_key).or_default().extend(answers);
    }

    pub(super) fn write(&self, change: Change) {
        if let Some(store) = &self.store {
            self.or_record_trouble(store.queue(change));
        }
    }

    /// Waits for the changes so far, and returns whether they were all stored in that time.
    pub fn flush(&self, timeout: Duration) -> bool {
        let is_stored =
            self.store.as_ref().is_some_and(|it| self.or_record_trouble(it.flush(timeout)));
        if is_stored && !self.is_all_in_memory {
            self.memory().rows.retain(|held| held.by_guest);
        }
        is_stored
    }

    /// Returns why the store could not be used. A class tells its teacher, and not its pupils.
    pub fn trouble(&self) -> Option<String> {
        self.memory().trouble.clone().filter(|_| !self.is_all_in_memory)
    }

    fn readable_store(&self) -> Option<&dyn Store> {
        self.store.as_deref().filter(|_| !self.is_all_in_memory)
    }

    fn read<T: Default>(&self, ask: impl FnOnce(&dyn Store) -> Result<T>) -> T {
        self.readable_store().map(|store| self.or_record_trouble(ask(store))).unwrap_or_default()
    }

    fn or_record_trouble<T: Default>(&self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.memory().trouble.get_or_insert(error.to_string());
            T::default()
        })
    }

    /// Locks the memory, even if it is poisoned: a panic in one pupil's request must not stop the
    /// others.
    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl HeldRow {
    fn new(row: AttemptRow, by_guest: bool) -> Self {
        Self { player_key: player_key(&row.player), by_guest, row }
    }
}
