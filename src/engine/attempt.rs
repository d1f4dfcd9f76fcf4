//! One player's go at one puzzle: what happened, and what that is worth.

use std::fmt;
use std::str::FromStr;

use super::{
    Address, AttemptRow, Game, Info, Judge, Move, Par, Puzzle, Seed, Source, Verdict, Win,
};
use crate::error::{Error, Result};
use crate::rules::Limits;
use crate::text::numbers::{counted, joined};

/// In the line to share.
const MAX_SQUARES: usize = 40;

#[derive(Clone)]
pub struct Attempt {
    pub id: AttemptId,
    pub player: String,
    pub puzzle: Puzzle,
    pub events: Vec<Event>,
    /// The time spent playing, without long pauses.
    pub seconds: u32,
    pub outcome: Option<Outcome>,
    pub past: Past,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AttemptId(pub i64);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Event {
    Move(Move),
    Hint,
    Undo(usize),
    Restart,
    /// A note to oneself on the board, such as a digit crossed out. The same again takes it off.
    Mark(char),
}

/// From the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    Won,
    Lost,
    GaveUp,
}

/// What the player's other tries mean for this one.
#[derive(Debug, Clone, Copy, Default)]
pub struct Past {
    /// The player had met this seed, under any rules.
    pub is_repeat: bool,
    /// Under these very rules.
    pub is_retry: bool,
    /// The player had seen the answer, or had found it before.
    pub saw_answer: bool,
    /// It is above the player's first unsolved level on the ladder.
    pub has_jumped: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Help {
    pub hint: bool,
    pub undo: bool,
    pub seen: bool,
    /// Only of several tries together.
    pub retry: bool,
}

/// Why a try earns no best and no streak. It prints as the end of a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unranked {
    #[error("it was played after its day")]
    Late,
    #[error("you had tried this game before")]
    Repeat,
    #[error("you took a hint")]
    Hint,
    #[error("you had seen its answer, or finished it before")]
    Seen,
    #[error("you took a move back")]
    Undo,
    #[error("it was won without a move")]
    NoMoves,
    #[error("there are unsolved levels below it")]
    Jumped,
    #[error("its seed was chosen")]
    ChosenSeed,
}

/// How good a win was, on the scale of its board: a ladder level, or minus the moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i64);

impl Attempt {
    pub fn restore(row: AttemptRow, puzzle: Puzzle) -> Self {
        let AttemptRow { id, player, events, seconds, outcome, past, .. } = row;
        Self { id, player, puzzle, events, seconds, outcome, past }
    }

    /// Those that stand.
    pub fn moves(&self) -> Vec<&Move> {
        Event::standing(&self.events)
    }

    /// Those that are on the board.
    pub fn marks(&self) -> String {
        let mut marks = String::new();
        for event in &self.events {
            match *event {
                Event::Mark(mark) if marks.contains(mark) => marks.retain(|other| other != mark),
                Event::Mark(mark) => marks.push(mark),
                _ => {}
            }
        }
        marks
    }

    pub fn address(&self) -> Address {
        Address::Play { command: self.puzzle.command(), id: Some(self.id), pending: None }
    }

    pub fn is_begun(&self) -> bool {
        !self.events.is_empty() || self.outcome == Some(Outcome::GaveUp)
    }

    pub fn used_hint(&self) -> bool {
        self.events.contains(&Event::Hint)
    }

    pub fn used_undo(&self) -> bool {
        self.events.iter().any(Event::is_rewind)
    }

    pub fn restarts(&self) -> usize {
        self.events.iter().filter(|event| **event == Event::Restart).count()
    }

    pub fn help(&self) -> Help {
        Help::of(self.puzzle.info(), &self.events, self.past)
    }

    /// The one place that decides whether a try counts.
    pub fn unranked(&self) -> Option<Unranked> {
        let help = self.help();
        let reasons = [
            (Unranked::Late, matches!(self.puzzle.seed, Some(Seed::Late(_)))),
            (Unranked::Repeat, self.past.is_repeat),
            (Unranked::Hint, help.hint),
            (Unranked::Seen, help.seen),
            (Unranked::Undo, help.undo),
            (Unranked::NoMoves, self.outcome == Some(Outcome::Won) && self.moves().is_empty()),
            (Unranked::Jumped, self.past.has_jumped),
            (Unranked::ChosenSeed, matches!(self.puzzle.seed, Some(Seed::Chosen(_)))),
        ];
        reasons.into_iter().find(|(_, holds)| *holds).map(|(reason, _)| reason)
    }

    pub fn score(&self) -> Option<Score> {
        if self.outcome != Some(Outcome::Won) {
            return None;
        }
        match self.puzzle.source {
            Source::Ladder(number) => Some(Score(number.into())),
            // Every win of a generated level takes the same moves.
            Source::Dealt(_) => None,
            Source::Pack(..) if self.puzzle.is_in_run() => None,
            _ => self.puzzle.params.counts_moves().then(|| Score(-(self.moves().len() as i64))),
        }
    }

