//! A run of ten: a set pack in which only the first try at each puzzle counts, for one score.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use super::{Change, Context, HandIn, Info, Launch, Outcome, Pack, Try};
use crate::text::numbers::minutes;

#[derive(Clone, Copy)]
pub struct Run {
    pub game: &'static Info,
    pub seed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RunScore {
    pub points: u32,
    pub seconds: u32,
}

/// How far one player has got.
pub struct Standing {
    pub run: Run,
    /// For each puzzle, once its first try has ended.
    pub points: Vec<Option<u32>>,
    pub score: RunScore,
    /// Of the player's other runs in this game.
    best: Option<RunScore>,
    /// Whether no other run has been finished since.
    is_latest: bool,
}

impl Run {
    pub const POINTS_PER_PUZZLE: u32 = 10;
    pub const RULE: &str = "Only your first try at each counts: 10 points, or half with a hint.";

    pub fn of(pack: &Arc<Pack>) -> Option<Self> {
        Some(Self { seed: pack.set().ok()?.file.run?, game: pack.fixed_puzzle(1)?.info() })
    }

    /// The score board that all the runs of a game share.
    pub fn board(game: &str) -> Launch {
        Launch::bare(game).with("run", "")
    }

    /// What gives the same ten to anyone.
    pub fn launch(self) -> Launch {
        Self::board(self.game.name).with("seed", self.seed)
    }
}

/// The better score is the greater. Time only breaks a tie.
impl Ord for RunScore {
    fn cmp(&self, other: &Self) -> Ordering {
        self.points.cmp(&other.points).then(other.seconds.cmp(&self.seconds))
    }
}

impl PartialOrd for RunScore {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for RunScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} points in {}", self.points, minutes(self.seconds))
    }
}

impl Standing {
    /// Of the player in hand, if the pack is a run. The score of one that is over is stored.
    pub fn of(pack: &Arc<Pack>, context: &mut Context) -> Option<Self> {
        let run = Run::of(pack)?;
        let records = HandIn::own(pack, context).records;
        let first_tries: Vec<_> = records.iter().map(|record| record.tries.first()).collect();
        let points: Vec<_> =
            first_tries.iter().map(|attempt| points((*attempt)?, context)).collect();
        let seconds = first_tries.iter().flatten().map(|attempt| attempt.seconds).sum();
        let score = RunScore { points: points.iter().flatten().sum(), seconds };
        let mut finished: Vec<_> =
            context.runs(run.game).into_iter().filter_map(|(seed, it)| Some((seed, it?))).collect();
        let place = finished.iter().position(|(seed, _)| *seed == run.seed);
        let is_latest = place.is_none_or(|place| place + 1 == finished.len());
        finished.retain(|(seed, _)| *seed != run.seed);
        let best = finished.into_iter().map(|(_, score)| score).max();
        let standing = Self { run, points, score, best, is_latest };
        if standing.next().is_none() && place.is_none() {
            let player = context.player().to_owned();
            context.keep(Change::Run { player, run, score: Some(score) });
        }
        Some(standing)
    }

    /// The number of the first puzzle that is still to play.
    pub fn next(&self) -> Option<usize> {
        self.points.iter().position(Option::is_none).map(|index| index + 1)
    }

    /// The score so far, and how it compares.
    pub fn lines(&self) -> [String; 2] {
        let (played, all) = (self.points.iter().flatten().count(), self.points.len());
        let is_over = played == all;
        let own = if is_over {
            format!("Your score: {}.", self.score)
        } else {
            format!("{played} of {all} played, for {} points.", self.score.points)
        };
        let is_best = is_over && Some(self.score) > self.best;
        let best = match self.best {
            Some(best) if is_best && self.is_latest => format!("New personal best! It was {best}."),
            _ if is_best => "That is your personal best.".to_owned(),
            Some(best) => format!("Your personal best: {best}."),
            None => Run::RULE.to_owned(),
        };
        [own, best]
    }

    /// It spoils nothing.
    pub fn to_share(&self) -> String {
        let mark = |points: &u32| match *points {
            Run::POINTS_PER_PUZZLE => '🟩',
            0 => '🟥',
            _ => '🟨',
        };
        let marks: String = self.points.iter().flatten().map(mark).collect();
        format!("numgames: {}, run {}\n{}\n{marks}", self.run.game.title, self.run.seed, self.score)
    }
}

/// `None` until the try has ended.
fn points(attempt: &Try, context: &Context) -> Option<u32> {
    let earned = match attempt.outcome? {
        Outcome::Won => Run::POINTS_PER_PUZZLE,
        Outcome::GaveUp => 0,
        Outcome::Lost => attempt.points(&context.limits).unwrap_or(0),
    };
    Some(if attempt.help().is_none() { earned } else { earned / 2 })
}
