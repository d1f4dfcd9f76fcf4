//! What happens in an attempt: moves, hints and undos, and how it ends.

use std::collections::HashSet;
use std::fmt;

use crate::text::numbers::joined;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Move {
    /// The move as it is stored: one word, which only its game can read.
    pub word: String,
    /// The tiles that were picked for it, if any. They tell equal numbers apart.
    pub tiles: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Event {
    Move(Move),
    Hint,
    Undo(usize),
    Restart,
    /// The player's own mark on the board, such as a digit crossed out. A second one takes it off.
    Mark(char),
}

/// How an attempt ended. The variants are ordered from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    Won,
    Lost,
    GaveUp,
}

impl Move {
    pub fn new(word: impl fmt::Display) -> Self {
        Self { word: word.to_string(), tiles: Vec::new() }
    }
}

impl Event {
    /// Reads a word that `Display` wrote.
    pub fn read(word: &str) -> Self {
        if let Some(mark) = word.strip_prefix("mark:").and_then(|mark| mark.parse().ok()) {
            return Self::Mark(mark);
        }
        if let Some(count) = word.strip_prefix("undo:").and_then(|count| count.parse().ok()) {
            return Self::Undo(count);
        }
        match word {
            "hint" => Self::Hint,
            "restart" => Self::Restart,
            _ => Self::Move(Move::new(word)),
        }
    }

    /// Returns the moves that stand after these events.
    pub fn standing(events: &[Self]) -> Vec<&Move> {
        let mut moves = Vec::new();
        for event in events {
            event.apply(&mut moves);
        }
        moves
    }

    /// Returns the moves that stand as they are exported, with spaces between them.
    pub fn written_moves(events: &[Self]) -> String {
        joined(Self::standing(events).iter().map(|chosen| &chosen.word), " ")
    }

    /// Compares events as they are stored, which is without the tiles that were picked.
    pub fn starts_with(events: &[Self], start: &[Self]) -> bool {
        let is_same = |pair: (&Self, &Self)| match pair {
            (Self::Move(one), Self::Move(other)) => one.word == other.word,
            (one, other) => one == other,
        };
        start.len() <= events.len() && events.iter().zip(start).all(is_same)
    }

    /// Counts the different lines of play that were taken back for good.
    pub fn dead_ends(events: &[Self]) -> usize {
        let mut lines: Vec<_> = lines_played(events).collect();
        let standing = Self::standing(events);
        // A line that was brought back, or is the start of the one that stands, led somewhere.
        let leads_on = |line: &Vec<&Move>| {
            line.len() <= standing.len()
                && line.iter().zip(&standing).all(|(a, b)| a.word == b.word)
        };
        lines.retain(|line| !leads_on(line));
        let words = |line: &Vec<&Move>| Vec::from_iter(line.iter().map(|it| it.word.clone()));
        lines.iter().map(words).collect::<HashSet<_>>().len()
    }

    pub fn is_rewind(&self) -> bool {
        matches!(self, Self::Undo(_) | Self::Restart)
    }

    pub(super) fn apply<'a>(&'a self, standing: &mut Vec<&'a Move>) {
        match self {
            Self::Move(chosen) => standing.push(chosen),
            Self::Hint | Self::Mark(_) => {}
            Self::Undo(count) => standing.truncate(standing.len().saturating_sub(*count)),
            Self::Restart => standing.clear(),
        }
    }
}

/// Writes the event as the word that is stored.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Move(chosen) => f.write_str(&chosen.word),
            Self::Hint => f.write_str("hint"),
            Self::Undo(count) => write!(f, "undo:{count}"),
            Self::Restart => f.write_str("restart"),
            Self::Mark(mark) => write!(f, "mark:{mark}"),
        }
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::GaveUp => "gave up",
        }
    }
}

/// Returns each line of moves that was played, as it stood before an undo or at the end.
pub fn lines_played(events: &[Event]) -> impl Iterator<Item = Vec<&Move>> {
    stretches(events).filter(|(line, kept)| line.len() > *kept).map(|(line, _)| line)
}

/// Splits the events after each undo or restart. For each stretch it returns the moves that stood
/// at its end before any were taken back, and how many of those came from earlier stretches.
pub(super) fn stretches(events: &[Event]) -> impl Iterator<Item = (Vec<&Move>, usize)> {
    let mut standing = Vec::new();
    events.split_inclusive(Event::is_rewind).map(move |stretch| {
        let kept = standing.len();
        let mut line = standing.clone();
        for event in stretch {
            if let Event::Move(chosen) = event {
                line.push(chosen);
            }
            event.apply(&mut standing);
        }
        (line, kept)
    })
}