    /// The game as it stands.
    pub fn replay(&self, limits: &Limits) -> Result<Box<dyn Game>> {
        self.puzzle.params.start(self.puzzle.seed, limits)?.after(&self.moves())
    }

    /// In a game that gives them.
    pub fn points(&self, limits: &Limits) -> Option<u32> {
        match self.replay(limits).ok()?.par()? {
            Par::Points { earned, .. } => Some(earned),
            _ => None,
        }
    }

    /// Of a finished daily game.
    pub fn share_line(&self, limits: &Limits) -> Option<String> {
        let (date, result) = (self.puzzle.date()?, self.result_to_share(limits)?);
        Some(match self.puzzle.seed {
            Some(Seed::Late(_)) => format!("{:#}: {result}", self.puzzle.command()),
            _ => format!("{:#}, {date}: {result}", self.puzzle.command()),
        })
    }

    /// How it went, in words and squares that spoil nothing.
    pub fn result_to_share(&self, limits: &Limits) -> Option<String> {
        let outcome = self.outcome?;
        let game = self.puzzle.info();
        let verb = if outcome == Outcome::Won { "won in" } else { "lost after" };
        let mut words = format!("{verb} {}", counted(self.moves().len(), game.move_noun));
        if outcome == Outcome::Lost
            && game.hides_nothing
            && let Some(points) = self.points(limits)
        {
            words += &format!(", for {points} points");
        }
        if self.help().hint || self.help().undo {
            words += ", with help";
        }
        words += match self.unranked() {
            Some(Unranked::Late) => ", late (unranked)",
            Some(Unranked::Repeat) => ", not a first try (unranked)",
            Some(Unranked::Seen) => ", knowing the answer (unranked)",
            _ => "",
        };
        Some(format!("{words} {}", self.squares(limits)))
    }

    /// One for each event but the marks.
    fn squares(&self, limits: &Limits) -> String {
        let mut events = self.events.clone();
        events.retain(|event| !matches!(event, Event::Mark(_)));
        let shown = &events[..events.len().min(MAX_SQUARES)];
        let verdicts =
            Judge::new(self.puzzle.clone(), limits).and_then(|mut it| it.verdicts(shown));
        let mut verdicts = verdicts.unwrap_or_default().into_iter();
        let mut squares = String::new();
        for event in shown {
            squares.push(match event {
                Event::Move(_) => match verdicts.next() {
                    Some(Verdict::Best) => '🟩',
                    Some(Verdict::Fair) => '🟨',
                    Some(Verdict::Mistake) => '🟥',
                    Some(Verdict::Hopeless | Verdict::Unknown) | None => '⬜',
                },
                Event::Hint => '💡',
                Event::Undo(_) => '🔙',
                Event::Restart => '🔄',
                Event::Mark(_) => continue,
            });
        }
        if shown.len() < events.len() {
            squares.push('…');
        }
        if self.outcome == Some(Outcome::GaveUp) {
            squares.push('🛑');
        }
        squares
    }
}

/// Each line of moves that was played, as it stood before it was taken back, or at the end.
pub fn lines_played(events: &[Event]) -> impl Iterator<Item = Vec<&Move>> {
    stretches(events).filter(|(line, kept)| line.len() > *kept).map(|(line, _)| line)
}

/// For each stretch of events up to an undo or a restart: the moves that stood before that, and
/// how many of them were kept from earlier stretches.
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

impl Help {
    /// In a puzzle that hides nothing, taking moves back is how it is played.
    pub fn new(game: &Info, used_hint: bool, used_undo: bool, saw_answer: bool) -> Self {
        let undo = used_undo && !game.hides_nothing;
        Self { hint: used_hint, undo, seen: saw_answer && !used_hint, retry: false }
    }

    pub fn of(game: &Info, events: &[Event], past: Past) -> Self {
        let used_undo = events.iter().any(Event::is_rewind);
        Self::new(game, events.contains(&Event::Hint), used_undo, past.saw_answer)
    }

    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}

/// "hint, undo", or nothing.
impl fmt::Display for Help {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kinds =
            [(self.hint, "hint"), (self.undo, "undo"), (self.seen, "seen"), (self.retry, "retry")];
        f.write_str(&joined(kinds.iter().filter(|kind| kind.0).map(|kind| kind.1), ", "))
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

/// As it is stored.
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

impl From<AttemptRow> for Win {
    fn from(row: AttemptRow) -> Self {
        Self { moves: Event::written_moves(&row.events), setup: row.setup }
    }
}

impl Score {
    pub const WORST: Self = Self(i64::MIN);

    pub fn moves(self) -> Option<u64> {
        (self.0 <= 0).then(|| self.0.unsigned_abs())
    }

    /// "3 guesses" or "level 12".
    pub fn describe(self, move_noun: &str) -> String {
        self.moves().map_or_else(|| format!("level {}", self.0), |count| counted(count, move_noun))
    }
}

impl fmt::Display for AttemptId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:x}", self.0)
    }
}

impl FromStr for AttemptId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let id = u64::from_str_radix(text, 16).map_err(|_| Error::NotFound("try"))?;
        Ok(Self(id.cast_signed()))
    }
}
