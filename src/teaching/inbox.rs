//! Gathers the codes that were handed in for one pack, and keeps each player's latest.

use std::collections::{HashMap, HashSet};

use super::CodeChecker;
use super::codes::{self, FoundCode};
use super::hand_in::{CodeFault, HandIn};
use crate::formats::{self, Content, Origin};
use crate::text::names::player_key;
use crate::text::numbers::joined;

const MAX_CODES: usize = 2000;

/// The most moves in all codes together, since a short code can unpack to many.
const MAX_MOVES: usize = 500_000;

/// The codes that count, and what was wrong with the others.
#[derive(Default)]
pub struct Inbox {
    pub hand_ins: Vec<HandIn>,
    pub faults: Vec<String>,
    /// How many codes were found, whether sound or not.
    pub found: usize,
    /// The files in which no code was found.
    pub files_without_code: Vec<String>,
    /// Every code that has been seen, since a mailbox quotes each many times.
    seen: HashSet<String>,
    moves: usize,
    is_overfull: bool,
}

impl Inbox {
    /// Checks and adds every code in a file, or in pasted text. Faults name it by `label`.
    pub fn collect(&mut self, checker: &CodeChecker, label: &str, bytes: &[u8]) {
        // Each file inside is listed with whether it has given a code or a fault.
        let mut files: Vec<(String, bool)> = Vec::new();
        formats::unpack(label, bytes, |origin, content| {
            if files.last().is_none_or(|(file, _)| *file != origin.file) {
                files.push((origin.file.clone(), false));
            }
            let before = (self.found, self.faults.len());
            match content {
                Content::Text(text) => codes::find(text, |it| self.check(checker, origin, it)),
                Content::Scraps(text) => codes::find(text, |it| {
                    if it.has_clear_start {
                        self.check(checker, origin, it);
                    }
                }),
                Content::Unreadable(cause) => self.complain(origin, None, &cause.to_string(), ""),
            }
            if let Some((_, is_heard_of)) = files.last_mut() {
                *is_heard_of |= before != (self.found, self.faults.len());
            }
        });
        if files.is_empty() {
            files.push((label.to_owned(), false));
        }
        self.files_without_code.extend(files.into_iter().filter(|it| !it.1).map(|(file, _)| file));
    }

    fn check(&mut self, checker: &CodeChecker, origin: &Origin, found: FoundCode) {
        self.found += 1;
        // A damaged code is reported for each sender, since a reply may quote another's.
        let from_here = || format!("{} {:?}", found.code, origin.part);
        if self.is_overfull || self.seen.contains(found.code) || self.seen.contains(&from_here()) {
            return;
        }
        let line = Some(found.line);
        self.is_overfull = self.seen.len() == MAX_CODES || self.moves > MAX_MOVES;
        if self.is_overfull {
            let cause = format!("only the first {MAX_CODES} codes, or {MAX_MOVES} moves, are read");
            return self.complain(origin, line, &cause, "");
        }
        let checked = checker.check(found.code);
        let is_damaged = matches!(checked, Err(CodeFault::Damaged | CodeFault::DamagedOf(_)));
        self.seen.insert(if is_damaged { from_here() } else { found.code.to_owned() });
        match checked {
            Ok(hand_in) => self.add(hand_in),
            Err(fault) if is_damaged => {
                let excerpt = format!("; see {}", found.quotation());
                self.complain(origin, line, &fault.to_string(), &excerpt);
            }
            Err(fault) => self.complain(origin, line, &fault.to_string(), ""),
        }
    }

    /// Adds a fault, unless it is the last one again: a mail often says all twice, once in HTML.
    fn complain(&mut self, origin: &Origin, line: Option<usize>, cause: &str, excerpt: &str) {
        let line = origin.line_noun.zip(line).map(|(noun, line)| format!("{noun} {line}"));
        let place = [Some(origin.file.clone()), origin.part.clone(), line].into_iter().flatten();
        let fault = format!("{}: {cause}{excerpt}", joined(place, ", "));
        let is_repeat = origin.part.is_some() && self.faults.last() == Some(&fault);
        if !is_repeat && self.faults.len() <= MAX_CODES {
            self.faults.push(fault);
        }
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
