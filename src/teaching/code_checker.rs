//! Checks what players hand in, by playing their moves again.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{CodeFault, HandIn, ResultRow, codes};
use crate::engine::{Attempt, Event, Judge, Move, Outcome, Pack, Record, Verdict, lines_played};
use crate::error::Result;
use crate::rules::{Grade, Limits};
use crate::text::names::player_key;

/// Of one code. Each undo makes it play the earlier moves again.
const MAX_REPLAYED_MOVES: usize = 500_000;

const MAX_CODES: usize = 2000;

/// Of all codes together, since a short code can unpack to many.
const MAX_MOVES: usize = 500_000;

pub struct CodeChecker {
    pub pack: Arc<Pack>,
    /// One for each puzzle.
    judges: Vec<Judge>,
}

/// The codes that count, and what was wrong with the others.
#[derive(Default)]
pub struct Inbox {
    pub hand_ins: Vec<HandIn>,
    pub faults: Vec<String>,
    /// Every code that has been met, since a mailbox quotes each many times.
    met: HashSet<String>,
    moves: usize,
}

impl CodeChecker {
    pub fn new(pack: &Arc<Pack>, limits: &Limits) -> Result<Self> {
        let judges = pack.fixed_puzzles().map(|puzzle| Judge::new(puzzle, limits));
        Ok(Self { pack: pack.clone(), judges: judges.collect::<Result<_>>()? })
    }

    /// Puts every code in the text into the inbox, and gives how many there were.
    pub fn collect(&self, label: &str, text: &str, inbox: &mut Inbox) -> usize {
        let found = codes::find(text);
        for codes::Found { line, code, excerpt } in &found {
            let is_full = inbox.met.len() == MAX_CODES || inbox.moves > MAX_MOVES;
            if is_full && !inbox.met.contains(code) {
                let cause =
                    format!("only the first {MAX_CODES} codes, or {MAX_MOVES} moves, are read");
                inbox.faults.push(format!("{label}, line {line}: {cause}"));
                break;
            }
            if inbox.met.insert(code.clone()) {
                match self.read(code) {
                    Ok(hand_in) => inbox.add(hand_in),
                    Err(fault @ (CodeFault::Damaged | CodeFault::DamagedOf(_))) => {
                        inbox
                            .faults
                            .push(format!("{label}, line {line}: {fault}; see \"{excerpt}…\""));
                    }
                    Err(fault) => inbox.faults.push(format!("{label}, line {line}: {fault}")),
                }
            }
        }
        found.len()
    }

    /// Each try gets the outcome that its moves give.
    pub fn read(&self, code: &str) -> Result<HandIn, CodeFault> {
        let HandIn { player, records } = HandIn::read(code, &self.pack)?;
        let (mut tries, mut budget) = (Vec::new(), MAX_REPLAYED_MOVES);
        for (index, record) in records.into_iter().enumerate() {
            let start = &self.judges[index].start;
            let illegal = |_| CodeFault::Illegal(player.clone(), index + 1);
            for attempt in record.attempts {
                for line in lines_played(&attempt.events) {
                    budget = budget.checked_sub(line.len()).ok_or(CodeFault::TooLong)?;
                    start.after(&line).map_err(illegal)?;
                }
                let outcome = start.after(&attempt.moves()).map_err(illegal)?.outcome();
                tries.push(Attempt { outcome: attempt.outcome.or(outcome), ..attempt });
            }
        }
        // Where nothing is hidden, the last try may only be waiting at a dead end.
        let mut records = Record::of_each(&self.pack, &tries);
        for (record, judge) in records.iter_mut().zip(&self.judges) {
            if let Some(last) = record.attempts.last_mut()
                && judge.start.has_dead_ends()
                && last.outcome == Some(Outcome::Lost)
            {
                last.outcome = None;
            }
        }
        Ok(HandIn { player, records })
    }

    /// Returns a player's row for each puzzle.
    pub fn rows(&mut self, HandIn { player, records }: HandIn) -> Vec<ResultRow> {
        let row = |(record, judge): (Record, &mut Judge)| {
            let mut row = ResultRow::new(player.clone(), judge.puzzle.clone(), record);
            row.judge(judge);
            row
        };
        records.into_iter().zip(&mut self.judges).map(row).collect()
    }

    pub(super) fn grade(&self, index: usize) -> Option<Grade> {
        self.judges[index].start.grade()
    }

    /// The very first move at the puzzle with this index, if it was a mistake.
    pub(super) fn wrong_start(&mut self, index: usize, record: &Record) -> Option<String> {
        let first =
            record.attempts.iter().flat_map(|it| &it.events).find_map(|event| match event {
                Event::Move(chosen) => Some(Move::new(&chosen.word)),
                _ => None,
            })?;
        let judge = &mut self.judges[index];
        let is_mistake = judge.line(&[&first], 0).ok()? == [Verdict::Mistake];
        is_mistake.then(|| judge.start.common_name(&first))
    }
}

impl Inbox {
    /// Codes with one name that do not continue each other may be from two people, so each later
    /// one gets a number.
    pub fn named(&self) -> Vec<HandIn> {
        let mut named = self.hand_ins.clone();
        let mut taken: HashSet<_> = named.iter().map(|it| player_key(&it.player)).collect();
        let mut counts = HashMap::new();
        for HandIn { player, .. } in &mut named {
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
        named
    }

    /// Returns the players of `named` in the order of their names.
    pub fn by_name(&self) -> Vec<HandIn> {
        let mut players = self.named();
        players.sort_by_cached_key(|hand_in| player_key(&hand_in.player));
        players
    }

    fn add(&mut self, new: HandIn) {
        self.moves += new.size();
        if !self.hand_ins.iter().any(|known| known.continues(&new)) {
            let place = self.hand_ins.iter().position(|known| new.continues(known));
            self.hand_ins.retain(|known| !new.continues(known));
            self.hand_ins.insert(place.unwrap_or(self.hand_ins.len()), new);
        }
    }
}
