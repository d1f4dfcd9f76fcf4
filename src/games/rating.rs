//! A player's rating in one game, as a function of their history.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::{Definition, Practice, attempt_of};
use crate::engine::{Attempt, AttemptRow, Context, Event, Flags, Only, Outcome, Query};
use crate::rules::skill::{self, Skill, Trial, WINDOW};
use crate::text::numbers::counted;

/// A trend shows the rating after each of this many attempts.
const TREND: usize = 30;

/// A newcomer's rating, and what one unit of log-odds adds to it.
const FIRST_POINTS: f64 = 1000.0;
const POINTS_PER_LOG_ODDS: f64 = 100.0;

/// A rating with a larger deviation is still settling, as it is for about ten attempts.
const MAX_SETTLED_DEVIATION: f64 = 0.85;

pub struct Rating {
    practice: &'static Practice,
    /// The latest attempts that count, oldest first.
    rows: Vec<AttemptRow>,
    /// One trial for each of the rows.
    trials: Vec<Trial>,
}

impl Rating {
    /// Returns the current player's rating, if the game has ratings.
    pub fn read(game: &Definition, context: &Context) -> Option<Self> {
        // One attempt more gives the rating before the latest.
        Self::of_latest(WINDOW + 1, game, context)
    }

    /// Reads the rating with enough of its past for `trend`.
    pub fn read_with_trend(game: &Definition, context: &Context) -> Option<Self> {
        Self::of_latest(WINDOW + TREND, game, context)
    }

    fn of_latest(count: usize, game: &Definition, context: &Context) -> Option<Self> {
        let practice = game.practice?;
        let query = Query { game: Some(game.info.name), ..context.own_attempts() };
        let mut wanted = count;
        // Some rows turn out not to count, and then more are read.
        loop {
            let rows = context.history.latest(query.only(Only::Rated), wanted);
            let is_all = rows.len() < wanted;
            let mut puzzles = HashSet::new();
            let firsts = rows.into_iter().filter(|row| puzzles.insert(puzzle_of(row)));
            let rate = |row| {
                let trial = Trial { difficulty: difficulty(&row, context)?, credit: credit(&row) };
                Some((row, trial))
            };
            let (rows, trials): (_, Vec<_>) = firsts.filter_map(rate).unzip();
            if is_all || trials.len() >= count {
                return Some(Self { practice, rows, trials });
            }
            wanted *= 2;
        }
    }

    pub fn skill(&self) -> Skill {
        self.practice.newcomer.after(&self.trials)
    }

    /// Counts the attempts behind the rating, as far as they have been read.
    pub fn attempts(&self) -> usize {
        self.trials.len()
    }

    pub fn is_settled(&self) -> bool {
        self.skill().deviation <= MAX_SETTLED_DEVIATION
    }

    pub fn points(&self) -> i32 {
        self.points_after(self.attempts())
    }

    fn points_after(&self, attempts: usize) -> i32 {
        let newcomer = self.practice.newcomer;
        let gain = newcomer.after(&self.trials[..attempts]).mean - newcomer.mean;
        (FIRST_POINTS + POINTS_PER_LOG_ODDS * gain).round() as i32
    }

    /// Says how an attempt moved the rating, as in "Rating 1040, up 25", if it is the latest to count.
    /// A guest's is not kept, and so is not told. Homework has a mark of its own.
    pub fn describe_move(attempt: &Attempt, context: &Context) -> Option<String> {
        if context.is_guest() || attempt.puzzle.is_assigned() {
            return None;
        }
        let game = super::named(attempt.puzzle.info().name).ok()?;
        let rating = Self::read(game, context)?;
        let row = rating.rows.last().filter(|row| row.id == attempt.id)?;
        let points = rating.points();
        let gain = points - rating.points_after(rating.attempts() - 1);
        let change = match (gain.cmp(&0), credit(row) > 0.0, Event::dead_ends(&row.events)) {
            (Ordering::Greater, true, _) => format!(", up {gain}"),
            (Ordering::Less, false, _) => format!(", down {}", -gain),
            (Ordering::Less, true, count @ 1..) => {
                format!(", down {} for {}", -gain, counted(count, "dead end"))
            }
            // Any other change comes from an old attempt that no longer counts.
            _ => String::new(),
        };
        Some(format!("Rating {points}{change}"))
    }

    /// Returns the rating before and after each of the latest attempts, oldest first.
    pub fn trend(&self) -> Vec<i32> {
        let first = self.attempts().saturating_sub(TREND);
        (first..=self.attempts()).map(|attempts| self.points_after(attempts)).collect()
    }

    /// Returns the attempts that were misses, the latest first.
    pub fn misses(&self) -> impl Iterator<Item = &AttemptRow> {
        self.rows.iter().rev().filter(|row| credit(row) == 0.0)
    }

    /// Returns the chance of solving each kind of puzzle that the game names.
    pub fn chances(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let skill = self.skill();
        self.practice.landmarks.iter().map(move |&(kind, typical)| (kind, skill.chance(typical)))
    }
}

/// Returns the flags that give the puzzle itself, which is the same with a clock or without.
fn puzzle_of(row: &AttemptRow) -> Flags {
    let mut flags = row.setup.flags.clone();
    for rule in ["clock", "no-fractions"] {
        flags.take(rule);
    }
    flags
}

fn credit(row: &AttemptRow) -> f64 {
    if row.outcome == Some(Outcome::Won) && !row.events.contains(&Event::Hint) {
        skill::credit_for_win(Event::dead_ends(&row.events))
    } else {
        0.0
    }
}

/// Returns the stored difficulty, or else works it out and caches it.
fn difficulty(row: &AttemptRow, context: &Context) -> Option<f64> {
    row.difficulty.or_else(|| {
        let difficulty = attempt_of(row.clone())?.puzzle.params.difficulty()?;
        if !context.is_guest() {
            context.history.cache_difficulty(row.id, difficulty);
        }
        Some(difficulty)
    })
}
