//! A class's pupils, rounds and history. Each change is also written to the score file.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use jiff::{SignedDuration, Timestamp};

use crate::engine::{Attempt, Context, History, Host, Pack, Puzzle, Query, Record, RoundId};
use crate::error::Result;
use crate::store::scores::{Filed, Pupil, ScoreFile, StoredClass, StoredRound};
use crate::teaching::{CodeChecker, HandIn, Results, packs};
use crate::text::names::player_key;
use crate::ui::server::{MAX_PLAYERS, Refusal, cookies, lock, sessions};

/// How exactly the time of the last activity is stored. Storing it at each move would write the
/// whole class again.
const ACTIVITY_PRECISION: SignedDuration = SignedDuration::from_mins(1);

/// The characters of a join code. There are no vowels, so that no code is a word, and no two look
/// alike.
const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPRTVWXY3479";
const CODE_LENGTH: usize = 6;

#[derive(Clone)]
pub struct Classroom {
    pub stored: StoredClass,
    /// The rounds so far. The last is the current one.
    pub rounds: Vec<Round>,
    /// The score file, or `None` if nothing is to be saved.
    pub file: Option<ScoreFile>,
    /// The one history that all the pupils share.
    pub history: History,
}

#[derive(Clone)]
pub struct Round {
    /// The round's number, counted from 1.
    pub number: u32,
    pub pack: Arc<Pack>,
    /// The numbers of the puzzles whose tricks were shown. The last is on the wall, unless it is 0.
    pub tricks: Vec<usize>,
    checker: Arc<Mutex<CodeChecker>>,
}

pub fn has_ended(stored: &StoredClass) -> bool {
    stored.has_ended(Timestamp::now())
}

impl Round {
    /// Makes a round that has no number yet. `Classroom::start` gives it one.
    pub fn new(pack: Arc<Pack>) -> Result<Self> {
        let checker = Arc::new(CodeChecker::new(&pack, &sessions::new_limits())?.into());
        Ok(Self { number: 0, pack, tricks: Vec::new(), checker })
    }

    /// Returns the number of the puzzle whose trick is on the wall.
    pub fn on_the_wall(&self) -> Option<usize> {
        self.tricks.last().copied().filter(|&number| number > 0)
    }

    /// Returns the puzzles whose tricks were shown.
    pub fn shown(&self) -> impl Iterator<Item = Puzzle> {
        self.tricks.iter().filter_map(|&number| self.pack.fixed_puzzle(number))
    }
}

impl Classroom {
    pub fn new(port: u16, file: Option<ScoreFile>) -> Self {
        let letter = |_| char::from(CODE_LETTERS[rand::random_range(0..CODE_LETTERS.len())]);
        let stored = StoredClass {
            id: rand::random(),
            code: (0..CODE_LENGTH).map(letter).collect(),
            pass: cookies::new_token(),
            secret: cookies::new_token(),
            port,
            began: Timestamp::now(),
            last_active: Timestamp::now(),
            was_ended: false,
            pupils: Vec::new(),
            book: None,
        };
        let history = file.clone().map_or_else(History::default, History::of_class);
        Self { stored, rounds: Vec::new(), file, history }
    }

    pub fn restore(stored: StoredClass, file: &ScoreFile) -> Result<Self> {
        let host = Host { now: Timestamp::now, ..Host::default() };
        let mut context = Context::new(Default::default(), host, History::default());
        let mut rounds = Vec::new();
        for (StoredRound { pack, tricks }, number) in file.rounds(stored.id)?.into_iter().zip(1..) {
            let pack = packs::parse("a round", &pack, &mut context)?;
            rounds.push(Round { number, tricks, ..Round::new(pack)? });
        }
        let history = History::of_class(file.clone());
        history
            .load_class(stored.id, stored.pupils.iter().map(|pupil| stored.player(&pupil.name)))?;
        Ok(Self { stored, rounds, file: Some(file.clone()), history })
    }

    pub fn teacher_link(&self) -> String {
        format!(
            "http://{}:{}/teacher/{}",
            Ipv4Addr::LOCALHOST,
            self.stored.port,
            self.stored.secret
        )
    }

    /// Saves the class, which must be done after each change to it. Any change counts as activity.
    pub fn save_class(&mut self) {
        if !has_ended(&self.stored) {
            self.stored.last_active = Timestamp::now();
        }
        if let Some(file) = &self.file {
            file.save_class(&self.stored);
        }
    }

    fn save_round(&mut self) {
        if let Some(file) = &self.file
            && let Some(Round { number, pack, tricks, .. }) = self.rounds.last()
            && let Ok(assignment) = pack.assignment()
        {
            let round = StoredRound { pack: assignment.file.to_string(), tricks: tricks.clone() };
            file.save_round(self.stored.id, *number, round, pack.out_of());
        }
        self.save_class();
    }

