//! A class: who has joined, the rounds that they play, and how each did.

mod gate;
mod pupil;
mod teacher;

use std::collections::{HashMap, HashSet};
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::gate::Gate;
pub use self::gate::{admit, admit_teacher, routes as gate_routes};
pub use self::pupil::routes as pupils_routes;
pub use self::teacher::routes as teachers_routes;
use super::seats::MAX_PLAYERS;
use super::{App, Refusal};
use crate::engine::{Placing, Puzzle, View, rank};
use crate::text::names::player_key;

pub struct Class {
    gate: Gate,
    /// Where pupils reach this server, as `host:port`. The likeliest comes first.
    hosts: Vec<String>,
    room: Mutex<Classroom>,
}

#[derive(Default)]
struct Classroom {
    /// In the order of joining.
    pupils: Vec<Pupil>,
    /// Kept so that a slip can be put right.
    last_removed: Option<Pupil>,
    /// The keys of all names ever given out, so that no pupil takes over another's saved game.
    names: HashSet<String>,
    /// The last one is on.
    rounds: Vec<Round>,
}

struct Pupil {
    token: String,
    name: String,
    /// How many rounds were over when the pupil joined.
    rounds_missed: usize,
}

struct Round {
    game: Arc<RoundGame>,
    is_trick_shown: bool,
    /// Each pupil's first try, by name, once it has come to an end.
    results: HashMap<String, Placing>,
}

struct RoundGame {
    /// Counted from 1.
    number: usize,
    title: String,
    seed: u64,
    puzzle: Puzzle,
    /// Whether pupils may take hints and give up, which both give the answer away.
    allows_help: bool,
    /// The game at its start, and then with its trick.
    start: View,
    lesson: View,
}

impl Class {
    pub fn new(addresses: &[Ipv4Addr], port: u16) -> Self {
        let addresses = if addresses.is_empty() { &[Ipv4Addr::LOCALHOST] } else { addresses };
        let hosts = addresses.iter().map(|address| format!("{address}:{port}")).collect();
        Self { gate: Gate::new(), hosts, room: Mutex::default() }
    }

    pub fn join_link(&self) -> String {
        format!("http://{}/join/{}", self.hosts[0], self.gate.code)
    }

    pub fn teachers_path(&self) -> String {
        format!("teacher/{}", self.gate.secret)
    }

    fn of(app: &App) -> Result<&Self, Refusal> {
        app.class.as_ref().ok_or(Refusal::NotShared)
    }

    fn room(&self) -> MutexGuard<'_, Classroom> {
        self.room.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Classroom {
    /// A name that is taken gets a number. Joining twice with one token is joining once.
    fn join(&mut self, name: &str, token: &str) -> Result<(), Refusal> {
        if self.name_of(token).is_some() {
            return Ok(());
        }
        if self.pupils.len() >= MAX_PLAYERS {
            return Err(Refusal::Full);
        }
        let (mut unique, mut number) = (name.to_owned(), 1);
        while !self.names.insert(player_key(&unique)) {
            number += 1;
            unique = format!("{name} {number}");
        }
        let rounds_missed = self.rounds.len().saturating_sub(1);
        self.pupils.push(Pupil { token: token.to_owned(), name: unique, rounds_missed });
        Ok(())
    }

    fn name_of(&self, token: &str) -> Option<String> {
        self.pupils.iter().find(|pupil| pupil.token == token).map(|pupil| pupil.name.clone())
    }

    /// Of the pupils who are still in the class.
    fn placings(&self, round: &Round) -> Vec<Placing> {
        let present = self.pupils.iter().filter(|pupil| pupil.rounds_missed < round.game.number);
        let placing = |Pupil { name, .. }: &Pupil| {
            round.results.get(name).cloned().unwrap_or_else(|| Placing::unfinished(name.clone()))
        };
        rank(present.map(placing).collect())
    }

    /// Changes whenever every page of the class must be drawn anew.
    fn version(&self) -> String {
        let is_shown = self.rounds.last().is_some_and(|round| round.is_trick_shown);
        format!("{}-{is_shown}", self.rounds.len())
    }
}
