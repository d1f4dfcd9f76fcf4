//! Gathers the codes that were handed in for one pack, and keeps each player's latest.

use std::collections::{HashMap, HashSet};

use super::hand_in::{CodeFault, HandIn};
use super::{CodeChecker, codes};
use crate::text::names::player_key;

const MAX_CODES: usize = 2000;

/// The most moves in all codes together, since a short code can unpack to many.
const MAX_MOVES: usize = 500_000;

/// The codes that count, and what was wrong with the others.
#[derive(Default)]
pub struct Inbox {
    pub hand_ins: Vec<HandIn>,
    pub faults: Vec<String>,
    /// Every code that has been seen, since a mailbox quotes each many times.
    seen: HashSet<String>,
    moves: usize,
}

impl Inbox {
    /// Checks and adds every code in the text, and returns how many there were. Faults name the
    /// text by `label`.
    pub fn collect(&mut self, checker: &CodeChecker, label: &str, text: &str) -> usize {
        let found = codes::find(text);
        for codes::FoundCode { line, code, excerpt } in &found {
            let is_full = self.seen.len() == MAX_CODES || self.moves > MAX_MOVES;
            if is_full && !self.seen.contains(code) {
                let cause =
                    format!("only the first {MAX_CODES} codes, or {MAX_MOVES} moves, are read");
                self.faults.push(format!("{label}, line {line}: {cause}"));
                break;
            }
            if self.seen.insert(code.clone()) {
                match checker.check(code) {
                    Ok(hand_in) => self.add(hand_in),
                    Err(fault @ (CodeFault::Damaged | CodeFault::DamagedOf(_))) => {
                        self.faults
                            .push(format!("{label}, line {line}: {fault}; see \"{excerpt}…\""));
                    }
                    Err(fault) => self.faults.push(format!("{label}, line {line}: {fault}")),
                }
            }
        }
        found.len()
    }

    /// Returns the hand-ins with a name of its own on each. Codes with one name that do not
    /// continue each other may be from two people, so each later one gets a number.
    pub fn with_unique_names(&self) -> Vec<HandIn> {
        let mut players = self.hand_ins.clone();
        let mut taken: HashSet<_> = players.iter().map(|it| player_key(&it.player)).collect();
        let mut counts = HashMap::new();
        for HandIn { player, .. } in &mut players {
            let count = counts.entry(player_key(player)).or_insert(0);
            *count += 1;
            if *count > 1 {
                // Another player may have typed that number into their name.
                while !taken.insert(player_key(&format!("{player} ({count})"))) {
                    *count += 1;
                }
                *player += &format!(" ({count})");
            }
        }
        players
    }

    /// Returns the players of `with_unique_names` in the order of their names.
    pub fn sorted_by_name(&self) -> Vec<HandIn> {
        let mut players = self.with_unique_names();
        players.sort_by_cached_key(|hand_in| player_key(&hand_in.player));
        players
    }

    /// Adds a hand-in in place of those that it continues, unless a known one holds all of it.
    fn add(&mut self, new: HandIn) {
        self.moves += new.size();
        if !self.hand_ins.iter().any(|known| known.continues(&new)) {
            let place = self.hand_ins.iter().position(|known| new.continues(known));
            self.hand_ins.retain(|known| !new.continues(known));
            self.hand_ins.insert(place.unwrap_or(self.hand_ins.len()), new);
        }
    }
}