    pub fn start(&mut self, round: Round) {
        self.rounds.push(Round { number: self.rounds.len() as u32 + 1, ..round });
        self.save_round();
    }

    /// Puts on the wall the trick of the current round's puzzle with this number. 0 clears the
    /// wall.
    pub fn show_trick(&mut self, number: usize) {
        if let Some(round) = self.rounds.last_mut().filter(|it| number <= it.pack.len) {
            round.tricks.retain(|&other| other != number);
            round.tricks.push(number);
            self.save_round();
        }
    }

    /// Notes that a pupil has done something, so that the class does not end as an idle one.
    pub fn stay_active(&mut self) {
        if Timestamp::now().duration_since(self.stored.last_active) > ACTIVITY_PRECISION {
            self.save_class();
        }
    }

    pub fn round_id(&self, round: &Round) -> RoundId {
        RoundId { class: self.stored.id, number: round.number }
    }

    /// Returns a pupil's attempts in a round, oldest first.
    pub fn attempts(&self, round: &Round, pupil: &Pupil) -> Vec<Attempt> {
        let player = self.stored.player(&pupil.name);
        let whose = Query { player: Some(&player), ..Query::default() };
        self.history.attempts_at(&round.pack, Some(self.round_id(round)), whose)
    }

    /// Returns the pupils who have not been removed.
    pub fn pupils(&self) -> impl Iterator<Item = &Pupil> {
        self.stored.pupils.iter().filter(|pupil| !pupil.is_removed)
    }

    pub fn pupil(&self, token: &str) -> Option<&Pupil> {
        self.pupils().find(|pupil| pupil.token == token)
    }

    /// Adds a pupil, unless one has joined with this token already.
    pub fn join(&mut self, name: &str, token: &str) -> Result<(), Refusal> {
        if self.stored.pupils.iter().any(|pupil| pupil.token == token) {
            return Ok(());
        }
        if self.pupils().count() >= MAX_PLAYERS {
            return Err(Refusal::Full);
        }
        let is_taken = |key| self.stored.pupils.iter().any(|pupil| player_key(&pupil.name) == key);
        let name = numbered(name, |name| is_taken(player_key(name)));
        let pupil = Pupil {
            token: token.to_owned(),
            name,
            rounds_missed: self.rounds.len().saturating_sub(1) as u32,
            is_removed: false,
            filed: Filed::ByName,
        };
        self.stored.pupils.push(pupil);
        self.save_class();
        Ok(())
    }

    /// Corrects a pupil's name, or says who has the new one. A removed pupil gives it up.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), String> {
        let called = |name: &str| {
            self.stored.pupils.iter().find(|it| player_key(&it.name) == player_key(name))
        };
        if let Some(holder) = called(new).filter(|holder| holder.name != old).cloned() {
            if !holder.is_removed {
                return Err(format!("Another pupil is called {}. Add an initial.", holder.name));
            }
            let spare = numbered(new, |name| called(name).is_some());
            self.rename(&holder.name, &spare)?;
        }
        self.history.rename(&self.stored.player(old), &self.stored.player(new));
        self.change(old, |pupil| new.clone_into(&mut pupil.name));
        Ok(())
    }

    /// Changes the pupil with this name, if there is one, and saves the class.
    pub fn change(&mut self, name: &str, change: impl FnOnce(&mut Pupil)) {
        if let Some(pupil) = self.stored.pupils.iter_mut().find(|pupil| pupil.name == name) {
            change(pupil);
            self.save_class();
        }
    }

    /// Returns a round's results, which may take a search.
    pub fn results(&self, round: &Round) -> Results {
        let hand_ins = self.hand_ins(round);
        lock(&round.checker).results(hand_ins)
    }

    /// Returns the work of the pupils who were there for the round, and are still in the class.
    pub fn hand_ins(&self, round: &Round) -> Vec<HandIn> {
        let hand_in = |pupil: &Pupil| {
            HandIn::new(&pupil.name, Record::of_each(&round.pack, &self.attempts(round, pupil)))
        };
        self.stored.present_in(round.number).map(hand_in).collect()
    }

    /// Returns a text that changes whenever every page of the class must be drawn anew.
    pub fn version(&self) -> String {
        let tricks = self.rounds.last().map(|round| &round.tricks);
        format!("{} {} {tricks:?} {}", self.stored.id, self.rounds.len(), has_ended(&self.stored))
    }
}

/// Returns the name, with a number after it if it is taken.
fn numbered(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|it| format!("{name} {it}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
