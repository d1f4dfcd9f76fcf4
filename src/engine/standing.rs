//! How far a player has got in a run of ten, and how that compares with their other runs.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Context, History, Info, Only, Pack, Query, Run, RunScore};
use crate::text::names::player_key;

/// How far one player has got in one run.
#[derive(Clone)]
pub struct RunProgress {
    pub player: String,
    pub seed: u64,
    /// The points of each puzzle whose first attempt has ended.
    pub points: [Option<u32>; Run::LEN],
    pub score: RunScore,
}

/// The player's progress in a run, beside their other runs in that game.
pub struct RunStanding {
    pub run: Run,
    pub progress: RunProgress,
    /// The other runs that are begun and not over, the latest first.
    pub left_runs: Vec<RunProgress>,
    /// The best score of the other runs.
    best: Option<RunScore>,
    /// Whether no other run has been finished since.
    is_latest: bool,
}

impl History {
    /// Returns the runs of the attempts that match, with the one that was played last at the end.
    /// The query must name a game.
    pub fn runs(&self, query: Query) -> Vec<RunProgress> {
        let mut runs = HashMap::new();
        for (order, row) in self.rows(query.only(Only::InRun)).into_iter().enumerate() {
            let Some((seed, number)) = row.place.and_then(|it| Some((it.run?, it.number))) else {
                continue;
            };
            let new = || (order, RunProgress::new(&row.player, seed));
            let (last_played, run) =
                runs.entry((player_key(&row.player), seed)).or_insert_with(new);
            if !run.is_over() {
                *last_played = order;
            }
            let slot = number.checked_sub(1).and_then(|index| run.points.get_mut(index));
            if let (Some(slot @ None), Some(points)) = (slot, row.points) {
                *slot = Some(points);
                run.score.points += points;
                run.score.seconds = run.score.seconds.saturating_add(row.seconds);
            }
        }
        let mut runs: Vec<_> = runs.into_values().collect();
        runs.sort_by_key(|(last_played, _)| *last_played);
        runs.into_iter().map(|(_, run)| run).collect()
    }
}

impl Context {
    /// Returns the player's runs in a game, with the one that was played last at the end.
    pub fn runs(&self, game: &Info) -> Vec<RunProgress> {
        self.history.runs(Query { game: Some(game.name), ..self.own_progress() })
    }
}

impl RunProgress {
    fn new(player: &str, seed: u64) -> Self {
        Self {
            player: player.to_owned(),
            seed,
            points: [None; Run::LEN],
            score: RunScore::default(),
        }
    }

    /// Returns the number of the first puzzle that is still to play.
    pub fn next(&self) -> Option<usize> {
        self.points.iter().position(Option::is_none).map(|index| index + 1)
    }

    pub fn is_over(&self) -> bool {
        self.next().is_none()
    }

    pub fn played(&self) -> usize {
        self.points.iter().flatten().count()
    }
}

impl RunStanding {
    /// Returns the player's standing, if the pack is a run.
    pub fn of(pack: &Arc<Pack>, context: &Context) -> Option<Self> {
        let run = pack.run()?;
        let mut others = context.runs(run.game);
        let is_latest = others.iter().rfind(|it| it.is_over()).is_none_or(|it| it.seed == run.seed);
        let own = others.iter().position(|it| it.seed == run.seed).map(|it| others.remove(it));
        let progress = own.unwrap_or_else(|| RunProgress::new(context.player(), run.seed));
        let best = others.iter().filter(|it| it.is_over()).map(|it| it.score).max();
        let left_runs =
            others.into_iter().rev().filter(|it| it.played() > 0 && !it.is_over()).collect();
        Some(Self { run, progress, left_runs, best, is_latest })
    }

    /// Returns a line with the score so far, and one that compares it with the player's best.
    pub fn lines(&self) -> [String; 2] {
        let (played, score) = (self.progress.played(), self.progress.score);
        let is_over = self.progress.is_over();
        let own = if is_over {
            format!("Your score: {score}.")
        } else {
            format!("{played} of {} played, for {} points.", Run::LEN, score.points)
        };
        let is_best = is_over && Some(score) > self.best;
        let best = match self.best {
            Some(best) if is_best && self.is_latest => format!("New personal best! It was {best}."),
            _ if is_best => "That is your personal best.".to_owned(),
            Some(best) => format!("Your personal best: {best}."),
            None => Run::RULE.to_owned(),
        };
        [own, best]
    }

    /// Returns the result as a text to share, which spoils nothing.
    pub fn to_share(&self) -> String {
        let mark = |points: &u32| match *points {
            Run::POINTS_PER_PUZZLE => '🟩',
            0 => '🟥',
            _ => '🟨',
        };
        let marks: String = self.progress.points.iter().flatten().map(mark).collect();
        format!(
            "numgames: {}, run {}\n{}\n{marks}",
            self.run.game.title, self.run.seed, self.progress.score
        )
    }
}
